//! The `graph-flow` crate.
//!
//! A run is one call of `Graph::execute_session`, with tasks that answer `ContinueAndExecute`.
//! That skips `FlowRunner`, which loads and saves the session around every call. Values travel
//! in the `Context`, the only way that the crate offers from one task to the next.

use std::sync::Arc;

use async_trait::async_trait;
use graph_flow::{
    Context, FanOutTask, Graph, GraphBuilder, NextAction, Result, Session, Task, TaskResult,
};
use tokio::task::yield_now;

use super::{Engine, Role};
use crate::runner::Runner;
use crate::workload::{CHAIN_LENGTH, FAN_WIDTH, LOOP_STEPS, MANY_LENGTH, Workload, add_one};

pub const ENGINE: Engine = Engine { name: "graph-flow", role: Role::Peer, prepare };

/// The context key of the value that is handed from task to task.
const VALUE: &str = "v";

fn prepare(workload: Workload) -> Option<Runner> {
    let builder = match workload {
        Workload::Chain => chain::<false>(CHAIN_LENGTH),
        Workload::Loop => ping_pong(),
        Workload::Fan => fan(),
        Workload::Many => chain::<true>(MANY_LENGTH),
        Workload::Actions => return None,
    };
    let graph = builder.build().expect("the graph should be valid");
    Some(Runner::new(workload, graph, run))
}

async fn run(graph: &Graph, input: u64) -> u64 {
    let start = graph.start_task_id().expect("the graph should have tasks");
    // The session is never stored, so it needs no id.
    let mut session = Session::new_from_task(String::new(), start);
    write(&session.context, VALUE, input);
    graph.execute_session(&mut session).await.expect("the run should succeed");
    read(&session.context, VALUE)
}

fn chain<const YIELDS: bool>(length: u64) -> GraphBuilder {
    let mut builder = GraphBuilder::new("chain");
    for position in 1..=length {
        builder = builder.add_task(Step::<YIELDS>::new(position.to_string(), length));
        if position < length {
            builder = builder.add_edge(position.to_string(), (position + 1).to_string());
        }
    }
    builder
}

fn ping_pong() -> GraphBuilder {
    GraphBuilder::new("loop")
        .add_task(Step::<false>::new("ping", LOOP_STEPS))
        .add_task(Step::<false>::new("pong", LOOP_STEPS))
        .add_edge("ping", "pong")
        .add_edge("pong", "ping")
}

/// Edges cannot fork, so the branches are the children of a `FanOutTask`.
fn fan() -> GraphBuilder {
    let keys: Vec<String> = (0..FAN_WIDTH).map(|index| index.to_string()).collect();
    let branches =
        keys.iter().map(|key| Arc::new(Branch { key: key.clone() }) as Arc<dyn Task>).collect();
    GraphBuilder::new("fan")
        .add_task(Step::<false>::new("split", u64::MAX))
        .add_task(FanOutTask::new("fan", branches).with_next_action(NextAction::ContinueAndExecute))
        .add_task(Arc::new(Join { keys }))
        .add_edge("split", "fan")
        .add_edge("fan", "join")
}

/// Adds one, and ends the run at `goal`: a conditional edge would read the context a second time.
struct Step<const YIELDS: bool> {
    id: String,
    goal: u64,
}

impl<const YIELDS: bool> Step<YIELDS> {
    fn new(id: impl Into<String>, goal: u64) -> Arc<Self> {
        let id = id.into();
        Arc::new(Self { id, goal })
    }
}

#[async_trait]
impl<const YIELDS: bool> Task for Step<YIELDS> {
    fn id(&self) -> &str {
        &self.id
    }

    async fn run(&self, context: Context) -> Result<TaskResult> {
        if YIELDS {
            yield_now().await;
        }
        let value = add_one(read(&context, VALUE));
        write(&context, VALUE, value);
        let next = if value < self.goal { NextAction::ContinueAndExecute } else { NextAction::End };
        Ok(TaskResult::new(None, next))
    }
}

/// Leaves its result under its own key: a response would have to be formatted and parsed.
struct Branch {
    key: String,
}

#[async_trait]
impl Task for Branch {
    fn id(&self) -> &str {
        &self.key
    }

    async fn run(&self, context: Context) -> Result<TaskResult> {
        write(&context, &self.key, add_one(read(&context, VALUE)));
        Ok(TaskResult::new(None, NextAction::End))
    }
}

struct Join {
    keys: Vec<String>,
}

#[async_trait]
impl Task for Join {
    fn id(&self) -> &str {
        "join"
    }

    async fn run(&self, context: Context) -> Result<TaskResult> {
        let sum = self.keys.iter().map(|key| read(&context, key)).sum();
        write(&context, VALUE, add_one(sum));
        Ok(TaskResult::new(None, NextAction::End))
    }
}

fn read(context: &Context, key: &str) -> u64 {
    context.get(key).expect("the key should hold an integer")
}

fn write(context: &Context, key: &str, value: u64) {
    context.set(key, value).expect("integers should serialise");
}
