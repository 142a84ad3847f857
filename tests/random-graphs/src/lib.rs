//! Random graphs go through the compiler and rustc, and run with random delays in their handlers.
//! Every run must agree with a plain model of the superstep rules, also when it is stopped and
//! restored at every boundary. The model knows only lockstep, and the eager graphs must agree with it too.
//!
//! A seed gives the build script and the model the same `shape::Shape`. To try more graphs,
//! widen `shape::SEEDS`.

#![cfg(test)]

mod app;
mod compare;
#[path = "../../support/crashing.rs"]
mod crashing;
mod model;
mod rules;
mod shape;

include!(concat!(env!("OUT_DIR"), "/graphs.rs"));
