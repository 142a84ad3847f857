//! Times uneven branches beside the peers, `spawn` on one core and on two, and `each` over long lists.
//!
//! ```text
//! cargo run --release --manifest-path benches/Cargo.toml --bin parallel
//! ```

mod items;
mod spawn;
mod uneven;

use std::time::{Duration, Instant};

use flow_runtime::Result;

const SAMPLES: usize = 7;

fn main() -> Result<()> {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_time().build()?;
    if std::env::args().any(|argument| argument == spawn::CHILD) {
        return runtime.block_on(spawn::time_here());
    }
    runtime.block_on(uneven::report())?;
    spawn::report()?;
    runtime.block_on(items::report())
}

/// The median time of `run`, which must give `expected`.
async fn median(expected: u64, run: impl AsyncFn() -> Result<u64>) -> Result<Duration> {
    let mut times = Vec::new();
    for _ in 0..SAMPLES {
        let start = Instant::now();
        let result = run().await?;
        times.push(start.elapsed());
        assert_eq!(result, expected, "wrong result");
    }
    times.sort();
    Ok(times[SAMPLES / 2])
}
