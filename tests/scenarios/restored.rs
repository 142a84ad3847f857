//! Each example's scenarios, with the run stopped and restored after every superstep.

use std::path::Path;

use flow_compiler::{Files, Search};
use flow_runtime::fx::to_value;
use flow_runtime::include_workflow;
use flow_runtime::scenario::{Player, assert_passes, play_restored};

macro_rules! players {
    ($($path:tt: $result_of:expr,)*) => {
        [$(($path, {
            include_workflow!(mod workflow = $path);
            (|script| play_restored::<workflow::graph::Graph>(script, $result_of)) as Player
        })),*]
    };
}

#[test]
fn the_examples_give_the_results_of_unbroken_runs() {
    let players = players! {
        "examples/patterns/concurrent.yaml": to_value,
        "examples/patterns/group_chat.yaml": |it| it.clone().into_value(),
        "examples/patterns/handoff.yaml": |it| it.clone().into_value(),
        "examples/patterns/planner.yaml": |it| it.clone().into_value(),
        "examples/patterns/sequential.yaml": to_value,
        "examples/workflows/approval.yaml": to_value,
        "examples/workflows/fan_out.yaml": to_value,
        "examples/workflows/greeting.yaml": |it| it.clone().into_value(),
        "examples/workflows/map_reduce.yaml": to_value,
        "examples/workflows/refund.yaml": |it| it.clone().into_value(),
        "examples/workflows/sub_workflow.yaml": to_value,
        "examples/workflows/text.yaml": to_value,
        "examples/workflows/triage.yaml": to_value,
        "examples/workflows/writer_critic.yaml": to_value,
    };
    let files = Files::default();
    let found = Search::of(Path::new("examples")).unwrap().files;
    let mut played = 0;
    for path in found.iter().filter(|path| flow_compiler::ScenarioFile::is_named(path)) {
        let read = files.scenarios(path);
        let file = read.result().unwrap();
        let (_, player) = players
            .iter()
            .find(|(workflow, _)| file.workflow.ends_with(workflow))
            .unwrap_or_else(|| panic!("{} is not listed here", file.workflow.display()));
        let compiled = files.compile(&file.workflow);
        for scenario in &file.scenarios {
            assert_passes(&scenario.place, &scenario.to_json(compiled.result().unwrap()), *player);
            played += 1;
        }
    }
    assert!(played >= players.len());
}
