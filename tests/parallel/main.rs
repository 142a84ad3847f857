//! Work side by side, and the policies for when it is slow or fails. Time is paused in all of them.

#[path = "../support/crashing.rs"]
#[allow(dead_code, reason = "it serves other tests too")]
mod crashing;
#[path = "../support/mod.rs"]
#[allow(unused_macros, unused_imports, reason = "it serves other tests too")]
mod support;

mod actions;
mod deadlines;
mod each;
mod eager;
mod log;
mod policies;
mod spawn;
