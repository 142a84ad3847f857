//! A run whose handlers never suspend still shares its thread, and waits for its reader.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use flow_runtime::{Result, include_workflow};

use self::busy::{Load, Workflow};
use crate::support::{handlers, predicates};

include_workflow!("tests/graphs/workflows/busy.yaml");

const INVOCATIONS: u32 = 20_000;
const LOADS: [Load; 4] = [
    Load::Loop(INVOCATIONS),
    Load::Flood(INVOCATIONS),
    Load::ShortRuns(INVOCATIONS / 200),
    Load::LongRun(INVOCATIONS),
];

#[derive(Default)]
struct App {
    invocations: AtomicU32,
}

impl App {
    fn count<T>(&self, result: T) -> Result<T> {
        self.invocations.fetch_add(1, Relaxed);
        Ok(result)
    }
}

handlers! { App;
    busy::Choose => |_, load, _| Ok(load);
    busy::Spin => |app, n, _| app.count(n - 1);
    busy::inner::Spin => |app, n, _| app.count(n - 1);
    busy::Sink => |app, _, _| app.count(());
    busy::Flood => |_, count, context| {
        (0..count).for_each(|n| context.send(n));
        Ok(())
    };
    busy::Repeat => |_, runs, context| {
        (0..runs).for_each(|_| context.send(INVOCATIONS / runs));
        Ok(())
    };
}

predicates! { App;
    busy::IsPositive => |n| *n > 0;
    busy::inner::IsPositive => |n| *n > 0;
}

/// The most invocations that a run makes while another task on its thread waits for a turn.
async fn longest_stretch(load: Load, is_watched: bool) -> u32 {
    let workflow = Workflow::new(App::default());
    let watched = workflow.clone();
    let neighbour = tokio::spawn(async move {
        let (mut total, mut longest) = (0, 0);
        while total < INVOCATIONS {
            let stretch = watched.app().invocations.swap(0, Relaxed);
            (total, longest) = (total + stretch, longest.max(stretch));
            tokio::task::yield_now().await;
        }
        longest
    });
    if is_watched {
        workflow.stream(load).record().await.status.unwrap();
    } else {
        workflow.run(load).await.unwrap();
    }
    neighbour.await.unwrap()
}

#[tokio::test]
async fn a_busy_run_lets_other_tasks_in() {
    for load in LOADS {
        for is_watched in [false, true] {
            let stretch = longest_stretch(load.clone(), is_watched).await;
            assert!(stretch <= 1024, "{stretch} in a row for {load:?}, watched: {is_watched}");
        }
    }
}

#[tokio::test]
async fn a_busy_run_is_never_far_ahead_of_its_reader() {
    for load in LOADS {
        let workflow = Workflow::new(App::default());
        let mut events = workflow.stream(load.clone());
        for _ in 0..20 {
            events.next().await.unwrap();
            tokio::task::yield_now().await;
        }
        let made = workflow.app().invocations.load(Relaxed);
        assert!((1..=256).contains(&made), "{made} invocations for {load:?}");
    }
}
