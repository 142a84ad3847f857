//! Finds the YAML files in a folder.

use std::io;
use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

/// The YAML files in a folder and below it.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Search {
    /// In the order of their names. Each path starts with the folder's.
    pub files: Vec<PathBuf>,
    /// What was not looked into: all that is hidden, `node_modules`, and caches such as `target`.
    pub passed_over: Vec<PathBuf>,
}

impl Search {
    /// Searches `folder`, following links.
    ///
    /// # Errors
    /// If a folder cannot be read. The message names it.
    pub fn of(folder: &Path) -> io::Result<Self> {
        let (mut files, mut passed_over) = (Vec::new(), Vec::new());
        let walk = WalkDir::new(folder).follow_links(true).sort_by_file_name().into_iter();
        let wanted = walk.filter_entry(|entry| {
            let is_wanted = entry.depth() == 0 || !is_foreign(entry);
            passed_over.extend((!is_wanted).then(|| entry.path().to_owned()));
            is_wanted
        });
        for entry in wanted {
            match entry {
                Ok(entry) if entry.file_type().is_dir() => {}
                Ok(entry) => files.push(entry.into_path()),
                // What it leads to is searched already.
                Err(error) if error.loop_ancestor().is_some() => {}
                // Reading it will report the broken link, if it is a YAML file's.
                Err(error) if error.depth() > 0 && error.path().is_some_and(is_broken_link) => {
                    files.extend(error.path().filter(|path| !is_hidden(path)).map(Path::to_owned));
                }
                Err(error) => return Err(io::Error::other(error.to_string())),
            }
        }
        files.retain(|file| file.extension().is_some_and(|it| it == "yaml" || it == "yml"));
        Ok(Self { files, passed_over })
    }
}

fn is_foreign(entry: &DirEntry) -> bool {
    let is_cache = || entry.file_type().is_dir() && entry.path().join("CACHEDIR.TAG").exists();
    is_hidden(entry.path()) || entry.file_name() == "node_modules" || is_cache()
}

fn is_hidden(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
}

fn is_broken_link(path: &Path) -> bool {
    path.is_symlink() && !path.exists()
}
