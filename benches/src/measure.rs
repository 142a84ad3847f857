//! Takes the time and the peak heap of runners.

use std::time::{Duration, Instant};

use tokio::runtime::{Builder, Runtime};

use crate::runner::Runner;

/// Odd, so that the median is one of the samples.
const SAMPLES: usize = 41;
/// Long enough to hide the cost of the clock and of entering the runtime.
const SAMPLE_TIME: Duration = Duration::from_millis(40);

/// The single-threaded runtime that every engine runs on.
pub fn runtime() -> Runtime {
    Builder::new_current_thread().enable_time().build().expect("the runtime should start")
}

/// The median seconds an iteration of each runner that is present.
///
/// The runners take turns, so a change in the machine's load falls on all of them alike.
pub fn median_seconds(runtime: &Runtime, runners: &[Option<Runner>]) -> Vec<Option<f64>> {
    let mut samplers: Vec<_> =
        runners.iter().map(|runner| Some(Sampler::calibrate(runtime, runner.as_ref()?))).collect();
    for _ in 0..SAMPLES {
        samplers.iter_mut().flatten().for_each(Sampler::sample);
    }
    samplers.into_iter().map(|sampler| sampler.map(Sampler::median)).collect()
}

/// The most bytes that one iteration holds at once, not counting the allocator's own overhead.
pub fn peak_heap_bytes(runtime: &Runtime, runner: &Runner) -> u64 {
    allocation_counter::measure(|| runner.run(runtime, 1)).bytes_max
}

struct Sampler<'a> {
    runtime: &'a Runtime,
    runner: &'a Runner,
    iterations: u64,
    seconds: Vec<f64>,
}

impl<'a> Sampler<'a> {
    /// Finds how many iterations fill a sample, which also warms the runner up.
    fn calibrate(runtime: &'a Runtime, runner: &'a Runner) -> Self {
        let mut trial = 1;
        let iterations = loop {
            let filled = time(runtime, runner, trial).div_duration_f64(SAMPLE_TIME);
            if filled >= 0.5 {
                break (trial as f64 / filled).ceil() as u64;
            }
            trial *= 2;
        };
        Self { runtime, runner, iterations, seconds: Vec::with_capacity(SAMPLES) }
    }

    fn sample(&mut self) {
        let elapsed = time(self.runtime, self.runner, self.iterations).as_secs_f64();
        self.seconds.push(elapsed / self.iterations as f64);
    }

    fn median(mut self) -> f64 {
        self.seconds.sort_by(f64::total_cmp);
        self.seconds[self.seconds.len() / 2]
    }
}

fn time(runtime: &Runtime, runner: &Runner, iterations: u64) -> Duration {
    let start = Instant::now();
    // Counting would tax the engines that allocate most. What remains is the wrapper around the
    // system allocator, which costs them a few percent.
    allocation_counter::opt_out(|| runner.run(runtime, iterations));
    start.elapsed()
}
