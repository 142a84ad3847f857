//! Runs on a real Temporal server, which `.ci/temporal` starts.

mod edits;
mod limits;
mod policies;
mod processes;
mod requests;
mod scenarios;
mod secrets;
mod site;
