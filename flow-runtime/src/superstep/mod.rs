//! The superstep core: a state machine with no I/O, clock or executor in it.
//!
//! A driver takes a superstep's messages out of a [`Turn`] and has them handled. What the handlers
//! send and write collects in the turn's [`Frame`]. The driver gives the turns back in declaration
//! order and calls [`Run::commit`], so the result never depends on which handler finished first.

mod barrier;
mod copy;
mod each;
mod frame;
mod run;
mod state;
mod turn;

pub use barrier::{Gather, Join, Tuple, Unfilled};
pub use copy::{copy, select};
pub use each::{Collect, Item, Tag};
pub use frame::Frame;
pub(crate) use frame::{Effect, Identity};
pub(crate) use run::Contents;
pub use run::Run;
pub use state::{Writer, merge};
pub(crate) use turn::{Queue, Turn};
