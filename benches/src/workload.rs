//! The work that every engine is given, and the result that it must reach.

use std::hint::black_box;
use std::str::FromStr;

pub const CHAIN_LENGTH: u64 = 100;
pub const LOOP_STEPS: u64 = 10_000;
pub const FAN_WIDTH: u64 = 64;
pub const MANY_LENGTH: u64 = 5;
pub const MANY_IN_FLIGHT: u64 = 10_000;
/// As in `workflows/counter.yaml`.
pub const ROUNDS: u64 = 100;
/// Four a round, less the last jump, and one each before and after the loop.
pub const ACTIONS_RUN: u64 = 4 * ROUNDS + 1;

/// The message that starts every run.
pub const INPUT: u64 = 0;

/// What every executor does to its message.
///
/// It is never inlined, so a step costs each engine at least the call that it costs the floor.
#[inline(never)]
pub fn add_one(value: u64) -> u64 {
    black_box(value) + 1
}

/// The number in the text that [`Workload::Actions`] ends with.
pub fn round_in(label: &str) -> u64 {
    let round = label.strip_prefix("Round ").and_then(|round| round.parse().ok());
    round.unwrap_or_else(|| panic!("wrong result: {label}"))
}

/// A graph whose executors each call [`add_one`] once, or an action file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Workload {
    /// [`CHAIN_LENGTH`] executors in a row.
    Chain,
    /// Two executors that hand the value back and forth until it reaches [`LOOP_STEPS`].
    Loop,
    /// One executor, then [`FAN_WIDTH`] branches, then one that takes the sum of their results.
    Fan,
    /// [`MANY_LENGTH`] executors in a row that each yield once, [`MANY_IN_FLIGHT`] runs at a time.
    Many,
    /// [`ROUNDS`] rounds of an addition, a text formula, a condition and a jump back.
    Actions,
}

impl Workload {
    pub const ALL: [Self; 5] = [Self::Chain, Self::Loop, Self::Fan, Self::Many, Self::Actions];

    pub fn name(self) -> &'static str {
        match self {
            Self::Chain => "chain",
            Self::Loop => "loop",
            Self::Fan => "fan",
            Self::Many => "many",
            Self::Actions => "actions",
        }
    }

    /// The result of a correct run.
    pub fn expected(self) -> u64 {
        match self {
            Self::Chain => INPUT + CHAIN_LENGTH,
            Self::Loop => LOOP_STEPS,
            Self::Fan => FAN_WIDTH * (INPUT + 2) + 1,
            Self::Many => INPUT + MANY_LENGTH,
            Self::Actions => ROUNDS,
        }
    }
}

impl FromStr for Workload {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        Self::ALL.into_iter().find(|workload| workload.name() == name).ok_or_else(|| {
            let known = Self::ALL.map(Self::name).join(", ");
            format!("unknown workload `{name}`; choose from {known}")
        })
    }
}
