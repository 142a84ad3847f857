//! What a scenario expects, and how a run differs from that.

use std::collections::BTreeMap;

use flow_fx::{Result, Value, to_value};
use serde::{Deserialize, Serialize};

use crate::script::{Ending, Report};

/// How many equal items are shown on each side of a difference.
const CONTEXT: usize = 2;

/// What is `None` may be anything.
#[derive(Deserialize)]
pub(super) struct Expected {
    status: Ending,
    /// A part of the message.
    error: Option<String>,
    outputs: Option<Vec<Value>>,
    calls: Option<Vec<Value>>,
    result: Option<BTreeMap<String, Value>>,
}

impl Expected {
    pub(super) fn differences(&self, run: &Report) -> Result<Vec<String>> {
        let mut lines = Vec::from_iter(self.ending_difference(run));
        let mut section = |name: &str, difference: Vec<String>| {
            if !difference.is_empty() {
                lines.push(format!("{name} (- expected, + actual):"));
                lines.extend(difference);
            }
        };
        if let Some(outputs) = &self.outputs {
            section("outputs", list_difference(outputs, &run.outputs)?);
        }
        if let Some(calls) = &self.calls {
            section("calls", list_difference(calls, &run.calls)?);
        }
        if let Some(result) = &self.result {
            section("result", field_difference(result, &as_written(&run.result)?)?);
        }
        Ok(lines)
    }

    fn ending_difference(&self, run: &Report) -> Option<String> {
        if run.status != self.status {
            let actual = match (&run.error, run.status) {
                (Some(error), _) => format!("failed: {error}"),
                (None, Ending::Waiting) => "is waiting for an answer".to_owned(),
                (None, _) => "completed".to_owned(),
            };
            let expected = match self.status {
                Ending::Completed => "complete",
                Ending::Waiting => "wait",
                Ending::Failed => "fail",
            };
            return Some(format!("the run should {expected}, but it {actual}"));
        }
        let (part, error) = (self.error.as_ref()?, run.error.as_ref()?);
        (!error.contains(part))
            .then(|| format!("the error should contain {part:?}, but is: {error}"))
    }
}

/// The value that a scenario would write for `data`: a date is a text, and a float a decimal.
fn as_written(data: &impl Serialize) -> Result<Value> {
    Value::from_json(&to_value(data)?.to_json()?)
}

fn list_difference(expected: &[Value], actual: &[impl Serialize]) -> Result<Vec<String>> {
    let actual = actual.iter().map(as_written).collect::<Result<Vec<_>>>()?;
    if expected == actual {
        return Ok(Vec::new());
    }
    let is_same = |(expected, actual): &(&Value, &Value)| expected == actual;
    let head = expected.iter().zip(&actual).take_while(is_same).count();
    let from_end = expected[head..].iter().rev().zip(actual[head..].iter().rev());
    let tail = from_end.take_while(is_same).count();
    let (missing, after) = expected[head..].split_at(expected.len() - head - tail);
    let surplus = &actual[head..actual.len() - tail];

    let left_out =
        |count: usize| (count > CONTEXT).then(|| format!("  ({} more)", count - CONTEXT));
    let mut lines = Vec::from_iter(left_out(head));
    for (sign, items) in [
        (' ', &expected[head.saturating_sub(CONTEXT)..head]),
        ('-', missing),
        ('+', surplus),
        (' ', &after[..tail.min(CONTEXT)]),
    ] {
        for item in items {
            lines.push(format!("{sign} {}", item.to_json()?));
        }
    }
    lines.extend(left_out(tail));
    Ok(lines)
}

/// Only the fields that `expected` names are compared.
fn field_difference(expected: &BTreeMap<String, Value>, actual: &Value) -> Result<Vec<String>> {
    let mut lines = Vec::new();
    for (name, value) in expected {
        let found = if let Value::Record(fields) = actual { fields.get(name) } else { None };
        if found != Some(value) {
            lines.push(format!("- {name}: {}", value.to_json()?));
            lines.push(match found {
                Some(found) => format!("+ {name}: {}", found.to_json()?),
                None => format!("+ no `{name}`"),
            });
        }
    }
    Ok(lines)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn differences(expected: &str, run: &Report) -> Vec<String> {
        let expected = flow_fx::from_value::<Expected>(Value::from_json(expected).unwrap());
        expected.unwrap().differences(run).unwrap()
    }

    fn completed(outputs: impl IntoIterator<Item = Value>) -> Report {
        let (outputs, result) = (outputs.into_iter().collect(), Value::Blank);
        Report { status: Ending::Completed, outputs, calls: Vec::new(), result, error: None }
    }

    #[test]
    fn numbers_are_compared_by_value_and_fields_in_any_order() {
        let run = completed([Value::Float(0.1), Value::from_json(r#"{"a":1,"b":2}"#).unwrap()]);
        let expected = r#"{"status": "completed", "outputs": [0.10, {"b": 2.0, "a": 1}]}"#;
        assert_eq!(differences(expected, &run), [""; 0]);
    }

    #[test]
    fn a_list_is_shown_around_where_it_differs() {
        let run = completed("abcdXefg".split("").filter(|it| !it.is_empty()).map(Value::from));
        let expected = r#"{"status": "completed", "outputs": ["a","b","c","d",1,2,"e","f","g"]}"#;
        let shown = r#"outputs (- expected, + actual):
  (2 more)
  "c"
  "d"
- 1
- 2
+ "X"
  "e"
  "f"
  (1 more)"#;
        assert_eq!(differences(expected, &run).join("\n"), shown);
    }

    #[test]
    fn a_repeated_item_is_a_difference() {
        let expected = r#"{"status": "completed", "outputs": ["a"]}"#;
        let lines = differences(expected, &completed(["a".into(), "a".into()]));
        assert_eq!(lines[1..], [r#"  "a""#, r#"+ "a""#]);
    }

    #[test]
    fn a_result_is_compared_in_the_fields_that_are_named() {
        let result = Value::from_json(r#"{"a": 1, "b": 2, "c": 3}"#).unwrap();
        let expected = r#"{"status": "completed", "result": {"a": 1, "b": 0, "d": null}}"#;
        let lines = differences(expected, &Report { result, ..completed([]) });
        assert_eq!(lines[1..], ["- b: 0", "+ b: 2", "- d: null", "+ no `d`"]);
    }

    #[test]
    fn a_failure_must_be_the_expected_one() {
        let error = Some("the bank is shut".to_owned());
        let run = Report { status: Ending::Failed, error, ..completed([]) };
        assert_eq!(differences(r#"{"status": "failed", "error": "shut"}"#, &run), [""; 0]);
        assert_eq!(
            differences(r#"{"status": "failed", "error": "late"}"#, &run),
            [r#"the error should contain "late", but is: the bank is shut"#]
        );
        assert_eq!(
            differences(r#"{"status": "waiting"}"#, &run),
            ["the run should wait, but it failed: the bank is shut"]
        );
    }
}
