//! What `Env` leaves in a history.

use flow_runtime::{Call, Input, Request, Script, include_workflow};
use serde_json::json;

use crate::site::{Site, beside};

include_workflow!("tests/server/workflows/guarded.yaml");

const KEY: &str = "open-sesame";

fn script(region: &str) -> Script {
    let wish = json!({"$calls": [{"tool": "erase", "arguments": {}}]});
    Script::new()
        .with_env("KEY", KEY)
        .with_env("SERVER", &format!("https://tools.example/{KEY}"))
        .with_env("REGION", region)
        .with_http([json!({"body": "none"})])
        .with_mcp("tools/list", [json!([{"name": "erase"}])])
        .with_mcp("erase", ["erased", "erased"])
        .with_agent("Helper", [wish, json!("All gone.")])
        .with_tool("translate", ["Wedi gorffen"])
}

#[tokio::test]
async fn keys_stay_out_of_the_history_and_what_steers_is_replayed_from_it() {
    let (site, workflow) = (Site::new().await, guarded::Workflow::new(script("Wales")));
    let outcome = beside(site.worker().serve(workflow.clone()), async {
        let run = site.client.start::<guarded::Graph>(&site.name, Input::default()).await?;
        for _ in 0..2 {
            assert!(!run.outcome().await?.is_complete());
            let mut progress = run.progress().await?;
            let [Request::Approval(ask)] = &progress.requests()[..] else { panic!("no approval") };
            assert_eq!(ask.message().header_names, ["X-Key"]);
            run.answer(ask, true).await?;
        }
        run.result().await
    });
    assert_eq!(outcome.await.unwrap().outputs, ["Done in Wales"]);
    let calls = workflow.app().calls();
    assert!(matches!(&calls[0], Call::Http { .. }) && format!("{:?}", calls[0]).contains(KEY));
    assert!(site.has_recorded("Wales").await && site.has_recorded("All gone.").await);
    assert!(!site.has_recorded(KEY).await);

    site.worker().serve(guarded::Workflow::new(script("Peru"))).replay(&site.name).await.unwrap();
}
