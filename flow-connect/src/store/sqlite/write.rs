//! Makes changes, inside a transaction that holds the write lock.

use std::collections::HashMap;

use flow_runtime::durable::{Entry, Error, Extent, Summary};
use rusqlite::{Connection, OptionalExtension, Params, Result};

use super::folder::Folder;
use super::log::{self, Chain, Link};
use crate::store::database::{Change, Edit, SummaryRow};

/// Bounds the search for a run's last entry.
const FARTHEST_FROM_ANCHOR: i64 = 64;

pub(super) struct Writer<'a> {
    connection: &'a Connection,
    folder: &'a Folder,
    owner: i64,
    /// The highest position that has been taken.
    end: i64,
    tips: &'a mut Tips,
}

/// For each lease that has last appended, where its run ends. It spares the next append two look-ups.
pub(super) type Tips = HashMap<i64, Tip>;

#[derive(Clone, Copy)]
pub(super) struct Tip {
    chain: Chain,
    last: Option<i64>,
}

/// What a change needs of its run's row.
struct Found {
    chain: Chain,
    owner: Option<i64>,
    lease: Option<i64>,
}

impl<'a> Writer<'a> {
    pub(super) fn new(
        connection: &'a Connection,
        folder: &'a Folder,
        owner: i64,
        tips: &'a mut Tips,
    ) -> Result<Self> {
        Ok(Self { connection, folder, owner, end: log::end(connection)?, tips })
    }

    pub(super) fn position(&self) -> i64 {
        self.end
    }

    pub(super) fn apply(&mut self, change: &Change) -> Result<Result<(), Error>> {
        if let (Some(tip), Edit::Append(entry, summary)) =
            (self.tips.remove(&change.lease), &change.edit)
        {
            return self.append(change, tip, entry, summary.as_ref());
        }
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
            Edit::Create(_, first) => {
                return self.append(change, Tip { chain, last: None }, first, None);
            }
            Edit::Append(entry, summary) => {
                let tip = Tip { chain, last: chain.last(self.connection)? };
                return self.append(change, tip, entry, summary.as_ref());
            }
            Edit::Acquire => self.set_owner(chain, Some(change.lease))?,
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

    fn append(
        &mut self,
        change: &Change,
        Tip { mut chain, last }: Tip,
        Entry { number, is_whole, body }: &Entry,
        summary: Option<&Summary>,
    ) -> Result<Result<(), Error>> {
        let position = self.end + 1;
        // A run that has the table to itself mostly keeps its anchor, so its row's page is not written.
        let is_near = |anchor| position - anchor < FARTHEST_FROM_ANCHOR;
        if last != Some(self.end) || summary.is_some() || !chain.anchor.is_some_and(is_near) {
            chain.anchor = Some(position);
        }
        let fence = "UPDATE runs SET anchor = ? WHERE key = ? AND owner = ? AND lease = ?";
        let parameters = (chain.anchor, chain.run, self.owner, change.lease);
        if self.connection.prepare_cached(fence)?.execute(parameters)? == 0 {
            return Ok(Err(change.refusal()));
        }
        self.execute(
            "INSERT INTO entries VALUES (?, ?, ?, ?, ?, ?)",
            (position, chain.run, last, number.cast_signed(), is_whole, body),
        )?;
        if let Some(summary) = summary {
            let SummaryRow { workflow, stage, since, entry, details, .. } = summary.into();
            self.execute(
                "UPDATE runs SET workflow = ?, stage = ?, since = ?, entry = ?, details = ?
                WHERE key = ?",
                (workflow, stage, since, entry, details, chain.run),
            )?;
        }
        self.end = position;
        self.tips.insert(change.lease, Tip { chain, last: Some(position) });
        Ok(Ok(()))
    }

    fn trim(&mut self, chain: Chain, links: &[Link], first_kept: i64) -> Result<()> {
        let (kept, removed) = links.split_at(links.partition_point(|it| it.number >= first_kept));
        if let Some(first) = kept.last() {
            self.execute(
                "UPDATE entries SET previous = NULL WHERE position = ?",
                [first.position],
            )?;
        }
        let anchor = kept.first().map(|last| last.position);
        self.execute("UPDATE runs SET anchor = ? WHERE key = ?", (anchor, chain.run))?;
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
        self.end += 1;
        self.execute("UPDATE last_removal SET position = ?", [self.end])
    }

    fn execute(&self, sql: &str, parameters: impl Params) -> Result<()> {
        self.connection.prepare_cached(sql)?.execute(parameters).map(drop)
    }
}
