//! The programs that `flow run` and `flow test` have built, each under a hash of what went into it.

use std::cmp::Reverse;
use std::env::{self, consts::EXE_SUFFIX};
use std::fs::{self, File, TryLockError};
use std::io::{self, Write};
use std::path::{self, Path, PathBuf};
use std::time::{Duration, SystemTime};

use anyhow::{Context, Result};
use etcetera::BaseStrategy;

use super::scratch::{self, Scratch};

const MAX_PROGRAMS: usize = 64;
/// A program that was looked up this lately may be about to start, and is never removed.
const GRACE: Duration = Duration::from_secs(10);

pub(crate) struct Cache {
    folder: PathBuf,
}

impl Cache {
    pub(crate) fn open() -> Result<Self> {
        let base = match env::var_os("FLOW_CACHE_DIR").filter(|folder| !folder.is_empty()) {
            Some(folder) => path::absolute(folder)?,
            None => etcetera::choose_base_strategy()
                .context("there is no cache folder; set FLOW_CACHE_DIR")?
                .cache_dir(),
        };
        // Always a folder of our own, since things in it are deleted.
        Ok(Self { folder: base.join("flow-run") })
    }

    /// The program whose `main.rs` is `code`, built now if need be. `name` is for the user.
    pub(crate) fn program(&self, name: &str, code: &str, features: &[&str]) -> Result<PathBuf> {
        let key = scratch::key(code, features);
        let entry = self.programs().join(&key);
        let executable = entry.join(format!("workflow{EXE_SUFFIX}"));
        let is_built = || mark_used(&entry).is_ok() && executable.exists();
        if is_built() {
            return Ok(executable);
        }
        let unwritable = || {
            format!(
                "cannot write to `{}`; FLOW_CACHE_DIR names another place",
                self.folder.display()
            )
        };
        let _lock = self.lock().with_context(unwritable)?;
        if !is_built() {
            writeln!(io::stderr(), "Compiling {name}")?;
            let built = Scratch::at(self.folder.join("scratch")).build(code, features, &key)?;
            self.make_room().with_context(unwritable)?;
            store(&built, &entry, &executable).with_context(unwritable)?;
        }
        Ok(executable)
    }

    fn programs(&self) -> PathBuf {
        self.folder.join("programs")
    }

    /// There is one scratch crate, so builds take turns. The lock ends when the file is dropped.
    fn lock(&self) -> io::Result<File> {
        fs::create_dir_all(self.programs())?;
        let file = File::create(self.folder.join("lock"))?;
        match file.try_lock() {
            Ok(()) => {}
            Err(TryLockError::WouldBlock) => {
                writeln!(io::stderr(), "Waiting for another `flow` to finish compiling")?;
                file.lock()?;
            }
            Err(TryLockError::Error(error)) => return Err(error),
        }
        Ok(file)
    }

    /// Removes the programs that have gone unused for longest.
    fn make_room(&self) -> io::Result<()> {
        let mut entries = Vec::new();
        for entry in fs::read_dir(self.programs())? {
            let entry = entry?.path();
            entries.push((last_used(&entry), entry));
        }
        entries.sort_by_key(|&(used, _)| Reverse(used));
        for (_, entry) in entries.iter().skip(MAX_PROGRAMS - 1) {
            if !last_used(entry).elapsed().is_ok_and(|idle| idle < GRACE) {
                // Windows refuses while the program runs, and a later build tries again.
                _ = fs::remove_dir_all(entry);
            }
        }
        Ok(())
    }
}

/// The copy gets its name only when it is whole, because look-ups take no lock.
fn store(built: &Path, entry: &Path, executable: &Path) -> io::Result<()> {
    fs::create_dir_all(entry)?;
    let partial = entry.join("partial");
    fs::copy(built, &partial)?;
    File::options().write(true).open(&partial)?.sync_all()?;
    mark_used(entry)?;
    fs::rename(partial, executable)
}

/// The time is kept on a file of its own, since a running program cannot be opened for writing.
fn mark_used(entry: &Path) -> io::Result<()> {
    File::create(entry.join("used"))?.set_modified(SystemTime::now())
}

fn last_used(entry: &Path) -> SystemTime {
    let marked = fs::metadata(entry.join("used")).and_then(|file| file.modified());
    marked.unwrap_or(SystemTime::UNIX_EPOCH)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn room_is_made_by_removing_the_least_recently_used() -> io::Result<()> {
        let folder = tempfile::tempdir()?;
        let cache = Cache { folder: folder.path().to_owned() };
        let entry = |hours: usize| cache.programs().join(hours.to_string());
        for hours in 0..MAX_PROGRAMS + 5 {
            fs::create_dir_all(entry(hours))?;
            let used = SystemTime::now() - Duration::from_hours(hours as u64);
            File::create(entry(hours).join("used"))?.set_modified(used)?;
        }
        cache.make_room()?;
        assert_eq!(fs::read_dir(cache.programs())?.count(), MAX_PROGRAMS - 1);
        assert!(entry(0).exists() && entry(MAX_PROGRAMS - 2).exists());
        Ok(())
    }
}
