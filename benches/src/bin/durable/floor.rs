//! No engine and no thread: each step appends its bare state to a table that has no index.

use std::future::ready;
use std::path::Path;

use rusqlite::{Connection, Result};

use crate::work::{Sample, Work, text_at};

pub fn prepare(database: &Path, work: Work) -> Result<Sample> {
    let connection = Connection::open(database)?;
    connection.pragma_update(None, "journal_mode", "WAL")?;
    connection.pragma_update(None, "synchronous", work.synchronous())?;
    connection.pragma_update(None, "fullfsync", true)?;
    connection.execute("CREATE TABLE steps (run INTEGER, step INTEGER, state TEXT)", [])?;
    Ok(Box::new(move |_| Box::pin(ready(run(&connection, work).expect("a save should succeed")))))
}

/// Concurrent runs go in lockstep, and share each commit.
fn run(connection: &Connection, work: Work) -> Result<Vec<String>> {
    let mut insert = connection.prepare_cached("INSERT INTO steps VALUES (?, ?, ?)")?;
    let mut states = vec![String::new(); work.runs];
    for step in 1..=work.steps {
        let transaction =
            (work.runs > 1).then(|| connection.unchecked_transaction()).transpose()?;
        for (run, state) in (0..).zip(&mut states) {
            *state = text_at(step);
            insert.execute((run, step.cast_signed(), &*state))?;
        }
        transaction.map(|transaction| transaction.commit()).transpose()?;
    }
    Ok(states)
}
