//! What ends a run: the end kinds, `maxSteps` and `maxTurns`. A long run shares its thread.

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use flow_runtime::{Input, Request, Status, include_workflow};

include_workflow!("tests/actions/workflows/endings.yaml");
include_workflow!("tests/actions/workflows/jumps.yaml");
include_workflow!("tests/actions/workflows/turns.yaml");

fn jumping(jumps: i64) -> Input {
    jumps::Inputs { jumps }.into()
}

#[tokio::test]
async fn every_end_kind_completes_the_run_from_any_depth() {
    let workflow = endings::Workflow::new(());
    for kind in 1..=6 {
        let outcome = workflow.run(kind.to_string().into()).await.unwrap();
        assert!(outcome.is_complete());
        assert_eq!(outcome.outputs, ["before"], "kind {kind}");
    }
    assert_eq!(workflow.run("0".into()).await.unwrap().outputs, ["before", "before", "after"]);
}

#[tokio::test]
async fn only_backward_jumps_count_toward_max_steps() {
    assert_eq!(jumps::Workflow::new(()).run(jumping(3)).await.unwrap().outputs, ["4"]);
}

#[tokio::test]
async fn a_jump_too_many_fails_the_run_in_spite_of_on_error() {
    let error = jumps::Workflow::new(()).run(jumping(4)).await.unwrap_err().to_string();
    assert!(error.starts_with("action `back` (jumps.yaml:13) failed"), "{error}");
    assert!(error.ends_with("the run has jumped back 3 times, which is its `maxSteps`"), "{error}");
}

#[tokio::test]
async fn the_host_can_raise_or_lower_max_steps() {
    let limited = |most| jumps::Workflow::new(()).with_max_steps(most);
    assert_eq!(limited(50).run(jumping(50)).await.unwrap().outputs, ["51"]);
    let error = limited(2).run(jumping(3)).await.unwrap_err();
    assert!(error.to_string().contains("jumped back 2 times"), "{error}");
}

#[tokio::test]
async fn max_turns_counts_actions_across_pauses_in_spite_of_on_error() {
    let workflow = turns::Workflow::new(());
    for (rows, expected) in [(2, None), (3, Some("each"))] {
        let outcome = workflow.run(turns::Inputs { rows }.into()).await.unwrap();
        let Status::Waiting(mut waiting) = outcome.status else { panic!("nothing was asked") };
        let Request::Question(ask) = waiting.requests().remove(0) else { panic!("no question") };
        ask.answer("go".into());
        let record = workflow.resume_stream(waiting).record().await;
        assert_eq!(record.outputs().collect::<Vec<_>>(), ["1", "2"]);
        let error = record.status.err();
        assert_eq!(error.as_ref().map(|error| error.executor().name), expected);
        assert!(error.is_none_or(|error| error.to_string().contains("its `maxTurns`")));
    }
}

#[tokio::test]
async fn a_busy_loop_of_gotos_lets_other_tasks_in() {
    const JUMPS: i64 = 200_000;
    let turns = Arc::new(AtomicU32::new(0));
    let counted = Arc::clone(&turns);
    tokio::spawn(async move {
        loop {
            counted.fetch_add(1, Relaxed);
            tokio::task::yield_now().await;
        }
    });
    jumps::Workflow::new(()).with_max_steps(u64::MAX).run(jumping(JUMPS)).await.unwrap();
    let turns = turns.load(Relaxed);
    assert!(i64::from(turns) >= JUMPS / 4096, "the other task had {turns} turns");
}
