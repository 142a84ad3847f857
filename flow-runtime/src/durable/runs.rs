//! Looking after stored runs, whatever their workflows.

use std::fmt::{self, Debug};
use std::sync::Arc;
use std::time::SystemTime;

use super::document::Document;
use super::history::{self, Checkpoint};
use super::journal::Journal;
use super::log::Replay;
use super::workflow::{About, check_id, first_summary};
use super::{Entry, Error, Extent, Lease, Stage, Store, Summary, keys};

/// How many summaries are read at a time.
pub(super) const PAGE: usize = 1000;

/// The runs in a store. It is cheap to clone.
#[derive(Clone)]
pub struct Runs(Arc<dyn Store>);

impl Runs {
    /// The runs in `store`.
    pub fn new(store: impl Store + 'static) -> Self {
        Self(Arc::new(store))
    }

    /// Up to `limit` runs whose ids come after `after`, in the order of their ids.
    ///
    /// # Errors
    /// If the store fails.
    pub async fn list(&self, after: Option<&str>, limit: usize) -> Result<Vec<Summary>, Error> {
        self.0.list(after, limit).await
    }

    /// One run's summary.
    ///
    /// # Errors
    /// If there is no such run, or the store fails.
    pub async fn summary(&self, run: &str) -> Result<Summary, Error> {
        Ok(self.read(run, Extent::Latest).await?.0)
    }

    /// The run's checkpoints, oldest first.
    ///
    /// # Errors
    /// If there is no such run, it is damaged, or the store fails.
    pub async fn history(&self, run: &str) -> Result<Vec<Checkpoint>, Error> {
        let (summary, entries) = self.read(run, Extent::All).await?;
        history::of(&summary, &entries)
    }

    /// All that is stored of the run, as JSON: at the [`Checkpoint::entry`] given, or else now.
    ///
    /// # Errors
    /// As for [`history`](Self::history), or if it has no such entry.
    pub async fn snapshot(&self, run: &str, entry: Option<u64>) -> Result<String, Error> {
        Ok(self.document(run, entry).await?.1.to_json())
    }

    /// Makes the run `copy`, which stands where `run` did at the [`Checkpoint::entry`] given.
    ///
    /// Resume it to take it on. It is a new run, so its calls have new idempotency keys.
    ///
    /// # Errors
    /// As for [`snapshot`](Self::snapshot), or if the id `copy` is taken.
    pub async fn fork(&self, run: &str, entry: u64, copy: &str) -> Result<(), Error> {
        check_id(copy)?;
        let (Summary { workflow, .. }, document) = self.document(run, Some(entry)).await?;
        let journal = Journal::new(first_summary(copy, &workflow), &[]);
        journal.begin_with(document, &workflow, true);
        journal.save(|it| it.save_part(keys::ABOUT, |to| to.data(&About::new(&workflow))));
        let (summary, first) = journal.first_entry()?;
        self.0.create(summary, first).await?.release().await
    }

    /// Removes a run and its history.
    ///
    /// # Errors
    /// If there is no such run, it has an owner, or the store fails.
    pub async fn delete(&self, run: &str) -> Result<(), Error> {
        self.acquire(run).await?.delete().await
    }

    /// Removes as much of a run's history as it can be resumed without.
    ///
    /// # Errors
    /// As for [`delete`](Self::delete), or if the run is damaged.
    pub async fn trim(&self, run: &str) -> Result<(), Error> {
        let mut lease = self.acquire(run).await?;
        let (summary, entries) = self.read(run, Extent::Latest).await?;
        Replay::of(&summary, &entries)?;
        lease.trim(entries.first().map_or(0, |entry| entry.number)).await?;
        lease.release().await
    }

    /// Removes the runs that completed before `time` and have no owner, and counts them.
    ///
    /// # Errors
    /// If the store fails.
    pub async fn prune(&self, time: SystemTime) -> Result<u64, Error> {
        let is_old = |summary: &Summary| summary.stage == Stage::Completed && summary.since < time;
        let (mut after, mut removed) = (None, 0);
        loop {
            let mut page = self.list(after.as_deref(), PAGE).await?;
            for Summary { run, .. } in page.iter().filter(|summary| is_old(summary)) {
                let lease = match self.acquire(run).await {
                    Err(Error::Busy { .. } | Error::NotFound { .. }) => continue,
                    lease => lease?,
                };
                // The id may have gone to a new run since it was listed.
                let is_still_old = is_old(&self.summary(run).await?);
                if is_still_old { lease.delete() } else { lease.release() }.await?;
                removed += u64::from(is_still_old);
            }
            let Some(last) = page.pop() else { return Ok(removed) };
            after = Some(last.run);
        }
    }

    async fn acquire(&self, run: &str) -> Result<Box<dyn Lease>, Error> {
        check_id(run)?;
        self.0.acquire(run).await
    }

    async fn read(&self, run: &str, extent: Extent) -> Result<(Summary, Vec<Entry>), Error> {
        check_id(run)?;
        self.0.read(run, extent).await
    }

    async fn document(&self, run: &str, entry: Option<u64>) -> Result<(Summary, Document), Error> {
        let (summary, entries) =
            self.read(run, entry.map_or(Extent::Latest, |_| Extent::All)).await?;
        let document = match entry {
            None => Replay::of(&summary, &entries)?.document,
            Some(entry) => {
                let Some(last) = entries.iter().position(|it| it.number == entry) else {
                    return Err(Error::NoEntry { run: run.to_owned(), entry });
                };
                // Damage that comes later, or that a whole entry has replaced, does not matter.
                let first = entries[..=last].iter().rposition(|it| it.is_whole).unwrap_or(0);
                let mut replay = Replay::new(run);
                entries[first..=last].iter().try_for_each(|entry| replay.advance(entry))?;
                replay.document
            }
        };
        Ok((summary, document))
    }
}

impl Debug for Runs {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Runs").finish_non_exhaustive()
    }
}
