//! A store that fails as a crash would.

use flow_runtime::durable::{Entry, Error, Extent, Lease, MemoryStore, Reply, Store, Summary};

/// Takes so many entries from each owner, and then fails.
#[derive(Clone)]
pub struct Crashing {
    pub memory: MemoryStore,
    entries_per_owner: usize,
    /// Whether the last of those is reported as a failure, though it is stored.
    hides_last: bool,
}

impl Crashing {
    /// Stops a run at each boundary.
    pub fn after_every_entry() -> Self {
        Self { hides_last: true, ..Self::refusing_after(1) }
    }

    pub fn refusing_after(entries_per_owner: usize) -> Self {
        Self { memory: MemoryStore::new(), entries_per_owner, hides_last: false }
    }

    fn wrap(&self, inner: Box<dyn Lease>) -> Box<dyn Lease> {
        Box::new(CrashingLease { inner, left: self.entries_per_owner, hides_last: self.hides_last })
    }
}

impl Store for Crashing {
    fn create(&self, summary: Summary, first: Entry) -> Reply<'_, Box<dyn Lease>> {
        Box::pin(async { Ok(self.wrap(self.memory.create(summary, first).await?)) })
    }

    fn acquire<'a>(&'a self, run: &'a str) -> Reply<'a, Box<dyn Lease>> {
        Box::pin(async { Ok(self.wrap(self.memory.acquire(run).await?)) })
    }

    fn read<'a>(&'a self, run: &'a str, extent: Extent) -> Reply<'a, (Summary, Vec<Entry>)> {
        self.memory.read(run, extent)
    }

    fn list<'a>(&'a self, after: Option<&'a str>, limit: usize) -> Reply<'a, Vec<Summary>> {
        self.memory.list(after, limit)
    }
}

struct CrashingLease {
    inner: Box<dyn Lease>,
    left: usize,
    hides_last: bool,
}

impl Lease for CrashingLease {
    fn append(&mut self, entry: Entry, summary: Option<Summary>) -> Reply<'_, ()> {
        Box::pin(async move {
            let crash = || Error::database("the disk is full");
            self.left = self.left.checked_sub(1).ok_or_else(crash)?;
            self.inner.append(entry, summary).await?;
            if self.left == 0 && self.hides_last { Err(crash()) } else { Ok(()) }
        })
    }

    fn trim(&mut self, first_kept: u64) -> Reply<'_, ()> {
        self.inner.trim(first_kept)
    }

    fn delete(self: Box<Self>) -> Reply<'static, ()> {
        self.inner.delete()
    }

    fn release(self: Box<Self>) -> Reply<'static, ()> {
        self.inner.release()
    }
}
