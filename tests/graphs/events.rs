//! Watching a run, at the reader's pace or not at all.

use std::sync::Mutex;
use std::time::Duration;

use flow_runtime::{Event, include_workflow};
use tokio::time::{Instant, sleep, timeout};

use self::siblings::Workflow;
use crate::inspect::{all_told, told};
use crate::support::handlers;

include_workflow!("tests/graphs/workflows/siblings.yaml");

/// Notes the second at which each handler ends, by returning or by being dropped.
struct App {
    start: Instant,
    endings: Mutex<Vec<(&'static str, u64)>>,
}

struct Ending<'a>(&'a App, &'static str);

impl Drop for Ending<'_> {
    fn drop(&mut self) {
        let Self(app, name) = self;
        app.endings.lock().unwrap().push((name, app.start.elapsed().as_secs()));
    }
}

impl App {
    fn workflow() -> Workflow<Self> {
        Workflow::new(Self { start: Instant::now(), endings: Mutex::default() })
    }

    async fn work<T>(
        &self,
        name: &'static str,
        seconds: u64,
        result: T,
    ) -> flow_runtime::Result<T> {
        let _ending = Ending(self, name);
        sleep(Duration::from_secs(seconds)).await;
        Ok(result)
    }

    fn endings(&self) -> Vec<(&'static str, u64)> {
        self.endings.lock().unwrap().clone()
    }
}

handlers! { App;
    siblings::Split => |app, (), _| app.work("split", 0, ()).await;
    siblings::Slow => |app, (), _| app.work("slow", 60, 1).await;
    siblings::Fast => |app, (), _| app.work("fast", 1, 2).await;
    siblings::Next => |app, n, _| app.work("next", 1, n + 1).await;
}

#[tokio::test(start_paused = true)]
async fn the_barrier_holds_a_fast_chain_behind_a_slow_sibling() {
    let workflow = App::workflow();
    assert_eq!(workflow.run(()).await.unwrap().outputs, [1, 2, 3]);
    assert_eq!(workflow.app().endings(), [("split", 0), ("fast", 1), ("slow", 60), ("next", 61)]);
}

#[tokio::test(start_paused = true)]
async fn invocations_are_told_at_once_and_results_at_the_commit_in_declaration_order() {
    let workflow = App::workflow();
    let (mut events, mut seen) = (workflow.stream(()), Vec::new());
    while let Some(event) = events.next().await {
        seen.push(format!("{}s {}", workflow.app().start.elapsed().as_secs(), told(&event)));
    }
    let expected = [
        "0s start",
        "0s step 1",
        "0s invoke split",
        "0s split sent [Split(())]",
        "0s commit 1",
        "0s step 2",
        "0s invoke slow",
        "0s invoke fast",
        "60s slow sent [Slow(1)]",
        "60s fast sent [Fast(2)]",
        "60s output 1",
        "60s output 2",
        "60s commit 2",
        "60s step 3",
        "60s invoke next",
        "61s next sent [Next(3)]",
        "61s output 3",
        "61s commit 3",
        "61s finish",
    ];
    assert_eq!(seen, expected);
    assert!(events.next().await.is_none());
}

#[tokio::test(start_paused = true)]
async fn a_record_holds_the_events_that_were_not_read() {
    let mut events = App::workflow().stream(());
    while !matches!(events.next().await.unwrap(), Event::StepCompleted { step: 2 }) {}
    let record = events.record().await;
    assert_eq!(
        all_told(&record.events),
        ["step 3", "invoke next", "next sent [Next(3)]", "output 3", "commit 3"]
    );
    assert!(record.status.is_ok());
}

#[tokio::test(start_paused = true)]
async fn no_step_starts_before_the_last_one_has_been_read() {
    let workflow = App::workflow();
    let mut events = workflow.stream(());
    while !matches!(events.next().await.unwrap(), Event::StepCompleted { step: 2 }) {}
    sleep(Duration::from_secs(1000)).await;
    events.record().await.status.unwrap();
    assert_eq!(workflow.app().endings().last(), Some(&("next", 1061)));
}

#[tokio::test(start_paused = true)]
async fn a_wait_for_the_next_event_can_be_given_up_without_losing_any() {
    let whole = App::workflow().stream(()).record().await;
    let (mut events, mut seen) = (App::workflow().stream(()), Vec::new());
    loop {
        match timeout(Duration::from_millis(700), events.next()).await {
            Ok(Some(Event::RunFinished(_))) => break,
            Ok(event) => seen.push(event.unwrap()),
            Err(_elapsed) => {}
        }
    }
    assert_eq!(all_told(&seen), all_told(&whole.events));
}

#[tokio::test(start_paused = true)]
async fn dropping_a_run_or_its_stream_cancels_the_handlers_in_flight() {
    for is_watched in [false, true] {
        let workflow = App::workflow();
        let run = async {
            if is_watched {
                drop(workflow.stream(()).record().await);
            } else {
                drop(workflow.run(()).await);
            }
        };
        timeout(Duration::from_secs(10), run).await.unwrap_err();
        sleep(Duration::from_secs(1000)).await;
        assert_eq!(workflow.app().endings(), [("split", 0), ("fast", 1), ("slow", 10)]);
    }
}
