//! Requests with a `timeout`.

use std::time::{Duration, UNIX_EPOCH};

use flow_runtime::durable::{Error, MemoryStore};
use flow_runtime::{RequestId, Status, include_workflow};
use tokio::time::advance;

use crate::log::Paused;

include_workflow!("tests/parallel/workflows/deadline.yaml");

pub const DAY: Duration = Duration::from_secs(24 * 60 * 60);

#[tokio::test(start_paused = true)]
async fn a_request_that_is_not_answered_in_time_fails_its_port() {
    let workflow = deadline::Workflow::new(()).with_host(Paused::new());
    let Status::Waiting(mut waiting) = workflow.run(1).await.unwrap().status else {
        panic!("it asks")
    };
    assert_eq!(waiting.deadline(), Some(UNIX_EPOCH + 2 * DAY));
    advance(2 * DAY).await;
    assert!(matches!(waiting.requests()[..], [deadline::Request::Auditor(_)]));

    let outcome = workflow.resume(waiting).await.unwrap();
    assert_eq!(outcome.outputs, ["no word from manager"]);
    let Status::Waiting(mut waiting) = outcome.status else { panic!("the auditor has time") };
    assert_eq!(waiting.deadline(), Some(UNIX_EPOCH + 5 * DAY));
    advance(3 * DAY).await;
    assert_eq!(
        workflow.resume(waiting).await.unwrap_err().to_string(),
        "executor `auditor` (deadline.yaml:5) failed in step 5: it timed out after 432000s"
    );
}

#[tokio::test(start_paused = true)]
async fn a_deadline_holds_across_restarts() {
    let (store, host) = (MemoryStore::new(), Paused::new());
    let restarted = || deadline::Workflow::new(()).with_host(host).durable(store.clone());
    restarted().run("late", 1).await.unwrap();
    advance(DAY).await;
    restarted().run("timely", 1).await.unwrap();
    restarted().resume("late").await.unwrap();
    assert!(restarted().overdue().await.unwrap().is_empty());

    advance(DAY).await;
    assert_eq!(restarted().overdue().await.unwrap(), ["late"]);
    let refused = restarted().answer("late", RequestId(1), "yes").await;
    assert!(matches!(refused, Err(Error::Answer { .. })));
    assert_eq!(restarted().resume("late").await.unwrap().outputs, ["no word from manager"]);
    assert_eq!(restarted().answer("timely", RequestId(1), "yes").await.unwrap().outputs, ["yes"]);
    assert!(restarted().overdue().await.unwrap().is_empty());
}
