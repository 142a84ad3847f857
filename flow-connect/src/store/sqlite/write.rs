//! Makes changes, inside a transaction that holds the write lock.

use flow_runtime::durable::{Entry, Error, Extent, Summary};
use rusqlite::{Connection, OptionalExtension, Params, Result};

use super::folder::Folder;
use super::log::{Chain, End, Link};
use crate::store::database::{Change, Edit, SummaryRow};

/// Bounds the search for a run's last entry.
const FARTHEST_FROM_ANCHOR: i64 = 64;

pub(super) struct Writer<'a> {
    connection: &'a Connection,
    folder: &'a Folder,
    owner: i64,
    end: End,
}

/// What a change needs of its run's row.
struct Found {
    chain: Chain,
    owner: Option<i64>,
    lease: Option<i64>,
}

impl<'a> Writer<'a> {
    pub(super) fn new(connection: &'a Connection, folder: &'a Folder, owner: i64) -> Result<Self> {
        Ok(Self { connection, folder, owner, end: End::find(connection)? })
    }

    pub(super) fn position(&self) -> i64 {
        self.end.position
    }

    pub(super) fn apply(&mut self, change: &Change) -> Result<Result<(), Error>> {
        let run = &*change.run;
        let chain = match (self.find(run)?, &change.edit) {
            (None, Edit::Create(summary, _)) => self.add_run(summary, change.lease)?,
            (None, Edit::Acquire) => return Ok(Err(Error::NotFound { run: run.to_owned() })),
            (Some(found), Edit::Acquire) => match self.is_owned(&found) {
                Ok(false) => found.chain,
                Ok(true) => return Ok(Err(change.refusal())),
                Err(error) => {
                    let problem = format!("cannot tell whether run `{run}` has an owner: {error}");
                    return Ok(Err(Error::database(problem)));
                }
            },
            (Some(Found { chain, owner, lease }), _)
                if (owner, lease) == (Some(self.owner), Some(change.lease)) =>
            {
                chain
            }
            _ => return Ok(Err(change.refusal())),
        };
        match &change.edit {
            Edit::Create(_, first) => self.append(chain, first, None)?,
            Edit::Acquire => self.set_owner(chain, Some(change.lease))?,
            Edit::Append(entry, summary) => self.append(chain, entry, summary.as_ref())?,
            Edit::Trim { first_kept } => match chain.links(self.connection, Extent::All)? {
                Ok(links) => self.trim(chain, &links, *first_kept)?,
                Err(problem) => return Ok(Err(Error::Damaged { run: run.to_owned(), problem })),
            },
            Edit::Delete => self.delete(chain)?,
            Edit::Release => self.set_owner(chain, None)?,
        }
        Ok(Ok(()))
    }

    fn find(&self, run: &str) -> Result<Option<Found>> {
        let sql = "SELECT key, anchor, owner, lease FROM runs WHERE id = ?";
        let found = self.connection.prepare_cached(sql)?.query_row([run], |row| {
            let chain = Chain { run: row.get(0)?, anchor: row.get(1)? };
            Ok(Found { chain, owner: row.get(2)?, lease: row.get(3)? })
        });
        found.optional()
    }

    fn is_owned(&self, found: &Found) -> std::io::Result<bool> {
        match found.owner {
            None => Ok(false),
            Some(owner) if owner == self.owner => Ok(true),
            Some(owner) => self.folder.is_alive(owner),
        }
    }

    fn add_run(&self, summary: &Summary, lease: i64) -> Result<Chain> {
        let SummaryRow { run, workflow, stage, since, entry, details } = summary.into();
        self.execute(
            "INSERT INTO runs (id, owner, lease, workflow, stage, since, entry, details)
            VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
            (run, self.owner, lease, workflow, stage, since, entry, details),
        )?;
        Ok(Chain { run: self.connection.last_insert_rowid(), anchor: None })
    }

    fn set_owner(&self, chain: Chain, lease: Option<i64>) -> Result<()> {
        let owner = lease.and(Some(self.owner));
        self.execute(
            "UPDATE runs SET owner = ?, lease = ? WHERE key = ?",
            (owner, lease, chain.run),
        )
    }

    fn append(&mut self, chain: Chain, entry: &Entry, summary: Option<&Summary>) -> Result<()> {
        let is_adjacent = self.end.run == Some(chain.run);
        let previous =
            if is_adjacent { Some(self.end.position) } else { chain.last(self.connection)? };
        self.end = End { position: self.end.position + 1, run: Some(chain.run) };
        let Entry { number, is_whole, body } = entry;
        self.execute(
            "INSERT INTO entries VALUES (?, ?, ?, ?, ?, ?)",
            (self.end.position, chain.run, previous, number.cast_signed(), is_whole, body),
        )?;
        if let Some(summary) = summary {
            let SummaryRow { workflow, stage, since, entry, details, .. } = summary.into();
            self.execute(
                "UPDATE runs SET workflow = ?, stage = ?, since = ?, entry = ?, details = ?
                WHERE key = ?",
                (workflow, stage, since, entry, details, chain.run),
            )?;
        }
        // A run that has the table to itself is mostly spared this page.
        let is_far = |anchor| self.end.position - anchor >= FARTHEST_FROM_ANCHOR;
        if !is_adjacent || summary.is_some() || chain.anchor.is_none_or(is_far) {
            self.set_anchor(chain, Some(self.end.position))?;
        }
        Ok(())
    }

    fn set_anchor(&self, chain: Chain, anchor: Option<i64>) -> Result<()> {
        self.execute("UPDATE runs SET anchor = ? WHERE key = ?", (anchor, chain.run))
    }

    fn trim(&mut self, chain: Chain, links: &[Link], first_kept: i64) -> Result<()> {
        let (kept, removed) = links.split_at(links.partition_point(|it| it.number >= first_kept));
        if let Some(first) = kept.last() {
            self.execute(
                "UPDATE entries SET previous = NULL WHERE position = ?",
                [first.position],
            )?;
        }
        self.set_anchor(chain, kept.first().map(|last| last.position))?;
        self.remove(removed)
    }

    fn delete(&mut self, chain: Chain) -> Result<()> {
        let links = chain.links(self.connection, Extent::All)?;
        if links.is_err() {
            // Only a search of the whole table finds all parts of a broken chain.
            self.execute("DELETE FROM entries WHERE run = ?", [chain.run])?;
        }
        self.execute("DELETE FROM runs WHERE key = ?", [chain.run])?;
        self.remove(&links.unwrap_or_default())
    }

    fn remove(&mut self, links: &[Link]) -> Result<()> {
        for link in links {
            self.execute("DELETE FROM entries WHERE position = ?", [link.position])?;
        }
        self.end = End { position: self.end.position + 1, run: None };
        self.execute("UPDATE last_removal SET position = ?", [self.end.position])
    }

    fn execute(&self, sql: &str, parameters: impl Params) -> Result<()> {
        self.connection.prepare_cached(sql)?.execute(parameters).map(drop)
    }
}
