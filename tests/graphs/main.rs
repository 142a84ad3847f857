//! Workflows from their YAML to their results, through the macro and the runtime.

#![deny(warnings)]

mod barriers;
mod concurrency;
mod edges;
mod events;
mod failures;
mod formulas;
mod hygiene;
mod inspect;
mod own_types;
mod ports;
mod state;
mod sub_workflows;
#[path = "../support/mod.rs"]
mod support;
mod yielding;
