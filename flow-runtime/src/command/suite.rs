//! The program that `flow test` builds around all its workflows.

use std::collections::BTreeSet;
use std::io::{self, Write};
use std::sync::{Mutex, MutexGuard, PoisonError};

use serde_json::json;

use crate::Result;
use crate::actions::Running;
use crate::scenario::{Player, differences};

static TAKEN: Mutex<BTreeSet<usize>> = Mutex::new(BTreeSet::new());

/// Notes that a run took the branch with this number. Only code generated for `flow test` calls it.
pub fn took(branch: usize) {
    taken().insert(branch);
}

impl Running<'_> {
    /// As [`took`], for an action.
    pub fn took(&mut self, branch: usize) -> flow_fx::Result<()> {
        took(branch);
        Ok(())
    }
}

fn taken() -> MutexGuard<'static, BTreeSet<usize>> {
    TAKEN.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Reads scenarios from standard input, each with the position of its workflow among `players`.
/// Writes a line of JSON as each one ends: its differences, and the branches that it took.
pub fn test(players: &[Player]) -> Result<()> {
    let scenarios: Vec<(usize, String)> = serde_json::from_reader(io::stdin().lock())?;
    for (workflow, scenario) in scenarios {
        let differences = differences(&scenario, players[workflow]);
        let taken = std::mem::take(&mut *taken());
        let verdict = json!({"differences": differences, "taken": taken});
        // `flow` is gone if its own reader, such as `head`, has seen enough.
        if writeln!(io::stdout(), "{verdict}").is_err() {
            break;
        }
    }
    Ok(())
}
