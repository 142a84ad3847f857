//! Workers that are built from an edited file.

use flow_connect::temporal::{Error, Run};
use flow_runtime::durable::Storable;
use flow_runtime::{Input, RequestId, Script, include_workflow};
use temporalio_common::protos::temporal::api::history::v1::history_event::Attributes;

use crate::site::{Site, beside, until};

include_workflow!("tests/server/workflows/order.yaml");
include_workflow!("tests/server/workflows/edited/renamed.yaml");
include_workflow!("tests/server/workflows/edited/rerouted.yaml");
include_workflow!("tests/server/workflows/edited/reworded.yaml");

fn script() -> Script {
    Script::new().with_tool("reserve", [true]).with_tool("ship", [true])
}

async fn waiting() -> (Site, Run<order::Graph>) {
    let site = Site::new().await;
    let run = site.client.start(&site.name, Input::default()).await.unwrap();
    beside(site.worker().serve(order::Workflow::new(script())), async {
        assert!(!run.outcome().await.unwrap().is_complete());
        // It continues as new to wait, and a replay needs a task of that execution.
        let is_task = |it: &_| matches!(it, Attributes::WorkflowTaskCompletedEventAttributes(_));
        until(async || site.histories().await.get(1).is_some_and(|it| it.iter().any(is_task)))
            .await;
    })
    .await;
    (site, run)
}

async fn finish<G: Storable<Output = String>>(run: &Run<G>) -> Result<Vec<String>, Error> {
    run.answer_by_id(RequestId(1), "yes").await?;
    Ok(run.result().await?.outputs)
}

fn problem<T>(result: Result<T, Error>) -> String {
    match result.map(drop) {
        Err(Error::Edited { problem, .. }) => problem,
        other => panic!("{other:?}"),
    }
}

#[tokio::test]
async fn a_run_that_no_worker_has_taken_up_cannot_be_replayed() {
    let site = Site::new().await;
    site.client.start::<order::Graph>(&site.name, Input::default()).await.unwrap();
    let replayed = site.worker().serve(order::Workflow::new(script())).replay(&site.name).await;
    assert!(replayed.unwrap_err().to_string().contains("no worker has taken up"));
}

#[tokio::test]
async fn an_incompatible_worker_names_the_change_and_leaves_the_run_intact() {
    let (site, run) = waiting().await;
    let edited = || site.worker().serve(renamed::Workflow::new(script()));
    let change = "it is at the question of action `confirm`, which is gone";
    for refused in
        [edited().replay(&site.name).await, beside(edited(), finish(&run)).await.map(drop)]
    {
        let problem = problem(refused);
        assert!(problem.contains(change), "{problem}");
    }

    let outputs = beside(site.worker().serve(order::Workflow::new(script())), finish(&run)).await;
    assert_eq!(outputs.unwrap(), ["Shipped: yes"]);
}

#[tokio::test]
async fn a_waiting_run_takes_the_edits_that_a_stored_one_does() {
    let (site, _) = waiting().await;
    let run = site.client.open::<reworded::Graph>(&site.name);
    let outputs =
        beside(site.worker().serve(reworded::Workflow::new(script())), finish(&run)).await;
    assert_eq!(outputs.unwrap(), ["On its way: yes"]);
}

#[tokio::test]
async fn a_replay_that_comes_to_another_call_names_both() {
    let (site, run) = waiting().await;
    beside(site.worker().serve(order::Workflow::new(script())), finish(&run)).await.unwrap();
    let problem =
        problem(site.worker().serve(rerouted::Workflow::new(script())).replay(&site.name).await);
    assert!(problem.contains(":ship:") && problem.contains(":post:"), "{problem}");
}
