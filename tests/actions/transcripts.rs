//! Files whose comments say all that passes between a run and the world, in order.
//!
//! | Comment | Means |
//! | --- | --- |
//! | `#: text` | The run's input |
//! | `#> text` | The run sends this |
//! | `#? prompt` | It asks the user, or asks for an approval |
//! | `#@ call` | It calls an agent, a tool or a server |
//! | `#< answer` | The world answers this |
//! | `#! error` | The run fails |

use flow_runtime::fx::Value;
use flow_runtime::wiring::Program;
use flow_runtime::{Actions, Event, Request, Status, Workflow, include_workflow};

use crate::world::World;

macro_rules! transcripts {
    ($($name:ident: $path:tt,)*) => {$(
        include_workflow!(mod $name = $path);

        #[tokio::test]
        async fn $name() {
            check($path, $name::Workflow::new).await;
        }
    )*};
}

transcripts! {
    agents: "tests/actions/transcripts/agents.yaml",
    awkward_names: "tests/actions/transcripts/awkward_names.yaml",
    branches: "tests/actions/transcripts/branches.yaml",
    conversations: "tests/actions/transcripts/conversations.yaml",
    entities: "tests/actions/transcripts/entities.yaml",
    external_loops: "tests/actions/transcripts/external_loops.yaml",
    http: "tests/actions/transcripts/http.yaml",
    loops: "tests/actions/transcripts/loops.yaml",
    mcp: "tests/actions/transcripts/mcp.yaml",
    no_input: "tests/actions/transcripts/no_input.yaml",
    on_error: "tests/actions/transcripts/on_error.yaml",
    outside_names: "tests/actions/transcripts/outside_names.yaml",
    parse_value: "tests/actions/transcripts/parse_value.yaml",
    questions: "tests/actions/transcripts/questions.yaml",
    run_time_text: "tests/actions/transcripts/run_time_text.yaml",
    short_kinds: "tests/actions/transcripts/short_kinds.yaml",
    tables: "tests/actions/transcripts/tables.yaml",
    templates: "tests/actions/transcripts/templates.yaml",
    tools: "tests/actions/transcripts/tools.yaml",
    variables: "tests/actions/transcripts/variables.yaml",
}

async fn check<P: Program<Output = String>>(
    path: &str,
    join: fn(World) -> Workflow<Actions<P>, World>,
) {
    let file = std::fs::read_to_string(path).unwrap();
    let lines = || file.lines().map(str::trim);
    let marked = |mark| lines().filter_map(move |line| line.strip_prefix(mark)).map(str::trim);
    let workflow = join(World::answering(marked("#<")));
    play(&workflow, marked("#:").next().unwrap_or_default()).await;

    let is_expected =
        |line: &&str| ["#>", "#?", "#@", "#<", "#!"].iter().any(|m| line.starts_with(m));
    let expected: Vec<_> = lines().filter(is_expected).collect();
    assert!(!expected.is_empty(), "{path} expects nothing");
    let actual = workflow.app().notes();
    let same = expected.iter().zip(&actual).take_while(|(one, other)| one == other).count();
    assert!(
        expected == actual,
        "{path} expects `{}`, but from there the run goes:\n{}",
        expected.get(same).unwrap_or(&"the end"),
        actual[same..].join("\n")
    );
}

async fn play<P: Program<Output = String>>(workflow: &Workflow<Actions<P>, World>, input: &str) {
    let world = workflow.app();
    let mut events = workflow.stream(input.into());
    while let Some(event) = events.next().await {
        match event {
            Event::Output(text) => world.note('>', &text),
            Event::RunFinished(Err(error)) => world.note('!', &error.to_string()),
            Event::RunFinished(Ok(Status::Waiting(mut waiting))) => {
                // A file may end with a request that it leaves open.
                let Some(()) = answer(world, waiting.requests().remove(0)) else { return };
                events = workflow.resume_stream(waiting);
            }
            _ => {}
        }
    }
}

fn answer(world: &World, request: Request<'_>) -> Option<()> {
    match request {
        Request::Question(ask) => {
            world.note('?', &ask.message().prompt);
            ask.answer(world.answer()?);
        }
        Request::Approval(ask) => {
            let arguments = Value::from(ask.message().arguments.clone()).to_json().unwrap();
            world.note('?', &format!("approve {} {arguments}", ask.message().tool));
            ask.answer(world.answer()? == "yes");
        }
    }
    Some(())
}
