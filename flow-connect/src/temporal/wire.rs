//! What clients, workflows and activities call each other, and how data passes between them.

use std::collections::HashMap;

use temporalio_common::data_converters::RawValue;
use temporalio_common::protos::temporal::api::common::v1::Payload;

/// The update that takes an answer.
pub(super) const ANSWER: &str = "answer";
/// The queries for the whole run, for its open requests, and for its outputs.
pub(super) const SNAPSHOT: &str = "snapshot";
pub(super) const REQUESTS: &str = "requests";
pub(super) const OUTPUTS: &str = "outputs";

/// Starts the message of whatever an edit of the workflow has stopped.
pub(super) const MISFIT: &str = "the run does not fit the workflow as this worker has it: ";

/// Starts the message with which an answer is rejected. What follows says what is wrong.
pub(super) const REJECTED: &str = "the request ";

/// Whether a worker's error is a [`MISFIT`], or the SDK's for a replay that has gone another way.
pub(super) fn is_about_an_edit(message: &str) -> bool {
    message.contains(MISFIT) || message.contains("TMPRL1100")
}

/// Temporal's limit of 2 MiB, less room for the envelope.
pub(super) const MAX_PAYLOAD_BYTES: usize = (2 << 20) - (16 << 10);

/// Says what is wrong with `json`, which is `what`, if Temporal would not take it.
pub(super) fn check_size(what: &str, json: &str) -> Result<(), String> {
    match json.len() {
        ..=MAX_PAYLOAD_BYTES => Ok(()),
        bytes => Err(format!(
            "{what} takes {bytes} bytes, and a Temporal payload holds at most {MAX_PAYLOAD_BYTES}; \
             keep large data elsewhere, and pass on its address"
        )),
    }
}

pub(super) fn payload(json: String) -> RawValue {
    let metadata = HashMap::from([("encoding".to_owned(), b"json/plain".to_vec())]);
    RawValue::new(vec![Payload { metadata, data: json.into_bytes(), ..Payload::default() }])
}

/// Empty for anything but a text, which whoever parses it then refuses.
pub(super) fn json(value: RawValue) -> String {
    let first = value.payloads.into_iter().next();
    first.and_then(|payload| String::from_utf8(payload.data).ok()).unwrap_or_default()
}
