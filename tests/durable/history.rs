//! Listing, reading, forking and removing runs.

use std::time::{Duration, SystemTime};

use flow_runtime::RequestId;
use flow_runtime::durable::{Error, MemoryStore, Stage};

use crate::orders::{OUTPUTS, finish, order, orders};

#[tokio::test]
async fn the_history_has_each_superstep_and_each_answer() {
    let orders = orders(MemoryStore::new());
    orders.run("order", order()).await.unwrap();
    finish(&orders).await;
    let history = orders.runs().history("order").await.unwrap();
    let due = |at: usize| {
        let due = history[at].messages.iter().filter(|message| !message.waits);
        (history[at].step, Vec::from_iter(due.map(|message| message.to.as_str())))
    };
    assert_eq!(due(0), (0, vec!["split"]));
    assert_eq!(due(1), (1, vec!["reserve", "inspect", "reserve", "inspect"]));
    assert_eq!([due(2), due(3)], [(2, vec![]), (2, vec!["inspect"])]);
    assert_eq!(history[1].messages[0].message.as_ref().unwrap().get(), "11");
    let outputs = history.iter().flat_map(|checkpoint| &checkpoint.outputs);
    assert_eq!(Vec::from_iter(outputs.map(|it| it.get().trim_matches('"'))), OUTPUTS);
}

#[tokio::test]
async fn a_fork_goes_its_own_way_from_an_earlier_checkpoint() {
    let orders = orders(MemoryStore::new());
    let runs = orders.runs();
    orders.run("order", order()).await.unwrap();
    finish(&orders).await;
    let history = runs.history("order").await.unwrap();
    let asking =
        history.iter().find(|it| it.messages.iter().any(|it| it.to == "approve" && it.waits));
    runs.fork("order", asking.unwrap().entry, "copy").await.unwrap();

    let outcome = orders.answer("copy", RequestId(3), 99).await.unwrap();
    assert_eq!(outcome.outputs[2..], ["paid Some(99) after 2, least inf"]);
    assert_eq!(orders.app().count("reserve 11"), 1);
    assert_eq!(orders.resume("order").await.unwrap().outputs, OUTPUTS);
    assert!(matches!(runs.fork("order", 1, "copy").await, Err(Error::Exists { .. })));
    assert!(matches!(runs.fork("order", 999, "new").await, Err(Error::NoEntry { .. })));
}

#[tokio::test]
async fn pruning_removes_only_completed_runs_that_are_old_enough() {
    let orders = orders(MemoryStore::new());
    let runs = orders.runs();
    for id in ["order", "waits", "also waits"] {
        orders.run(id, order()).await.unwrap();
    }
    finish(&orders).await;
    let listed = async |after, limit| {
        let page = runs.list(after, limit).await.unwrap();
        Vec::from_iter(page.into_iter().map(|summary| (summary.run, summary.stage)))
    };
    assert_eq!(listed(Some("also waits"), 1).await, [("order".into(), Stage::Completed)]);

    assert_eq!(runs.prune(SystemTime::UNIX_EPOCH).await.unwrap(), 0);
    assert_eq!(runs.prune(SystemTime::now() + Duration::from_secs(60)).await.unwrap(), 1);
    runs.delete("also waits").await.unwrap();
    assert_eq!(listed(None, 10).await, [("waits".into(), Stage::Waiting)]);
}
