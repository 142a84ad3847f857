//! The options of `flow run`, as it hands them to the program that it has built.

use std::path::PathBuf;
use std::{env, fs};

use flow_fx::Value;
use serde::Deserialize;

use super::live::{Grants, Live};
use super::terminal::typed;
use crate::{Result, Script};

/// It comes in a file, since a script may be too long for an argument, and standard input is the
/// user's. JSON inside it is still text, so that its numbers keep their digits.
#[derive(Deserialize)]
pub(super) struct Job {
    pub(super) as_json: bool,
    input: Option<String>,
    input_json: Option<String>,
    script: Option<ScriptFile>,
    grants: Grants,
    pub(super) keeping: Option<Keeping>,
    /// Where to leave the timeline of the run, for its report.
    pub(super) timeline: Option<PathBuf>,
}

/// Where a durable run is kept.
#[derive(Deserialize)]
pub(super) struct Keeping {
    pub(super) store: String,
    pub(super) run: String,
}

#[derive(Deserialize)]
struct ScriptFile {
    name: String,
    json: String,
}

impl Job {
    /// Reads the file, and removes it: this process may have taken the place of `flow`.
    pub(super) fn take() -> Result<Self> {
        let path = env::var_os("FLOW_JOB").ok_or("this program is for `flow run` to start")?;
        let job = serde_json::from_slice(&fs::read(&path)?)?;
        fs::remove_file(path)?;
        Ok(job)
    }

    /// The outside world of the run. `fits` tells whether the workflow takes an input.
    pub(super) fn script(&self, fits: fn(Value) -> bool, live: &Live) -> Result<Script> {
        let script = match &self.script {
            Some(ScriptFile { name, json }) => {
                Script::from_json(json).map_err(|error| format!("{name}: {error}"))?
            }
            None => Script::absent(live.connect(&self.grants)?),
        };
        let input = match (&self.input, &self.input_json) {
            (Some(text), _) => typed(text, fits),
            (None, Some(json)) => {
                Value::from_json(json).map_err(|error| format!("`--input-json`: {error}"))?
            }
            (None, None) => return Ok(script),
        };
        Ok(script.with_input(input))
    }
}
