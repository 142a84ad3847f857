//! The program that `flow run` builds around a workflow. Its generated `main` calls [`main`].

mod job;
mod report;
mod suite;
mod terminal;

use std::process::ExitCode;

use serde::Serialize;
use serde::de::DeserializeOwned;

use self::job::Job;
pub use self::suite::{test, took};
use self::terminal::Terminal;
use crate::script::{AnyRequest, Report, ResultOf, Script};
use crate::{Bind, Result, Workflow};

/// Does the job that `flow run` has left for this process.
pub fn main<G>(result_of: ResultOf<G>) -> ExitCode
where
    G: Bind<Script, Input: DeserializeOwned, Output: Serialize>,
    for<'a> G::Request<'a>: Into<AnyRequest<'a>>,
{
    let (mut report, as_json) = match Job::take() {
        Ok(job) => (run::<G>(&job, result_of).unwrap_or_else(Report::failed), job.as_json),
        Err(error) => (Report::failed(error), false),
    };
    let printed = if as_json { report.print_json() } else { report.print_ending() };
    if let Err(error) = &printed {
        eprintln!("error: {error}");
    }
    if printed.is_ok() && !report.has_failed() { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

fn run<G>(job: &Job, result_of: ResultOf<G>) -> Result<Report>
where
    G: Bind<Script, Input: DeserializeOwned, Output: Serialize>,
    for<'a> G::Request<'a>: Into<AnyRequest<'a>>,
{
    let fits = |input| flow_fx::from_value::<G::Input>(input).is_ok();
    let workflow = Workflow::<G, _>::new(job.script(fits)?);
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    let transcript = runtime.block_on(workflow.play_to(&mut (!job.as_json).then_some(Terminal)));
    Report::of(&transcript, result_of)
}
