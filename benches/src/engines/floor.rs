//! Hand-written async Rust: one call a step, and nothing else.

use std::array;
use std::fmt::Write;
use std::hint::black_box;

use tokio::task::yield_now;

use super::{Engine, Role};
use crate::runner::Runner;
use crate::workload::{
    CHAIN_LENGTH, FAN_WIDTH, LOOP_STEPS, MANY_LENGTH, ROUNDS, Workload, add_one, round_in,
};

pub const ENGINE: Engine = Engine { name: "floor", role: Role::Floor, prepare };

fn prepare(workload: Workload) -> Option<Runner> {
    Some(match workload {
        Workload::Chain => Runner::new(workload, (), |(), input| chain(input)),
        Workload::Loop => Runner::new(workload, (), |(), input| ping_pong(input)),
        Workload::Fan => Runner::new(workload, (), |(), input| fan(input)),
        Workload::Many => Runner::new(workload, (), |(), input| yielding_chain(input)),
        Workload::Actions => Runner::new(workload, (), |(), input| counter(input)),
    })
}

async fn chain(mut value: u64) -> u64 {
    for _ in 0..CHAIN_LENGTH {
        value = add_one(value);
    }
    value
}

async fn ping_pong(mut value: u64) -> u64 {
    while value < LOOP_STEPS {
        value = add_one(add_one(value));
    }
    value
}

async fn fan(input: u64) -> u64 {
    let value = add_one(input);
    let results: [u64; FAN_WIDTH as usize] = array::from_fn(|_| add_one(value));
    add_one(results.iter().sum())
}

async fn yielding_chain(mut value: u64) -> u64 {
    for _ in 0..MANY_LENGTH {
        yield_now().await;
        value = add_one(value);
    }
    value
}

async fn counter(mut count: u64) -> u64 {
    let mut label = String::new();
    while count < ROUNDS {
        count = add_one(count);
        label.clear();
        _ = write!(label, "Round {count}");
        black_box(&label);
    }
    round_in(&label)
}
