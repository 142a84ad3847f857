//! Counts allocations, which takes an allocator of its own and so a binary of its own.

#[path = "../support/mod.rs"]
mod support;

use flow_runtime::include_workflow;

use crate::support::{handlers, predicates};

include_workflow!("tests/allocations/laps.yaml");

struct App;

handlers! { App;
    laps::First => |_, (text, left), _| Ok((text, left - 1));
    laps::Second => |_, message, context| {
        *context.state() += 1;
        Ok(message)
    };
    laps::Third => |_, message, context| {
        context.send(message);
        Ok(())
    };
    laps::Tally => |_, message, context| {
        context.write(laps::state::Total, 1);
        Ok(message)
    };
    laps::Finish => |_, (text, _), _| Ok(text);
}

predicates! { App;
    laps::HasLapsLeft => |(_, left)| *left > 0;
}

fn allocations(laps: u32) -> u64 {
    let runtime = tokio::runtime::Builder::new_current_thread().build().unwrap();
    let workflow = laps::Workflow::new(App);
    let run = || {
        let outcome = runtime.block_on(workflow.run(("baton".into(), laps))).unwrap();
        assert_eq!(outcome.outputs, ["baton"]);
    };
    // The first run pays for what tokio and tracing set up once.
    run();
    allocation_counter::measure(run).count_total
}

#[test]
fn the_steps_of_a_chain_or_a_loop_allocate_nothing() {
    // Enough laps to yield once, which makes tokio allocate.
    let for_few_laps = allocations(100);
    assert!((1..=10).contains(&for_few_laps), "{for_few_laps} allocations");
    assert_eq!(allocations(2000), for_few_laps);
}
