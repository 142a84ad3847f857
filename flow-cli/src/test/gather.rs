//! Finds the scenarios that the arguments stand for.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use flow_compiler::{FileKind, Files, Source, Suite};

use crate::check;

pub(super) struct Gathered {
    pub(super) suite: Suite,
    /// The workflows in the folders that no scenario plays, not even as a sub-workflow.
    pub(super) untested: Vec<PathBuf>,
}

pub(super) fn from(files: &Files, paths: &[PathBuf]) -> Result<Gathered> {
    let (mut scenario_files, mut untested) = (Vec::new(), Vec::new());
    for path in paths {
        let before = scenario_files.len();
        if path.is_dir() {
            for file in check::search(path)? {
                match files.kind(&file) {
                    FileKind::Scenarios => scenario_files.push(file),
                    FileKind::Workflow => untested.push(file),
                    FileKind::Other => {}
                }
            }
        } else if files.kind(path) == FileKind::Scenarios {
            scenario_files.push(path.clone());
        } else {
            scenario_files.extend(beside(files, path)?);
        }
        ensure!(
            scenario_files.len() > before,
            "`{}` has no scenarios; those of `NAME.yaml` go in `NAME.test.yaml`",
            path.display()
        );
    }
    let suite = files.suite(&scenario_files);
    let sources = suite.subjects.iter().flat_map(|subject| subject.compilation.sources());
    let played: HashSet<_> = sources.filter_map(Source::location).collect();
    untested.retain(|file| !file.canonicalize().is_ok_and(|file| played.contains(&*file)));
    Ok(Gathered { suite, untested })
}

/// The files of scenarios beside `workflow` that test it, or are too broken to tell.
fn beside(files: &Files, workflow: &Path) -> Result<Vec<PathBuf>> {
    let location =
        workflow.canonicalize().with_context(|| format!("cannot read `{}`", workflow.display()))?;
    let mut found = Vec::new();
    for entry in fs::read_dir(std::path::absolute(workflow)?.with_file_name(""))? {
        let file = workflow.with_file_name(entry?.file_name());
        let tests_it = || match files.scenarios(&file).result() {
            Ok(read) => read.workflow.canonicalize().is_ok_and(|it| it == location),
            Err(_) => true,
        };
        if flow_compiler::ScenarioFile::is_named(&file) && tests_it() {
            found.push(file);
        }
    }
    found.sort();
    Ok(found)
}
