//! What an action file asks of the host.

use flow_fx::{Record, Value};
use serde::{Deserialize, Serialize};

use super::fields::stored_fields;
use crate::request::{Pending, Ticket};
use crate::{Ask, ExecutorInfo};

/// A request of an action file that awaits its answer.
#[derive(Debug)]
pub enum Request<'a> {
    /// Asks for the user's text.
    Question(Ask<'a, Question, String>),
    /// Asks whether a tool may be called.
    Approval(Ask<'a, Approval, bool>),
}

/// A copy of what an action file's request asks.
#[derive(Clone, Debug, PartialEq)]
pub enum Asked {
    /// It asks for the user's text.
    Question(Question),
    /// It asks whether a tool may be called.
    Approval(Approval),
}

/// From a `Question`, a `RequestExternalInput`, or an agent's external loop.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Question {
    /// The action that asks.
    pub action: &'static ExecutorInfo,
    /// What to show the user. It may be empty.
    pub prompt: String,
    /// The answers to offer.
    pub choices: Vec<Choice>,
    /// Whether an answer that is none of the `choices` will do.
    pub allows_free_text: bool,
    /// The answer to suggest, or blank.
    pub default: Value,
    /// Whichever of `requestType`, `timeout`, `requiredFields` and `metadata` the action has.
    pub hints: Record,
}

stored_fields!(Question {
    "prompt": prompt,
    "choices": choices,
    "allowsFreeText": allows_free_text,
    "default": default,
    "hints": hints,
});

/// An answer to offer.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Choice {
    /// What to answer.
    pub value: String,
    /// What to show.
    pub label: String,
}

/// A tool call that needs approval. If approved, it is made with exactly these arguments.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Approval {
    /// The action that asks.
    pub action: &'static ExecutorInfo,
    /// The name of the function or the MCP tool.
    pub tool: String,
    /// What it would be given.
    pub arguments: Record,
    /// The URL of the server, for an MCP tool.
    pub server: Option<String>,
    /// The names of the headers that the server would be sent.
    pub header_names: Vec<String>,
}

stored_fields!(Approval {
    "tool": tool,
    "arguments": arguments,
    "server": server,
    "headerNames": header_names,
});

impl Pending for Request<'_> {
    type Question = Asked;

    fn ticket(&mut self) -> &mut Ticket {
        match self {
            Self::Question(ask) => ask.ticket(),
            Self::Approval(ask) => ask.ticket(),
        }
    }

    fn question(&self) -> Option<Asked> {
        Some(match self {
            Self::Question(ask) => Asked::Question(ask.message().clone()),
            Self::Approval(ask) => Asked::Approval(ask.message().clone()),
        })
    }
}
