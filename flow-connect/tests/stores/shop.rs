//! An application whose every call tells the parent of itself, and returns a mark that is its alone.

use std::time::Duration;

use flow_runtime::{
    Agent, Context, Executor, Handle, HasAgent, IdempotencyKey, Predicate, Prompt, Result, Tool,
    include_workflow,
};
use serde::Deserialize;

use crate::child;

include_workflow!(pub mod order = "tests/stores/workflows/order.yaml");
include_workflow!(pub mod claims = "tests/stores/workflows/claims.yaml");

/// One execution of a handler, a tool or an agent.
#[derive(Debug)]
pub struct Call {
    /// Its place in an unbroken run.
    pub label: String,
    pub key: String,
    /// Its result, which no repeat shares.
    pub mark: String,
}

impl Call {
    pub fn parse(words: &str) -> Option<Self> {
        let (mark, key) = words.strip_prefix("call ")?.split_once(" with ")?;
        Some(Self { label: label_of(mark).to_owned(), key: key.to_owned(), mark: mark.to_owned() })
    }
}

/// The marks in a text, each as `<label@number>`.
pub fn marks(text: &str) -> impl Iterator<Item = &str> {
    text.match_indices('<').map(|(at, _)| text[at..].split_inclusive('>').next().unwrap())
}

pub fn label_of(mark: &str) -> &str {
    mark[1..].split_once('@').unwrap().0
}

async fn call(label: &str, key: IdempotencyKey) -> String {
    let mark = format!("<{label}@{}>", fastrand::u64(..));
    child::say(format_args!("call {mark} with {key}"));
    if fastrand::bool() {
        tokio::time::sleep(Duration::from_millis(fastrand::u64(..3))).await;
    }
    mark
}

pub struct Shop;

/// What the graph's handlers take.
trait Message {
    /// The marks so far, each once.
    fn trail(self) -> String;
}

impl Message for String {
    fn trail(self) -> String {
        self
    }
}

impl Message for bool {
    fn trail(self) -> String {
        String::new()
    }
}

impl Message for Vec<String> {
    fn trail(self) -> String {
        let mut all = Vec::new();
        for mark in self.iter().flat_map(|branch| marks(branch)) {
            if !all.contains(&mark) {
                all.push(mark);
            }
        }
        all.concat()
    }
}

fn rounds_done(trail: &str) -> usize {
    trail.matches("<gather").count()
}

impl<E: Executor<Input: Message, Output = String>> Handle<E> for Shop {
    async fn handle(&self, input: E::Input, context: &mut Context<'_, E>) -> Result<String> {
        let trail = input.trail();
        let label = match context.executor().name {
            "pay" => "pay".to_owned(),
            name => format!("{name} {}", rounds_done(&trail) + 1),
        };
        Ok(trail + &call(&label, context.idempotency_key()).await)
    }
}

impl Predicate<order::IsUnfinished> for Shop {
    fn test(&self, trail: &String) -> bool {
        rounds_done(trail) < 3
    }
}

impl Agent for Shop {
    async fn reply(&self, prompt: Prompt<'_>) -> Result<String> {
        Ok(call(&format!("read {}", prompt.text()), prompt.idempotency_key()).await)
    }
}

impl HasAgent<claims::Reader> for Shop {
    fn agent(&self) -> &impl Agent {
        self
    }
}

#[derive(Deserialize)]
pub struct Work {
    label: String,
}

impl Tool<claims::Work> for Shop {
    type Arguments = Work;
    type Output = String;

    async fn call(&self, Work { label }: Work, key: IdempotencyKey) -> Result<String> {
        Ok(call(&label, key).await)
    }
}
