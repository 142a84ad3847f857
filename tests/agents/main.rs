//! Agents that files declare, from the macro to their results, with models that are scripted.

#[path = "../support/crashing.rs"]
mod crashing;
mod declared;
mod desk;
mod durable;
mod nested;
mod origins;
mod tools;
