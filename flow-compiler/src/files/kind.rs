//! Tells workflows from the other YAML in a project.

use std::path::Path;

use super::Files;
use crate::diagnostic::Report;
use crate::yaml::{self, Node};
use crate::{ScenarioFile, suggest};

/// What a YAML file is meant to be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileKind {
    /// A graph file or an action file, however broken. So is any file that cannot be read.
    Workflow,
    /// A file of scenarios, by its name.
    Scenarios,
    /// Plainly neither.
    Other,
}

impl Files {
    /// What the file at `path` is meant to be.
    pub fn kind(&self, path: &Path) -> FileKind {
        if ScenarioFile::is_named(path) {
            return FileKind::Scenarios;
        }
        let report = &mut Report::default();
        let is_workflow = self.open(report, path).is_none_or(|file| {
            match yaml::parse(report, file).filter(|root| root.as_str().is_none()) {
                Some(root) => is_graph(&root) || is_action_list(&root),
                None => has_workflow_key(report.sources.slice(file)),
            }
        });
        if is_workflow { FileKind::Workflow } else { FileKind::Other }
    }
}

fn is_graph(root: &Node) -> bool {
    // A script has `executors` too, each with a list of results.
    let is_script = |executors: &Node| {
        executors.as_map().is_some_and(|all| all.iter().all(|it| it.node.as_list().is_some()))
    };
    let has = |key| under(root, key).is_some();
    under(root, "executors").is_some_and(|executors| !is_script(executors))
        || has("start") && ["executors", "edges", "outputs"].into_iter().any(has)
}

fn is_action_list(root: &Node) -> bool {
    let has_kinds =
        |list: &Node| list.as_list().into_iter().flatten().any(|item| item.get("kind").is_some());
    let kind = root.get("kind").and_then(|kind| kind.node.as_str());
    kind.is_some_and(|kind| suggest::nearest(kind, ["Workflow"]).is_some())
        || root.get("actions").is_some()
        || has_kinds(under(root, "actions").unwrap_or(root))
        || under(root, "trigger").is_some_and(|trigger| under(trigger, "actions").is_some())
}

/// The value of `key`, or of a slip for it.
fn under<'n>(node: &'n Node, key: &str) -> Option<&'n Node> {
    let keys = node.as_map()?.iter().map(|entry| entry.key.value.as_str());
    Some(&node.get(suggest::nearest(key, keys)?)?.node)
}

/// For a text that makes no tree.
fn has_workflow_key(text: &str) -> bool {
    ["actions", "executors", "edges"].into_iter().any(|key| {
        let mut rests = text.match_indices(key).map(|(at, _)| &text[at + key.len()..]);
        rests.any(|rest| rest.trim_start_matches(['"', '\'', ' ']).starts_with([':', '\n']))
    })
}
