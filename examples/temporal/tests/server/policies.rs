//! Attempts, timeouts, heartbeats and cancellation.

use std::future::pending;
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use flow_connect::temporal::{Error, Worker};
use flow_runtime::durable::Storable;
use flow_runtime::{Context, Handle, IdempotencyKey, Result, include_workflow, permanent};
use temporalio_common::protos::temporal::api::history::v1::history_event::Attributes;

use crate::site::{Site, beside, until};

include_workflow!("tests/server/workflows/hurried.yaml");
include_workflow!("tests/server/workflows/plain.yaml");
include_workflow!("tests/server/workflows/work.yaml");

#[derive(Default)]
struct App {
    keys: Mutex<Vec<IdempotencyKey>>,
    cancelled: AtomicU32,
}

struct Hanging<'a>(&'a App);

impl Drop for Hanging<'_> {
    fn drop(&mut self) {
        self.0.cancelled.fetch_add(1, Ordering::Relaxed);
    }
}

impl App {
    fn attempts(&self) -> usize {
        self.keys.lock().unwrap().len()
    }

    async fn obey(&self, order: &str, key: IdempotencyKey) -> Result<String> {
        self.keys.lock().unwrap().push(key);
        match order {
            "fail twice" if self.attempts() < 3 => return Err("not yet".into()),
            "fail" => return Err("it broke".into()),
            "refuse" => return Err(permanent("never")),
            "panic" => panic!("out of order"),
            "dawdle" => tokio::time::sleep(Duration::from_secs(7)).await,
            "hang" => {
                let _hanging = Hanging(self);
                pending().await
            }
            _ => {}
        }
        Ok("done".to_owned())
    }
}

macro_rules! obeying {
    ($($executor:ty),*) => {$(
        impl Handle<$executor> for App {
            async fn handle(&self, order: String, run: &mut Context<'_, $executor>) -> Result<String> {
                self.obey(&order, run.idempotency_key()).await
            }
        }
    )*};
}

obeying!(work::Work, plain::Work, hurried::inner::Work);

async fn set_up() -> (Site, Arc<App>, Worker) {
    let (site, app) = (Site::new().await, Arc::new(App::default()));
    let worker = site
        .worker()
        .heartbeat_timeout(Duration::from_secs(3))
        .serve(work::Workflow::shared(app.clone()))
        .serve(plain::Workflow::shared(app.clone()))
        .serve(hurried::Workflow::shared(app.clone()));
    (site, app, worker)
}

/// The run's output, or else its error.
async fn ending<G: Storable<Input = String, Output = String>>(site: &Site, order: &str) -> String {
    match site.client.start::<G>(&site.name, order.to_owned()).await.unwrap().result().await {
        Ok(outcome) => outcome.outputs.concat(),
        Err(Error::Failed { message, .. }) => message,
        Err(error) => panic!("{error}"),
    }
}

async fn run<G: Storable<Input = String, Output = String>>(order: &str) -> (String, usize) {
    let (site, app, worker) = set_up().await;
    (beside(worker, ending::<G>(&site, order)).await, app.attempts())
}

#[tokio::test]
async fn a_policy_becomes_the_options_of_one_labelled_activity() {
    let (site, app, worker) = set_up().await;
    assert_eq!(beside(worker, ending::<work::Graph>(&site, "fail twice")).await, "done");
    let keys = app.keys.lock().unwrap().clone();
    assert_eq!(keys, [keys[0]; 3]);

    let scheduled = site.histories().await.concat().into_iter().filter_map(|event| match event {
        Attributes::ActivityTaskScheduledEventAttributes(activity) => Some(activity),
        _ => None,
    });
    let [activity] = &scheduled.collect::<Vec<_>>()[..] else { panic!("not just one activity") };
    assert_eq!(activity.activity_id, "run/1:work:0#1");
    assert_eq!(activity.start_to_close_timeout.unwrap().seconds, 5);
    let retry = activity.retry_policy.as_ref().unwrap();
    assert_eq!((retry.maximum_attempts, retry.initial_interval.unwrap().nanos), (3, 20_000_000));
}

#[tokio::test]
async fn on_error_follows_the_last_attempt() {
    assert_eq!(
        run::<work::Graph>("fail").await,
        ("it broke; attempts 3; timed out False".into(), 3)
    );
    assert_eq!(
        run::<work::Graph>("refuse").await,
        ("never; attempts 1; timed out False".into(), 1)
    );
}

#[tokio::test]
async fn an_attempt_that_times_out_is_cancelled() {
    let (site, app, worker) = set_up().await;
    let output = beside(worker, ending::<work::Graph>(&site, "hang")).await;
    assert_eq!(output, "it timed out after 5s; attempts 3; timed out True");
    until(async || app.cancelled.load(Ordering::Relaxed) == 3).await;
}

#[tokio::test]
async fn without_retry_an_error_fails_the_run_and_so_does_any_panic() {
    let failed = "executor `work` (plain.yaml:4) failed in step 1: it broke";
    assert_eq!(run::<plain::Graph>("fail").await, (failed.into(), 1));
    let panicked = "executor `work` (work.yaml:4) panicked in step 1: out of order";
    assert_eq!(run::<work::Graph>("panic").await, (panicked.into(), 1));
}

#[tokio::test]
async fn heartbeats_keep_a_long_call_alive() {
    assert_eq!(run::<plain::Graph>("dawdle").await, ("done".into(), 1));
}

#[tokio::test]
async fn a_sub_workflow_times_out_by_a_timer() {
    let (message, _) = run::<hurried::Graph>("hang").await;
    assert_eq!(
        message,
        "executor `inner` (hurried.yaml:4) failed in step 1: it timed out after 3s"
    );
}

#[tokio::test]
async fn cancellation_reaches_the_handler() {
    let (site, app, worker) = set_up().await;
    beside(worker, async {
        let run = site.client.start::<plain::Graph>(&site.name, "hang".into()).await.unwrap();
        until(async || app.attempts() == 1).await;
        run.cancel().await.unwrap();
        assert!(matches!(run.result().await, Err(Error::Cancelled { .. })));
        until(async || app.cancelled.load(Ordering::Relaxed) == 1).await;
    })
    .await;
}
