//! Reads the file of `--script` as JSON. The runtime judges what it says.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, anyhow};
use flow_compiler::{Files, Program};
use serde::Serialize;
use serde::de::IgnoredAny;

#[derive(Serialize)]
pub(super) struct ScriptFile {
    name: String,
    json: String,
}

impl ScriptFile {
    pub(super) fn read(path: &Path, workflow: &Program) -> Result<Self> {
        let name = path.display().to_string();
        let text = fs::read_to_string(path).with_context(|| format!("cannot read `{name}`"))?;
        let bare = text.trim_start_matches('\u{feff}');
        let json = match serde_json::from_str::<IgnoredAny>(bare) {
            Ok(_) => bare.to_owned(),
            Err(error) if path.extension().is_some_and(|it| it == "json") => {
                return Err(anyhow!(error).context(name));
            }
            Err(_) => {
                // It may be a pipe, which gives its text only once.
                let mut files = Files::default();
                files.edit(path, text);
                let read = files.script(path, workflow);
                read.result()
                    .map_err(|mistakes| anyhow!(super::a_line_each(&read, mistakes)))?
                    .clone()
            }
        };
        Ok(Self { name, json })
    }
}
