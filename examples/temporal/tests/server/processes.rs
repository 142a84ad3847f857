//! Workers in processes of their own, which are killed.

use std::collections::BTreeSet;
use std::fs::{self, OpenOptions};
use std::future::pending;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::Stdio;
use std::time::Duration;
use std::{env, process};

use flow_connect::temporal::Client;
use flow_runtime::{Context, Handle, Result, include_workflow};
use temporalio_common::protos::temporal::api::history::v1::history_event::Attributes;
use tokio::process::{Child, Command};

use crate::site::{Site, in_time, until, url};

include_workflow!("tests/server/workflows/spread.yaml");

const QUEUE: &str = "FLOW_TEST_QUEUE";
const ITEMS: u32 = 40;

/// A folder that the workers of one task queue share.
struct Ledger(PathBuf);

impl Ledger {
    fn of(queue: &str) -> Self {
        let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(queue);
        fs::create_dir_all(&folder).unwrap();
        Self(folder)
    }

    /// The process and the item of each call that has begun.
    fn calls(&self) -> Vec<(u32, u32)> {
        let text = fs::read_to_string(self.0.join("calls")).unwrap_or_default();
        let pairs = text.lines().filter_map(|line| line.split_once(' '));
        pairs.map(|(pid, item)| (pid.parse().unwrap(), item.parse().unwrap())).collect()
    }
}

impl Handle<spread::Square> for Ledger {
    async fn handle(&self, item: u32, _: &mut Context<'_, spread::Square>) -> Result<u32> {
        let mut calls = OpenOptions::new().create(true).append(true).open(self.0.join("calls"))?;
        calls.write_all(format!("{} {item}\n", process::id()).as_bytes())?;
        // The even ones stay in flight until the test lets them go.
        while item.is_multiple_of(2) && !self.0.join("go").exists() {
            tokio::time::sleep(Duration::from_millis(100)).await;
        }
        Ok(item * item)
    }
}

#[tokio::test]
#[ignore = "the other tests start it"]
async fn worker() {
    let Ok(queue) = env::var(QUEUE) else { return };
    let (client, ledger) = (Client::connect(&url(), &queue).await.unwrap(), Ledger::of(&queue));
    fs::write(ledger.0.join(process::id().to_string()), "").unwrap();
    let worker = client.worker().heartbeat_timeout(Duration::from_secs(6));
    worker.serve(spread::Workflow::new(ledger)).run_until(pending::<()>()).await.unwrap();
}

async fn start_worker(site: &Site) -> Child {
    let child = Command::new(env::current_exe().unwrap())
        .args(["--ignored", "--exact", "processes::worker"])
        .env(QUEUE, &site.name)
        .stdout(Stdio::null())
        .kill_on_drop(true)
        .spawn()
        .unwrap();
    let sign = Ledger::of(&site.name).0.join(child.id().unwrap().to_string());
    until(async || sign.exists()).await;
    child
}

async fn completed_activities(site: &Site) -> usize {
    let is_completion = |it: &_| matches!(it, Attributes::ActivityTaskCompletedEventAttributes(_));
    site.histories().await.concat().into_iter().filter(is_completion).count()
}

#[tokio::test]
async fn a_run_is_shared_by_workers_and_outlives_them_all() {
    in_time(async {
        let site = Site::new().await;
        let ledger = Ledger::of(&site.name);
        let mut workers = <[_; 2]>::from(tokio::join!(start_worker(&site), start_worker(&site)));
        let run = site.client.start::<spread::Graph>(&site.name, ITEMS).await.unwrap();

        until(async || ledger.calls().len() >= ITEMS as usize).await;
        until(async || completed_activities(&site).await == ITEMS as usize / 2).await;
        let first_calls = ledger.calls();
        assert_eq!(BTreeSet::from_iter(first_calls.iter().map(|&(pid, _)| pid)).len(), 2);

        let &(victim, _) = first_calls.iter().find(|(_, item)| item.is_multiple_of(2)).unwrap();
        workers.sort_by_key(|worker| worker.id() != Some(victim));
        workers[0].kill().await.unwrap();
        fs::write(ledger.0.join("go"), "").unwrap();
        assert!(!run.outcome().await.unwrap().is_complete());

        let items = |calls: &[(u32, u32)]| BTreeSet::from_iter(calls.iter().map(|&(_, item)| item));
        let (mut lost, all_calls) = (first_calls.clone(), ledger.calls());
        lost.retain(|&(pid, item)| pid == victim && item.is_multiple_of(2));
        assert_eq!(items(&all_calls[first_calls.len()..]), items(&lost));

        workers[1].kill().await.unwrap();
        let _successor = start_worker(&site).await;
        for spread::Request::Approve(ask) in run.progress().await.unwrap().requests() {
            assert_eq!(*ask.message(), Vec::from_iter((1..=ITEMS).map(|item| item * item)));
            run.answer(&ask, true).await.unwrap();
        }
        assert_eq!(run.result().await.unwrap().outputs, [true]);
        assert_eq!(ledger.calls(), all_calls);
        fs::remove_dir_all(ledger.0).unwrap();
    })
    .await;
}
