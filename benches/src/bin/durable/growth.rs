//! What more runs, and longer ones, cost.

use std::path::Path;
use std::time::Instant;

use flow_connect::store::SqlStore;
use flow_runtime::durable::{Durable, Storable};
use flow_runtime::{Agent, HasAgent, RequestId, Result, include_workflow};
use tokio::task::JoinSet;

use crate::work::{median, size, text_at};

include_workflow!("workflows/durable/chat.yaml");

/// The length of every question's answer and every agent's reply.
const MESSAGE_BYTES: usize = 200;
const RESUMES: usize = 99;

struct Talker;

fn message() -> String {
    text_at(fastrand::u64(..))[..MESSAGE_BYTES].to_owned()
}

async fn reply(_: String) -> Result<String> {
    Ok(message())
}

impl HasAgent<chat::Partner> for Talker {
    fn agent(&self) -> &impl Agent {
        &reply
    }
}

async fn take_turn<G: Storable>(
    workflow: &Durable<G, Talker>,
    run: usize,
    turn: usize,
) -> Result<()> {
    let outcome = workflow.answer(&run.to_string(), RequestId(turn as u64), message()).await?;
    assert_eq!(outcome.outputs.len(), turn, "wrong result");
    Ok(())
}

/// A store in which this many runs wait for their first answer.
async fn fill(database: &Path, runs: usize) -> Result<Durable<impl Storable + use<>, Talker>> {
    let filler = chat::Workflow::new(Talker).durable(SqlStore::open(database).await?);
    for first in (0..runs).step_by(500) {
        let wave = (first..runs.min(first + 500)).map(|run| {
            let filler = filler.clone();
            async move { filler.run(&run.to_string(), "".into()).await.map(drop) }
        });
        wave.collect::<JoinSet<_>>().join_all().await.into_iter().collect::<Result<(), _>>()?;
    }
    drop(filler);
    Ok(chat::Workflow::new(Talker).durable(SqlStore::open(database).await?))
}

pub async fn print_resumes(folder: &Path) -> Result<()> {
    let mut stores = Vec::new();
    for runs in [100, 100_000] {
        let workflow = fill(&folder.join(format!("waiting-{runs}")), runs).await?;
        let chosen = fastrand::Rng::with_seed(1).choose_multiple(0..runs, RESUMES);
        stores.push((runs, workflow, chosen, Vec::new()));
    }
    for index in 0..RESUMES {
        for (_, workflow, chosen, seconds) in &mut stores {
            let start = Instant::now();
            take_turn(workflow, chosen[index], 1).await?;
            seconds.push(start.elapsed().as_secs_f64());
        }
    }
    println!("| Waiting runs | Answering one |\n| ---: | ---: |");
    for (runs, .., seconds) in stores {
        println!("| {runs} | {:.0} µs |", median(seconds) * 1e6);
    }
    println!();
    Ok(())
}

pub async fn print_bytes(folder: &Path) -> Result<()> {
    let database = folder.join("conversation");
    let workflow = fill(&database, 1).await?;
    let at_first = size(&database);
    println!(
        "| Turns | Stored | For each turn | Answering once more |\n| ---: | ---: | ---: | ---: |"
    );
    let mut seconds = Vec::new();
    for turn in 1..=800 {
        let start = Instant::now();
        take_turn(&workflow, 0, turn).await?;
        seconds.push(start.elapsed().as_secs_f64());
        if [100, 200, 400, 800].contains(&turn) {
            let kilobytes = (size(&database) - at_first) as f64 / 1e3;
            let (each, lately) =
                (kilobytes / turn as f64, median(seconds.split_off(seconds.len() - 21)));
            println!("| {turn} | {kilobytes:.0} kB | {each:.1} kB | {:.1} ms |", lately * 1e3);
        }
    }
    println!();
    Ok(())
}
