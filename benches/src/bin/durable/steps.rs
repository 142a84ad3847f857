//! The time for a step that is saved, beside the floor and the peers.

use std::path::Path;

use flow_connect::store::Fsync;
use flow_runtime::Result;

use crate::work::{Contender, Work};
use crate::{adk_graph, cognis_graph, floor, flow};

const ENGINES: [&str; 4] = ["floor", "cognis-graph", "adk-graph", "Flow"];
const SAMPLES: usize = 21;
const ROWS: [(&str, Work); 4] = [
    ("fsync at each step", Work { fsync: Fsync::Always, runs: 1, steps: 1000 }),
    ("fsync rarely", Work { fsync: Fsync::Rarely, runs: 1, steps: 1000 }),
    ("no fsync", Work { fsync: Fsync::Never, runs: 1, steps: 1000 }),
    ("256 runs at once, fsync", Work { fsync: Fsync::Always, runs: 256, steps: 25 }),
];

/// `None` where the engine is not measured.
async fn prepare(engine: &str, database: &Path, work: Work) -> Result<Option<Contender>> {
    let sample = match (engine, work.runs, work.fsync) {
        ("floor", ..) => floor::prepare(database, work)?,
        ("Flow", ..) => flow::prepare(database, work).await?,
        ("cognis-graph", 1, Fsync::Always) => cognis_graph::prepare(database, work).await?,
        ("adk-graph", 1, _) => adk_graph::prepare(database, work).await?,
        _ => return Ok(None),
    };
    Ok(Some(Contender::new(work, sample)))
}

/// The seconds for a step of each engine. They take turns.
async fn measure(folder: &Path, work: Work) -> Result<[Option<f64>; 4]> {
    let folder = tempfile::tempdir_in(folder)?;
    let mut contenders = [const { None }; 4];
    for (engine, contender) in ENGINES.iter().zip(&mut contenders) {
        *contender = prepare(engine, &folder.path().join(engine), work).await?;
    }
    for _ in 0..=SAMPLES {
        for contender in contenders.iter_mut().flatten() {
            contender.take_turn().await;
        }
    }
    for (engine, contender) in ENGINES.iter().zip(&contenders) {
        contender.iter().for_each(|it| it.check_size(&folder.path().join(engine)));
    }
    Ok(contenders.map(|contender| contender.as_ref().map(Contender::seconds)))
}

pub async fn print(folder: &Path) -> Result<()> {
    let ratios = "Against the best peer | Against the floor";
    println!("| Per step | {} | {ratios} |\n| --- |{}", ENGINES.join(" | "), " ---: |".repeat(6));
    let mut flow_times = Vec::new();
    for (name, work) in ROWS {
        let times = measure(folder, work).await?;
        let [Some(floor), peers @ .., Some(flow)] = times else { unreachable!() };
        let cells = times.map(|it| it.map_or("n/a".into(), |it| format!("{:.1} µs", it * 1e6)));
        let best = peers.into_iter().flatten().min_by(f64::total_cmp);
        let speed = best.map_or("n/a".into(), |best| format!("{:.2}× the speed", best / flow));
        println!("| {name} | {} | {speed} | {:.2}× the time |", cells.join(" | "), flow / floor);
        flow_times.push(flow);
    }
    let gain = flow_times[0] / flow_times[3];
    println!("\n256 runs at once take {gain:.1}× the steps a second of one.\n");
    Ok(())
}
