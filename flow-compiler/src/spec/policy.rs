//! The keys `retry` and `timeout`, and the durations in them.

use super::limit;
use crate::diagnostic::{Code, Diagnostic};
use crate::grammar::{Form, Key, key};
use crate::model::{Policy, Retry};
use crate::yaml::{Fields, Node, Reader};

pub(crate) const RETRY: Key = key(
    "retry",
    Form::Either(&[Form::Count, Form::Keys(RETRY_KEYS)]),
    "How often to try it: a number of attempts, or that with a back-off.",
);
pub(crate) const TIMEOUT: Key =
    key("timeout", Form::Text, "How long each attempt, or an answer, may take, as in `30s`.");
const RETRY_KEYS: &[Key] = &[
    key("attempts", Form::Count, "The most attempts, with the first.").required(),
    key("backoff", Form::Text, "The wait before the second, which then doubles. By default, `1s`."),
    key("maxBackoff", Form::Text, "The longest wait. By default, `1m`."),
];

const SECOND: u64 = 1000;
const DAY: u64 = 24 * 60 * 60 * SECOND;
const UNITS: [(&str, u64); 5] =
    [("ms", 1), ("s", SECOND), ("m", 60 * SECOND), ("h", 60 * 60 * SECOND), ("d", DAY)];
const MAX_DAYS: u64 = 3650;
const DEFAULT_BACKOFF: u64 = SECOND;
const DEFAULT_MAX_BACKOFF: u64 = 60 * SECOND;

pub(crate) fn read(reader: &mut Reader<'_>, fields: &Fields<'_>) -> Policy {
    let timeout = fields.get("timeout").and_then(|node| match duration(reader, node, "timeout")? {
        0 => reader.expected("a time above 0", node, "timeout: 30s"),
        time => Some(time),
    });
    Policy { retry: retry(reader, fields), timeout }
}

fn retry(reader: &mut Reader<'_>, fields: &Fields<'_>) -> Option<Retry> {
    let (attempts, backoff, max_backoff) = if fields.get("retry")?.as_map().is_some() {
        let retry = reader.section(fields, "retry");
        let [backoff, max_backoff] = ["backoff", "maxBackoff"]
            .map(|key| retry.get(key).and_then(|node| Some((duration(reader, node, key)?, node))));
        if let Some(((first, _), (most, node))) = backoff.zip(max_backoff)
            && most < first
        {
            let error =
                Diagnostic::new(Code::InvalidValue, node.span, "`maxBackoff` is below `backoff`");
            return reader
                .reject(node, error.help("the wait starts at `backoff`, and grows from there"));
        }
        reader.require(&retry, "attempts", "give the most attempts, as in `attempts: 3`")?;
        (limit(reader, &retry, "attempts")?, backoff, max_backoff)
    } else {
        (limit(reader, fields, "retry")?, None, None)
    };
    let [backoff, max_backoff] = [backoff, max_backoff].map(|given| given.map(|(time, _)| time));
    let backoff = backoff.unwrap_or(DEFAULT_BACKOFF.min(max_backoff.unwrap_or(u64::MAX)));
    Some(Retry {
        attempts: attempts.try_into().unwrap_or(u32::MAX),
        backoff,
        max_backoff: max_backoff.unwrap_or(DEFAULT_MAX_BACKOFF.max(backoff)),
    })
}

/// In milliseconds.
pub(crate) fn duration(reader: &mut Reader<'_>, node: &Node, key: &str) -> Option<u64> {
    let text = node.as_str().unwrap_or_default().trim();
    let (message, help) = match milliseconds(text) {
        Some(time) if time > (MAX_DAYS * DAY) as f64 => {
            (format!("`{key}` is longer than {MAX_DAYS} days"), "give a shorter time".to_owned())
        }
        Some(time) => return Some(time.ceil() as u64),
        None if text.parse::<f64>().is_ok_and(|number| number > 0.0 && number.is_finite()) => {
            (format!("`{key}` has no unit"), format!("write `{text}s` or `{text}ms`"))
        }
        None => (
            format!("`{key}` must be a length of time, but is {}", node.describe()),
            "give a number with `ms`, `s`, `m`, `h` or `d`, as in `30s` or `1h30m`".to_owned(),
        ),
    };
    reader.reject(node, Diagnostic::new(Code::InvalidValue, node.span, message).help(help))
}

fn milliseconds(mut text: &str) -> Option<f64> {
    let mut total = None;
    while !text.is_empty() {
        let after_number = text.trim_start_matches(|c: char| c.is_ascii_digit() || c == '.');
        let number: f64 = text[..text.len() - after_number.len()].parse().ok()?;
        let after_number = after_number.trim_start();
        let rest = after_number.trim_start_matches(char::is_alphabetic);
        let unit = &after_number[..after_number.len() - rest.len()];
        let &(_, scale) = UNITS.iter().find(|(name, _)| *name == unit)?;
        // Without the error of binary fractions, so that `1.1s` is not rounded up to 1101.
        *total.get_or_insert(0.0) += (number * scale as f64 * 1e3).round() / 1e3;
        text = rest.trim_start();
    }
    total
}

#[cfg(test)]
mod tests {
    use super::milliseconds;

    #[test]
    fn a_duration_is_numbers_with_units() {
        let good = ["200ms", "1.1s", "1h30m", "2 d", "1m 0.5s", "0s"].map(milliseconds);
        assert_eq!(good, [200.0, 1100.0, 5_400_000.0, 172_800_000.0, 60_500.0, 0.0].map(Some));
        assert_eq!(["", "30", "s", "-1s", "1M", "1 sec", "1.2.3s"].map(milliseconds), [None; 7]);
    }
}
