//! Measures every engine on the named workloads, or on all of them, and prints a Markdown table.
//!
//! ```text
//! cargo run --release --manifest-path benches/Cargo.toml [-- WORKLOAD...]
//! ```

mod compare;
mod engines;
mod measure;
mod runner;
mod table;
mod workload;

use std::env;
use std::process::ExitCode;

use crate::workload::Workload;

fn main() -> ExitCode {
    let workloads = match chosen_workloads() {
        Ok(workloads) => workloads,
        Err(message) => {
            eprintln!("error: {message}");
            return ExitCode::from(2);
        }
    };
    if cfg!(debug_assertions) {
        eprintln!("warning: these figures mean little without `--release`");
    }

    let runtime = measure::runtime();
    let mut rows = Vec::new();
    for workload in workloads {
        eprintln!("measuring {}", workload.name());
        rows.extend(compare::compare(&runtime, engines::ALL, workload));
    }
    print!("{}", table::render(engines::ALL, &rows));
    ExitCode::SUCCESS
}

fn chosen_workloads() -> Result<Vec<Workload>, String> {
    let names: Vec<String> = env::args().skip(1).collect();
    if names.is_empty() {
        return Ok(Workload::ALL.to_vec());
    }
    names.iter().map(|name| name.parse()).collect()
}
