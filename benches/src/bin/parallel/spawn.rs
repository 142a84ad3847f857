//! Two executors that only compute, in a process that `taskset` holds to one core and to two.

use std::env;
use std::hint::black_box;
use std::process::Command;
use std::time::Duration;

use flow_runtime::{Context, Executor, Handle, Result, include_workflow};

use crate::median;

include_workflow!("workflows/parallel/heavy.yaml");

/// The argument with which this program only times the workflow, and prints the nanoseconds.
pub const CHILD: &str = "--time-spawn";
const ROUNDS: u64 = 100_000_000;

struct App;

impl<E: Executor<Input = u64, Output = u64>> Handle<E> for App {
    async fn handle(&self, rounds: u64, _: &mut Context<'_, E>) -> Result<u64> {
        // Each round waits for the last, so two threads of one core would not get in each other's way.
        black_box((0..rounds).fold(1_u64, |state, round| (state ^ round).wrapping_mul(state | 1)));
        Ok(rounds)
    }
}

pub async fn time_here() -> Result<()> {
    let workflow = heavy::Workflow::new(App);
    let run = async || Ok(workflow.run(black_box(ROUNDS)).await?.outputs.iter().sum());
    println!("{}", median(2 * ROUNDS, run).await?.as_nanos());
    Ok(())
}

pub fn report() -> Result<()> {
    let on = |cores: &str| -> Result<Duration> {
        let mut child = Command::new("taskset");
        let output =
            child.args(["--cpu-list", cores]).arg(env::current_exe()?).arg(CHILD).output()?;
        Ok(Duration::from_nanos(String::from_utf8(output.stdout)?.trim().parse()?))
    };
    let (one, two) = (on("0")?, on("0,1")?);
    println!("| Workload | One core | Two cores | Gain |\n| --- | ---: | ---: | ---: |");
    println!(
        "| two `spawn` executors | {one:.1?} | {two:.1?} | {:.2}× |\n",
        one.div_duration_f64(two)
    );
    Ok(())
}
