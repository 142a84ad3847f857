//! The `flow` command.

mod check;
mod expand;
mod graph;
mod run;
mod schema;

use std::io;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::Parser;

/// Checks, expands and runs workflow files, without a crate of your own.
#[derive(Parser)]
#[command(name = "flow", version)]
enum Command {
    /// Report the mistakes that would fail the build. Exits with 1 if there are any.
    Check {
        /// The workflow files.
        #[arg(required = true, value_name = "FILE")]
        files: Vec<PathBuf>,
        /// Print one JSON object for each mistake, a line each.
        #[arg(long)]
        json: bool,
    },
    /// Print the Rust that `include_workflow!` generates.
    Expand {
        /// The workflow file.
        file: PathBuf,
    },
    /// Print a picture of a workflow.
    Graph(graph::Arguments),
    /// Compile a workflow and run it. Exits with 1 if it has a mistake or fails.
    Run(run::Arguments),
    /// Print a JSON Schema of workflow files, with which editors complete and check keys.
    Schema,
}

fn main() -> ExitCode {
    let succeeded = match Command::parse() {
        Command::Check { files, json } => check::run(&files, json),
        Command::Expand { file } => expand::run(&file),
        Command::Graph(arguments) => graph::run(&arguments),
        Command::Run(arguments) => run::run(&arguments),
        Command::Schema => schema::run(),
    };
    match succeeded {
        Ok(true) => ExitCode::SUCCESS,
        Ok(false) => ExitCode::FAILURE,
        // The reader, such as `head`, has seen enough.
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => ExitCode::FAILURE,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}
