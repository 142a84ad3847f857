//! Answers as updates, and queries.

use flow_connect::temporal::sdk_client::UntypedQuery;
use flow_connect::temporal::{Client, Error};
use flow_runtime::{RequestId, include_workflow};
use serde_json::{Value, json};
use temporalio_common::UntypedWorkflow;
use temporalio_common::data_converters::RawValue;

use crate::site::{Site, beside};

include_workflow!("tests/server/workflows/impatient.yaml");
include_workflow!("tests/server/workflows/review.yaml");

async fn query(site: &Site, name: &str) -> Value {
    let handle = site.sdk.get_workflow_handle::<UntypedWorkflow>(&site.name);
    let reply = handle.query(UntypedQuery::new(name), RawValue::empty(), Default::default()).await;
    serde_json::from_slice(&reply.unwrap().payloads[0].data).unwrap()
}

#[tokio::test]
async fn only_an_answer_that_fits_an_open_request_is_taken() {
    let site = Site::new().await;
    beside(site.worker().serve(review::Workflow::new(())), async {
        let run = site.client.start::<review::Graph>(&site.name, "tea".into()).await.unwrap();
        assert!(!run.outcome().await.unwrap().is_complete());
        let refusal = async |id, answer: Value| match run.answer_by_id(RequestId(id), answer).await
        {
            Err(Error::Answer { problem, .. }) => problem,
            other => panic!("{other:?}"),
        };
        let misfit = refusal(1, json!("many")).await;
        assert!(
            misfit.starts_with("does not take this answer: the port `first` takes a `u32`"),
            "{misfit}"
        );
        assert_eq!(refusal(3, json!(1)).await, "has not been made");
        assert!(!site.has_recorded("many").await);

        let mut progress = run.progress().await.unwrap();
        assert_eq!(progress.outputs, ["Got tea"]);
        let [review::Request::First(first), review::Request::Second(second)] =
            &progress.requests()[..]
        else {
            panic!("not the two requests");
        };
        run.answer(second, 20).await.unwrap();
        assert_eq!(refusal(2, json!(21)).await, "has been answered, or has timed out");
        assert_eq!(
            query(&site, "requests").await,
            json!([{"id": 1, "from": "first", "message": "Got tea"}])
        );
        assert_eq!(query(&site, "outputs").await, json!(["Got tea"]));

        run.answer(first, 10).await.unwrap();
        assert_eq!(run.result().await.unwrap().outputs, ["Got tea", "10 and 20"]);
        assert_eq!(refusal(1, json!(11)).await, "is closed: the run is over");
    })
    .await;
}

#[tokio::test]
async fn a_request_times_out_by_itself() {
    let site = Site::new().await;
    let outcome = beside(site.worker().serve(impatient::Workflow::new(())), async {
        site.client.start::<impatient::Graph>(&site.name, "Well?".into()).await?.result().await
    });
    assert_eq!(outcome.await.unwrap().outputs, ["it timed out after 1s"]);
}

#[tokio::test]
async fn ids_and_addresses_are_checked() {
    let Site { client, name, .. } = Site::new().await;
    let absent = client.open::<review::Graph>(&name);
    assert!(matches!(absent.outcome().await, Err(Error::NotFound { .. })));
    assert!(matches!(absent.cancel().await, Err(Error::NotFound { .. })));
    client.start::<review::Graph>(&name, "tea".into()).await.unwrap();
    let again = client.start::<review::Graph>(&name, "tea".into()).await;
    assert!(matches!(again, Err(Error::Exists { .. })));
    let error = Client::connect("no address", &name).await.unwrap_err();
    assert_eq!(error.to_string(), "Temporal failed: its address is no `http` or `https` URL");
}
