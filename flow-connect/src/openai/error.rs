//! Why a model gave no reply.

use std::time::Duration;

/// Why a request to a model failed. It holds no key, and is the source of the run's error.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ChatError {
    /// The server answered with an error, and with the same or another on each retry.
    #[error("the model's server answered with status {status}: {message}")]
    Status {
        /// The HTTP status.
        status: u16,
        /// The provider's name for the error, such as `insufficient_quota`.
        code: Option<String>,
        /// What the server said.
        message: String,
        /// How long it asked to be left alone.
        retry_after: Option<Duration>,
    },
    /// The server could not be reached, or broke off its reply.
    #[error("the connection to the model's server failed: {0}")]
    Connection(String),
    /// The reply was not whole in time.
    #[error("the model took more than {0:?}")]
    Timeout(Duration),
    /// What the server sent is not what the chat API sends.
    #[error("the model's server does not speak the chat API: {0}")]
    Malformed(String),
    /// The server sent more than this many bytes.
    #[error("the model's server sent more than {0} bytes")]
    TooLarge(usize),
    /// The model declined, in these words.
    #[error("the model refused: {0}")]
    Refused(String),
    /// The provider's content filter stopped the prompt or the reply.
    #[error("the provider's content filter stopped the prompt or the reply")]
    Filtered,
    /// The reply reached the limit on tokens.
    #[error("the reply was cut off at the limit on tokens; `maxOutputTokens` sets that")]
    CutOff {
        /// What the model had written by then.
        text: String,
    },
}

impl ChatError {
    /// The value of the span attribute `error.type`.
    pub(super) fn kind(&self) -> String {
        match self {
            Self::Status { status, .. } => return status.to_string(),
            Self::Connection(_) => "connection",
            Self::Timeout(_) => "timeout",
            Self::Malformed(_) => "malformed",
            Self::TooLarge(_) => "too_large",
            Self::Refused(_) => "refused",
            Self::Filtered => "content_filter",
            Self::CutOff { .. } => "length",
        }
        .to_owned()
    }

    pub(super) fn redact(mut self, key: &str) -> Self {
        if let Self::Status { message, .. } | Self::Connection(message) | Self::Malformed(message) =
            &mut self
        {
            *message = crate::net::redact(std::mem::take(message), [key]);
        }
        self
    }
}

impl From<reqwest::Error> for ChatError {
    fn from(error: reqwest::Error) -> Self {
        let is_redirect = error.is_redirect();
        let cause = crate::net::with_causes(&error.without_url());
        if is_redirect { Self::Malformed(cause) } else { Self::Connection(cause) }
    }
}
