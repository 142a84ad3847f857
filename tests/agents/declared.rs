//! What a bound agent is told of its declaration, and what becomes of a typed reply.

use flow_runtime::{Agent, Credential, Env, HasAgent, Prompt, Result, Script, include_workflow};
use serde_json::json;

use crate::desk::{Desk, calls, says};

include_workflow!("tests/agents/workflows/pick.yaml");
include_workflow!("tests/agents/workflows/review.yaml");

struct Own<T>(T, Option<&'static str>);

impl<T: Agent> HasAgent<review::Reviewer> for Own<T> {
    fn agent(&self) -> &impl Agent {
        &self.0
    }
}

impl<T> Env for Own<T> {
    fn var(&self, name: &str) -> Option<String> {
        self.1.filter(|_| name == "TOKEN").map(str::to_owned)
    }
}

#[tokio::test]
async fn an_agent_of_the_hosts_is_given_the_model() {
    struct Provider;

    impl Agent for Provider {
        async fn reply(&self, prompt: Prompt<'_>) -> Result<String> {
            let model = prompt.model()?;
            assert_eq!(model.id.as_deref(), Some("small"));
            assert_eq!((model.options.temperature, model.options.seed), (Some(0.25), Some(-1)));
            assert!(model.credential == Credential::Key("secret".to_owned()));
            assert!(!format!("{prompt:?} {model:?}").contains("secret"));
            Ok(r#"{"score": 1}"#.to_owned())
        }
    }

    let workflow = review::Workflow::new(Own(Provider, Some("secret")));
    assert_eq!(workflow.run("Essay".into()).await.unwrap().outputs, ["2///"]);
}

#[tokio::test]
async fn a_closure_is_given_the_instructions_and_needs_no_key() {
    let closure = |text: String| async move {
        assert!(text.starts_with("Review in English.\n\nEssay\n\nReply with JSON"), "{text}");
        assert!(
            text.contains(r#"{"type":"null"}],"description":"Only if it is poor."}"#),
            "{text}"
        );
        Ok(r#"{"score": 1, "note": null}"#.to_owned())
    };
    let outcome = review::Workflow::new(Own(closure, None)).run("Essay".into()).await;
    assert_eq!(outcome.unwrap().outputs, ["2///"]);
}

#[tokio::test]
async fn a_reply_is_held_to_its_schema() {
    let play = async |reply| {
        review::Workflow::new(Script::new().with_agent("Reviewer", [reply])).play().await
    };
    let faults = json!([{"line": 1}, {"line": 2}]);
    let whole = json!({"score": 2.5, "note": "ok", "tags": ["a", "b"], "faults": faults});
    assert_eq!(play(whole).await.outputs, ["5/ok/ab/3"]);

    let error = play(json!({"score": 1, "faults": [{}]})).await.error().unwrap().to_string();
    let cause =
        "the reply of agent `Reviewer` does not fit its schema: `$.faults[0].line` is missing";
    assert!(error.ends_with(cause), "{error}");
}

#[tokio::test]
async fn a_formula_picks_among_the_declared_agents() {
    let turns = [says("Hello"), calls(&[("find", r#"{"order": 1}"#)]), says("Found")];
    let workflow = pick::Workflow::new(Desk::new(turns));
    assert_eq!(workflow.run("Plain".into()).await.unwrap().outputs, ["Hello"]);
    assert_eq!(workflow.run("Clerk".into()).await.unwrap().outputs, ["Found"]);
    let error = workflow.run("Admin".into()).await.unwrap_err().to_string();
    assert!(error.ends_with("the file declares no agent `Admin`"), "{error}");
}
