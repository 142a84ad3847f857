//! Maps a slow and unreliable step over a list, and reduces the results.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use flow_runtime::{Context, Handle, Result, include_workflow, permanent};
use map_reduce::CountWords;
use tokio::time::sleep;

include_workflow!("examples/workflows/map_reduce.yaml");

struct Library {
    is_busy: AtomicBool,
}

impl Handle<CountWords> for Library {
    async fn handle(&self, page: u32, _: &mut Context<'_, CountWords>) -> Result<u64> {
        sleep(Duration::from_millis(100)).await;
        match page {
            // The file's `retry` tries this one again, and not the next.
            3 if self.is_busy.swap(false, Ordering::Relaxed) => Err("the library is busy".into()),
            7 => Err(permanent("page 7 is torn out")),
            _ => Ok(u64::from(page) * 100),
        }
    }
}

#[tokio::main]
async fn main() -> Result<()> {
    let workflow = map_reduce::Workflow::new(Library { is_busy: true.into() });
    let start = Instant::now();
    for line in workflow.run(12).await?.outputs {
        println!("{line}");
    }
    println!("12 pages of 100 ms each took {:.0?}", start.elapsed());
    Ok(())
}
