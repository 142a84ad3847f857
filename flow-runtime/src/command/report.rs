//! How `flow run` tells what came of a run.

use std::io::{self, Write};

use flow_fx::{Value, to_value};
use serde::Serialize;

use crate::{BoxError, Call, Graph, Result, Transcript};

/// Turns an action file's `Outputs`, or a graph's shared state, into data.
pub(super) type ResultOf<G> = fn(&<G as Graph>::State) -> flow_fx::Result<Value>;

/// What `--json` prints.
pub(super) struct Report {
    status: Ending,
    outputs: Vec<Value>,
    calls: Vec<Call>,
    result: Value,
    error: Option<String>,
}

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
enum Ending {
    Completed,
    Waiting,
    Failed,
}

impl Report {
    pub(super) fn of<G: Graph<Output: Serialize>>(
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

    pub(super) fn failed(error: BoxError) -> Self {
        Self {
            status: Ending::Failed,
            outputs: Vec::new(),
            calls: Vec::new(),
            result: Value::Blank,
            error: Some(error.to_string()),
        }
    }

    pub(super) fn has_failed(&self) -> bool {
        self.error.is_some()
    }

    /// Prints one object, even if the run made a value that JSON cannot hold.
    pub(super) fn print_json(&mut self) -> Result<()> {
        let json = self.to_json().or_else(|error| {
            *self = Self::failed(format!("the run's data cannot be JSON: {error}").into());
            self.to_json()
        })?;
        Ok(writeln!(io::stdout(), "{json}")?)
    }

    /// Each part is written by itself, because the limits on a value's size are not for the whole.
    fn to_json(&self) -> flow_fx::Result<String> {
        fn json(part: &impl Serialize) -> flow_fx::Result<String> {
            to_value(part)?.to_json()
        }
        fn json_items(parts: &[impl Serialize]) -> flow_fx::Result<String> {
            Ok(parts.iter().map(json).collect::<flow_fx::Result<Vec<_>>>()?.join(","))
        }
        Ok(format!(
            r#"{{"status":{},"outputs":[{}],"calls":[{}],"result":{},"error":{}}}"#,
            json(&self.status)?,
            json_items(&self.outputs)?,
            json_items(&self.calls)?,
            self.result.to_json()?,
            json(&self.error)?,
        ))
    }

    /// The outputs have been printed as they came.
    pub(super) fn print_ending(&self) -> Result<()> {
        match (&self.status, &self.error, &self.result) {
            (_, Some(error), _) => writeln!(io::stderr(), "error: {error}")?,
            (Ending::Waiting, ..) => writeln!(io::stderr(), "The run is waiting for an answer.")?,
            (.., Value::Record(fields)) if fields.iter().len() > 0 => {
                writeln!(io::stdout(), "{}", self.result.to_json_pretty()?)?;
            }
            _ => {}
        }
        Ok(())
    }
}
