//! A task queue of its own for each test, and ways to look at what happens on it.

use std::env;
use std::sync::atomic::{AtomicU32, Ordering};
use std::time::{Duration, SystemTime};

use flow_connect::temporal::sdk_client::{
    self, ClientOptions, ConnectionOptions, Url, WorkflowExecutionInfo,
};
use flow_connect::temporal::{Client, Worker};
use temporalio_common::protos::temporal::api::history::v1::history_event::Attributes;

/// No test takes nearly this long, unless it hangs.
const PATIENCE: Duration = Duration::from_secs(400);

pub struct Site {
    /// Of the task queue, and of the test's run.
    pub name: String,
    pub client: Client,
    pub sdk: sdk_client::Client,
}

pub fn url() -> String {
    env::var("TEMPORAL_URL").expect("run these tests through .ci/temporal")
}

impl Site {
    pub async fn new() -> Self {
        static MADE: AtomicU32 = AtomicU32::new(0);
        let time = SystemTime::UNIX_EPOCH.elapsed().unwrap().as_nanos();
        let name = format!("{time}-{}", MADE.fetch_add(1, Ordering::Relaxed));
        let connection = ConnectionOptions::new(Url::parse(&url()).unwrap()).build();
        let options = ClientOptions::new("default").build();
        let sdk = sdk_client::Client::connect(connection, options).await.unwrap();
        Self { client: Client::new(sdk.clone(), &name), name, sdk }
    }

    pub fn worker(&self) -> Worker {
        self.client.worker()
    }

    /// The events of each execution of the run, oldest first.
    pub async fn histories(&self) -> Vec<Vec<Attributes>> {
        let (mut histories, mut execution) = (Vec::new(), None);
        loop {
            let info =
                WorkflowExecutionInfo::builder().namespace("default").workflow_id(&self.name);
            let handle = info.maybe_run_id(execution).build().bind_untyped(self.sdk.clone());
            let events = handle.fetch_history(Default::default()).into_events().await.unwrap();
            let events: Vec<_> = events.into_iter().filter_map(|event| event.attributes).collect();
            let Attributes::WorkflowExecutionStartedEventAttributes(start) = &events[0] else {
                panic!("a history begins with {:?}", events[0]);
            };
            execution = Some(start.continued_execution_run_id.clone()).filter(|id| !id.is_empty());
            histories.insert(0, events);
            if execution.is_none() {
                return histories;
            }
        }
    }

    /// Whether `text` is in a payload or a message anywhere in the run's histories.
    pub async fn has_recorded(&self, text: &str) -> bool {
        let mut bytes = Vec::new();
        self.histories().await.iter().flatten().for_each(|event| event.encode(&mut bytes));
        String::from_utf8_lossy(&bytes).contains(text)
    }
}

/// Does `work` while `worker` runs.
pub async fn beside<T>(worker: Worker, work: impl Future<Output = T>) -> T {
    let mut done = None;
    worker.run_until(async { done = Some(in_time(work).await) }).await.unwrap();
    done.expect("the worker has stopped by itself")
}

pub async fn in_time<T>(work: impl Future<Output = T>) -> T {
    tokio::time::timeout(PATIENCE, work).await.expect("the test hangs")
}

pub async fn until(mut holds: impl AsyncFnMut() -> bool) {
    while !holds().await {
        tokio::time::sleep(Duration::from_millis(20)).await;
    }
}
