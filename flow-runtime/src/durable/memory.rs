//! A store that lasts as long as the process.

use std::collections::BTreeMap;
use std::fmt::{self, Debug};
use std::future::ready;
use std::ops::Bound;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::{Entry, Error, Extent, Lease, Reply, Store, Summary};

/// Keeps runs in memory, for tests and for runs that need not outlive the process. Clones share them.
#[derive(Clone, Default)]
pub struct MemoryStore(Arc<Mutex<BTreeMap<String, Log>>>);

struct Log {
    summary: Summary,
    entries: Vec<Entry>,
    is_owned: bool,
}

impl MemoryStore {
    /// An empty store.
    pub fn new() -> Self {
        Self::default()
    }

    fn logs(&self) -> MutexGuard<'_, BTreeMap<String, Log>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn with_log<T>(&self, run: &str, work: impl FnOnce(&mut Log) -> T) -> Result<T, Error> {
        self.logs().get_mut(run).map(work).ok_or_else(|| Error::NotFound { run: run.to_owned() })
    }

    fn lease(&self, run: String) -> Box<dyn Lease> {
        Box::new(MemoryLease { store: self.clone(), run, is_deleted: false })
    }
}

impl Store for MemoryStore {
    fn create(&self, summary: Summary, first: Entry) -> Reply<'_, Box<dyn Lease>> {
        Box::pin(async move {
            let (run, mut logs) = (summary.run.clone(), self.logs());
            if logs.contains_key(&run) {
                return Err(Error::Exists { run });
            }
            logs.insert(run.clone(), Log { summary, entries: vec![first], is_owned: true });
            Ok(self.lease(run))
        })
    }

    fn acquire<'a>(&'a self, run: &'a str) -> Reply<'a, Box<dyn Lease>> {
        Box::pin(async move {
            if self.with_log(run, |log| std::mem::replace(&mut log.is_owned, true))? {
                return Err(Error::Busy { run: run.to_owned() });
            }
            Ok(self.lease(run.to_owned()))
        })
    }

    fn read<'a>(&'a self, run: &'a str, extent: Extent) -> Reply<'a, (Summary, Vec<Entry>)> {
        Box::pin(ready(self.with_log(run, |Log { summary, entries, .. }| {
            let first = match extent {
                Extent::Latest => entries.iter().rposition(|entry| entry.is_whole).unwrap_or(0),
                Extent::All => 0,
            };
            (summary.clone(), entries[first..].to_vec())
        })))
    }

    fn list<'a>(&'a self, after: Option<&'a str>, limit: usize) -> Reply<'a, Vec<Summary>> {
        let (logs, start) = (self.logs(), after.map_or(Bound::Unbounded, Bound::Excluded));
        let page = logs.range::<str, _>((start, Bound::Unbounded)).take(limit);
        Box::pin(ready(Ok(page.map(|(_, log)| log.summary.clone()).collect())))
    }
}

impl Debug for MemoryStore {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("MemoryStore").field("runs", &self.logs().len()).finish()
    }
}

struct MemoryLease {
    store: MemoryStore,
    run: String,
    /// The id may then belong to a new run.
    is_deleted: bool,
}

impl Lease for MemoryLease {
    fn append(&mut self, entry: Entry, summary: Option<Summary>) -> Reply<'_, ()> {
        Box::pin(ready(self.store.with_log(&self.run, |log| {
            log.entries.push(entry);
            if let Some(summary) = summary {
                log.summary = summary;
            }
        })))
    }

    fn trim(&mut self, first_kept: u64) -> Reply<'_, ()> {
        let trim = |log: &mut Log| log.entries.retain(|entry| entry.number >= first_kept);
        Box::pin(ready(self.store.with_log(&self.run, trim)))
    }

    fn delete(mut self: Box<Self>) -> Reply<'static, ()> {
        self.is_deleted = self.store.logs().remove(&self.run).is_some();
        Box::pin(ready(Ok(())))
    }

    fn release(self: Box<Self>) -> Reply<'static, ()> {
        Box::pin(ready(Ok(())))
    }
}

impl Drop for MemoryLease {
    fn drop(&mut self) {
        if !self.is_deleted {
            _ = self.store.with_log(&self.run, |log| log.is_owned = false);
        }
    }
}
