//! Scenarios: a script, and what must come of playing it.
//!
//! The compiler reads their files and hands each over as JSON. Decoding that, [`play`]ing the
//! script and comparing know nothing of each other, so another driver need only make a `Report`.

mod compare;
mod listing;

use flow_fx::{Value, from_value};
#[cfg(feature = "macros")]
pub use flow_macros::expand_scenarios;
pub use listing::assert_all_built;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use self::compare::Expected;
use crate::durable::{MemoryStore, Storable};
use crate::script::{AnyRequest, Report, ResultOf};
use crate::{Bind, Graph, Result, Script, Transcript, Workflow};

/// Makes a Rust test of each scenario in the `*.test.yaml` files of a folder and below it.
///
/// `include_scenarios!("workflows")` makes `mod scenarios`, only under `cfg(test)`. In it each
/// workflow has a module with a test for each scenario. The arguments are as for
/// [`include_workflow!`](crate::include_workflow).
#[cfg(feature = "macros")]
#[macro_export]
macro_rules! include_scenarios {
    ($($arguments:tt)*) => {
        #[cfg(test)]
        $crate::scenario::expand_scenarios! { $crate $($arguments)* }
    };
}

/// Takes a script through one workflow.
pub type Player = fn(Script) -> Result<Report>;

/// Plays `script` in this process.
pub fn play<G>(script: Script, result_of: ResultOf<G>) -> Result<Report>
where
    G: Bind<Script, Input: DeserializeOwned, Output: Serialize>,
    for<'a> G::Request<'a>: Into<AnyRequest<'a>>,
{
    report(Workflow::<G, _>::new(script).play(), result_of)
}

/// The same as [`play`], with the run stopped and loaded from a store after every superstep.
pub fn play_restored<G>(script: Script, result_of: ResultOf<G>) -> Result<Report>
where
    G: Bind<Script, Input: DeserializeOwned> + Storable,
    for<'a> G::Request<'a>: Into<AnyRequest<'a>>,
{
    report(
        Workflow::<G, _>::new(script).durable(MemoryStore::new()).play_restored("run"),
        result_of,
    )
}

fn report<G: Graph<Output: Serialize>>(
    run: impl Future<Output = Transcript<G>>,
    result_of: ResultOf<G>,
) -> Result<Report> {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    Report::of(&runtime.block_on(run), result_of)
}

/// Fails a Rust test unless `scenario`, which is written at `place`, passes.
#[track_caller]
pub fn assert_passes(place: &str, scenario: &str, player: Player) {
    let differences = differences(scenario, player);
    assert!(differences.is_empty(), "{place}\n{}", differences.join("\n"));
}

/// Why `scenario` fails, as lines for its author. There are none if it passes.
pub(crate) fn differences(scenario: &str, player: Player) -> Vec<String> {
    let compare = || -> Result<_> {
        let (script, expected) = decode(scenario)?;
        Ok(expected.differences(&player(script)?)?)
    };
    compare().unwrap_or_else(|error| vec![format!("it cannot be played: {error}")])
}

fn decode(scenario: &str) -> Result<(Script, Expected)> {
    #[derive(Deserialize)]
    struct Parts {
        script: Value,
        expect: Expected,
    }

    let Parts { script, expect } = from_value(Value::from_json(scenario)?)?;
    Ok((script.try_into()?, expect))
}
