//! The application's own types, of which a workflow asks no more than it needs.

use std::time::Duration;

use flow_runtime::{Event, include_workflow};

use self::sealed::{Delivery, Output, Parcel, Request, Sent, Workflow};
use crate::inspect::waiting;
use crate::support::handlers;

include_workflow!("tests/graphs/workflows/sealed.yaml");

/// Private to this module, and neither `Clone`, `Debug`, `Default` nor `PartialEq`.
struct Token(u8);

struct App;

handlers! { App;
    sealed::Pack => |_, token, _| Ok(Parcel { token, weight: 2 });
    sealed::unpack::Open => |_, parcel, _| Ok(parcel.token);
    sealed::Timer => |_, (), _| Ok(Duration::from_secs(3));
}

async fn events_after(answer: Delivery) -> Vec<Event<sealed::Graph>> {
    let workflow = Workflow::new(App);
    let mut run = waiting(workflow.run(Token(1)).await.unwrap().status);
    let Request::Sign(ask) = run.requests().remove(0);
    assert_eq!(ask.message().token.0, 1);
    ask.answer(answer);
    workflow.resume_stream(run).record().await.events
}

#[tokio::test]
async fn a_type_with_no_traits_passes_through_ports_and_sub_workflows() {
    let events = events_after(Delivery::Signed(Parcel { token: Token(9), weight: 0 })).await;
    assert!(events.iter().any(|event| matches!(event, Event::Output(Output::Unpack(Token(9))))));
}

#[tokio::test]
async fn events_copy_only_the_messages_that_are_clone() {
    let sent = |event| match event {
        Event::ExecutorCompleted { sent, .. } => Some(sent),
        _ => None,
    };
    let sent: Vec<_> = events_after(Delivery::Lost).await.into_iter().filter_map(sent).collect();
    assert!(sent[0].is_empty());
    assert!(matches!(sent[1][..], [Sent::Timer(time)] if time.as_secs() == 3));
}

#[test]
fn debug_shows_what_it_can() {
    let parcel = Parcel { token: Token(1), weight: 2 };
    assert_eq!(format!("{parcel:?}"), "Parcel { token: .., weight: 2 }");
    assert_eq!(format!("{:?}", Output::Timer(Duration::from_secs(3))), "Timer(3s)");
}
