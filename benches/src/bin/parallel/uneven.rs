//! One step of 300 ms beside three of 100 ms, then a join. Each step counts one.

use std::sync::Arc;
use std::time::Duration;

use async_trait::async_trait;
use cognis_graph::cognis_core::{Runnable, RunnableConfig};
use cognis_graph::{Goto, GraphState, Node, NodeCtx, NodeOut};
use flow_runtime::{Context, Executor, Handle, Result, include_workflow};
use graph_flow::{FanOutTask, GraphBuilder, NextAction, Session, Task, TaskResult};

use crate::median;

include_workflow!("workflows/parallel/lockstep.yaml");
include_workflow!("workflows/parallel/eager.yaml");

const STEPS: [&str; 4] = ["slow", "first", "second", "third"];

async fn work(step: &str, count: u64) -> u64 {
    tokio::time::sleep(Duration::from_millis(if step == "slow" { 300 } else { 100 })).await;
    count + 1
}

pub async fn report() -> Result<()> {
    let expected = STEPS.len() as u64;
    let (in_lockstep, ahead) = (lockstep::Workflow::new(App), eager::Workflow::new(App));
    let (tasks, nodes) = (graph_flow()?, cognis_graph().compile()?);
    let times = [
        median(expected, async || Ok(floor().await)).await?,
        median(expected, async || run_graph_flow(&tasks).await).await?,
        median(expected, async || Ok(nodes.invoke(Count(0), RunnableConfig::new()).await?.0))
            .await?,
        median(expected, async || Ok(in_lockstep.run(0).await?.outputs[0])).await?,
        median(expected, async || Ok(ahead.run(0).await?.outputs[0])).await?,
    ];
    println!(
        "| Workload | floor | graph-flow | cognis-graph | Flow, lockstep | Flow, eager | Against the floor |"
    );
    println!("| --- |{}", " ---: |".repeat(times.len() + 1));
    let cells = times.map(|time| format!(" {time:.1?} |")).concat();
    println!("| uneven branches |{cells} {:.3}× the time |\n", times[4].div_duration_f64(times[0]));
    Ok(())
}

async fn floor() -> u64 {
    let chain = async { work("third", work("second", work("first", 0).await).await).await };
    let (slow, chain) = tokio::join!(work("slow", 0), chain);
    slow + chain
}

struct App;

impl<E: Executor<Input = u64, Output = u64>> Handle<E> for App {
    async fn handle(&self, count: u64, context: &mut Context<'_, E>) -> Result<u64> {
        Ok(work(context.executor().name, count).await)
    }
}

/// A step of either peer, with the one that follows it.
struct Step(&'static str, Option<&'static str>);

/// The children of its fan-out are single tasks, so the chain goes on after that.
fn graph_flow() -> Result<graph_flow::Graph> {
    let task = |name, next| Arc::new(Step(name, next)) as Arc<dyn Task>;
    let fan = FanOutTask::new("fork", vec![task("slow", None), task("first", None)]);
    let builder = GraphBuilder::new("uneven")
        .add_task(fan.with_next_action(NextAction::ContinueAndExecute))
        .add_task(task("second", Some("third")))
        .add_task(task("third", None));
    Ok(builder.add_edge("fork", "second").add_edge("second", "third").build()?)
}

async fn run_graph_flow(graph: &graph_flow::Graph) -> Result<u64> {
    let mut session = Session::new_from_task(String::new(), "fork");
    graph.execute_session(&mut session).await?;
    Ok(STEPS.iter().filter_map(|step| session.context.get::<u64>(step)).sum())
}

#[async_trait]
impl Task for Step {
    fn id(&self) -> &str {
        self.0
    }

    async fn run(&self, context: graph_flow::Context) -> graph_flow::Result<TaskResult> {
        context.set(self.0, work(self.0, 0).await)?;
        Ok(TaskResult::new(
            None,
            self.1.map_or(NextAction::End, |_| NextAction::ContinueAndExecute),
        ))
    }
}

fn cognis_graph() -> cognis_graph::Graph<Count> {
    let steps = STEPS.into_iter().zip([None, Some("second"), Some("third"), None]);
    let graph = cognis_graph::Graph::new().start_at("fork").node("fork", Fork);
    steps.fold(graph, |graph, (name, next)| graph.node(name, Step(name, next)))
}

#[derive(Clone)]
struct Count(u64);

impl GraphState for Count {
    type Update = u64;

    fn apply(&mut self, more: u64) {
        self.0 += more;
    }
}

type Visited = cognis_graph::cognis_core::Result<NodeOut<Count>>;

struct Fork;

#[async_trait]
impl Node<Count> for Fork {
    async fn execute(&self, _: &Count, _: &NodeCtx<'_>) -> Visited {
        Ok(NodeOut { update: 0, goto: Goto::Multiple(vec!["slow".into(), "first".into()]) })
    }
}

#[async_trait]
impl Node<Count> for Step {
    async fn execute(&self, _: &Count, _: &NodeCtx<'_>) -> Visited {
        Ok(NodeOut { update: work(self.0, 0).await, goto: self.1.map_or(Goto::Halt, Goto::node) })
    }
}
