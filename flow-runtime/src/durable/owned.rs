//! A stored run in the hands of its owner.

use std::fmt::{self, Debug, Display};
use std::mem;

use flow_fx::Value;
use serde::Serialize;

use super::kept::Kept;
use super::summary::Details;
use super::{Error, Stage, Storable};
use crate::driver::{Keeper, Watch};
use crate::request::Pending;
use crate::superstep::Run;
use crate::{Cause, Events, Outcome, RequestId, RunError, Workflow};

/// A stored run that nobody else can take while this exists.
///
/// Answer any of its requests, then [`run`](Self::run) or [`stream`](Self::stream) it. Dropping it
/// first frees the run as it was, without those answers.
#[must_use = "a run does nothing until it is run or streamed"]
pub struct OwnedRun<G: Storable, A> {
    workflow: Workflow<G, A>,
    run: Run<G>,
    kept: Kept<G>,
    earlier_outputs: Vec<G::Output>,
}

impl<G: Storable, A: Send + Sync + 'static> OwnedRun<G, A> {
    pub(super) fn new(workflow: Workflow<G, A>, mut run: Run<G>, kept: Kept<G>) -> Self {
        run.expire_requests(&|| workflow.clock().now());
        Self { workflow, earlier_outputs: mem::take(run.outputs()), run, kept }
    }

    /// Its outputs so far.
    pub fn outputs(&self) -> &[G::Output] {
        &self.earlier_outputs
    }

    /// Its shared state so far.
    pub fn state(&self) -> &G::State {
        self.run.state()
    }

    /// The requests that have no answer yet, oldest first, those of sub-workflows included.
    pub fn requests(&mut self) -> Vec<G::Request<'_>> {
        self.run.open_requests()
    }

    /// Answers a request by its id, with anything that has the shape of its response: a text for a
    /// question, a `bool` for an approval, or JSON that has come from a client.
    ///
    /// # Errors
    /// If the request has been answered, has timed out or was never made, or the answer does not fit.
    pub fn answer(&mut self, request: RequestId, answer: impl Serialize) -> Result<(), Error> {
        let run = self.kept.home.journal.run.clone();
        give_answer(&mut self.run, request, flow_fx::to_value(&answer))
            .map_err(|problem| Error::Answer { run, request, problem })
    }

    /// Frees the run as it was.
    ///
    /// # Errors
    /// If the store fails.
    pub async fn release(self) -> Result<(), Error> {
        self.kept.home.journal.release().await
    }

    /// Saves the answers, runs until the workflow completes or can only wait, and frees the run.
    ///
    /// The outcome has all of the run's outputs from its start, so a crash loses none.
    ///
    /// # Errors
    /// If a step fails, or cannot be saved.
    pub async fn run(mut self) -> Result<Outcome<G>, Error> {
        let (mut outputs, clock) = (mem::take(&mut self.earlier_outputs), self.workflow.clock());
        let mut outcome =
            self.drive(None).await.map(|run| Outcome::of(run, || clock)).map_err(|error| {
                if let Cause::Store(error) = error.cause() { error.clone() } else { error.into() }
            })?;
        outputs.append(&mut outcome.outputs);
        Ok(Outcome { outputs, ..outcome })
    }

    /// The same as [`run`](Self::run), as a stream of what happens from now on.
    ///
    /// An output or a request is saved before its event comes.
    pub fn stream(self) -> Events<G> {
        Events::new(self.workflow.clock(), |queue| async move { self.drive(Some(&*queue)).await })
    }

    async fn drive(self, watch: Option<&dyn Watch<G>>) -> Result<Run<G>, RunError> {
        let Self { workflow, run, kept, .. } = self;
        let (mut run, journal) = (run.wake(), &kept.home.journal);
        let (step, unsaved) = (run.step(), run.unsaved());
        kept.checkpoint(&mut run, false);
        kept.flush().await.map_err(|error| unsaved(step, error))?;
        let ended = workflow.drive(run, watch, Some(&kept)).await;
        if let Err(error) = &ended {
            let details = Details { requests: Vec::new(), error: Some(error.to_string()) };
            journal.set_stage(Stage::Failed, &details);
        }
        let saved = kept.flush().await;
        // All is saved by now, and a lease that cannot be released lapses.
        _ = journal.release().await;
        match (ended, saved) {
            (Ok(run), Ok(())) => Ok(run.stored()),
            (Err(error), Ok(())) => Err(error),
            (Err(error), Err(cause)) => {
                Err(RunError::new(error.executor(), error.step(), Cause::Store(cause)))
            }
            (Ok(_), Err(cause)) => Err(unsaved(step, cause)),
        }
    }
}

/// The error is what follows the request's name in a sentence.
pub(super) fn give_answer<G: Storable>(
    run: &mut Run<G>,
    request: RequestId,
    answer: Result<Value, impl Display>,
) -> Result<(), String> {
    let was_made = (1..=*run.contents().requests_made).contains(&request.0);
    let mut open = run.open_requests().into_iter();
    let Some(found) = open.find_map(|mut it| (it.ticket().id == Some(request)).then_some(it))
    else {
        let why =
            if was_made { "has been answered, or has timed out" } else { "has not been made" };
        return Err(why.to_owned());
    };
    answer
        .map_err(|error| error.to_string())
        .and_then(|answer| G::untyped(found).answer(answer))
        .map_err(|problem| format!("does not take this answer: {problem}"))
}

impl<G: Storable, A> Debug for OwnedRun<G, A> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("OwnedRun").field(&self.kept.home.journal.run).finish()
    }
}
