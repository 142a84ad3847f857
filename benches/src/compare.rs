//! Turns a workload into rows of figures, one figure an engine.

use tokio::runtime::Runtime;

use crate::engines::Engine;
use crate::measure::{median_seconds, peak_heap_bytes};
use crate::workload::{ACTIONS_RUN, CHAIN_LENGTH, FAN_WIDTH, LOOP_STEPS, MANY_IN_FLIGHT, Workload};

pub struct Row {
    pub label: String,
    pub metric: Metric,
    /// In the order of the engines; `None` where one cannot express the workload. Lower is better.
    pub costs: Vec<Option<f64>>,
}

/// What a row's costs are, and how they are shown.
#[derive(Clone, Copy)]
pub enum Metric {
    /// Seconds, shown as they are.
    Time,
    /// Seconds a run, shown as runs a second.
    Throughput,
    /// Bytes.
    Memory,
}

/// Measures every engine on `workload`.
pub fn compare(runtime: &Runtime, engines: &[Engine], workload: Workload) -> Vec<Row> {
    let runners: Vec<_> = engines.iter().map(|engine| (engine.prepare)(workload)).collect();
    let seconds = median_seconds(runtime, &runners);

    let row = |detail: &str, metric, costs| Row {
        label: format!("{}: {detail}", workload.name()),
        metric,
        costs,
    };
    let seconds_per = |count: u64| {
        let divide = |total| total / count as f64;
        seconds.iter().map(|total| total.map(divide)).collect()
    };
    match workload {
        Workload::Chain => {
            let detail = format!("{CHAIN_LENGTH} executors, per run");
            vec![row(&detail, Metric::Time, seconds)]
        }
        Workload::Loop => {
            let detail = format!("{LOOP_STEPS} steps, per step");
            vec![row(&detail, Metric::Time, seconds_per(LOOP_STEPS))]
        }
        Workload::Fan => {
            let detail = format!("1 to {FAN_WIDTH} to a barrier, per run");
            vec![row(&detail, Metric::Time, seconds)]
        }
        Workload::Many => {
            let detail = format!("{MANY_IN_FLIGHT} runs in flight");
            let peaks = runners
                .iter()
                .map(|runner| Some(peak_heap_bytes(runtime, runner.as_ref()?) as f64))
                .collect();
            vec![
                row(&detail, Metric::Throughput, seconds_per(MANY_IN_FLIGHT)),
                row("peak heap", Metric::Memory, peaks),
            ]
        }
        Workload::Actions => {
            let detail = format!("{ACTIONS_RUN} in a loop, per action");
            vec![row(&detail, Metric::Time, seconds_per(ACTIONS_RUN))]
        }
    }
}
