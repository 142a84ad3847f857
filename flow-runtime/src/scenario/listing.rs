//! Notices a scenario file that is newer than the build of the tests.

use std::fs;
use std::path::{Path, PathBuf};

/// Fails a Rust test if `folder` has a file with one of the `endings` that is not in or under `seen`.
///
/// Cargo rebuilds for a file that a macro has read, but not for a new one beside it.
#[track_caller]
pub fn assert_all_built(folder: &str, endings: &[&str], seen: &[&str]) {
    let new = new_files(folder.as_ref(), endings, seen);
    assert!(
        new.is_empty(),
        "these tests were built without {new:?}; save the file that has `include_scenarios!`, \
         and cargo will build them again"
    );
}

fn new_files(folder: &Path, endings: &[&str], seen: &[&str]) -> Vec<PathBuf> {
    let mut new = Vec::new();
    // The tests may run on a machine that has no sources.
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let (path, name) = (entry.path(), entry.file_name().to_string_lossy().into_owned());
        // Editors keep hidden copies and locks beside a file that is open.
        if name.starts_with('.') || seen.iter().any(|seen| path == Path::new(seen)) {
            continue;
        }
        if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
            new.extend(new_files(&path, endings, seen));
        } else if endings.iter().any(|ending| name.ends_with(ending)) {
            new.push(path);
        }
    }
    new
}
