//! A workflow as another's agent.

use flow_runtime::{Agent, Event, HasAgent, include_workflow};

use crate::desk::{Desk, calls, says};
use crate::tools::{clerk, counter};

include_workflow!("tests/agents/workflows/outer.yaml");

struct Team<T>(T);

impl<T: Agent> HasAgent<outer::Inner> for Team<T> {
    fn agent(&self) -> &impl Agent {
        &self.0
    }
}

#[tokio::test]
async fn its_outputs_are_the_reply_and_its_tokens_count() {
    let inner = clerk::Workflow::new(Desk::new([calls(&[("find", "{}")]), says("Which one?")]));
    let mut events = outer::Workflow::new(Team(inner)).stream("Hi".into());
    let (mut outputs, mut streamed, mut tokens) = (Vec::new(), String::new(), 0);
    while let Some(event) = events.next().await {
        match event {
            Event::Output(output) => outputs.push(output),
            Event::Delta { text, .. } => streamed += &text,
            Event::Usage { usage, .. } => tokens += usage.input_tokens,
            _ => {}
        }
    }
    assert_eq!((outputs, &*streamed, tokens), (vec!["Which one?".to_owned()], "Which one?", 6));
}

#[tokio::test]
async fn a_graph_takes_json_and_gives_a_line_for_each_output() {
    let inner = counter::Workflow::new(Desk::new([says("paid"), says("Thanks")]));
    let outcome = outer::Workflow::new(Team(inner)).run("7".into()).await.unwrap();
    assert_eq!(outcome.outputs, ["{\"serve\":\"paid\"}\n{\"thank\":\"Thanks\"}"]);
}

#[tokio::test]
async fn words_and_tokens_from_any_depth_reach_the_host_as_they_are() {
    let workflow = counter::Workflow::new(Desk::new([says("paid"), says("Thanks")]));
    let (mut events, mut seen) = (workflow.stream(7), Vec::new());
    while let Some(event) = events.next().await {
        match event {
            Event::Delta { executor, text } => seen.push(format!("{} {text}", executor.name)),
            Event::Usage { usage, .. } => seen.push(usage.input_tokens.to_string()),
            _ => {}
        }
    }
    assert_eq!(seen, ["serve paid", "3", "thank Thanks", "3"]);
}

#[tokio::test]
async fn a_prompt_that_does_not_fit_is_an_error() {
    let workflow = outer::Workflow::new(Team(counter::Workflow::new(Desk::default())));
    let error = workflow.run("seven".into()).await.unwrap_err().to_string();
    assert!(error.contains("the prompt does not fit the workflow `counter`"), "{error}");
}

#[tokio::test]
async fn one_that_waits_is_an_error() {
    let inner = clerk::Workflow::new(Desk::new([calls(&[("refund", r#"{"order":1}"#)])]));
    let error = outer::Workflow::new(Team(inner)).run("Hi".into()).await.unwrap_err().to_string();
    assert!(error.contains("the workflow `clerk` waits for an answer"), "{error}");
}
