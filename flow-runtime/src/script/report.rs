//! What came of a scripted run, as data.

use flow_fx::{Value, to_value};
use serde::{Deserialize, Serialize};

use crate::{Call, Graph, Result, Transcript};

/// Turns an action file's `Outputs`, or a graph's shared state, into data.
pub type ResultOf<G> = fn(&<G as Graph>::State) -> flow_fx::Result<Value>;

/// What `flow run --json` prints, and what a scenario is compared with.
pub struct Report {
    pub(crate) status: Ending,
    pub(crate) outputs: Vec<Value>,
    pub(crate) calls: Vec<Call>,
    pub(crate) result: Value,
    pub(crate) error: Option<String>,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Ending {
    Completed,
    Waiting,
    Failed,
}

impl Report {
    pub(crate) fn of<G: Graph<Output: Serialize>>(
        run: &Transcript<G>,
        result_of: ResultOf<G>,
    ) -> Result<Self> {
        Ok(Self {
            status: match run.error() {
                Some(_) => Ending::Failed,
                None if run.is_complete() => Ending::Completed,
                None => Ending::Waiting,
            },
            outputs: run.outputs.iter().map(to_value).collect::<flow_fx::Result<_>>()?,
            calls: run.calls.clone(),
            result: run.result().map(result_of).transpose()?.unwrap_or_default(),
            error: run.error().map(ToString::to_string),
        })
    }
}
