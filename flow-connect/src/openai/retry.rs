//! Whether to ask again, and when.

use std::time::{Duration, SystemTime};

use reqwest::header::{HeaderMap, RETRY_AFTER};

use super::ChatError;

const FIRST_WAIT: Duration = Duration::from_millis(500);
/// A server that asks for more has run out of quota, which a run should not sit through in silence.
const LONGEST_WAIT: Duration = Duration::from_secs(120);

/// How long to wait after `error`, which follows `retries` others. `None` if waiting will not help.
pub(super) fn wait(error: &ChatError, retries: u32) -> Option<Duration> {
    let asked = match error {
        ChatError::Status { code: Some(code), .. } if code == "insufficient_quota" => return None,
        ChatError::Status { status: 408 | 429 | 500.., retry_after, .. } => *retry_after,
        ChatError::Connection(_) => None,
        _ => return None,
    };
    // Chance keeps runs that failed together from coming back together.
    let backoff = (FIRST_WAIT * (1 << retries.min(6))).mul_f64(1.0 - fastrand::f64() / 4.0);
    Some(asked.unwrap_or(backoff)).filter(|wait| *wait <= LONGEST_WAIT)
}

/// What `Retry-After` asks for, in seconds or as a date, or the finer `retry-after-ms`.
pub(super) fn asked_wait(headers: &HeaderMap, now: SystemTime) -> Option<Duration> {
    let header = |name: &str| headers.get(name)?.to_str().ok();
    let seconds = |name, unit: f64| {
        Duration::try_from_secs_f64(header(name)?.trim().parse::<f64>().ok()? * unit).ok()
    };
    seconds("retry-after-ms", 0.001).or_else(|| seconds(RETRY_AFTER.as_str(), 1.0)).or_else(|| {
        let date = httpdate::parse_http_date(header(RETRY_AFTER.as_str())?).ok()?;
        Some(date.duration_since(now).unwrap_or_default())
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_form_of_retry_after_is_read() {
        let now = httpdate::parse_http_date("Sun, 06 Nov 1994 08:49:37 GMT").unwrap();
        for (name, value, milliseconds) in [
            ("retry-after", "7", Some(7000)),
            ("retry-after-ms", "250", Some(250)),
            ("retry-after", "Sun, 06 Nov 1994 08:50:00 GMT", Some(23_000)),
            ("retry-after", "Sun, 06 Nov 1994 08:00:00 GMT", Some(0)),
            ("retry-after", "-1", None),
            ("retry-after", "NaN", None),
            ("retry-after", "soon", None),
        ] {
            let headers = HeaderMap::from_iter([(name.parse().unwrap(), value.parse().unwrap())]);
            assert_eq!(
                asked_wait(&headers, now),
                milliseconds.map(Duration::from_millis),
                "{value}"
            );
        }
    }
}
