//! The `model` of an agent that a file declares.

use std::fmt::{self, Debug};

/// An agent's `model`, with the values of `Env` filled in. What the file leaves out is up to the
/// [`Agent`](crate::Agent).
#[derive(Clone, Default, PartialEq)]
#[non_exhaustive]
pub struct Model {
    /// Its `id`, which on Azure names a deployment.
    pub id: Option<String>,
    /// Its `provider`.
    pub provider: Option<Provider>,
    /// Its `connection.endpoint`.
    pub endpoint: Option<String>,
    /// What the rest of its `connection` says.
    pub credential: Credential,
    /// Its `options`.
    pub options: ModelOptions,
}

// The endpoint and the credential may hold keys.
impl Debug for Model {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Model")
            .field("id", &self.id)
            .field("provider", &self.provider)
            .field("options", &self.options)
            .finish_non_exhaustive()
    }
}

/// Who serves a model.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Provider {
    /// OpenAI, or any server with its chat API.
    OpenAi,
    /// Azure OpenAI, or Foundry.
    Azure,
}

/// How a call to a model is authorised.
#[derive(Clone, Default, PartialEq, Eq)]
pub enum Credential {
    /// With whatever the host has for the endpoint.
    #[default]
    Host,
    /// With this key.
    Key(String),
    /// Not at all.
    Anonymous,
    /// The host knows the endpoint and its credential under this name.
    Reference(String),
}

/// How a model is to write. `None` leaves the choice to the provider.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct ModelOptions {
    /// `temperature`.
    pub temperature: Option<f64>,
    /// `topP`.
    pub top_p: Option<f64>,
    /// `frequencyPenalty`.
    pub frequency_penalty: Option<f64>,
    /// `presencePenalty`.
    pub presence_penalty: Option<f64>,
    /// `maxOutputTokens`.
    pub max_output_tokens: Option<i64>,
    /// `seed`.
    pub seed: Option<i64>,
    /// `stopSequences`.
    pub stop_sequences: Option<&'static [&'static str]>,
    /// `allowMultipleToolCalls`.
    pub allow_multiple_tool_calls: Option<bool>,
    /// `chatToolMode`.
    pub chat_tool_mode: Option<ToolMode>,
}

impl ModelOptions {
    #[doc(hidden)]
    pub const NONE: Self = Self {
        temperature: None,
        top_p: None,
        frequency_penalty: None,
        presence_penalty: None,
        max_output_tokens: None,
        seed: None,
        stop_sequences: None,
        allow_multiple_tool_calls: None,
        chat_tool_mode: None,
    };
}

/// Whether a model is to call its tools.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ToolMode {
    /// As it sees fit.
    Auto,
    /// Never.
    None,
    /// At least once, before it replies.
    Required,
}
