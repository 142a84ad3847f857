//! What a resume repeats, and what it does not.

use std::collections::{BTreeSet, HashSet};
use std::sync::atomic::Ordering;

use flow_runtime::durable::{Error, MemoryStore, Stage};
use flow_runtime::{Cause, Event};

use crate::crashing::Crashing;
use crate::orders::{OUTPUTS, finish, order, orders};

const INVOCATIONS: usize = 11;

#[tokio::test]
async fn an_unbroken_run_invokes_each_once_with_a_key_of_its_own() {
    let orders = orders(MemoryStore::new());
    orders.run("order", order()).await.unwrap();
    assert_eq!(finish(&orders).await.outputs, OUTPUTS);
    orders.run("other", order()).await.unwrap();
    let begun = orders.app().begun.lock().unwrap();
    assert_eq!(begun.len(), INVOCATIONS + 9);
    assert_eq!(begun.iter().map(|(_, key)| key).collect::<HashSet<_>>().len(), begun.len());
}

#[tokio::test]
async fn a_run_that_keeps_crashing_has_the_same_outputs_and_keys() {
    let stores = (1..12).map(Crashing::refusing_after).chain([Crashing::after_every_entry()]);
    for store in stores {
        let orders = orders(store);
        drop(orders.start("order", order()).await.unwrap());
        assert_eq!(finish(&orders).await.outputs, OUTPUTS);
        let begun = orders.app().begun.lock().unwrap();
        let distinct: BTreeSet<_> =
            begun.iter().map(|(name, key)| (name, key.to_string())).collect();
        assert_eq!(distinct.len(), INVOCATIONS, "a repeat has another key");
    }
}

#[tokio::test]
async fn a_cancelled_run_repeats_only_what_was_in_flight() {
    let orders = orders(MemoryStore::new());
    let mut events = orders.start("order", order()).await.unwrap().stream();
    // By then `open` and `weigh` have ended in the sub-workflow, and `scan` has not.
    while orders.app().count("reserve 12") == 0 {
        events.next().await.unwrap();
    }
    drop(events);
    assert_eq!(orders.runs().summary("order").await.unwrap().stage, Stage::Running);
    assert_eq!(finish(&orders).await.outputs, OUTPUTS);
    let counts = ["split 10", "reserve 11", "reserve 12", "open 11", "weigh 11", "scan 11"];
    assert_eq!(counts.map(|name| orders.app().count(name)), [1, 1, 2, 1, 1, 2]);
}

#[tokio::test]
async fn a_failed_run_tries_again_only_what_failed() {
    let orders = orders(MemoryStore::new());
    orders.app().is_scanner_broken.store(true, Ordering::Relaxed);
    let error = orders.run("order", order()).await.unwrap_err();
    assert!(matches!(error, Error::Failed(_)), "{error}");
    let summary = orders.runs().summary("order").await.unwrap();
    assert_eq!((summary.stage, summary.error().unwrap()), (Stage::Failed, Some(error.to_string())));

    orders.app().is_scanner_broken.store(false, Ordering::Relaxed);
    assert_eq!(finish(&orders).await.outputs, OUTPUTS);
    assert_eq!(orders.app().count("scan 11"), 2);
    assert_eq!(orders.app().begun.lock().unwrap().len(), INVOCATIONS + 1);
}

#[tokio::test]
async fn a_failed_save_fails_the_step_before_its_outputs_are_told() {
    let orders = orders(Crashing::refusing_after(2));
    let record = orders.start("order", order()).await.unwrap().stream().record().await;
    assert!(!record.events.iter().any(|event| matches!(event, Event::Output(_))));
    let error = record.status.unwrap_err();
    assert!(matches!(error.cause(), Cause::Store(Error::Database(_))));
    assert_eq!(
        error.to_string(),
        "step 2, at executor `reserve` (orders.yaml:10), could not be saved: the store failed: the disk is full"
    );
}
