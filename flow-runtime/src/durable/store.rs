//! What a database has to do to keep runs.

use std::pin::Pin;

use super::{Error, Summary};

/// What the methods of [`Store`] and [`Lease`] return. Make one with `Box::pin(async move { .. })`.
pub type Reply<'a, T> = Pin<Box<dyn Future<Output = Result<T, Error>> + Send + 'a>>;

/// Keeps a log of [`Entry`]s and a [`Summary`] for each run, and gives each run one owner at a time.
///
/// A store does not look inside entries. It is shared by all workflows and runs, so an id names one
/// run in the whole store.
pub trait Store: Send + Sync {
    /// Adds a run with its first entry, owned by the caller. [`Error::Exists`] if the id is taken.
    fn create(&self, summary: Summary, first: Entry) -> Reply<'_, Box<dyn Lease>>;

    /// Makes the caller the run's owner. [`Error::Busy`] if it has an owner that is alive, be that
    /// another caller of this very store; [`Error::NotFound`] if there is no such run.
    fn acquire<'a>(&'a self, run: &'a str) -> Reply<'a, Box<dyn Lease>>;

    /// A run's summary and entries as they stood at one moment, whoever owns it. The entries are in
    /// order. [`Error::NotFound`] if there is no such run.
    fn read<'a>(&'a self, run: &'a str, extent: Extent) -> Reply<'a, (Summary, Vec<Entry>)>;

    /// Up to `limit` runs whose ids come after `after`, in the order of their ids' bytes.
    fn list<'a>(&'a self, after: Option<&'a str>, limit: usize) -> Reply<'a, Vec<Summary>>;
}

/// The ownership of one run.
///
/// The store keeps it alive. Dropping it frees the run, as does the death of its process. If the
/// process stalls for long enough, another may take the run over; from then on every method fails
/// with [`Error::LeaseLost`] and changes nothing.
pub trait Lease: Send {
    /// Adds an entry and, if one is given, replaces the summary: both or neither. When this
    /// returns, they are as safe as the store can make them.
    fn append(&mut self, entry: Entry, summary: Option<Summary>) -> Reply<'_, ()>;

    /// Removes the entries with a lower number than `first_kept`.
    fn trim(&mut self, first_kept: u64) -> Reply<'_, ()>;

    /// Removes the run.
    fn delete(self: Box<Self>) -> Reply<'static, ()>;

    /// Frees the run. When this returns, anyone can acquire it.
    fn release(self: Box<Self>) -> Reply<'static, ()>;
}

/// One record of a run's log.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    /// Counts up from 1 without gaps.
    pub number: u64,
    /// Whether it holds the whole run. Any other holds the changes since the entry before it.
    pub is_whole: bool,
    /// JSON, with a checksum in it. It never holds a NUL character.
    pub body: String,
}

/// How much of a log to read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Extent {
    /// From the last entry that [is whole](Entry::is_whole) on. That is all that a resume needs.
    Latest,
    /// Every entry.
    All,
}

impl<S: Store + ?Sized> Store for std::sync::Arc<S> {
    fn create(&self, summary: Summary, first: Entry) -> Reply<'_, Box<dyn Lease>> {
        (**self).create(summary, first)
    }

    fn acquire<'a>(&'a self, run: &'a str) -> Reply<'a, Box<dyn Lease>> {
        (**self).acquire(run)
    }

    fn read<'a>(&'a self, run: &'a str, extent: Extent) -> Reply<'a, (Summary, Vec<Entry>)> {
        (**self).read(run, extent)
    }

    fn list<'a>(&'a self, after: Option<&'a str>, limit: usize) -> Reply<'a, Vec<Summary>> {
        (**self).list(after, limit)
    }
}
