//! Real runs beside the model's.

use std::collections::HashSet;
use std::mem::discriminant;
use std::ops::Range;

use flow_runtime::durable::{Error, Stage, Storable};
use flow_runtime::{Bind, Cause, Event, Graph, Outcome, RunError, Status, Workflow};

use crate::app::App;
use crate::crashing::Crashing;
use crate::model::{self, Ending, Fact};
use crate::shape::{Id, SEEDS, Shape};

const INPUTS: Range<u64> = 0..40;

pub async fn with_model<G: Bind<App, Input = u64, Output = u64> + Storable>(seed: u64) {
    let (shape, mut has_run_ahead) = (Shape::random(seed), false);
    for input in INPUTS {
        let (facts, ending) = model::run(&shape, input);
        let outputs = facts.iter().filter_map(|fact| match fact {
            Fact::Output(value) => Some(*value),
            _ => None,
        });
        let outputs: Vec<_> = outputs.collect();
        for delays in [None, Some(input), Some(input + 100), Some(input + 200)] {
            let case = format!("seed {seed}, input {input}, delays {delays:?}");
            let workflow = Workflow::<G, _>::new(App::new(delays));

            let record = workflow.stream(input).record().await;
            has_run_ahead |= runs_ahead(&record.events);
            let committed = record.events.iter().filter(|event| event.is_committed());
            assert_eq!(committed.filter_map(fact).collect::<Vec<_>>(), facts, "{case}");
            assert_eq!(ending_of(record.status), ending, "{case}, watched");

            let status = workflow.run(input).await.map(|outcome| {
                assert_eq!(outcome.outputs, outputs, "{case}");
                outcome.status
            });
            assert_eq!(ending_of(status), ending, "{case}");

            if input % 8 == 0 {
                let status = restored_at_every_boundary(workflow, input).await.map(|outcome| {
                    assert_eq!(outcome.outputs, outputs, "{case}, restored");
                    outcome.status
                });
                assert_eq!(ending_of(status), ending, "{case}, restored");
            }
        }
    }
    assert_eq!(has_run_ahead, shape.is_eager, "seed {seed}");
}

/// Whether some superstep completes while an invocation that has begun has yet to be committed.
fn runs_ahead<G: Graph>(events: &[Event<G>]) -> bool {
    let mut open = 0;
    events.iter().any(|event| {
        match event {
            Event::ExecutorInvoked { .. } => open += 1,
            Event::ExecutorCompleted { .. } | Event::ExecutorFailed(_) => open -= 1,
            _ => {}
        }
        matches!(event, Event::StepCompleted { .. }) && open > 0
    })
}

async fn restored_at_every_boundary<G: Storable<Input = u64>>(
    workflow: Workflow<G, App>,
    input: u64,
) -> Result<Outcome<G>, RunError> {
    let store = Crashing::after_every_entry();
    let (crashing, sound) =
        (workflow.clone().durable(store.clone()), workflow.durable(store.memory));
    let mut result = crashing.run("run", input).await;
    while let Err(Error::Database(_)) = result {
        // Each try of a failed run is an entry, so it would never get past that.
        let has_failed = sound.runs().summary("run").await.unwrap().stage == Stage::Failed;
        result = if has_failed { &sound } else { &crashing }.resume("run").await;
    }
    result.map_err(|error| if let Error::Failed(error) = error { error } else { panic!("{error}") })
}

fn id(name: &str) -> Id {
    name.trim_start_matches('e').parse().unwrap()
}

fn fact<G: Graph<Output = u64>>(event: &Event<G>) -> Option<Fact> {
    Some(match event {
        Event::RunStarted => return None,
        Event::StepStarted { step } => Fact::StepStarted(*step),
        Event::ExecutorCompleted { executor, sent } => {
            Fact::Completed(id(executor.name), format!("{sent:?}"))
        }
        Event::ExecutorFailed(error) => Fact::Failed(id(error.executor().name)),
        Event::Output(value) => Fact::Output(*value),
        Event::StepCompleted { step } => Fact::StepCompleted(*step),
        other => panic!("the model has no {other:?}"),
    })
}

fn ending_of<G: Graph>(status: Result<Status<G>, RunError>) -> Ending {
    let error = match status {
        Ok(Status::Complete(state)) => return Ending::Complete(format!("{state:?}")),
        Ok(Status::Waiting(_)) => panic!("the graphs have no ports"),
        Err(error) => error,
    };
    let executor = id(error.executor().name);
    match error.cause() {
        Cause::Handler(_) => Ending::Failed { executor, step: error.step() },
        Cause::StepLimit => Ending::StepLimit { executor },
        Cause::BarrierUnfilled { missing } => {
            Ending::Unfilled { executor, missing: missing.iter().copied().map(id).collect() }
        }
        _ => panic!("{error}"),
    }
}

#[test]
fn the_seeds_cover_every_kind_of_edge_and_ending() {
    let shapes: Vec<_> = SEEDS.map(Shape::random).collect();
    let edges = shapes.iter().flat_map(|shape| &shape.edges);
    assert_eq!(edges.map(discriminant).collect::<HashSet<_>>().len(), 7);
    assert!(
        shapes.iter().any(|shape| shape.nodes.len() > 64),
        "none has three groups of executors"
    );

    let runs = shapes.iter().flat_map(|shape| INPUTS.map(|input| model::run(shape, input)));
    let endings: Vec<_> = runs.map(|(_, ending)| ending).collect();
    assert_eq!(endings.iter().map(discriminant).collect::<HashSet<_>>().len(), 4);
    let complete = endings.iter().filter(|ending| matches!(ending, Ending::Complete(_))).count();
    assert!(complete > endings.len() / 2, "only {complete} runs complete");
}
