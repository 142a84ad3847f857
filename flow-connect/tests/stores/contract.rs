//! What every store does.

use std::collections::BTreeMap;

use flow_runtime::durable::{Entry, Error, Extent, Store};
use futures_util::FutureExt;
use futures_util::future::join_all;

use crate::records::{create, entries, entry, is_busy, log, summary};
use crate::site::Open;

for_stores!([memory, sqlite, postgres] {
    a_run_is_read_back_from_its_last_whole_entry_or_its_first,
    an_id_is_taken_until_its_run_is_deleted,
    a_missing_run_is_not_found,
    a_run_has_one_owner,
    a_dropped_lease_frees_the_run_for_the_very_next_call,
    a_cancelled_call_frees_the_run_for_the_very_next_call,
    runs_are_listed_in_pages_by_the_bytes_of_their_ids,
    text_stays_text,
    concurrent_runs_keep_their_own_logs,
    random_calls_agree_with_a_map,
});

async fn a_run_is_read_back_from_its_last_whole_entry_or_its_first(site: &impl Open) {
    let store = site.store().await;
    let mut lease = create(&store, "a", 7).await;
    assert_eq!(store.read("a", Extent::All).await.unwrap(), (summary("a", 1), entries("a", 1..=7)));

    lease.append(entry("a", 8), Some(summary("a", 8))).await.unwrap();
    lease.release().await.unwrap();
    drop(store);
    let latest = site.store().await.read("a", Extent::Latest).await.unwrap();
    assert_eq!(latest, (summary("a", 8), entries("a", 6..=8)));
}

async fn an_id_is_taken_until_its_run_is_deleted(site: &impl Open) {
    let store = site.store().await;
    create(&store, "a", 3).await.release().await.unwrap();
    let again = store.create(summary("a", 2), entry("other", 1)).await;
    assert!(matches!(again, Err(Error::Exists { run }) if run == "a"));
    assert_eq!(store.read("a", Extent::All).await.unwrap(), (summary("a", 1), entries("a", 1..=3)));

    store.acquire("a").await.unwrap().delete().await.unwrap();
    let _lease = create(&store, "a", 1).await;
    assert_eq!(log(&store, "a").await, entries("a", [1]));
    assert!(is_busy(&store, "a").await);
}

async fn a_missing_run_is_not_found(site: &impl Open) {
    let store = site.store().await;
    assert!(matches!(store.acquire("a").await, Err(Error::NotFound { run }) if run == "a"));
    assert!(matches!(store.read("a", Extent::Latest).await, Err(Error::NotFound { .. })));
}

async fn a_run_has_one_owner(site: &impl Open) {
    let (store, other) = (site.store().await, site.store().await);
    let mut lease = create(&store, "a", 1).await;
    assert!(is_busy(&store, "a").await);
    assert!(is_busy(&other, "a").await);

    // Being refused takes nothing from the owner.
    lease.append(entry("a", 2), None).await.unwrap();
    lease.release().await.unwrap();
    let _lease = other.acquire("a").await.unwrap();
    assert!(is_busy(&store, "a").await);
}

async fn a_dropped_lease_frees_the_run_for_the_very_next_call(site: &impl Open) {
    let store = site.store().await;
    drop(create(&store, "a", 1).await);
    for _ in 0..20 {
        drop(store.acquire("a").await.unwrap());
    }
    drop(store);
    site.store().await.acquire("a").await.unwrap();
}

async fn a_cancelled_call_frees_the_run_for_the_very_next_call(site: &impl Open) {
    let store = site.store().await;
    store.create(summary("a", 1), entry("a", 1)).now_or_never();
    drop(store.acquire("a").await.unwrap());

    store.acquire("a").now_or_never();
    let mut lease = store.acquire("a").await.unwrap();

    async move { lease.append(entry("a", 2), None).await }.now_or_never();
    let lease = store.acquire("a").await.unwrap();
    // The cancelled write is not left to land under the next owner.
    assert_eq!(log(&store, "a").await, entries("a", 1..=2));

    drop(lease.release());
    store.acquire("a").await.unwrap();
}

async fn runs_are_listed_in_pages_by_the_bytes_of_their_ids(site: &impl Open) {
    let store = site.store().await;
    for run in ["b", "é", "B", "a-2", "a", "a 1"] {
        create(&store, run, 1).await;
    }
    let page = |runs: &[&str]| runs.iter().map(|run| summary(run, 1)).collect::<Vec<_>>();
    assert_eq!(store.list(None, 3).await.unwrap(), page(&["B", "a", "a 1"]));
    assert_eq!(store.list(Some("a 1"), usize::MAX).await.unwrap(), page(&["a-2", "b", "é"]));
    assert_eq!(store.list(Some("é"), 3).await.unwrap(), []);
    assert_eq!(store.list(None, 0).await.unwrap(), []);
}

async fn text_stays_text(site: &impl Open) {
    let store = site.store().await;
    let long = Entry { number: 2, is_whole: false, body: "😀$1?".repeat(300_000) };
    for run in ["'; DROP TABLE runs; --", "%", "007", "7", "7.0"] {
        create(&store, run, 1).await.append(long.clone(), None).await.unwrap();
        assert!(log(&store, run).await == [entry(run, 1), long.clone()], "{run}");
    }
}

async fn concurrent_runs_keep_their_own_logs(site: &impl Open) {
    let stores = [site.store().await, site.store().await];
    let runs: Vec<_> = (0..64).map(|index| format!("run {index}")).collect();
    join_all(runs.iter().zip(stores.iter().cycle()).map(|(run, store)| create(store, run, 12)))
        .await;
    for run in &runs {
        assert_eq!(log(&stores[0], run).await, entries(run, 1..=12));
    }
}

async fn random_calls_agree_with_a_map(site: &impl Open) {
    let store = site.store().await;
    let mut random = fastrand::Rng::with_seed(7);
    let mut runs = BTreeMap::new();
    for _ in 0..120 {
        let run = random.choice(["a", "b", "c"]).unwrap();
        let Some((lease, first, last)) = runs.get_mut(run) else {
            runs.insert(run, (create(&store, run, 1).await, 1, 1));
            continue;
        };
        match random.u8(..10) {
            0 => runs.remove(run).unwrap().0.delete().await.unwrap(),
            1 | 2 => {
                *first = random.u64(*first..=*last + 1);
                lease.trim(*first).await.unwrap();
            }
            kind => {
                for _ in 0..if kind == 3 { 70 } else { random.u8(1..4) } {
                    *last += 1;
                    lease.append(entry(run, *last), None).await.unwrap();
                }
            }
        }
        for (run, &(_, first, last)) in &runs {
            let all = entries(run, first..=last);
            assert_eq!(log(&store, run).await, all);
            let whole = all.iter().rposition(|entry| entry.is_whole).unwrap_or(0);
            assert_eq!(store.read(run, Extent::Latest).await.unwrap().1, all[whole..]);
        }
    }
}
