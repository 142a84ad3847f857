//! The keys of a file of scenarios.

use crate::grammar::{Form, Key, key};

const LIST: Form = Form::List(&Form::Any);
const LISTS: Form = Form::Map(&LIST);

pub(super) const STATUSES: [&str; 3] = ["completed", "waiting", "failed"];

pub(super) const WORKFLOW: Key = key("workflow", Form::Text, "The path of the workflow to test.");
const DESCRIPTION: Key = key("description", Form::Text, "A remark for readers.");

/// The top of a file that has several scenarios.
pub(super) const FILE: &[Key] =
    &[WORKFLOW, DESCRIPTION, key("scenarios", Form::Map(&Form::Any), "Scenarios by name.")];

/// Those that a scenario has beside its script's.
pub(super) const SCENARIO: &[Key] =
    &[DESCRIPTION, key("expect", Form::Keys(EXPECT), "What must happen.").required()];

/// The runtime judges their values, as it does for a script from anywhere else.
pub(super) const SCRIPT: &[Key] = &[
    key("input", Form::Any, "The run's input."),
    key("env", Form::Map(&Form::Text), "The values of `Env.NAME`."),
    key("agents", LISTS, "Each agent's replies."),
    key("tools", LISTS, "Each function tool's results."),
    key("answers", LIST, "An answer for each request."),
    key("executors", LISTS, "Each Rust handler's results."),
    key("predicates", LISTS, "The verdicts of each name given to `when`."),
    key("selectors", LISTS, "The choices of each name given to `select`."),
    key("http", LIST, "The HTTP responses."),
    key("mcp", LISTS, "Each MCP tool's results."),
];

pub(super) const EXPECT: &[Key] = &[
    key("status", Form::Choice(|| STATUSES.map(String::from).into()), "How the run ends."),
    key("outputs", LIST, "All outputs, in order."),
    key("calls", LIST, "All calls, in order."),
    key("result", Form::Map(&Form::Any), "Fields of `Workflow.Outputs`, or of the shared state."),
    key("error", Form::Text, "A part of the message that the run fails with."),
];
