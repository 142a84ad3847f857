//! The loop of turns, approvals and calls.

use flow_runtime::{
    Actions, Approval, Event, Outcome, Request, Script, Status, Turn, Waiting, include_workflow,
    wiring::Program,
};
use serde_json::json;

use crate::desk::{Desk, calls, says};

include_workflow!(pub mod clerk = "tests/agents/workflows/clerk.yaml");
include_workflow!(pub mod counter = "tests/agents/workflows/counter.yaml");
include_workflow!(pub mod librarian = "tests/agents/workflows/librarian.yaml");

/// Answers the one open request, and gives what it asked too.
fn approve<P: Program>(
    outcome: Outcome<Actions<P>>,
    is_approved: bool,
) -> (Approval, Waiting<Actions<P>>) {
    let Status::Waiting(mut waiting) = outcome.status else { panic!("the run should wait") };
    let Some(Request::Approval(ask)) = waiting.requests().pop() else { panic!("no approval") };
    let approval = ask.message().clone();
    ask.answer(is_approved);
    (approval, waiting)
}

async fn serve(turns: impl IntoIterator<Item = Turn>) -> (Vec<String>, Vec<String>) {
    let workflow = clerk::Workflow::new(Desk::new(turns));
    (workflow.run("Hi".into()).await.unwrap().outputs, workflow.app().log())
}

#[tokio::test]
async fn each_call_waits_for_its_own_approval_and_has_its_own_key() {
    let wishes =
        [("find", r#"{"order":1}"#), ("refund", r#"{"order":1}"#), ("refund", r#"{"order":2}"#)];
    let workflow = clerk::Workflow::new(Desk::new([calls(&wishes), says("One is paid.")]));
    let desk = workflow.app();

    let (approval, waiting) = approve(workflow.run("Hi".into()).await.unwrap(), true);
    assert_eq!(desk.log(), ["Clerk may call [find, refund]", r#"find_order {"order":1}"#]);
    assert_eq!((&*approval.tool, approval.arguments.get("order")), ("refund", Some(&1.into())));

    let (_, waiting) = approve(workflow.resume(waiting).await.unwrap(), false);
    assert_eq!(desk.log(), [r#"refund {"order":1}"#]);

    let outcome = workflow.resume(waiting).await.unwrap();
    assert_eq!(desk.log(), ["Clerk reads done | done | Error: the call was not approved"]);
    assert_eq!(outcome.outputs, ["One is paid."]);
    let Status::Complete(outputs) = outcome.status else { panic!() };
    let listed = "find=done, refund=done, refund=Error: the call was not approved";
    assert_eq!(outputs.calls.as_deref(), Some(listed));
    let keys = desk.keys.lock().unwrap();
    assert_ne!(keys[0], keys[1]);
}

#[tokio::test]
async fn a_model_is_told_of_its_mistakes_and_nothing_is_called_or_asked() {
    for (wish, told) in [
        (("find_order", "{}"), "there is no tool `find_order`"),
        (("refund", "[1"), "the arguments are not a JSON object"),
        (("refund", ""), "the arguments do not fit: `$.order` is missing"),
        (("refund", r#"{"order": 1, "admin": true}"#), "there is no parameter `admin`"),
    ] {
        let (outputs, log) = serve([calls(&[wish]), says("Sorry")]).await;
        assert_eq!(outputs, ["Sorry"]);
        assert_eq!(log[1..], [format!("Clerk reads Error: {told}")]);
    }
}

#[tokio::test]
async fn only_a_tool_error_reaches_the_model() {
    let (_, log) = serve([calls(&[("find", r#"{"order":404}"#)]), says("Sorry")]).await;
    assert_eq!(log[2], "Clerk reads Error: no such order");

    let (outputs, log) = serve([calls(&[("find", r#"{"order":500}"#)]), says("Sorry")]).await;
    assert_eq!((outputs, log.len()), (vec!["Failed: the database is down".to_owned()], 2));
}

#[tokio::test]
async fn a_model_that_never_replies_is_stopped() {
    let (outputs, log) = serve(vec![calls(&[("find", r#"{"order":1}"#)]); 9]).await;
    let cause = "Failed: agent `Clerk` still calls tools in turn 3, which is its `maxTurns`";
    assert_eq!((outputs, log.len()), (vec![cause.to_owned()], 5));
}

#[tokio::test]
async fn each_turn_and_each_call_is_a_superstep() {
    let wish = ("find", r#"{"order":1}"#);
    let workflow = clerk::Workflow::new(Desk::new([calls(&[wish, wish]), says("Done")]));
    let (mut events, mut per_step) = (workflow.stream("Hi".into()), Vec::new());
    while let Some(event) = events.next().await {
        if let Event::StepCompleted { .. } = event {
            per_step.push(workflow.app().log().len());
        }
    }
    assert_eq!(per_step, [0, 1, 1, 1, 1]);
}

#[tokio::test]
async fn the_tools_of_servers_get_names_of_their_own_and_need_approval_by_default() {
    let turn = calls(&[("search", "{}"), ("pages_delete", "{}")]);
    let workflow = librarian::Workflow::new(Desk::new([turn, says("Gone")]));
    let (approval, waiting) = approve(workflow.run("Hi".into()).await.unwrap(), true);
    let server = r#"https://docs.example/mcp?key=secret with [("Authorization", "Bearer secret")]"#;
    let offers = "Librarian may call [refund, search, pages_delete, docs_refund, wiki_search]";
    assert_eq!(workflow.app().log(), [offers.to_owned(), format!("search at {server}")]);
    assert_eq!(approval.server.as_deref(), Some("https://docs.example"));
    assert_eq!([&approval.tool, &approval.header_names[0]], ["pages.delete", "Authorization"]);

    assert_eq!(workflow.resume(waiting).await.unwrap().outputs, ["Gone"]);
    let results = "Librarian reads one\ntwo | one\ntwo".to_owned();
    assert_eq!(workflow.app().log(), [format!("pages.delete at {server}"), results]);
}

#[tokio::test]
async fn an_allowed_tool_that_the_server_lacks_is_an_error() {
    let listing = [json!([{"name": "other"}]), json!([{"name": "other"}])];
    let script = Script::new().with_env("TOKEN", "t").with_mcp("tools/list", listing);
    let error = librarian::Workflow::new(script).play().await.error().unwrap().to_string();
    assert!(error.ends_with("the MCP server `wiki` has no tool `search`"), "{error}");
}

#[tokio::test]
async fn an_executors_agent_has_the_same_loop() {
    let refund = json!({"$calls": [{"tool": "refund", "arguments": {"order": 7}}]});
    let script = Script::new()
        .with_input(7)
        .with_agent("Clerk", [refund, json!("paid"), json!("Thanks")])
        .with_tool("refund", ["R-1"])
        .with_answers([true]);
    let run = counter::Workflow::new(script).play().await;
    let (paid, thanks) = (counter::Outcome::Paid, "Thanks".to_owned());
    assert_eq!(run.outputs, [counter::Output::Serve(paid), counter::Output::Thank(thanks)]);
    let clerk = json!({"agent": "Clerk"});
    let expected = json!([clerk, {"tool": "refund", "arguments": {"order": 7}}, clerk, clerk]);
    assert_eq!(json!(run.calls), expected);

    // However many executors call an agent, the application binds it and its tools once.
    let _: (counter::Clerk, counter::Refund) = (counter::serve::Clerk, counter::thank::Refund);
}
