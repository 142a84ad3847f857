//! The superstep core: a state machine with no I/O, clock or executor in it.
//!
//! A driver calls [`Run::begin_step`], takes invocations out of the [`Step`] and hands their
//! results back in any order, then calls [`Run::commit`]. What is committed depends only on those
//! results, never on the order in which they came.

mod barrier;
mod frame;
mod route;
mod run;
mod state;
mod step;

pub use barrier::{Gather, Join, Unfilled};
pub(crate) use frame::{Effect, Effects, Frame};
pub use route::{Router, copy, select};
pub use run::Run;
pub use state::{Writer, merge};
pub(crate) use step::Step;
