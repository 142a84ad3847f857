//! A connection to a task queue, from which runs are started.

use std::fmt::{self, Debug};

use flow_runtime::durable::Storable;
use flow_runtime::durable::remote::Snapshot;
use temporalio_client::errors::WorkflowStartError;
use temporalio_client::{
    ClientOptions, ConnectionOptions, UntypedWorkflowHandle, Url, WorkflowIdReusePolicy,
    WorkflowStartOptions,
};
use temporalio_common::UntypedWorkflow;

use super::{Error, Run, Worker, wire};

/// A task queue in a Temporal namespace. It is cheap to clone.
#[derive(Clone)]
pub struct Client {
    pub(super) sdk: temporalio_client::Client,
    pub(super) task_queue: String,
}

impl Client {
    /// Connects to the namespace `default` of the server at `url`, such as `http://localhost:7233`.
    ///
    /// # Errors
    /// If `url` is none, or the server cannot be reached.
    pub async fn connect(url: &str, task_queue: &str) -> Result<Self, Error> {
        let url = Url::parse(url).ok().filter(|url| matches!(url.scheme(), "http" | "https"));
        let url = url.ok_or_else(|| Error::temporal("its address is no `http` or `https` URL"))?;
        let tls = (url.scheme() == "https").then(Default::default);
        let connection = ConnectionOptions::new(url).maybe_tls_options(tls).build();
        let sdk =
            temporalio_client::Client::connect(connection, ClientOptions::new("default").build());
        Ok(Self::new(sdk.await.map_err(Error::temporal)?, task_queue))
    }

    /// Uses a connection that the application has made, to any namespace and with any credentials.
    pub fn new(sdk: temporalio_client::Client, task_queue: &str) -> Self {
        Self { sdk, task_queue: task_queue.to_owned() }
    }

    /// A worker for this task queue, with no workflows yet.
    pub fn worker(&self) -> Worker {
        Worker::new(self.clone())
    }

    /// Starts a run of `G`, the `Graph` of a generated module. `id` becomes its workflow id.
    ///
    /// # Errors
    /// If the id is taken, even by a run that is over, the input is too large, or the server fails.
    pub async fn start<G: Storable>(&self, id: &str, input: G::Input) -> Result<Run<G>, Error> {
        let snapshot = Snapshot::<G>::first(input)
            .map_err(|problem| problem.to_string())
            .and_then(|json| wire::check_size("its input", &json).map(|()| wire::payload(json)))
            .map_err(|problem| Error::Input { run: id.to_owned(), problem })?;
        let options = WorkflowStartOptions::new(&self.task_queue, id)
            .id_reuse_policy(WorkflowIdReusePolicy::RejectDuplicate)
            .build();
        match self.sdk.start_workflow(UntypedWorkflow::new(G::NAME), snapshot, options).await {
            Ok(_) => Ok(self.open(id)),
            Err(WorkflowStartError::AlreadyStarted { .. }) => {
                Err(Error::Exists { run: id.to_owned() })
            }
            Err(error) => Err(Error::temporal(error)),
        }
    }

    /// A run of `G` that was started earlier, by any process. This does not ask the server.
    pub fn open<G: Storable>(&self, id: &str) -> Run<G> {
        Run::new(self.handle(id))
    }

    pub(super) fn handle(&self, id: &str) -> Handle {
        self.sdk.get_workflow_handle(id)
    }
}

/// It follows a run from one execution to the next.
pub(super) type Handle = UntypedWorkflowHandle<temporalio_client::Client>;

impl Debug for Client {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Client").field(&self.task_queue).finish()
    }
}
