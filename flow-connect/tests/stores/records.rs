//! Summaries and entries to store.

use std::time::{Duration, Instant, UNIX_EPOCH};

use flow_runtime::durable::{Entry, Error, Extent, Lease, Stage, Store, Summary};

pub fn summary(run: &str, entry: u64) -> Summary {
    Summary {
        run: run.to_owned(),
        workflow: "refund".to_owned(),
        stage: if entry == 1 { Stage::Running } else { Stage::Waiting },
        since: UNIX_EPOCH + Duration::from_millis(1_700_000_000_123 + entry),
        entry,
        details: format!(r#"{{"at":{entry}}}"#),
    }
}

/// Every fifth is whole, from the first on.
pub fn entry(run: &str, number: u64) -> Entry {
    let body = format!("{run} {number} {}", "é'\\".repeat(100));
    Entry { number, is_whole: number % 5 == 1, body }
}

pub fn entries(run: &str, numbers: impl IntoIterator<Item = u64>) -> Vec<Entry> {
    numbers.into_iter().map(|number| entry(run, number)).collect()
}

/// Creates a run with the entries from 1 to `last`.
pub async fn create(store: &impl Store, run: &str, last: u64) -> Box<dyn Lease> {
    let mut lease = store.create(summary(run, 1), entry(run, 1)).await.unwrap();
    for number in 2..=last {
        lease.append(entry(run, number), None).await.unwrap();
    }
    lease
}

pub async fn log(store: &impl Store, run: &str) -> Vec<Entry> {
    store.read(run, Extent::All).await.unwrap().1
}

pub async fn is_busy(store: &impl Store, run: &str) -> bool {
    matches!(store.acquire(run).await, Err(Error::Busy { .. }))
}

/// Asks until the run is free, for up to a minute.
pub async fn acquire_once_free(store: &impl Store, run: &str) -> Box<dyn Lease> {
    let start = Instant::now();
    loop {
        match store.acquire(run).await {
            Err(Error::Busy { .. }) if start.elapsed() < Duration::from_mins(1) => {
                tokio::time::sleep(Duration::from_millis(10)).await;
            }
            lease => return lease.unwrap(),
        }
    }
}
