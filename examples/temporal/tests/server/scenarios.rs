//! Every scenario of the examples, and some of harder shapes, comes out on Temporal as in process.

use std::fmt::Debug;
use std::fs;
use std::path::Path;

use flow_compiler::{Files, ScenarioFile, Subject};
use flow_connect::temporal::Error;
use flow_runtime::durable::Storable;
use flow_runtime::wiring::AnyRequest;
use flow_runtime::{Bind, Call, RequestId, Script, Status, Workflow, fx, include_workflow};
use serde::de::DeserializeOwned;

use crate::site::{Site, beside};

const FOLDERS: [&str; 3] = ["../workflows", "../patterns", "../../tests/scenarios/temporal"];

macro_rules! workflows {
    ($($name:ident = $path:tt)*) => {
        $(
            include_workflow!(mod $name = $path);

            #[tokio::test]
            async fn $name() {
                agree(&subject($path), $name::Workflow::new).await;
            }
        )*

        #[test]
        fn no_workflow_with_scenarios_is_left_out() {
            let listed = [$($path),*].map(|path| subject(path).path);
            subjects().iter().for_each(|it| assert!(listed.contains(&it.path), "{:?}", it.path));
        }
    };
}

workflows! {
    approval = "../workflows/approval.yaml"
    fan_out = "../workflows/fan_out.yaml"
    greeting = "../workflows/greeting.yaml"
    map_reduce = "../workflows/map_reduce.yaml"
    refund = "../workflows/refund.yaml"
    sub_workflow = "../workflows/sub_workflow.yaml"
    text = "../workflows/text.yaml"
    triage = "../workflows/triage.yaml"
    writer_critic = "../workflows/writer_critic.yaml"
    concurrent = "../patterns/concurrent.yaml"
    group_chat = "../patterns/group_chat.yaml"
    handoff = "../patterns/handoff.yaml"
    planner = "../patterns/planner.yaml"
    sequential = "../patterns/sequential.yaml"
    branches = "../../tests/scenarios/temporal/branches.yaml"
    mixed = "../../tests/scenarios/temporal/mixed.yaml"
}

fn subjects() -> Vec<Subject> {
    let all = FOLDERS.iter().flat_map(|folder| fs::read_dir(folder).unwrap());
    let paths = all.map(|entry| entry.unwrap().path()).filter(|path| ScenarioFile::is_named(path));
    Files::under(Path::new(".")).suite(&paths.collect::<Vec<_>>()).subjects
}

fn subject(path: &str) -> Subject {
    let found =
        subjects().into_iter().find(|it| it.path.file_name() == Path::new(path).file_name());
    found.unwrap_or_else(|| panic!("{path} has no scenarios"))
}

async fn agree<G>(subject: &Subject, workflow: fn(Script) -> Workflow<G, Script>)
where
    G: Bind<Script, Input: DeserializeOwned, Output: Debug> + Storable,
    for<'a> G::Request<'a>: Into<AnyRequest<'a>>,
{
    for scenario in &subject.scenarios {
        let json = scenario.to_json(subject.compilation.result().unwrap());
        let script = fx::Value::from_json(&json).unwrap().field("script");
        let [here, there] = [(); 2].map(|()| workflow(script.clone().try_into().unwrap()));
        let expected = here.play().await;

        let site = Site::new().await;
        let (outputs, status) =
            beside(site.worker().serve(there.clone()), play::<G>(&site, &script)).await;

        let place = &scenario.place;
        assert_eq!(format!("{outputs:?}"), format!("{:?}", expected.outputs), "{place}");
        assert_eq!(sorted(there.app().calls()), sorted(expected.calls), "{place}");
        let expected = expected.status.map_err(|error| without_step(&error.to_string()));
        let status = status.map_err(|error| without_step(&error));
        assert_eq!(format!("{status:?}"), format!("{expected:?}"), "{place}");
    }
}

/// Gives the script's answers, oldest request first, until the run is over or none is left.
async fn play<G: Storable<Input: DeserializeOwned>>(
    site: &Site,
    script: &fx::Value,
) -> (Vec<G::Output>, Result<Status<G>, String>) {
    let input = fx::from_value(script.field("input")).or_else(|_| fx::from_value("".into()));
    let run = site.client.start::<G>(&site.name, input.unwrap()).await.unwrap();
    let answers: Option<Vec<fx::Value>> = fx::from_value(script.field("answers")).unwrap();
    for (id, answer) in (1..).zip(answers.unwrap_or_default()) {
        run.outcome().await.unwrap();
        run.answer_by_id(RequestId(id), answer).await.unwrap();
    }
    match run.outcome().await {
        Ok(outcome) => (outcome.outputs, Ok(outcome.status)),
        Err(Error::Failed { message, .. }) => (run.progress().await.unwrap().outputs, Err(message)),
        Err(error) => panic!("{error}"),
    }
}

/// In memory, a formula's failure takes a superstep of its own.
fn without_step(error: &str) -> String {
    let parts =
        error.split(" in step ").map(|it| it.trim_start_matches(|c: char| c.is_ascii_digit()));
    parts.collect()
}

/// Calls that are made side by side come in any order.
fn sorted(calls: Vec<Call>) -> Vec<String> {
    let mut calls: Vec<_> = calls.iter().map(|call| format!("{call:?}")).collect();
    calls.sort();
    calls
}
