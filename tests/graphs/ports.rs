//! Request ports.

use flow_runtime::{Waiting, include_workflow};

use self::approvals::{Graph, Request, Workflow};
use crate::inspect::{all_told, waiting};
use crate::support::handlers;

include_workflow!("tests/graphs/workflows/approvals.yaml");

struct App;

handlers! { App;
    approvals::Spread => |_, amounts, context| {
        amounts.into_iter().for_each(|amount| context.send(amount));
        Ok(())
    };
    approvals::Describe => |_, amount, context| {
        context.write(approvals::state::Seen, amount);
        Ok(format!("${amount}"))
    };
    approvals::Decide => |_, (is_approved, note), _| Ok(format!("{is_approved}: {note}"));
}

fn open(run: &mut Waiting<Graph>) -> Vec<String> {
    let describe = |request| match request {
        Request::Approve(ask) => format!("{} approve {}", ask.id(), ask.message()),
        Request::Question(ask) => format!("{} question {}", ask.id(), ask.message()),
    };
    run.requests().into_iter().map(describe).collect()
}

fn answer(run: &mut Waiting<Graph>, ids: &[u64]) {
    for request in run.requests() {
        match request {
            Request::Approve(ask) if ids.contains(&ask.id().0) => {
                let is_small = *ask.message() < 10;
                ask.answer(is_small);
            }
            Request::Question(ask) if ids.contains(&ask.id().0) => {
                let note = format!("about {}", ask.message());
                ask.answer(note);
            }
            _ => {}
        }
    }
}

#[tokio::test]
async fn other_branches_go_on_while_requests_wait() {
    let outcome = Workflow::new(App).run(vec![5, 50]).await.unwrap();
    assert_eq!(outcome.outputs, ["$5", "$50"]);
    let mut run = waiting(outcome.status);
    assert_eq!(run.state().seen, 55);
    assert_eq!(open(&mut run), ["1 approve 5", "2 approve 50", "3 question $5", "4 question $50"]);
}

#[tokio::test]
async fn answers_may_come_a_few_at_a_time() {
    let workflow = Workflow::new(App);
    let mut run = waiting(workflow.run(vec![5, 50]).await.unwrap().status);

    answer(&mut run, &[1, 2, 3]);
    assert_eq!(open(&mut run), ["4 question $50"]);
    let outcome = workflow.resume(run).await.unwrap();
    assert_eq!(outcome.outputs, ["true: about $5"]);

    let mut run = waiting(outcome.status);
    assert_eq!(open(&mut run), ["4 question $50"]);
    answer(&mut run, &[4]);
    let outcome = workflow.resume(run).await.unwrap();
    assert_eq!(outcome.outputs, ["false: about $50"]);
    assert!(outcome.is_complete());
}

#[tokio::test]
async fn resuming_without_an_answer_changes_nothing() {
    let workflow = Workflow::new(App);
    let run = waiting(workflow.run(vec![5]).await.unwrap().status);
    let record = workflow.resume_stream(run).record().await;
    assert_eq!(all_told(&record.events), ["start"]);
    assert_eq!(open(&mut waiting(record.status.unwrap())), ["1 approve 5", "2 question $5"]);
}

#[tokio::test]
async fn a_stream_announces_each_request_once_and_steps_count_on_after_waiting() {
    let workflow = Workflow::new(App);
    let record = workflow.stream(vec![5]).record().await;
    let mut requests = all_told(&record.events);
    requests.retain(|event| event.starts_with("request"));
    assert_eq!(requests, ["request 1 Some(Approve(5))", r#"request 2 Some(Question("$5"))"#]);

    let mut run = waiting(record.status.unwrap());
    answer(&mut run, &[1]);
    assert_eq!(
        all_told(&workflow.resume_stream(run).record().await.events),
        ["start", "step 4", "invoke approve", "approve sent [Approve(true)]", "commit 4"]
    );
}
