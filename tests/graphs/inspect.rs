//! Ways to look at how a run went.

use flow_runtime::{Event, Graph, Outcome, Status, Waiting};

pub fn final_state<G: Graph>(outcome: Outcome<G>) -> G::State {
    let Status::Complete(state) = outcome.status else { panic!("the run is waiting") };
    state
}

pub fn waiting<G: Graph>(status: Status<G>) -> Waiting<G> {
    let Status::Waiting(waiting) = status else { panic!("the run is complete") };
    waiting
}

/// An event in a few words.
pub fn told<G: Graph<Output: std::fmt::Debug>>(event: &Event<G>) -> String {
    match event {
        Event::RunStarted => "start".to_owned(),
        Event::StepStarted { step } => format!("step {step}"),
        Event::ExecutorInvoked { executor } => format!("invoke {}", executor.name),
        Event::ExecutorCompleted { executor, sent } => format!("{} sent {sent:?}", executor.name),
        Event::ExecutorFailed(error) => format!("{} failed", error.executor().name),
        Event::Output(output) => format!("output {output:?}"),
        Event::Requested { id, question } => format!("request {id} {question:?}"),
        Event::StepCompleted { step } => format!("commit {step}"),
        Event::RunFinished(_) => "finish".to_owned(),
        Event::SubWorkflow(_) => "inner".to_owned(),
        _ => panic!("a new kind of event"),
    }
}

pub fn all_told<G: Graph<Output: std::fmt::Debug>>(events: &[Event<G>]) -> Vec<String> {
    events.iter().map(told).collect()
}
