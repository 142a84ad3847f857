//! Workflows in processes that are killed, race each other, or run out of disk.

use std::collections::{HashMap, HashSet};
use std::fmt::Debug;
use std::time::Duration;

use flow_connect::store::SqlStore;
use flow_runtime::durable::{Durable, Error, Extent, Storable, Store};
use flow_runtime::{Outcome, RequestId};

use crate::child::{self, Child};
use crate::records::acquire_once_free;
use crate::shop::{Call, Shop, claims, label_of, marks, order};
use crate::site::{self, Site};

for_stores!([sqlite, postgres] {
    a_few_kills_repeat_no_recorded_call_and_lose_no_output,
    eight_processes_that_race_one_approval_pay_once,
});

async fn a_few_kills_repeat_no_recorded_call_and_lose_no_output(site: &Site) {
    kill_often(site, 10).await;
}

#[tokio::test]
#[ignore = "slow"]
async fn two_hundred_kills_on_sqlite() {
    kill_often(&site::sqlite().await, 200).await;
}

#[tokio::test]
#[ignore = "needs `.ci/postgres`"]
async fn two_hundred_kills_on_postgres() {
    kill_often(&site::postgres().await, 200).await;
}

/// The labels in the outputs of an unbroken run.
fn unbroken(run: &str) -> Vec<String> {
    let rounds = |last, names: &[&str]| -> Vec<_> {
        (1..=last).flat_map(|round| names.iter().map(move |it| format!("{it} {round}"))).collect()
    };
    let graph = ["plan", "price", "stock", "inspect", "weigh", "gather"];
    let mut labels = match run.starts_with("order") {
        true => (1..=3).flat_map(|last| rounds(last, &graph)).collect(),
        false => rounds(3, &["read", "file"]),
    };
    labels.push("pay".to_owned());
    labels
}

/// Takes a run to its end from wherever it stands, and tells of its outputs.
async fn finish<G>(workflow: Durable<G, Shop>, run: &str, input: G::Input) -> Result<(), Error>
where
    G: Storable<Output: Debug>,
{
    let mut outcome = match workflow.run(run, input).await {
        Err(Error::Exists { .. }) => workflow.resume(run).await?,
        outcome => outcome?,
    };
    if !outcome.is_complete() {
        outcome = workflow.answer(run, RequestId(1), true).await?;
    }
    assert!(outcome.is_complete());
    child::say(format_args!("outputs {:?}", outcome.outputs));
    Ok(())
}

async fn finish_either(store: SqlStore, run: &str) -> Result<(), Error> {
    match run.starts_with("order") {
        true => finish(order::Workflow::new(Shop).durable(store), run, String::new()).await,
        false => finish(claims::Workflow::new(Shop).durable(store), run, "".into()).await,
    }
}

/// Checks the calls of one run as they come.
#[derive(Default)]
struct Ledger {
    /// The latest call at each label.
    calls: HashMap<String, Call>,
    recorded: HashSet<String>,
    is_finished: bool,
}

impl Ledger {
    fn note(&mut self, run: &str, words: &str) {
        if let Some(call) = Call::parse(words) {
            assert!(!self.recorded.contains(&call.label), "{run}: {call:?} was recorded");
            for other in self.calls.values() {
                let is_repeat = other.label == call.label;
                assert_eq!(other.key == call.key, is_repeat, "{run}: {other:?}, then {call:?}");
            }
            self.calls.insert(call.label.clone(), call);
        } else if let Some(outputs) = words.strip_prefix("outputs ") {
            let expected = unbroken(run).into_iter().map(|label| &self.calls[&label].mark);
            assert_eq!(marks(outputs).collect::<Vec<_>>(), expected.collect::<Vec<_>>(), "{run}");
            self.is_finished = true;
        }
    }

    /// A call is recorded if its result is anywhere in the log.
    async fn read_log(&mut self, store: &SqlStore, run: &str) {
        if let Err(Error::NotFound { .. }) = store.read(run, Extent::Latest).await {
            return assert!(self.calls.is_empty(), "{run} has vanished");
        }
        // A server may take a moment to finish the dead process's last commit.
        acquire_once_free(store, run).await.release().await.unwrap();
        let (_, entries) = store.read(run, Extent::All).await.unwrap();
        let is_stored = |call: &&Call| entries.iter().any(|entry| entry.body.contains(&call.mark));
        self.recorded.extend(self.calls.values().filter(is_stored).map(|call| call.label.clone()));
    }
}

async fn kill_often(site: &Site, kills: usize) {
    if let Some(run) = child::part() {
        child::say("started");
        return finish_either(site.open().await, &run).await.unwrap();
    }
    let mut random = fastrand::Rng::with_seed(5);
    let (mut killed, mut runs) = (0, 0);
    while killed < kills || runs < 2 {
        let run = format!("{} {runs}", ["order", "claims"][runs % 2]);
        let mut ledger = Ledger::default();
        while !ledger.is_finished {
            let mut child = Child::start(site, &run);
            for _ in 0..random.u8(1..6) {
                if !ledger.is_finished {
                    ledger.note(&run, &child.hear());
                }
            }
            std::thread::sleep(Duration::from_micros(random.u64(..3000)));
            child.kill().iter().for_each(|words| ledger.note(&run, words));
            killed += usize::from(!ledger.is_finished);
            ledger.read_log(&site.open().await, &run).await;
        }
        assert_eq!(ledger.recorded.len(), ledger.calls.len(), "{run}");
        runs += 1;
    }
}

async fn eight_processes_that_race_one_approval_pay_once(site: &Site) {
    let workflow = claims::Workflow::new(Shop).durable(site.open().await);
    match child::part().as_deref() {
        Some("starter") => {
            return child::say(workflow.run("a", "".into()).await.unwrap().is_complete());
        }
        Some(_) => {
            child::say("ready");
            child::wait_for_parent();
            return child::say(match workflow.answer("a", RequestId(1), true).await {
                Ok(outcome) if outcome.is_complete() => "won",
                Err(Error::Busy { .. } | Error::Answer { .. }) => "refused",
                other => panic!("{other:?}"),
            });
        }
        None => assert_eq!(Child::start(site, "starter").finish().pop().unwrap(), "false"),
    }
    let mut racers: Vec<_> = (0..8).map(|_| Child::start(site, "racer")).collect();
    racers.iter_mut().for_each(|racer| assert_eq!(racer.hear(), "ready"));
    racers.iter_mut().for_each(Child::go_on);
    let said = racers.into_iter().flat_map(Child::finish);
    let mut said: Vec<_> = said.map(|it| Call::parse(&it).map_or(it, |call| call.label)).collect();
    said.sort();
    assert_eq!(said, [&["pay"][..], &["refused"; 7], &["won"]].concat());

    let Outcome { outputs, .. } = workflow.resume("a").await.unwrap();
    assert_eq!(outputs.iter().map(|mark| label_of(mark)).collect::<Vec<_>>(), unbroken("claims"));
}

#[tokio::test]
async fn a_failing_disk_write_fails_the_step_and_the_run_can_be_resumed() {
    let site = site::sqlite().await;
    if let Some(part) = child::part() {
        let store = site.open().await;
        if part == "cramped" {
            child::limit_file_size(Some(100_000));
        }
        return finish_either(store, "order").await.unwrap_or_else(child::say);
    }
    let (mut ledger, mut said) = (Ledger::default(), Child::start(&site, "cramped").finish());
    let error = said.pop().unwrap();
    assert!(
        error.ends_with(&format!("cannot write to `{}`: disk I/O error", site.location)),
        "{error}"
    );
    said.iter().for_each(|words| ledger.note("order", words));
    ledger.read_log(&site.open().await, "order").await;
    assert!(!ledger.recorded.is_empty());

    Child::start(&site, "roomy").finish().iter().for_each(|words| ledger.note("order", words));
    assert!(ledger.is_finished);
}
