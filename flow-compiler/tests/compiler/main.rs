//! The compiler as a library: what it accepts, what it refuses, and that nothing makes it panic.

mod annotated;
mod encodings;
mod limits;
mod mutations;
mod support;
