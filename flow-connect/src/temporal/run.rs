//! A run on Temporal, as a client sees it.

use std::fmt::{self, Debug};
use std::marker::PhantomData;
use std::pin::pin;
use std::time::Duration;

use flow_runtime::durable::Storable;
use flow_runtime::durable::remote::{Answer, Snapshot};
use flow_runtime::{Ask, Outcome, RequestId};
use futures_util::future::select;
use serde::Serialize;
use temporalio_client::UntypedQuery;
use temporalio_client::errors::{
    WorkflowGetResultError, WorkflowInteractionError, WorkflowQueryError, WorkflowUpdateError,
};
use temporalio_common::data_converters::RawValue;

use super::client::Handle;
use super::definition::Answering;
use super::{Error, wire};

/// The first and the longest pause between looks at whether a run waits.
const PAUSES: [Duration; 2] = [Duration::from_millis(50), Duration::from_secs(2)];

/// A run of workflow `G`. Dropping this leaves the run as it is.
pub struct Run<G> {
    handle: Handle,
    graph: PhantomData<fn() -> G>,
}

/// How far a run had come when it was asked.
pub struct Progress<G: Storable> {
    /// All its outputs so far.
    pub outputs: Vec<G::Output>,
    snapshot: Snapshot<G>,
}

impl<G: Storable> Progress<G> {
    /// The requests that have no answer yet, oldest first. Answer them through the [`Run`].
    pub fn requests(&mut self) -> Vec<G::Request<'_>> {
        self.snapshot.requests()
    }
}

impl<G: Storable> Run<G> {
    pub(super) fn new(handle: Handle) -> Self {
        Self { handle, graph: PhantomData }
    }

    /// Its workflow id.
    pub fn id(&self) -> &str {
        &self.handle.info().workflow_id
    }

    /// Waits until it is over, however long its requests go unanswered.
    ///
    /// # Errors
    /// If it fails or is cancelled, there is no such run, or the server fails.
    pub async fn result(&self) -> Result<Outcome<G>, Error> {
        let run = self.id().to_owned();
        match self.handle.get_result(Default::default()).await {
            Ok(snapshot) => Ok(self.read(snapshot)?.into_outcome()),
            Err(WorkflowGetResultError::Failed(error)) => {
                Err(Error::Failed { run, message: error.into_failure().message })
            }
            Err(
                WorkflowGetResultError::Cancelled { .. }
                | WorkflowGetResultError::Terminated { .. },
            ) => Err(Error::Cancelled { run }),
            Err(WorkflowGetResultError::NotFound(_)) => Err(Error::NotFound { run }),
            Err(error) => Err(Error::temporal(error)),
        }
    }

    /// Waits until it is over or can only wait for answers. The outcome has all its outputs so far.
    ///
    /// # Errors
    /// As for [`result`](Self::result) and [`progress`](Self::progress).
    pub async fn outcome(&self) -> Result<Outcome<G>, Error> {
        let waiting = async {
            let [mut pause, longest] = PAUSES;
            loop {
                tokio::time::sleep(pause).await;
                pause = longest.min(pause * 2);
                let mut snapshot = match self.snapshot().await {
                    // No worker has replied in time. If the server is gone, `result` says so.
                    Err(Error::Temporal(_)) => continue,
                    snapshot => snapshot?,
                };
                if snapshot.is_waiting() {
                    return Ok(snapshot.into_outcome());
                }
            }
        };
        select(pin!(self.result()), pin!(waiting)).await.factor_first().0
    }

    /// Its outputs and open requests now, whether it is under way, waiting or over. A worker replies.
    ///
    /// # Errors
    /// If there is no such run, it does not fit the workflow, or no worker replies in time.
    pub async fn progress(&self) -> Result<Progress<G>, Error> {
        let mut snapshot = self.snapshot().await?;
        Ok(Progress { outputs: snapshot.outputs(), snapshot })
    }

    /// Answers one of its requests. When this returns, the answer is in the run's history.
    ///
    /// # Errors
    /// As for [`answer_by_id`](Self::answer_by_id).
    pub fn answer<Q, R: Serialize>(
        &self,
        request: &Ask<'_, Q, R>,
        answer: R,
    ) -> impl Future<Output = Result<(), Error>> + use<'_, G, Q, R> {
        self.answer_by_id(request.id(), answer)
    }

    /// Answers a request with anything that has the shape of its response, such as a client's JSON.
    ///
    /// # Errors
    /// If the request has been answered, has timed out or was never made, or the answer does not fit.
    /// Otherwise as for [`progress`](Self::progress).
    pub async fn answer_by_id(
        &self,
        request: RequestId,
        answer: impl Serialize,
    ) -> Result<(), Error> {
        let refuse = |problem| Error::Answer { run: self.id().to_owned(), request, problem };
        let json = Answer::to_json(request, answer)
            .and_then(|json| wire::check_size("it", &json).map(|()| json))
            .map_err(|problem| refuse(format!("does not take this answer: {problem}")))?;
        // An update would only be retried, where a query names the edit that is in the way.
        self.snapshot().await?;
        match self.handle.execute_update(Answering, wire::payload(json), Default::default()).await {
            Ok(()) => Ok(()),
            Err(WorkflowUpdateError::Failed(failure)) => {
                let message = &failure.message;
                Err(refuse(
                    message.split_once(wire::REJECTED).map_or(&**message, |it| it.1).to_owned(),
                ))
            }
            Err(WorkflowUpdateError::NotFound(_)) => {
                Err(refuse("is closed: the run is over".into()))
            }
            Err(error) => Err(Error::temporal(error)),
        }
    }

    /// Asks it to stop. The handlers in flight are cancelled at their next `await`.
    ///
    /// # Errors
    /// If there is no such run, or the server fails.
    pub async fn cancel(&self) -> Result<(), Error> {
        self.handle.cancel(Default::default()).await.map_err(|error| match error {
            WorkflowInteractionError::NotFound(_) => Error::NotFound { run: self.id().to_owned() },
            error => Error::temporal(error),
        })
    }

    async fn snapshot(&self) -> Result<Snapshot<G>, Error> {
        let query = UntypedQuery::new(wire::SNAPSHOT);
        match self.handle.query(query, RawValue::empty(), Default::default()).await {
            Ok(snapshot) => self.read(snapshot),
            Err(WorkflowQueryError::NotFound(_)) => {
                Err(Error::NotFound { run: self.id().to_owned() })
            }
            Err(WorkflowQueryError::Rpc(status)) if wire::is_about_an_edit(status.message()) => {
                Err(Error::edited(self.id(), status.message()))
            }
            Err(error) => Err(Error::temporal(error)),
        }
    }

    fn read(&self, snapshot: RawValue) -> Result<Snapshot<G>, Error> {
        Snapshot::read(&wire::json(snapshot))
            .map_err(|it| Error::edited(self.id(), &it.to_string()))
    }
}

impl<G: Storable> Clone for Run<G> {
    fn clone(&self) -> Self {
        Self::new(self.handle.client().get_workflow_handle(self.id()))
    }
}

impl<G: Storable> Debug for Run<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Run").field(&self.id()).finish()
    }
}

impl<G: Storable<Output: Debug>> Debug for Progress<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Progress").field("outputs", &self.outputs).finish_non_exhaustive()
    }
}
