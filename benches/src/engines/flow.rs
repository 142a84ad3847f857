//! Flow, through its public API with its defaults.

use flow_runtime::{
    Context, Executor, Graph, Handle, Predicate, Result, Workflow, include_workflow,
};
use tokio::task::yield_now;

use super::{Engine, Role};
use crate::runner::Runner;
use crate::workload::{LOOP_STEPS, Workload, add_one, round_in};

include_workflow!("workflows/chain.yaml");
include_workflow!("workflows/ping_pong.yaml");
include_workflow!("workflows/fan.yaml");
include_workflow!("workflows/many.yaml");
include_workflow!("workflows/counter.yaml");

pub const ENGINE: Engine = Engine { name: "Flow", role: Role::Product, prepare };

fn prepare(workload: Workload) -> Option<Runner> {
    Some(match workload {
        Workload::Chain => Runner::new(workload, chain::Workflow::new(Adder), run),
        Workload::Loop => Runner::new(workload, ping_pong::Workflow::new(Looper), run),
        Workload::Fan => Runner::new(workload, fan::Workflow::new(Summer), run),
        Workload::Many => Runner::new(workload, many::Workflow::new(Yielder), run),
        Workload::Actions => Runner::new(workload, counter::Workflow::new(()), |it, _| count(it)),
    })
}

async fn count(workflow: &counter::Workflow<()>) -> u64 {
    round_in(&workflow.run("".into()).await.expect("the run should succeed").outputs[0])
}

async fn run<G, A>(workflow: &Workflow<G, A>, input: u64) -> u64
where
    G: Graph<Input = u64, Output = u64>,
    A: Send + Sync + 'static,
{
    workflow.run(input).await.expect("the run should succeed").outputs[0]
}

struct Adder;

impl<E: Executor<Input = u64, Output = u64>> Handle<E> for Adder {
    async fn handle(&self, value: u64, _: &mut Context<'_, E>) -> Result<u64> {
        Ok(add_one(value))
    }
}

struct Yielder;

impl<E: Executor<Input = u64, Output = u64>> Handle<E> for Yielder {
    async fn handle(&self, value: u64, _: &mut Context<'_, E>) -> Result<u64> {
        yield_now().await;
        Ok(add_one(value))
    }
}

struct Looper;

impl Handle<ping_pong::Ping> for Looper {
    async fn handle(&self, value: u64, _: &mut Context<'_, ping_pong::Ping>) -> Result<u64> {
        Ok(add_one(value))
    }
}

impl Handle<ping_pong::Pong> for Looper {
    async fn handle(&self, value: u64, _: &mut Context<'_, ping_pong::Pong>) -> Result<u64> {
        Ok(add_one(value))
    }
}

impl Handle<ping_pong::Finish> for Looper {
    async fn handle(&self, value: u64, _: &mut Context<'_, ping_pong::Finish>) -> Result<u64> {
        Ok(value)
    }
}

impl Predicate<ping_pong::IsDone> for Looper {
    fn test(&self, &value: &u64) -> bool {
        value >= LOOP_STEPS
    }
}

struct Summer;

/// What the fan's executors take: one value, or at the barrier all of them.
trait Total {
    fn total(self) -> u64;
}

impl Total for u64 {
    fn total(self) -> u64 {
        self
    }
}

impl Total for Vec<u64> {
    fn total(self) -> u64 {
        self.iter().sum()
    }
}

impl<E: Executor<Input: Total, Output = u64>> Handle<E> for Summer {
    async fn handle(&self, input: E::Input, _: &mut Context<'_, E>) -> Result<u64> {
        Ok(add_one(input.total()))
    }
}
