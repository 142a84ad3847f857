//! Where the compiler gets its files: from the disk, or from an editor that has not saved them.

mod kind;
mod search;

use std::collections::HashMap;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::{fs, str};

pub use self::kind::FileKind;
pub use self::search::Search;
use crate::diagnostic::{Code, Diagnostic, Report};
use crate::source::Span;
use crate::suggest;

const MAX_FILE_BYTES: u64 = 4 << 20;

/// The files under a folder, which is the current one by default.
///
/// Messages show a path as it is given, without that folder.
#[derive(Clone, Debug, Default)]
pub struct Files {
    base: PathBuf,
    /// By location.
    unsaved: HashMap<PathBuf, String>,
}

impl Files {
    /// Takes relative paths from `base`.
    pub fn under(base: &Path) -> Self {
        Self { base: base.to_owned(), unsaved: HashMap::new() }
    }

    /// Reads `text` in place of the file at `path`, which need not exist. Returns the file's
    /// [location](crate::Source::location).
    pub fn edit(&mut self, path: &Path, text: String) -> PathBuf {
        let location = self.location(path);
        self.unsaved.insert(location.clone(), text);
        location
    }

    /// Goes back to the disk for the file at a `location` that [`edit`](Self::edit) gave.
    pub fn revert(&mut self, location: &Path) {
        self.unsaved.remove(location);
    }

    pub(crate) fn resolve(&self, path: &Path) -> PathBuf {
        self.base.join(path)
    }

    /// The one path of a file, with no links in as much of it as exists.
    pub(crate) fn location(&self, path: &Path) -> PathBuf {
        real_path(&self.resolve(path))
    }

    pub(crate) fn exists(&self, path: &Path) -> bool {
        let location = self.location(path);
        self.unsaved.contains_key(&location) || location.exists()
    }

    /// Reads a file that no other names, and returns the span of all of it.
    pub(crate) fn open(&self, report: &mut Report, path: &Path) -> Option<Span> {
        let location = self.locate(report, path, &self.resolve(path), None)?;
        self.read(report, path, &location, None)
    }

    /// The location of a file that must exist. `shown` is the path for messages, and `named_at` the
    /// place in another file that names it.
    pub(crate) fn locate(
        &self,
        report: &mut Report,
        shown: &Path,
        path: &Path,
        named_at: Option<Span>,
    ) -> Option<PathBuf> {
        match path.canonicalize() {
            Ok(location) => Some(location),
            Err(error) => Some(real_path(path))
                .filter(|location| self.unsaved.contains_key(location))
                .or_else(|| unreadable(report, shown, path, named_at, &error)),
        }
    }

    /// Adds the file at `location` to the report's sources.
    pub(crate) fn read(
        &self,
        report: &mut Report,
        shown: &Path,
        location: &Path,
        named_at: Option<Span>,
    ) -> Option<Span> {
        if let Some(text) = self.unsaved.get(location) {
            return add_source(report, shown, location, text.as_bytes());
        }
        match read_bytes(location) {
            Ok(bytes) => add_source(report, shown, location, &bytes),
            Err(error) => unreadable(report, shown, location, named_at, &error),
        }
    }
}

fn real_path(path: &Path) -> PathBuf {
    let path = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
    let through = |part: &Path| {
        let rest = path.strip_prefix(part).ok()?;
        Some(part.canonicalize().ok()?.components().chain(rest.components()).collect())
    };
    path.ancestors().find_map(through).unwrap_or(path)
}

fn add_source(report: &mut Report, shown: &Path, location: &Path, bytes: &[u8]) -> Option<Span> {
    let mut add = |text| report.sources.add(shown.into(), Some(location.into()), text);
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
    report.add(error);
    None
}

fn unreadable<T>(
    report: &mut Report,
    shown: &Path,
    path: &Path,
    named_at: Option<Span>,
    error: &io::Error,
) -> Option<T> {
    let span = named_at.unwrap_or_else(|| report.sources.add(shown.into(), None, ""));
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
    report.add(diagnostic);
    None
}

/// At most one byte more than the limit.
fn read_bytes(location: &Path) -> io::Result<Vec<u8>> {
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
