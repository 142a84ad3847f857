//! `Script`, as an application's own tests use it.

use flow_runtime::fx::Value;
use flow_runtime::{Call, Graph, Script, Transcript, include_workflow};
use serde_json::json;

include_workflow!("tests/workflows/run/refund.yaml");
include_workflow!("tests/workflows/run/services.yaml");
include_workflow!("tests/workflows/run/orders.yaml");

fn refund_script() -> Script {
    Script::new().with_input(json!({"amount": 5})).with_env("REGION", "eu")
}

fn approved() -> Script {
    refund_script().with_answers(["broken"]).with_answers([true])
}

fn orders_script() -> Script {
    Script::new().with_input(2).with_executor("split", [json!([{"id": 1}, {"id": 2}])])
}

fn error<G: Graph>(run: &Transcript<G>) -> String {
    run.error().expect("the run should fail").to_string()
}

#[tokio::test]
async fn a_run_is_played_to_its_end() {
    let script = approved().with_tool("pay", ["R-1"]).with_agent("Writer", ["Sorry."]);
    let run = refund::Workflow::new(script).play().await;
    assert!(run.is_complete(), "{run:?}");
    assert_eq!(run.outputs, ["Refunding 5 in eu", "Sorry."]);
    assert_eq!(run.result().unwrap().receipt, Value::from("R-1"));
    assert_eq!(
        json!(run.calls),
        json!([{"tool": "pay", "arguments": {"amount": 5, "reason": "broken"}}, {"agent": "Writer"}])
    );
}

#[tokio::test]
async fn a_run_waits_when_the_answers_run_out() {
    let run = refund::Workflow::new(refund_script().with_answers(["late"])).play().await;
    assert!(run.is_waiting() && run.calls.is_empty(), "{run:?}");
}

#[tokio::test]
async fn a_failure_keeps_the_outputs_and_calls_before_it() {
    let script = approved().with_tool("pay", [Script::failure("the bank is shut")]);
    let run = refund::Workflow::new(script).play().await;
    assert!(error(&run).ends_with(": the bank is shut"), "{run:?}");
    assert_eq!((run.outputs.len(), run.calls.len()), (1, 1));
    assert!(run.result().is_none());
}

#[tokio::test]
async fn what_is_missing_is_not_called_and_what_is_used_up_is() {
    let paid = || approved().with_tool("pay", [()]);
    let run = refund::Workflow::new(paid()).play().await;
    assert!(error(&run).ends_with("the script has no agent `Writer`"), "{run:?}");
    assert_eq!(run.calls.len(), 1);

    let run = refund::Workflow::new(paid().with_agent("Writer", [""; 0])).play().await;
    assert!(error(&run).ends_with("no reply left for call 1 of the agent `Writer`"), "{run:?}");
    assert_eq!(run.calls[1], Call::Agent { name: "Writer".into() });
}

#[tokio::test]
async fn an_answer_of_the_wrong_kind_names_its_request() {
    let run = refund::Workflow::new(refund_script().with_answers(["late", "yes"])).play().await;
    assert_eq!(
        error(&run),
        "the script's answer 2 does not fit: \
         the approval of `pay` (refund.yaml:10) takes a boolean, and not text"
    );
}

#[tokio::test]
async fn http_mcp_and_computed_names_are_scripted() {
    let script = serde_json::from_value::<Script>(json!({
        "workflow": "services.yaml",
        "http": [{"body": {"desk": "Sales"}}],
        "mcp": {"search": [["one", {"two": 2}]]},
        "agents": {"Sales": [{"$error": "out to lunch"}]},
    }));
    let run = services::Workflow::new(script.unwrap()).play().await;
    assert!(run.is_complete(), "{run:?}");
    assert_eq!(run.outputs, ["one\n{\"two\":2}", "out to lunch"]);
    let url = "https://example.com/orders";
    assert_eq!(
        json!(run.calls),
        json!([
            {"http": "POST", "url": url, "query": [["page", "2"]], "body": "{\"id\":7}"},
            {"mcp": "search", "server": "https://example.com/mcp", "arguments": {"query": "lamps"}},
            {"agent": "Sales"},
        ])
    );
}

#[tokio::test]
async fn a_graph_has_its_handlers_hooks_and_inner_ports_scripted() {
    let script = orders_script()
        .with_selector("route", [["approve"], ["approve"]])
        .with_answers([true, false])
        .with_predicate("is_approved", [true, false])
        .with_executor("ship", ["shipped"]);
    let run = orders::Workflow::new(script).play().await;
    assert!(run.is_complete(), "{run:?}");
    assert_eq!(run.outputs, ["shipped"]);
    assert_eq!(json!(run.calls), json!([{"executor": "split"}, {"executor": "ship"}]));
}

#[tokio::test]
async fn a_script_that_does_not_fit_the_graph_says_where() {
    let routed = || orders_script().with_selector("route", [["approve"], ["approve"]]);
    for (script, expected) in [
        (Script::new(), "the workflow needs an input"),
        (Script::new().with_input("two"), "the input does not fit the workflow"),
        (
            Script::new().with_input(2).with_executor("split", [1]),
            "reply 1 for the executor `split`",
        ),
        (orders_script(), "the script has no selector `route`"),
        (orders_script().with_selector("route", [["ship"]]), "`ship` is not a target"),
        (routed().with_answers([1]), "answer 1 does not fit: the port `review` takes a `bool`"),
        (routed().with_answers([true]), "the script has no predicate `is_approved`"),
    ] {
        let error = error(&orders::Workflow::new(script).play().await);
        assert!(error.contains(expected) && !error.contains("panic"), "{error}");
    }
}

#[test]
fn a_malformed_script_is_refused_with_the_place() {
    for (json, expected) in [
        ("[]", "a script must be a map, but is a table"),
        ("{", "line 1, column 2"),
        (r#"{"agent": {}}"#, "unknown key `agent`; a script has `input`"),
        (r#"{"agents": {"Writer": "Hi"}}"#, "`agents.Writer` must be a list, but is text"),
        (r#"{"tools": []}"#, "`tools` must be a map"),
        (r#"{"env": {"A": null}}"#, "`env.A` must be a text"),
        (r#"{"predicates": {"is_late": [true, 1]}}"#, "`predicates.is_late[1]`: invalid type"),
        (r#"{"http": [{"staus": 404}]}"#, "`http[0]`: unknown field `staus`"),
    ] {
        let error = Script::from_json(json).unwrap_err().to_string();
        assert!(error.contains(expected), "{error}");
    }
}
