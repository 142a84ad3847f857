//! What the host is shown of a request, and what it is never shown.

use flow_runtime::fx::Value;
use flow_runtime::{Asked, Event, Request, Status, include_workflow};

use crate::world::World;

include_workflow!("tests/actions/workflows/asking.yaml");

/// Answers every request. Returns them, and the `Debug` text of all that the host has seen.
async fn play() -> (Vec<Asked>, String) {
    let workflow = asking::Workflow::new(World::answering(["ordered", "500"]));
    let (mut asked, mut seen) = (Vec::new(), String::new());
    let mut events = workflow.stream("".into());
    while let Some(event) = events.next().await {
        seen += &format!("{event:?}\n");
        match event {
            Event::Requested { question, .. } => asked.extend(question),
            Event::RunFinished(Ok(Status::Waiting(mut waiting))) => {
                assert_eq!(waiting.state().stage.as_deref(), Some("asking"));
                match waiting.requests().remove(0) {
                    Request::Question(ask) => ask.answer("large".into()),
                    Request::Approval(ask) => ask.answer(true),
                }
                events = workflow.resume_stream(waiting);
            }
            _ => {}
        }
    }
    let calls = workflow.app().notes().concat();
    assert_eq!(calls.matches("Authorization=s3cret").count(), 2, "{calls}");
    (asked, seen)
}

#[tokio::test]
async fn a_question_carries_its_choices_default_and_hints() {
    let (asked, _) = play().await;
    let [Asked::Question(size), Asked::Question(signature), _] = &asked[..] else {
        panic!("{asked:?}")
    };
    assert_eq!((size.action.name, size.action.line, &*size.prompt), ("size", 3, "Size?"));
    let choices: Vec<_> = size.choices.iter().map(|c| (&*c.value, &*c.label)).collect();
    assert_eq!(choices, [("S", "S"), ("L", "Large")]);
    assert_eq!((size.allows_free_text, &size.default), (false, &"S".into()));
    assert_eq!((signature.allows_free_text, &signature.default), (true, &"nobody".into()));
    assert_eq!(
        Value::from(signature.hints.clone()).to_json().unwrap(),
        r#"{"requestType":"signature","timeout":60,"requiredFields":["name"],"metadata":{"size":"L"}}"#
    );
}

#[tokio::test]
async fn an_approval_names_the_server_and_the_headers() {
    let (asked, _) = play().await;
    let Some(Asked::Approval(approval)) = asked.last() else { panic!("{asked:?}") };
    assert_eq!((&*approval.tool, approval.arguments.get("size")), ("order", Some(&"L".into())));
    assert_eq!(approval.server.as_deref(), Some("https://example.com/mcp"));
    assert_eq!(approval.header_names, ["Authorization"]);
}

#[tokio::test]
async fn no_event_holds_the_value_of_a_header() {
    let (_, seen) = play().await;
    assert!(seen.contains("Authorization") && seen.contains("status 500"), "{seen}");
    assert!(!seen.contains("s3cret"), "{seen}");
}

#[tokio::test]
async fn a_run_that_is_resumed_without_an_answer_goes_on_waiting() {
    let workflow = asking::Workflow::new(World::default());
    let outcome = workflow.run("".into()).await.unwrap();
    let Status::Waiting(mut waiting) = outcome.status else { panic!("nothing was asked") };
    let first = format!("{:?}", waiting.requests());
    let outcome = workflow.resume(waiting).await.unwrap();
    let Status::Waiting(mut waiting) = outcome.status else { panic!("the run went on") };
    assert_eq!(format!("{:?}", waiting.requests()), first);
}
