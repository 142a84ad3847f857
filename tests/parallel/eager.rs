//! `schedule: eager`. The random graphs show that its results are those of lockstep.

use flow_runtime::durable::MemoryStore;
use flow_runtime::include_workflow;
use tokio::time::{Duration, timeout};

use self::uneven::state;
use crate::log::Log;
use crate::support::handlers;

include_workflow!("tests/parallel/workflows/uneven.yaml");
include_workflow!("tests/parallel/workflows/mailing.yaml");

handlers! { Log;
    uneven::Fork => |_, fails, context| {
        context.write(state::Factor, 7);
        Ok(fails)
    };
    uneven::Slow => |log, fails, context| {
        log.work("slow", 300).await;
        context.write(state::Total, 1000);
        if fails { Err("too late".into()) } else { Ok(1) }
    };
    uneven::First => |log, _, _| {
        log.work("first", 100).await;
        Ok(2)
    };
    uneven::Second => |log, number, context| {
        log.work("second", 100).await;
        context.write(state::Total, 5);
        Ok(number * context.read(state::Factor))
    };
    uneven::Third => |log, number, _| {
        log.work("third", 100).await;
        Ok(number + 1)
    };
    uneven::Auditor => |log, _, context| {
        log.work("auditor", 0).await;
        Ok(*context.read(state::Total))
    };
    mailing::Watch => |log, millis, _| {
        log.work("watch", millis).await;
        if millis < 100 { Err("called off".into()) } else { Ok(()) }
    };
    mailing::List => |_, _, context| {
        (1..=9).for_each(|number| context.send(number));
        Ok(())
    };
    mailing::Mail => |log, number, _| {
        log.work("mail", 10).await;
        if number == 4 { Err("bounced".into()) } else { Ok(()) }
    };
}

const OUTPUTS: [u64; 4] = [1, 14, 1000, 16];

#[tokio::test(start_paused = true)]
async fn a_branch_runs_ahead_unless_it_reads_what_a_sibling_writes() {
    let workflow = uneven::Workflow::new(Log::default());
    assert_eq!(workflow.run(false).await.unwrap().outputs, OUTPUTS);
    let log = workflow.app();
    assert_eq!(["second", "third", "auditor"].map(|name| log.times(name)), [[100], [200], [300]]);
    assert_eq!(log.now(), 300);
}

#[tokio::test(start_paused = true)]
async fn what_ran_ahead_of_a_failure_has_had_its_effects_and_commits_nothing() {
    let workflow = uneven::Workflow::new(Log::default());
    let record = workflow.stream(true).record().await;
    assert_eq!(record.outputs().count(), 0);
    assert_eq!(record.status.unwrap_err().executor().name, "slow");
    assert_eq!(workflow.app().names(), ["slow", "first", "second", "third"]);
}

#[tokio::test(start_paused = true)]
async fn after_a_failure_the_messages_that_queue_ahead_are_not_handled() {
    for (millis, failed, mails) in [(15, "watch", &[0, 10][..]), (500, "mail", &[0, 10, 20, 30])] {
        let workflow = mailing::Workflow::new(Log::default());
        assert_eq!(workflow.run(millis).await.unwrap_err().executor().name, failed);
        assert_eq!(workflow.app().times("mail"), mails);
    }
}

#[tokio::test(start_paused = true)]
async fn what_ran_ahead_is_recorded_like_any_other_invocation() {
    let workflow = uneven::Workflow::new(Log::default()).durable(MemoryStore::new());
    timeout(Duration::from_millis(250), workflow.run("run", false)).await.unwrap_err();
    let outcome = workflow.resume("run").await.unwrap();
    assert_eq!(outcome.outputs, OUTPUTS);
    let counts = ["slow", "first", "second", "third"].map(|name| workflow.app().times(name).len());
    assert_eq!(counts, [2, 1, 1, 2]);
    assert_eq!(workflow.open("run").await.unwrap().state().total, 1005);
}
