//! The record of what a workflow asked of a script.

use flow_fx::Value;
use serde::Serialize;

/// A call that a [`Script`](crate::Script) took. Headers may hold keys, so they are left out.
///
/// It is serialised as an object whose first key tells its kind, such as `{"agent": "Writer"}`.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(untagged)]
#[non_exhaustive]
pub enum Call {
    /// An agent was asked for a reply.
    Agent {
        /// Its name.
        #[serde(rename = "agent")]
        name: String,
    },
    /// A function tool was called.
    Tool {
        /// Its name.
        #[serde(rename = "tool")]
        name: String,
        /// A record of what it was given.
        arguments: Value,
    },
    /// An executor's handler was handed a message.
    Executor {
        /// The executor's name.
        #[serde(rename = "executor")]
        name: String,
    },
    /// An HTTP request was sent.
    Http {
        /// In upper case.
        #[serde(rename = "http")]
        method: String,
        /// Without the `query`.
        url: String,
        /// The parameters, not encoded.
        #[serde(skip_serializing_if = "Vec::is_empty")]
        query: Vec<(String, String)>,
        /// The body, if there was one.
        #[serde(skip_serializing_if = "Option::is_none")]
        body: Option<String>,
    },
    /// An MCP tool was called.
    Mcp {
        /// Its name, or `tools/list`.
        #[serde(rename = "mcp")]
        tool: String,
        /// The URL of its server.
        server: String,
        /// A record of what it was given.
        arguments: Value,
    },
}
