//! Performs an engine's runs and checks each result.

use std::hint::black_box;

use tokio::runtime::Runtime;

use crate::workload::{INPUT, MANY_IN_FLIGHT, Workload};

/// One engine's graph for one workload, built and ready to run.
///
/// The engine's types are erased around a whole batch, so no run pays for a boxed future or a
/// virtual call that is not the engine's own.
pub struct Runner(Box<Batch>);

type Batch = dyn Fn(&Runtime, u64);

impl Runner {
    /// Wraps `run`, which takes `graph` from an input to its result.
    pub fn new<G, F>(
        workload: Workload,
        graph: G,
        run: impl Fn(&'static G, u64) -> F + 'static,
    ) -> Self
    where
        G: 'static,
        F: Future<Output = u64> + Send + 'static,
    {
        // Leaked so that spawned runs can share the graph without counting references.
        let graph: &'static G = Box::leak(Box::new(graph));
        let expected = workload.expected();
        Self(Box::new(move |runtime, iterations| {
            let start = || run(graph, black_box(INPUT));
            if workload == Workload::Many {
                runtime.block_on(in_waves(iterations, start, expected));
            } else {
                runtime.block_on(one_by_one(iterations, start, expected));
            }
        }))
    }

    /// Repeats the workload. An iteration is one run, or for `many` one wave of runs.
    ///
    /// # Panics
    ///
    /// If a run's result is wrong.
    pub fn run(&self, runtime: &Runtime, iterations: u64) {
        (self.0)(runtime, iterations);
    }
}

async fn one_by_one<F>(runs: u64, start: impl Fn() -> F, expected: u64)
where
    F: Future<Output = u64>,
{
    for _ in 0..runs {
        assert_eq!(start().await, expected, "wrong result");
    }
}

async fn in_waves<F>(waves: u64, start: impl Fn() -> F, expected: u64)
where
    F: Future<Output = u64> + Send + 'static,
{
    for _ in 0..waves {
        let tasks: Vec<_> = (0..MANY_IN_FLIGHT).map(|_| tokio::spawn(start())).collect();
        for task in tasks {
            let result = task.await.expect("a run should not panic");
            assert_eq!(result, expected, "wrong result");
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

    use super::*;
    use crate::measure::runtime;

    fn run_without_adding(workload: Workload) {
        Runner::new(workload, (), |(), input| async move { input }).run(&runtime(), 1);
    }

    #[test]
    #[should_panic(expected = "wrong result")]
    fn a_lone_run_is_checked() {
        run_without_adding(Workload::Chain);
    }

    #[test]
    #[should_panic(expected = "wrong result")]
    fn a_spawned_run_is_checked() {
        run_without_adding(Workload::Many);
    }

    #[test]
    fn a_whole_wave_is_in_flight_at_once() {
        let runner = Runner::new(Workload::Many, AtomicU64::new(0), |started, _| async {
            started.fetch_add(1, Relaxed);
            tokio::task::yield_now().await;
            assert_eq!(started.load(Relaxed), MANY_IN_FLIGHT);
            Workload::Many.expected()
        });
        runner.run(&runtime(), 1);
    }
}
