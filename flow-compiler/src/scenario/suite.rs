//! Scenarios from many files, sorted by the workflow that they test.

use std::collections::{HashMap, HashSet};
use std::path::PathBuf;

use super::{Scenario, ScenarioFile};
use crate::{Compilation, Files};

/// Files of scenarios, and the workflows that they test.
#[non_exhaustive]
pub struct Suite {
    /// Each file once, with its mistakes if it has any.
    pub files: Vec<Compilation<ScenarioFile>>,
    /// Each workflow that a sound file tests, once.
    pub subjects: Vec<Subject>,
}

/// A workflow under test.
#[non_exhaustive]
pub struct Subject {
    /// Its path, as its first file of scenarios has it.
    pub path: PathBuf,
    /// What came of compiling it.
    pub compilation: Compilation,
    /// Its scenarios from all files.
    pub scenarios: Vec<Scenario>,
}

impl Files {
    /// Reads the scenarios at `paths`, and compiles their workflows.
    pub fn suite(&self, paths: &[PathBuf]) -> Suite {
        let mut seen = HashSet::new();
        let paths = paths.iter().filter(|path| seen.insert(self.location(path)));
        let files: Vec<_> = paths.map(|path| self.scenarios(path)).collect();
        let (mut subjects, mut positions) = (Vec::new(), HashMap::new());
        for ScenarioFile { workflow, scenarios } in files.iter().flat_map(Compilation::result) {
            let position = *positions.entry(self.location(workflow)).or_insert_with(|| {
                let (path, compilation) = (workflow.clone(), self.compile(workflow));
                subjects.push(Subject { path, compilation, scenarios: Vec::new() });
                subjects.len() - 1
            });
            subjects[position].scenarios.extend_from_slice(scenarios);
        }
        Suite { files, subjects }
    }
}
