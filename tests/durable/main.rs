//! Runs in a store: crashes, owners, damage, edits, growth and history.

#[path = "../support/crashing.rs"]
mod crashing;
#[path = "../support/mod.rs"]
#[allow(unused_macros, unused_imports, reason = "it serves other tests too")]
mod support;

mod calls;
mod commits;
mod crashes;
mod damage;
mod edits;
mod format;
mod growth;
mod history;
mod orders;
mod owners;
mod renames;
