//! Owners in other processes, which die, stall or take their time.

use std::time::Duration;

use flow_connect::store::SqlStore;
use flow_runtime::durable::{Error, Extent, Store};
use rustix::process::Signal;

use crate::child::{self, Child};
use crate::records::{acquire_once_free, create, entries, entry, is_busy, log, summary};
use crate::site::Site;

for_stores!([sqlite, postgres] {
    a_killed_owner_frees_its_runs_without_waiting_for_the_lease,
    a_blocked_runtime_keeps_its_runs,
    a_stalled_owner_loses_the_runs_that_are_taken_and_cannot_write_to_them,
    processes_that_start_at_once_all_open_a_new_store,
});

async fn a_killed_owner_frees_its_runs_without_waiting_for_the_lease(site: &Site) {
    let store = site.open_with(SqlStore::options().lease(Duration::from_hours(1))).await;
    if child::part().is_some() {
        let _lease = create(&store, "a", 3).await;
        child::say("owning");
        return child::wait_for_parent();
    }
    let mut owner = Child::start(site, "owner");
    assert_eq!(owner.hear(), "owning");
    assert!(is_busy(&store, "a").await);
    owner.kill();
    acquire_once_free(&store, "a").await.append(entry("a", 4), None).await.unwrap();
    assert_eq!(log(&store, "a").await, entries("a", 1..=4));
}

async fn a_blocked_runtime_keeps_its_runs(site: &Site) {
    let lease_time = Duration::from_secs(2);
    let store = site.open_with(SqlStore::options().lease(lease_time)).await;
    let mut lease = create(&store, "a", 1).await;
    std::thread::sleep(2 * lease_time);
    assert!(is_busy(&site.open().await, "a").await);
    lease.append(entry("a", 2), None).await.unwrap();
}

async fn a_stalled_owner_loses_the_runs_that_are_taken_and_cannot_write_to_them(site: &Site) {
    let taken = ["append", "trim", "delete", "release"];
    if child::part().is_some() {
        let store = site.open_with(SqlStore::options().lease(Duration::from_secs(1))).await;
        let mut append = create(&store, "append", 2).await;
        let mut trim = create(&store, "trim", 2).await;
        let delete = create(&store, "delete", 2).await;
        let release = create(&store, "release", 2).await;
        let mut spared = create(&store, "spared", 2).await;
        child::say("owning");
        child::wait_for_parent();
        // Not even owning the run anew revives the old lease.
        let _anew = store.acquire("append").await.unwrap();
        let results = [
            append.append(entry("stale", 3), Some(summary("append", 3))).await,
            trim.trim(2).await,
            delete.delete().await,
            release.release().await,
        ];
        assert!(results.iter().all(|it| matches!(it, Err(Error::LeaseLost { .. }))), "{results:?}");
        spared.append(entry("spared", 3), None).await.unwrap();
        return child::say("fenced");
    }
    let store = site.open().await;
    let mut owner = Child::start(site, "owner");
    assert_eq!(owner.hear(), "owning");
    owner.signal(Signal::STOP);
    let mut leases = Vec::new();
    for run in taken {
        leases.push(acquire_once_free(&store, run).await);
    }
    leases.remove(0).release().await.unwrap();

    owner.signal(Signal::CONT);
    owner.go_on();
    assert_eq!(owner.hear(), "fenced");
    for run in taken {
        let found = store.read(run, Extent::All).await.unwrap();
        assert_eq!(found, (summary(run, 1), entries(run, 1..=2)));
    }
    assert!(is_busy(&store, "release").await);
    assert_eq!(log(&store, "spared").await, entries("spared", 1..=3));
}

async fn processes_that_start_at_once_all_open_a_new_store(site: &Site) {
    if let Some(run) = child::part() {
        child::say("ready");
        child::wait_for_parent();
        create(&site.open().await, &run, 3).await;
        return child::say("done");
    }
    let mut children: Vec<_> = (0..8).map(|index| Child::start(site, &index.to_string())).collect();
    children.iter_mut().for_each(|child| assert_eq!(child.hear(), "ready"));
    children.iter_mut().for_each(Child::go_on);
    children.iter_mut().for_each(|child| assert_eq!(child.hear(), "done"));
    assert_eq!(site.open().await.list(None, 100).await.unwrap().len(), 8);
}
