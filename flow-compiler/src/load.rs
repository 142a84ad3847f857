//! Reads a file and, before checking it, the sub-workflows that it names.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use crate::check::Checker;
use crate::diagnostic::{Code, Diagnostic, Report};
use crate::model::GraphId;
use crate::source::{Span, Text};
use crate::yaml::Node;
use crate::{Compilation, Files, actions, spec, yaml};

const MAX_NESTING: usize = 16;

impl Files {
    /// Compiles the workflow at `path`, with its sub-workflows.
    pub fn compile(&self, path: &Path) -> Compilation {
        Compilation::of(|report| {
            let (checker, open, loaded) = Default::default();
            let mut loader = Loader { files: self, report, checker, open, loaded };
            loader.load(path, &self.resolve(path), None)?;
            Some(loader.checker.finish())
        })
    }

    /// The tree of the file that another names by `path`, which is no workflow.
    pub(crate) fn include(&self, report: &mut Report, path: &Text) -> Option<Node> {
        let (shown, location) = beside(report, path)?;
        let location = self.locate(report, &shown, &location, Some(path.span))?;
        let file = self.read(report, &shown, &location, Some(path.span))?;
        self.mention(report, path, &location);
        yaml::parse(report, file)
    }

    fn mention(&self, report: &mut Report, path: &Text, location: &Path) {
        if let Some(start) = report.sources.start_of(&self.location(location)) {
            report.symbols.mention(path.span, start);
        }
    }
}

/// The path for messages, and the one to open, of a file that another names.
fn beside(report: &Report, path: &Text) -> Option<(PathBuf, PathBuf)> {
    let parent = report.sources.get(path.span);
    let beside = |file: &Path| file.with_file_name(&path.value);
    Some((beside(parent.path()), beside(parent.location()?)))
}

struct Loader<'r> {
    files: &'r Files,
    report: &'r mut Report,
    checker: Checker,
    /// The files that are being loaded, outermost first.
    open: Vec<PathBuf>,
    /// `None` for a file too broken to check.
    loaded: HashMap<PathBuf, Option<GraphId>>,
}

impl Loader<'_> {
    /// `shown` is the path for messages, and `named_at` the place in a parent that names the file.
    fn load(&mut self, shown: &Path, path: &Path, named_at: Option<Span>) -> Option<GraphId> {
        let location = self.files.locate(self.report, shown, path, named_at)?;
        if let Some(&graph) = self.loaded.get(&location) {
            return graph;
        }
        if let Some(error) = named_at.and_then(|span| self.check_nesting(&location, span)) {
            self.report.add(error);
            return None;
        }
        let file = self.files.read(self.report, shown, &location, named_at);
        self.open.push(location.clone());
        let graph = file.and_then(|file| self.check(file));
        self.open.pop();
        self.loaded.insert(location, graph);
        graph
    }

    fn check(&mut self, file: Span) -> Option<GraphId> {
        let tree = yaml::parse(self.report, file)?;
        if actions::is_action_file(&tree) {
            return Some(self.checker.add(actions::file(self.report, self.files, &tree)?));
        }
        let spec = spec::decode(self.report, self.files, &tree)?;
        let children = spec.sub_workflows().map(|path| self.load_child(path)).collect();
        Some(self.checker.check(self.report, &spec, children))
    }

    fn load_child(&mut self, path: &Text) -> Option<GraphId> {
        let (shown, location) = beside(self.report, path)?;
        let graph = self.load(&shown, &location, Some(path.span));
        self.files.mention(self.report, path, &location);
        graph
    }

    fn check_nesting(&self, location: &Path, named_at: Span) -> Option<Diagnostic> {
        if let Some(first) = self.open.iter().position(|open| open == location) {
            let circle = self.open[first..].iter().map(PathBuf::as_path).chain([location]);
            let names: Vec<_> =
                circle.filter_map(Path::file_name).map(|n| n.to_string_lossy()).collect();
            let message =
                format!("sub-workflow `{}` includes itself: {}", names[0], names.join(" -> "));
            let error = Diagnostic::new(Code::RecursiveWorkflow, named_at, message);
            return Some(error.help("to repeat work, draw a cycle of edges within one file"));
        }
        (self.open.len() > MAX_NESTING).then(|| {
            let message = format!("sub-workflows are nested more than {MAX_NESTING} deep");
            Diagnostic::new(Code::Limit, named_at, message).help("call some of them side by side")
        })
    }
}
