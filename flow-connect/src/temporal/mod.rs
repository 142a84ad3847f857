//! Runs workflows across machines, on [Temporal](https://temporal.io).
//!
//! A [`Worker`] serves workflows on a task queue, and a [`Client`] starts, answers, awaits and cancels
//! their runs. The workflow files and the handlers are the same as in one process.

mod activity;
mod client;
mod definition;
mod error;
mod execution;
mod flights;
mod run;
mod wire;
mod worker;

pub use client::Client;
pub use error::Error;
pub use run::{Progress, Run};
/// The SDK's client, for a connection with TLS, an API key or a payload codec.
pub use temporalio_client as sdk_client;
pub use worker::Worker;
