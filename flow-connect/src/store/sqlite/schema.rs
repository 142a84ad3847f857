//! Creates the tables, or makes sure that they are this release's.

use rusqlite::Connection;
use rusqlite::types::FromSql;

use crate::store::database::{VERSION, check_version};
use crate::store::{Fsync, Options};

const APPLICATION_ID: i32 = i32::from_be_bytes(*b"Flow");

/// The inner error says why the file is refused, in which case it has not been changed.
pub(super) fn prepare(
    connection: &Connection,
    options: Options,
) -> rusqlite::Result<Result<(), String>> {
    let synchronous = match options.fsync {
        Fsync::Always => "FULL",
        Fsync::Rarely => "NORMAL",
        Fsync::Never => "OFF",
    };
    connection.pragma_update(None, "synchronous", synchronous)?;
    // A plain `fsync` on macOS leaves the data in the drive's cache.
    connection.pragma_update(None, "fullfsync", true)?;

    let is_blank = value(connection, "SELECT count(*) = 0 FROM sqlite_schema")?;
    let verdict = match value(connection, "PRAGMA application_id")? {
        APPLICATION_ID => check_version(value(connection, "PRAGMA user_version")?),
        0 if is_blank && options.may_create => Ok(create(connection)?),
        0 if is_blank => Err("it holds no store".to_owned()),
        _ => Err("it is another program's database; Flow needs a file of its own".to_owned()),
    };
    if verdict.is_ok() && value::<String>(connection, "PRAGMA journal_mode = WAL")? != "wal" {
        return Ok(Err("its file system does not support a write-ahead log".to_owned()));
    }
    Ok(verdict)
}

pub(super) fn page_size(connection: &Connection) -> rusqlite::Result<u32> {
    value(connection, "PRAGMA page_size")
}

fn create(connection: &Connection) -> rusqlite::Result<()> {
    let transaction = connection.unchecked_transaction()?;
    transaction.execute_batch(include_str!("schema.sql"))?;
    transaction.pragma_update(None, "application_id", APPLICATION_ID)?;
    transaction.pragma_update(None, "user_version", VERSION)?;
    transaction.commit()
}

fn value<T: FromSql>(connection: &Connection, sql: &str) -> rusqlite::Result<T> {
    connection.query_row(sql, [], |row| row.get(0))
}
