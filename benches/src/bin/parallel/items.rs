//! `each` over lists of growing length. Each item yields once, and 64 are in flight.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use flow_runtime::durable::MemoryStore;
use flow_runtime::{Context, Handle, Result, include_workflow};

use crate::median;

include_workflow!(mod list = "workflows/parallel/items.yaml");

const LENGTHS: [u64; 3] = [1000, 10_000, 100_000];
const LIMIT: u64 = 64;

#[derive(Default)]
struct App {
    in_flight: AtomicU64,
}

impl Handle<list::List> for App {
    async fn handle(&self, length: u64, _: &mut Context<'_, list::List>) -> Result<Vec<u64>> {
        Ok((0..length).collect())
    }
}

impl Handle<list::Item> for App {
    async fn handle(&self, item: u64, _: &mut Context<'_, list::Item>) -> Result<u64> {
        assert!(self.in_flight.fetch_add(1, Relaxed) < LIMIT, "too many are in flight");
        tokio::task::yield_now().await;
        self.in_flight.fetch_sub(1, Relaxed);
        Ok(item + 1)
    }
}

impl Handle<list::Add> for App {
    async fn handle(&self, results: Vec<u64>, _: &mut Context<'_, list::Add>) -> Result<u64> {
        assert!(results.is_sorted(), "they are out of order");
        Ok(results.iter().sum())
    }
}

pub async fn report() -> Result<()> {
    let workflow = list::Workflow::new(App::default());
    println!("| `each`, per item |{}", LENGTHS.map(|length| format!(" {length} items |")).concat());
    println!("| --- |{}", " ---: |".repeat(LENGTHS.len()));
    for (label, is_stored) in [("no store", false), ("`MemoryStore`", true)] {
        print!("| {label} |");
        for length in LENGTHS {
            let run = async || {
                let outcome = if is_stored {
                    workflow.clone().durable(MemoryStore::new()).run("run", length).await?
                } else {
                    workflow.run(length).await?
                };
                Ok(outcome.outputs[0])
            };
            print!(" {:.2?} |", median(length * (length + 1) / 2, run).await? / length.try_into()?);
        }
        println!();
    }
    Ok(())
}
