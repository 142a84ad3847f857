//! A log that is not as it was written.

use flow_runtime::durable::{Entry, Extent, MemoryStore, Store, Summary};

use crate::orders::{order, orders};

pub async fn store_of(summary: Summary, entries: Vec<Entry>) -> MemoryStore {
    let (store, mut entries) = (MemoryStore::new(), entries.into_iter());
    let mut lease = store.create(summary, entries.next().unwrap()).await.unwrap();
    for entry in entries {
        lease.append(entry, None).await.unwrap();
    }
    store
}

/// What a resume says after `damage`, and the number of the last entry before it.
async fn resumed_after(damage: impl FnOnce(&mut Vec<Entry>)) -> (String, u64) {
    let store = MemoryStore::new();
    orders(store.clone()).run("order", order()).await.unwrap();
    let (summary, mut entries) = store.read("order", Extent::All).await.unwrap();
    assert_eq!(entries.iter().filter(|entry| entry.is_whole).count(), 1);
    let last = summary.entry;
    damage(&mut entries);
    let orders = orders(store_of(summary, entries).await);
    let error = orders.resume("order").await.unwrap_err();
    assert!(orders.app().begun.lock().unwrap().is_empty());
    (error.to_string().replace("run `order` is damaged: ", ""), last)
}

#[tokio::test]
async fn damage_is_named_and_nothing_runs() {
    let changed = resumed_after(|log| log[1].body = log[1].body.replace("11", "17")).await;
    assert_eq!(changed.0, "entry 2: it does not match its checksum");
    let cut = resumed_after(|log| log[2].body.truncate(20)).await;
    assert_eq!(cut.0, "entry 3: it does not match its checksum");
    let strayed = resumed_after(|log| log[2].body = log[3].body.clone()).await;
    assert_eq!(strayed.0, "entry 3: it does not match its checksum");
    assert_eq!(resumed_after(|log| _ = log.remove(3)).await.0, "entry 4 is missing");
    let headless = resumed_after(|log| _ = log.remove(0)).await;
    assert_eq!(headless.0, "entry 2: the entries that it builds on are missing");
    let (problem, last) = resumed_after(|log| _ = log.pop()).await;
    assert_eq!(problem, format!("entry {last} is missing"));
}
