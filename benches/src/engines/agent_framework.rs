//! Microsoft's Python runtime for declarative workflows.
//!
//! A run is one `Workflow.run`, not streamed, of a workflow that was loaded once. The time includes
//! one exchange over a pipe, which is negligible beside the run.

use std::io;
use std::path::Path;
use std::sync::Mutex;

use flow_benches::python::{self, Peer};

use super::{Engine, Role};
use crate::runner::Runner;
use crate::workload::{Workload, round_in};

pub const ENGINE: Engine = Engine { name: python::NAME, role: Role::Peer, prepare };

/// Fails if the peer, or the .NET that its formulas need, is not installed.
pub fn start() -> io::Result<Peer> {
    Peer::start("run", Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/workflows/counter.yaml")))
}

fn prepare(workload: Workload) -> Option<Runner> {
    (workload == Workload::Actions).then(|| {
        let peer = Mutex::new(start().expect("the peer should start"));
        Runner::new(workload, peer, |peer, _| async {
            let output = peer.lock().expect("no run has panicked").work();
            round_in(&output.expect("the run should succeed"))
        })
    })
}
