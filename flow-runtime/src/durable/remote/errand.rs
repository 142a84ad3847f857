//! Performs one job: a run that is driven as far as a single call, and thrown away.

use std::collections::BTreeSet;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, PoisonError};

use super::job::Job;
use super::snapshot::Unlogged;
use super::{Fault, Remote, Setback, Snapshot};
use crate::durable::Storable;
use crate::durable::json::{Fit, Problem};
use crate::{BoxError, Cause, Workflow};

/// What the driver knows of the job that it is serving.
pub(crate) struct Errand {
    /// The invocation's name in its real run, from which its key follows.
    pub(crate) path: String,
    /// From 1.
    pub(crate) attempt: u32,
    /// The keys of the state that have come with it.
    pub(crate) keys: BTreeSet<String>,
    sub_workflows_left: AtomicUsize,
    ending: Mutex<Option<Result<String, Setback>>>,
}

impl Errand {
    /// Whether the next invocation is only a sub-workflow on the way to that of the job.
    pub(crate) fn descend(&self) -> bool {
        let less = |left: usize| left.checked_sub(1);
        self.sub_workflows_left.fetch_update(Ordering::Relaxed, Ordering::Relaxed, less).is_ok()
    }

    /// Notes how the job ended, unless it has, and returns an error with which to stop the run.
    pub(crate) fn end(&self, ending: Result<String, Setback>) -> BoxError {
        self.ending.lock().unwrap_or_else(PoisonError::into_inner).get_or_insert(ending);
        "the job has ended".into()
    }

    /// As [`end`](Self::end), for an attempt that was made.
    pub(crate) fn end_attempt(&self, result: Result<Fit<String>, Cause>) -> BoxError {
        let unsendable = |problem| {
            Fault::permanent(format!("its result cannot be sent: {problem}"), self.attempt)
        };
        let result = result.map_err(|cause| Fault::of(cause, self.attempt));
        self.end(result.and_then(|json| json.map_err(unsendable)).map_err(Setback::Failed))
    }
}

/// Makes the `attempt`th attempt at the job of a [`Call`](super::Call), and gives the JSON of its result.
pub async fn serve<G: Storable, A: Send + Sync + 'static>(
    mut workflow: Workflow<G, A>,
    job: &str,
    attempt: u32,
) -> Result<String, Setback> {
    let misfit = |problem: Problem| Setback::Misfit(problem.to_string());
    let job: Job = serde_json::from_str(job).map_err(misfit)?;
    let Snapshot { run, kept } = job.to_document().and_then(Snapshot::load).map_err(misfit)?;
    let errand = Arc::new(Errand {
        path: job.path,
        attempt,
        keys: job.state.into_keys().collect(),
        sub_workflows_left: job.within.len().into(),
        ending: Mutex::default(),
    });
    workflow.settings.remote = Some(Remote::Serving(errand.clone()));
    kept.home.journal.own(Box::new(Unlogged)).await;
    let stop = workflow.drive(run, None, Some(&kept)).await.err();
    let ending = errand.ending.lock().unwrap_or_else(PoisonError::into_inner).take();
    let reason = || stop.map_or("it leads to no call".to_owned(), |error| error.to_string());
    ending.unwrap_or_else(|| Err(Setback::Misfit(reason())))
}
