//! Handlers that wait for each other, and runs on several threads.

use std::future::poll_fn;
use std::mem;
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::task::Poll;

use flow_runtime::include_workflow;
use tokio::sync::Semaphore;
use tokio::task::JoinSet;

use self::relay::Workflow;
use crate::support::handlers;

include_workflow!("tests/graphs/workflows/relay.yaml");

struct App {
    calls: Semaphore,
    runs: AtomicU32,
}

impl App {
    fn new() -> Self {
        Self { calls: Semaphore::new(0), runs: AtomicU32::new(0) }
    }
}

/// Suspends once and is ready at once, which tokio's `yield_now` is not.
async fn stumble() {
    let mut has_stumbled = false;
    let poll = poll_fn(|cx| {
        cx.waker().wake_by_ref();
        if mem::replace(&mut has_stumbled, true) { Poll::Ready(()) } else { Poll::Pending }
    });
    poll.await;
}

handlers! { App;
    relay::Split => |app, count, _| {
        app.runs.fetch_add(1, Relaxed);
        Ok(count)
    };
    relay::Flood => |_, count, context| {
        (0..count).rev().for_each(|left| context.send(left));
        Ok(())
    };
    relay::Pass => |_, count, _| Ok(count);
    relay::First => |_, _, _| {
        stumble().await;
        Ok(())
    };
    relay::Listener => |app, _, _| {
        app.calls.acquire().await?.forget();
        Ok(())
    };
    relay::Caller => |app, left, _| {
        if left == 0 {
            app.calls.add_permits(1);
            stumble().await;
        }
        Ok(())
    };
    relay::Last => |_, count, _| Ok(count);
}

// With enough messages, `caller` suspends only after the run has yielded and `first` has ended.
#[tokio::test]
async fn every_executor_runs_however_its_siblings_wake_each_other() {
    let workflow = Workflow::new(App::new());
    for count in [1, 2, 255, 256, 257, 1000] {
        assert_eq!(workflow.run(count).await.unwrap().outputs, [count]);
        assert!(workflow.stream(count).record().await.outputs().eq([&count]));
    }
}

#[tokio::test(flavor = "multi_thread", worker_threads = 2)]
async fn clones_of_a_workflow_run_on_any_thread_and_share_the_application() {
    fn shareable<T: Clone + Send + Sync + 'static>(value: T) -> T {
        value
    }

    let app = Arc::new(App::new());
    let workflow = shareable(Workflow::shared(Arc::clone(&app)));
    let mut runs = JoinSet::new();
    for count in 1..=50 {
        let (workflow, events) = (workflow.clone(), workflow.stream(count + 50));
        runs.spawn(async move { workflow.run(count).await.unwrap().outputs[0] });
        runs.spawn(async move { events.record().await.outputs().sum() });
    }
    let mut outputs = runs.join_all().await;
    outputs.sort_unstable();
    assert_eq!(outputs, Vec::from_iter(1..=100));
    assert_eq!(app.runs.load(Relaxed), 100);
}
