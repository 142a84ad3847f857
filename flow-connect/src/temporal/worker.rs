//! A process that serves workflows on a task queue.

use std::fmt::{self, Debug};
use std::pin::pin;
use std::time::Duration;

use flow_runtime::Workflow;
use flow_runtime::durable::Storable;
use futures_util::future::{Either, select};
use temporalio_common::protos::temporal::api::enums::v1::EventType;
use temporalio_common::protos::temporal::api::history::v1::History;
use temporalio_sdk::workflow_replayer::{WorkflowReplayer, WorkflowReplayerOptions};
use temporalio_sdk::{Runtime, WorkerOptions, WorkflowRegistrationError};

use super::activity::{Caller, HEARTBEATS_PER_TIMEOUT, Record};
use super::execution::Execution;
use super::{Client, Error};

const DEFAULT_HEARTBEAT_TIMEOUT: Duration = Duration::from_secs(10);
const MIN_HEARTBEAT_TIMEOUT: Duration = Duration::from_secs(1);

/// Schedules the runs of its workflows, and makes their calls. Make one with [`Client::worker`].
///
/// Every worker on a task queue must serve the same workflows.
#[must_use = "a worker does nothing until it is run"]
pub struct Worker {
    client: Client,
    heartbeat_timeout: Duration,
    workflows: Vec<Box<dyn Register>>,
}

type Registered = Result<(), WorkflowRegistrationError>;

/// A workflow without its types.
trait Register: Send + Sync {
    fn serve(&self, options: &mut WorkerOptions, heartbeat_timeout: Duration) -> Registered;

    fn replay(&self, options: &mut WorkflowReplayerOptions) -> Registered;
}

impl<G: Storable, A: Send + Sync + 'static> Register for Workflow<G, A> {
    fn serve(&self, options: &mut WorkerOptions, heartbeat_timeout: Duration) -> Registered {
        let workflow = self.clone();
        let factory = move || Execution::new(workflow.clone(), heartbeat_timeout);
        options
            .register_activities(Caller(self.clone()))
            .register_workflow_with_factory(factory)?;
        Ok(())
    }

    fn replay(&self, options: &mut WorkflowReplayerOptions) -> Registered {
        let workflow = self.clone();
        let factory = move || Execution::new(workflow.clone(), DEFAULT_HEARTBEAT_TIMEOUT);
        options.register_workflow_with_factory(factory).map(drop)
    }
}

impl Worker {
    pub(super) fn new(client: Client) -> Self {
        Self { client, heartbeat_timeout: DEFAULT_HEARTBEAT_TIMEOUT, workflows: Vec::new() }
    }

    /// Adds a workflow. Its name becomes the Temporal workflow type.
    pub fn serve<G: Storable, A: Send + Sync + 'static>(
        mut self,
        workflow: Workflow<G, A>,
    ) -> Self {
        self.workflows.push(Box::new(workflow));
        self
    }

    /// Sets how long after a worker's last sign of life its calls are made again by another. It is
    /// 10 s by default, and at least 1 s. A cancellation reaches a handler within about as long.
    pub fn heartbeat_timeout(mut self, timeout: Duration) -> Self {
        self.heartbeat_timeout = timeout.max(MIN_HEARTBEAT_TIMEOUT);
        self
    }

    /// Works until `shutdown` is ready, and then finishes the calls that it has begun.
    ///
    /// The future is not `Send`, so await it in `main` or on a `LocalSet`.
    ///
    /// # Errors
    /// If two workflows have one name, or the server refuses the worker.
    pub async fn run_until(self, shutdown: impl Future) -> Result<(), Error> {
        let mut options = WorkerOptions::new(self.client.task_queue)
            .max_heartbeat_throttle_interval(self.heartbeat_timeout / HEARTBEATS_PER_TIMEOUT)
            .register_activities(Record)
            .build();
        for workflow in &self.workflows {
            workflow.serve(&mut options, self.heartbeat_timeout).map_err(Error::temporal)?;
        }
        let runtime = Runtime::from_current_tokio(Default::default()).map_err(Error::temporal)?;
        let worker = temporalio_sdk::Worker::new(&runtime, self.client.sdk, options);
        let mut worker = worker.map_err(Error::temporal)?;
        let stop = worker.shutdown_handle();
        let ended = match select(pin!(worker.run()), pin!(shutdown)).await {
            Either::Left((ended, _)) => ended,
            Either::Right((_, working)) => {
                stop();
                working.await
            }
        };
        ended.map_err(Error::temporal)
    }

    /// Checks that this worker could take over `run`, by replaying the history of its latest
    /// execution. That makes no call and changes nothing.
    ///
    /// # Errors
    /// [`Error::Edited`] if it could not, and others if the history cannot be read, or has no
    /// workflow task yet.
    pub async fn replay(&self, run: &str) -> Result<(), Error> {
        let mut options = WorkflowReplayerOptions::new().build();
        for workflow in &self.workflows {
            workflow.replay(&mut options).map_err(Error::temporal)?;
        }
        let history = self.client.handle(run).fetch_history(Default::default());
        let events = history.into_events().await.map_err(Error::temporal)?;
        // The SDK's replayer would wait for ever.
        if !events.iter().any(|event| event.event_type() == EventType::WorkflowTaskCompleted) {
            let problem =
                format!("no worker has taken up run `{run}` yet, so it cannot be replayed");
            return Err(Error::temporal(problem));
        }
        let history = History { events }.into();
        let replayer = WorkflowReplayer::new(options).map_err(Error::temporal)?;
        let results = replayer.replay_workflows([history]).await.map_err(Error::temporal)?;
        match results.into_iter().find_map(|result| result.replay_failure) {
            Some(failure) => Err(Error::edited(run, &failure.to_string())),
            None => Ok(()),
        }
    }
}

impl Debug for Worker {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Worker").field(&self.client.task_queue).finish()
    }
}
