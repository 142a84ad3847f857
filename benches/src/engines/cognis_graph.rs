//! The `cognis-graph` crate.
//!
//! A run is one call of `invoke`, with no checkpointer and no observers. Values travel in the
//! typed state rather than in JSON payloads, and nodes name their successors with `Goto`, as the
//! crate's documentation prefers.

use async_trait::async_trait;
use cognis_graph::cognis_core::{Result, Runnable, RunnableConfig};
use cognis_graph::{CompiledGraph, Goto, Graph, GraphState, Node, NodeCtx, NodeOut};
use tokio::task::yield_now;

use super::{Engine, Role};
use crate::runner::Runner;
use crate::workload::{CHAIN_LENGTH, FAN_WIDTH, LOOP_STEPS, MANY_LENGTH, Workload, add_one};

pub const ENGINE: Engine = Engine { name: "cognis-graph", role: Role::Peer, prepare };

fn prepare(workload: Workload) -> Option<Runner> {
    let graph = match workload {
        Workload::Chain => chain::<false>(CHAIN_LENGTH),
        Workload::Loop => ping_pong(),
        Workload::Fan => fan(),
        Workload::Many => chain::<true>(MANY_LENGTH),
        Workload::Actions => return None,
    };
    let prepared = Prepared {
        graph: graph.compile().expect("the graph should be valid"),
        config: RunnableConfig::new().with_recursion_limit(u32::MAX),
    };
    Some(Runner::new(workload, prepared, Prepared::run))
}

struct Prepared {
    graph: CompiledGraph<State>,
    /// Cloned for each run, as a fresh one asks the system for a CPU count and a random id.
    config: RunnableConfig,
}

impl Prepared {
    async fn run(&self, input: u64) -> u64 {
        let state = State { value: input, branch_sum: 0 };
        let outcome = self.graph.invoke(state, self.config.clone()).await;
        outcome.expect("the run should succeed").value
    }
}

fn chain<const YIELDS: bool>(length: u64) -> Graph<State> {
    let mut graph = Graph::new().start_at("1");
    for position in 1..=length {
        let next =
            if position < length { Goto::node((position + 1).to_string()) } else { Goto::End };
        graph = graph.node(position.to_string(), Step::<YIELDS> { next });
    }
    graph
}

fn ping_pong() -> Graph<State> {
    let next = Goto::node("pong");
    Graph::new().start_at("ping").node("ping", Step::<false> { next }).node("pong", Pong)
}

/// The end of the superstep serves as the barrier, so one branch goes on to the join and the rest
/// halt. A `BarrierNode` would add a superstep, with a lock and a JSON payload for each branch.
fn fan() -> Graph<State> {
    let names: Vec<String> = (0..FAN_WIDTH).map(|index| index.to_string()).collect();
    let mut graph = Graph::new().start_at("split").node("join", Join);
    for (index, name) in names.iter().enumerate() {
        let next = if index == 0 { Goto::node("join") } else { Goto::Halt };
        graph = graph.node(name, Branch { next });
    }
    let next = Goto::Multiple(names);
    graph.node("split", Step::<false> { next })
}

#[derive(Clone)]
struct State {
    value: u64,
    branch_sum: u64,
}

#[derive(Clone, Default)]
enum Update {
    #[default]
    Nothing,
    Value(u64),
    BranchResult(u64),
}

impl GraphState for State {
    type Update = Update;

    fn apply(&mut self, update: Update) {
        match update {
            Update::Nothing => {}
            Update::Value(value) => self.value = value,
            Update::BranchResult(result) => self.branch_sum += result,
        }
    }
}

struct Step<const YIELDS: bool> {
    next: Goto,
}

#[async_trait]
impl<const YIELDS: bool> Node<State> for Step<YIELDS> {
    async fn execute(&self, state: &State, _: &NodeCtx<'_>) -> Result<NodeOut<State>> {
        if YIELDS {
            yield_now().await;
        }
        Ok(NodeOut { update: Update::Value(add_one(state.value)), goto: self.next.clone() })
    }
}

struct Pong;

#[async_trait]
impl Node<State> for Pong {
    async fn execute(&self, state: &State, _: &NodeCtx<'_>) -> Result<NodeOut<State>> {
        let value = add_one(state.value);
        let goto = if value < LOOP_STEPS { Goto::node("ping") } else { Goto::End };
        let update = Update::Value(value);
        Ok(NodeOut { update, goto })
    }
}

struct Branch {
    next: Goto,
}

#[async_trait]
impl Node<State> for Branch {
    async fn execute(&self, state: &State, _: &NodeCtx<'_>) -> Result<NodeOut<State>> {
        Ok(NodeOut { update: Update::BranchResult(add_one(state.value)), goto: self.next.clone() })
    }
}

struct Join;

#[async_trait]
impl Node<State> for Join {
    async fn execute(&self, state: &State, _: &NodeCtx<'_>) -> Result<NodeOut<State>> {
        Ok(NodeOut::end_with(Update::Value(add_one(state.branch_sum))))
    }
}
