//! Action files from their YAML to their results, through the macro and the runtime.

#![deny(warnings)]

mod binding;
mod growth;
mod inputs;
mod limits;
mod requests;
mod transcripts;
mod world;
