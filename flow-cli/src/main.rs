//! The `flow` command.

mod check;
mod diff;
mod expand;
mod graph;
mod lsp;
mod new;
mod report;
mod run;
mod runs;
mod schema;
mod sources;
mod test;

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use clap::{CommandFactory, Parser};

const EXAMPLES: &str = "\
Examples:
  flow new demo                        Start a project
  flow check workflows                 Check every workflow in a folder
  flow run hello.yaml --input world    Try one out
  flow test                            Play every *.test.yaml below this folder

Exit status: 0 if all is well, 1 after a mistake or a failure, 2 on bad usage.";

/// Checks, draws, runs and tests workflow files, without a crate of your own.
#[derive(Parser)]
#[command(name = "flow", version, after_help = EXAMPLES)]
enum Command {
    /// Make a project with a workflow and its scenarios.
    New(new::Arguments),
    /// Report the mistakes that would fail the build.
    ///
    /// In a folder, scenarios and YAML that is plainly no workflow are skipped. Exits with 1 if
    /// there is a mistake; a warning is none.
    Check(check::Arguments),
    /// Play scenarios, and list the branches that none of them took.
    ///
    /// The scenarios of NAME.yaml are in NAME.test.yaml. Each has a script, which says what agents,
    /// tools, handlers and the user reply, and under `expect` what must happen. Exits with 1 unless
    /// all of them pass.
    Test(test::Arguments),
    /// Print the Rust that `include_workflow!` generates.
    Expand {
        /// The workflow file.
        file: PathBuf,
    },
    /// Print a picture of a workflow.
    Graph(graph::Arguments),
    /// Show what an edit changes in the graph, and which stored runs it would strand.
    ///
    /// Exits with 1 if a run that waits for an answer could no longer resume.
    Diff(diff::Arguments),
    /// Compile a workflow and run it. Exits with 1 if it has a mistake or fails.
    Run(run::Arguments),
    /// Look after the runs that a store keeps.
    #[command(subcommand)]
    Runs(runs::Command),
    /// Print a JSON Schema of workflow files, with which editors complete and check keys.
    Schema,
    /// Serve an editor with diagnostics, definitions and types, on standard input and output.
    Lsp {
        /// Changes nothing. Some editors pass it to every server.
        #[arg(long, hide = true)]
        stdio: bool,
    },
    /// Print a script that completes `flow`'s commands and options in a shell.
    Completions {
        /// The shell that will read it.
        shell: clap_complete::Shell,
    },
}

impl Command {
    /// Returns whether all is well.
    fn run(self) -> anyhow::Result<bool> {
        Ok(match self {
            Self::New(arguments) => new::run(&arguments)?,
            Self::Check(arguments) => check::run(&arguments)?,
            Self::Test(arguments) => test::run(&arguments)?,
            Self::Expand { file } => expand::run(&file)?,
            Self::Graph(arguments) => graph::run(&arguments)?,
            Self::Diff(arguments) => diff::run(&arguments)?,
            Self::Run(arguments) => run::run(&arguments)?,
            Self::Runs(command) => runs::run(&command)?,
            Self::Schema => schema::run()?,
            Self::Lsp { .. } => lsp::run()?,
            Self::Completions { shell } => {
                // The generator panics if it cannot write.
                let mut script = Vec::new();
                clap_complete::generate(shell, &mut Self::command(), "flow", &mut script);
                io::stdout().write_all(&script)?;
                true
            }
        })
    }
}

fn main() -> ExitCode {
    let is_unread = |error: &io::Error| error.kind() == io::ErrorKind::BrokenPipe;
    match Command::parse().run() {
        Ok(true) => ExitCode::SUCCESS,
        Ok(false) => ExitCode::FAILURE,
        // The reader, such as `head`, has seen enough.
        Err(error) if error.downcast_ref().is_some_and(is_unread) => ExitCode::FAILURE,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}
