//! The compiler as a library: what it accepts, what it refuses, and that nothing makes it panic.

mod annotated;
mod builder;
mod encodings;
mod kinds;
mod limits;
mod mutations;
mod scenarios;
mod support;
mod symbols;
