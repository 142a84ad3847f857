//! Runs whose calls are made on other machines, for `flow-connect`. It is no part of the public API.
//!
//! An [`Engine`] takes a run through the ordinary driver, and keeps it in a document as a store would.
//! It does no I/O, and the same replies always lead to the same [`Command`]s, so its host can replay
//! it. Each call is a job, which [`serve`] performs wherever the host sends it.

mod engine;
mod errand;
mod fault;
mod job;
mod link;
mod snapshot;

use std::sync::Arc;

pub use engine::{Engine, Progress};
pub(crate) use errand::Errand;
pub use errand::serve;
pub use fault::{Fault, Setback};
pub(crate) use job::Courier;
pub(crate) use link::Link;
pub use link::{Call, Command, Reply, Ticket};
pub use snapshot::{Answer, Snapshot};

/// Which part a process has in such a run.
#[derive(Clone)]
pub(crate) enum Remote {
    Scheduling(Arc<Link>),
    Serving(Arc<Errand>),
}
