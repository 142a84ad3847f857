//! Workflows inside workflows.

use std::error::Error;
use std::{io, iter};

use flow_runtime::{Ask, Event, RequestId, Waiting, include_workflow};

use self::order::first::{self, confirm};
use self::order::{Request, SubEvent, Workflow};
use crate::inspect::{told, waiting};
use crate::support::handlers;

include_workflow!("tests/graphs/workflows/order.yaml");

struct App;

// A file that is used twice has one set of handlers, under either name.
handlers! { App;
    order::Note => |_, text, _| Ok(text);
    order::first::Label => |_, n, _| Ok(n.to_string());
    order::second::Parse => |_, text, _| Ok(text.parse()?);
    confirm::Vet => |_, n, _| if n == 0 { Err(io::Error::other("zero").into()) } else { Ok(n) };
}

fn only_request(run: &mut Waiting<order::Graph>) -> (&'static str, Ask<'_, u64, u64>) {
    match <[_; 1]>::try_from(run.requests()).unwrap() {
        [Request::First(first::Request::Confirm(confirm::Request::Ask(ask)))] => ("first", ask),
        [Request::Second(first::Request::Confirm(confirm::Request::Ask(ask)))] => ("second", ask),
    }
}

#[tokio::test]
async fn requests_and_outputs_surface_through_every_level() {
    let workflow = Workflow::new(App);
    let mut outcome = workflow.run(7).await.unwrap();
    for (executor, id, number) in [("first", 1, 7), ("second", 2, 8)] {
        assert_eq!(outcome.outputs, [number.to_string()]);
        let mut run = waiting(outcome.status);
        let (asker, ask) = only_request(&mut run);
        assert_eq!((asker, ask.id(), *ask.message()), (executor, RequestId(id), number));
        ask.answer(number + 1);
        outcome = workflow.resume(run).await.unwrap();
    }
    assert!(outcome.is_complete() && outcome.outputs.is_empty());
}

#[tokio::test]
async fn an_inner_error_is_the_source_of_the_outer_one() {
    let error = Workflow::new(App).run(0).await.unwrap_err();
    let chain: Vec<_> = iter::successors(Some(&error as &dyn Error), |&e| e.source()).collect();
    assert_eq!(chain.len(), 4);
    assert!(chain[3].is::<io::Error>());
    assert_eq!(
        error.to_string(),
        "executor `first` (order.yaml:3) failed in step 1: \
         executor `confirm` (check.yaml:6) failed in step 3: \
         executor `vet` (confirm.yaml:3) failed in step 1: zero"
    );
}

#[tokio::test]
async fn inner_events_come_wrapped_and_requests_come_from_the_outermost_run() {
    let record = Workflow::new(App).stream(7).record().await;
    let innermost = record.events.iter().filter_map(|event| match event {
        Event::SubWorkflow(SubEvent::First(Event::SubWorkflow(first::SubEvent::Confirm(
            inner,
        )))) => Some(told(inner)),
        _ => None,
    });
    assert_eq!(
        innermost.collect::<Vec<_>>().join("; "),
        "step 1; invoke vet; vet sent [Vet(7)]; commit 1; step 2; invoke ask; ask sent []; commit 2"
    );
    let committed: Vec<_> = record.events.iter().filter(|e| e.is_committed()).map(told).collect();
    assert_eq!(
        committed[2..4],
        [r#"first sent [First(Label("7"))]"#, "request 1 Some(First(Confirm(Ask(7))))"]
    );
}
