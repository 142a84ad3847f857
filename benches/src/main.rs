//! Measures every engine on the named workloads, or on all of them, and prints Markdown tables.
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

use crate::engines::Engine;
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

    let (actions, graphs): (Vec<_>, Vec<_>) =
        workloads.iter().partition(|&&workload| workload == Workload::Actions);
    if !graphs.is_empty() {
        print_table(engines::FOR_GRAPHS, &graphs);
    }
    if !actions.is_empty() {
        let (engines, note) = engines::for_actions();
        print_table(engines, &actions);
        if let Some(note) = note {
            println!("{note}");
        }
    }
    ExitCode::SUCCESS
}

fn print_table(engines: &[Engine], workloads: &[Workload]) {
    let runtime = measure::runtime();
    let mut rows = Vec::new();
    for &workload in workloads {
        eprintln!("measuring {}", workload.name());
        rows.extend(compare::compare(&runtime, engines, workload));
    }
    println!("{}", table::render(engines, &rows));
}

fn chosen_workloads() -> Result<Vec<Workload>, String> {
    let names: Vec<String> = env::args().skip(1).collect();
    if names.is_empty() {
        return Ok(Workload::ALL.to_vec());
    }
    names.iter().map(|name| name.parse()).collect()
}
