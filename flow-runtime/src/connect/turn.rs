//! What passes between a workflow and an agent that has tools.

use serde::{Deserialize, Serialize};

/// What a model wrote in one go. Without calls, its text is the agent's reply.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Turn {
    /// It may be empty.
    pub text: String,
    /// The tools that the model wants called before it goes on.
    pub calls: Vec<ToolCall>,
}

impl From<String> for Turn {
    fn from(text: String) -> Self {
        Self { text, calls: Vec::new() }
    }
}

/// A model's wish to have a tool called.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct ToolCall {
    /// The provider's id for it.
    pub id: String,
    /// The tool's name.
    pub name: String,
    /// What the model wrote, which should be a JSON object.
    pub arguments: String,
}

/// An earlier turn, and what came of its calls.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Round {
    /// The turn.
    pub turn: Turn,
    /// One for each of its calls, in their order.
    pub results: Vec<String>,
}

/// A tool that a model may call.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ToolOffer {
    /// What the model is to call it.
    pub name: String,
    /// What it does. It may be empty.
    pub description: String,
    /// The JSON schema of its arguments.
    pub parameters: String,
}

/// The tokens that one request to a model took.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Usage {
    /// Those that the model read.
    pub input_tokens: u64,
    /// Those that it wrote.
    pub output_tokens: u64,
}
