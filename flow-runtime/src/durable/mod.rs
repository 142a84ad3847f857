//! Runs that survive crashes, restarts and edits.

mod error;
mod memory;
mod store;
mod summary;

pub use error::Error;
pub use memory::MemoryStore;
pub use store::{Entry, Extent, Lease, Reply, Store};
pub use summary::{OpenRequest, Stage, Summary};
