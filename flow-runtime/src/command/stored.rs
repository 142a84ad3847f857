//! `flow run --store`: starts a stored run, or takes it on.

use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;
use std::{env, fs};

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::job::Job;
use super::live::Live;
use super::terminal::Terminal;
use crate::actions::trail;
use crate::durable::timeline::Timeline;
use crate::durable::{Durable, Error, Storable, Store};
use crate::request::Pending;
use crate::script::{AnyRequest, Parked, ResultOf, Script, follow};
use crate::{Bind, BoxError, RequestId, Result, Status, Workflow};

/// The same as [`main`](super::main), with the run kept in the store that `open` gives.
pub fn main_stored<G, S>(
    result_of: ResultOf<G>,
    live: &Live,
    open: impl AsyncFnOnce(String) -> Result<S, Error>,
) -> ExitCode
where
    G: Bind<Script, Input: DeserializeOwned, Output: Serialize> + Storable,
    for<'a> G::Request<'a>: Into<AnyRequest<'a>>,
    S: Store + Clone + 'static,
{
    super::conduct(result_of, live, async |job: &Job, workflow: Workflow<G, Script>, terminal| {
        let (store, run) = job.keeping.as_ref().map_or(("", "run"), |it| (&it.store, &it.run));
        let store = open(store.to_owned()).await?;
        let workflow = workflow.durable(store.clone());
        // How the project checks that no workflow minds being stopped.
        if env::var_os("FLOW_RESTORE_EACH_STEP").is_some() {
            return Ok(workflow.play_restored(run).await);
        }
        let mut outputs = Vec::new();
        let status = play(&workflow, run, terminal, &mut outputs).await;
        let transcript = workflow.app().transcript(outputs, status);
        if let Some(file) = &job.timeline {
            write_timeline(file, &store, run, transcript.error()).await?;
        }
        Ok(transcript)
    })
}

/// Writes nothing if the run did not begin. `error` may be one that the store has not heard of.
async fn write_timeline(
    file: &Path,
    store: &impl Store,
    id: &str,
    error: Option<&BoxError>,
) -> Result<()> {
    let mut timeline = match Timeline::read(store, id).await {
        Err(Error::NotFound { .. }) => return Ok(()),
        timeline => timeline?,
    };
    timeline.steps.last().into_iter().for_each(|last| trail::end_step(last.number));
    timeline.steps.iter_mut().for_each(|step| step.trail = trail::take(step.number));
    timeline.error = error.map(ToString::to_string).or(timeline.error);
    Ok(fs::write(file, serde_json::to_vec(&timeline)?)?)
}

async fn play<G>(
    workflow: &Durable<G, Script>,
    id: &str,
    terminal: &mut Option<Terminal>,
    outputs: &mut Vec<G::Output>,
) -> Result<Status<G>>
where
    G: Storable<Input: DeserializeOwned, Output: Serialize>,
    for<'a> G::Request<'a>: Into<AnyRequest<'a>>,
{
    let mut run = match workflow.open(id).await {
        Err(Error::NotFound { .. }) => workflow.start(id, workflow.app().first_message()?).await?,
        opened => {
            let (run, stage) = (opened?, workflow.runs().summary(id).await?.stage);
            writeln!(io::stderr(), "Resuming `{id}`, which was left {stage}")?;
            run
        }
    };
    loop {
        // As in an unbroken run, answers come only once nothing else can happen.
        let mut waiting = match follow(run.stream(), terminal, outputs).await? {
            Status::Waiting(waiting) => waiting,
            complete => return Ok(complete),
        };
        if terminal.is_none() && !workflow.app().has_answers() {
            return Ok(Status::Waiting(waiting));
        }
        // A waiting run has no owner, so the next answer may be meant for a request that is gone.
        run = workflow.open(id).await?;
        if request_ids(&mut run) != request_ids(&mut waiting) {
            return Err(format!("run `{id}` has just been answered by another process").into());
        }
        if !workflow.app().answer_all(&mut run, terminal)? {
            run.release().await?;
            return Ok(Status::Waiting(waiting));
        }
    }
}

fn request_ids<G: Storable>(run: &mut impl Parked<G>) -> Vec<Option<RequestId>> {
    run.requests().into_iter().map(|mut request| request.ticket().id).collect()
}
