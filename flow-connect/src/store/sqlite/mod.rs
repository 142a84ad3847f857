//! The store in a file.

mod folder;
mod log;
mod schema;
mod write;

use std::path::Path;
use std::time::{Duration, Instant};
use std::{fs, io, thread};

use flow_runtime::BoxError;
use flow_runtime::durable::{Entry, Error, Extent, Summary};
use rusqlite::config::DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE;
use rusqlite::{Connection, ErrorCode, OpenFlags};

use self::folder::{Folder, Presence, private_file};
use self::write::Writer;
use super::Options;
use super::database::{Change, Database, Fault};

pub(super) struct Sqlite {
    /// Dropped first, so that the runs are free while the connection tidies up.
    presence: Presence,
    connection: Connection,
    folder: Folder,
    place: String,
    timeout: Duration,
}

impl Sqlite {
    pub(super) fn open(path: &Path, options: Options) -> Result<Self, Error> {
        let place = format!("`{}`", path.display());
        Self::try_open(path, place.clone(), options)
            .map_err(|error| Error::database(format!("cannot open {place}: {}", explain(&*error))))
    }

    fn try_open(path: &Path, place: String, options: Options) -> Result<Self, BoxError> {
        let path = folder::resolve(path, options.may_create)?;
        let folder = Folder::open(&path)?;
        let _turn = folder.wait_for_turn(options.timeout)?;
        let has_owners = folder.sweep()?;
        if !path.try_exists()? {
            if has_owners {
                return Err("it has been removed while a process is still using it".into());
            }
            // These belong to a store that has been removed.
            folder.clear_mark()?;
            _ = fs::remove_file(folder::beside(&path, "-wal"));
            // SQLite gives its other files the same permissions.
            private_file().create_new(true).open(&path)?;
        }
        // Read first: others may commit meanwhile, but then the database is only further ahead.
        let mark = folder.mark()?;
        check_not_emptied(&path, mark)?;

        let flags = OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_NO_MUTEX;
        let connection = Connection::open_with_flags(&path, flags)?;
        // A file that is refused stays as it was found.
        connection.set_db_config(SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, true)?;
        connection.busy_timeout(Duration::ZERO)?;
        connection.set_prepared_statement_cache_capacity(32);
        let patience = options.timeout;
        patiently(patience, || schema::prepare(&connection, options))??;
        check_whole_pages(&path, patiently(patience, || schema::page_size(&connection))?)?;
        let end = patiently(patience, || log::End::find(&connection))?.position;
        if end < mark {
            return Err(format!(
                "it has lost steps: it ends at write {end}, but {mark} were committed. Restore it \
                 and its `-wal` file or, to repeat the lost steps, remove `{}`",
                folder.mark_path().display()
            )
            .into());
        }
        connection.set_db_config(SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, false)?;

        let presence = folder.enter(options)?;
        Ok(Self { presence, connection, folder, place, timeout: options.timeout })
    }

    fn transaction<T>(
        &self,
        begin: &str,
        mut work: impl FnMut() -> rusqlite::Result<T>,
    ) -> rusqlite::Result<T> {
        let run = |sql| self.connection.prepare_cached(sql)?.execute([]);
        patiently(self.timeout, || {
            run(begin)?;
            let result = work().and_then(|value| run("COMMIT").map(|_| value));
            // After some errors SQLite has rolled back by itself.
            if !self.connection.is_autocommit() {
                run("ROLLBACK")?;
            }
            result
        })
    }

    fn error(&self, verb: &str, cause: &(dyn std::error::Error + 'static)) -> Error {
        Error::database(format!("cannot {verb} {}: {}", self.place, explain(cause)))
    }
}

impl Database for Sqlite {
    fn place(&self) -> &str {
        &self.place
    }

    fn write(&mut self, changes: &[Change]) -> Result<Vec<Result<(), Error>>, Fault> {
        let written = self.transaction("BEGIN IMMEDIATE", || {
            let mut writer = Writer::new(&self.connection, &self.folder, self.presence.owner)?;
            let results = changes.iter().map(|change| writer.apply(change));
            Ok((results.collect::<rusqlite::Result<_>>()?, writer.position()))
        });
        let (results, position) = written.map_err(|error| Fault {
            is_outage: is_locked(&error),
            error: self.error("write to", &error),
        })?;
        // The changes are committed, so they must not be tried again one by one.
        let marked = self.folder.set_mark(position);
        marked.map_err(|error| Fault {
            is_outage: true,
            error: self.error("write beside", &error),
        })?;
        Ok(results)
    }

    fn read(&mut self, run: &str, extent: Extent) -> Result<(Summary, Vec<Entry>), Error> {
        self.transaction("BEGIN", || log::read(&self.connection, run, extent))
            .map_err(|error| self.error(&format!("read run `{run}` from"), &error))?
    }

    fn list(&mut self, after: &str, limit: i64) -> Result<Vec<Summary>, Error> {
        let rows = self.transaction("BEGIN", || log::list(&self.connection, after, limit));
        let rows = rows.map_err(|error| self.error("read", &error))?;
        rows.into_iter().map(Summary::try_from).collect()
    }
}

/// Retries while the database is locked. SQLite's own waiting backs off to ten tries a second, so a
/// process that commits without pause would starve the others.
fn patiently<T>(
    timeout: Duration,
    mut work: impl FnMut() -> rusqlite::Result<T>,
) -> rusqlite::Result<T> {
    let start = Instant::now();
    loop {
        match work() {
            Err(error) if is_locked(&error) && start.elapsed() < timeout => {
                thread::sleep(Duration::from_micros(500));
            }
            result => return result,
        }
    }
}

fn is_locked(error: &rusqlite::Error) -> bool {
    error.sqlite_error_code() == Some(ErrorCode::DatabaseBusy)
}

fn explain(error: &(dyn std::error::Error + 'static)) -> String {
    match error.downcast_ref().and_then(rusqlite::Error::sqlite_error_code) {
        Some(ErrorCode::DatabaseCorrupt) => format!("it is damaged or cut short ({error})"),
        Some(ErrorCode::NotADatabase) => format!("it is damaged, or no store of Flow's ({error})"),
        Some(ErrorCode::DatabaseBusy) => format!("another process keeps it locked ({error})"),
        _ => error.to_string(),
    }
}

/// SQLite would take an empty file for a new database, and delete its write-ahead log.
fn check_not_emptied(path: &Path, mark: i64) -> Result<(), &'static str> {
    let length = |path: &Path| fs::metadata(path).map_or(0, |metadata| metadata.len());
    // SQLite reads a file of one byte as empty too.
    if length(path) <= 1 && (mark > 0 || length(&folder::beside(path, "-wal")) > 0) {
        return Err("it is damaged: it is empty, but has held runs. Restore it, or else remove it");
    }
    Ok(())
}

/// SQLite notices missing pages, but fills up half a page with zeros.
fn check_whole_pages(path: &Path, page_size: u32) -> io::Result<()> {
    match fs::metadata(path)?.len() % u64::from(page_size) {
        0 => Ok(()),
        _ => Err(io::Error::other("it is damaged: it is cut short in the middle of a page")),
    }
}
