//! Reads a file and, before checking it, the sub-workflows that it names.

use std::collections::HashMap;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::{fs, str};

use crate::check::Checker;
use crate::diagnostic::{Code, Diagnostic, Report};
use crate::model::{GraphId, Program};
use crate::source::{Span, Text};
use crate::{actions, spec, suggest, yaml};

const MAX_FILE_BYTES: u64 = 4 << 20;
const MAX_NESTING: usize = 16;

pub(crate) fn program(report: &mut Report, base: &Path, path: &Path) -> Option<Program> {
    let mut loader =
        Loader { report, checker: Checker::default(), open: Vec::new(), loaded: HashMap::new() };
    loader.load(path, &base.join(path), None)?;
    Some(loader.checker.finish())
}

struct Loader<'r> {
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
        let location = match path.canonicalize() {
            Ok(location) => location,
            Err(error) => return self.unreadable(shown, path, named_at, &error),
        };
        if let Some(&graph) = self.loaded.get(&location) {
            return graph;
        }
        if let Some(error) = named_at.and_then(|span| self.check_nesting(&location, span)) {
            self.report.add(error);
            return None;
        }
        let bytes = match read(&location) {
            Ok(bytes) => bytes,
            Err(error) => return self.unreadable(shown, path, named_at, &error),
        };
        self.open.push(location.clone());
        let graph = self.add_source(shown, &location, &bytes).and_then(|file| self.check(file));
        self.open.pop();
        self.loaded.insert(location, graph);
        graph
    }

    fn check(&mut self, file: Span) -> Option<GraphId> {
        let tree = yaml::parse(self.report, file)?;
        if actions::is_action_file(&tree) {
            return Some(self.checker.add(actions::file(self.report, &tree)?));
        }
        let spec = spec::decode(self.report, &tree)?;
        let children = spec.sub_workflows().map(|path| self.load_child(path)).collect();
        Some(self.checker.check(self.report, &spec, children))
    }

    fn load_child(&mut self, path: &Text) -> Option<GraphId> {
        let parent = self.report.sources.get(path.span);
        let beside = |file: &Path| file.with_file_name(&path.value);
        let (shown, location) = (beside(parent.path()), beside(parent.location()?));
        self.load(&shown, &location, Some(path.span))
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

    fn add_source(&mut self, shown: &Path, location: &Path, bytes: &[u8]) -> Option<Span> {
        let mut add = |text| self.report.sources.add(shown.into(), Some(location.into()), text);
        let error = if bytes.len() as u64 > MAX_FILE_BYTES {
            let message = format!("the file is larger than {} MiB", MAX_FILE_BYTES >> 20);
            Diagnostic::new(Code::Limit, add(""), message).help("split it into sub-workflows")
        } else if let Ok(text) = str::from_utf8(bytes)
            && !is_unmarked_utf16(bytes)
        {
            return Some(add(text));
        } else {
            let start = bytes.utf8_chunks().next().filter(|_| !is_unmarked_utf16(bytes));
            let readable = add(start.map_or("", |chunk| chunk.valid()));
            let end = readable.range().end;
            let message = "the file is not UTF-8 from here on";
            Diagnostic::new(Code::UnreadableFile, readable.with_range(end..end), message)
                .help("save it with the encoding UTF-8")
        };
        self.report.add(error);
        None
    }

    fn unreadable(
        &mut self,
        shown: &Path,
        path: &Path,
        named_at: Option<Span>,
        error: &io::Error,
    ) -> Option<GraphId> {
        let span = named_at.unwrap_or_else(|| self.report.sources.add(shown.into(), None, ""));
        let shown = shown.display();
        let diagnostic = if error.kind() == io::ErrorKind::NotFound {
            let help = match (nearest_file(path), named_at) {
                (Some(near), _) => format!("did you mean `{near}`?"),
                (None, Some(_)) => "the path is relative to the file that names it".to_owned(),
                (None, None) => format!("nothing is at `{}`", path.display()),
            };
            Diagnostic::new(Code::UnreadableFile, span, format!("there is no file `{shown}`"))
                .help(help)
        } else {
            Diagnostic::new(Code::UnreadableFile, span, format!("cannot read `{shown}`: {error}"))
        };
        self.report.add(diagnostic);
        None
    }
}

/// At most one byte more than the limit.
fn read(location: &Path) -> io::Result<Vec<u8>> {
    // Opening a pipe could wait for ever.
    if !location.metadata()?.is_file() {
        return Err(io::Error::other("it is not a regular file"));
    }
    let mut bytes = Vec::new();
    fs::File::open(location)?.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Such a file can be valid UTF-8 too. YAML tells it by a zero in its first character.
fn is_unmarked_utf16(bytes: &[u8]) -> bool {
    matches!(bytes, [0, ..] | [_, 0, ..])
}

fn nearest_file(missing: &Path) -> Option<String> {
    let entries = fs::read_dir(std::path::absolute(missing).ok()?.parent()?).ok()?;
    let mut names: Vec<_> =
        entries.filter_map(|entry| entry.ok()?.file_name().into_string().ok()).collect();
    names.sort();
    suggest::nearest(missing.file_name()?.to_str()?, names.iter().map(String::as_str))
        .map(str::to_owned)
}
