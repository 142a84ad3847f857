//! Agents over the chat API of OpenAI, which Azure and local servers speak too.

mod endpoint;
mod error;
mod format;
mod request;
mod response;
mod retry;
mod span;

use std::env;
use std::time::Duration;

use flow_runtime::{Agent, Model, ModelOptions, Prompt, Result, Turn};
use reqwest::Client;
use tracing::Instrument;

pub use self::endpoint::Endpoint;
pub use self::error::ChatError;
use self::format::Format;
use self::request::Request;
use self::response::Completion;
use crate::net;

/// An [`Agent`] that asks a model. One serves any number of agents, each as its file declares it.
///
/// Clones share their connections.
#[derive(Clone, Debug)]
pub struct OpenAi {
    client: Client,
    endpoints: Vec<Endpoint>,
    model: Option<String>,
    timeout: Duration,
    retries: u32,
    repairs: u32,
    max_bytes: usize,
    traces_texts: bool,
}

impl OpenAi {
    /// A client whose agents go to `endpoint`, unless their file says otherwise.
    ///
    /// # Errors
    /// If the system's certificates cannot be read.
    pub fn new(endpoint: Endpoint) -> Result<Self> {
        Self::with_endpoints(vec![endpoint], None)
    }

    /// A client set up by `OPENAI_BASE_URL`, `OPENAI_API_KEY`, `OPENAI_MODEL`,
    /// `AZURE_OPENAI_ENDPOINT` and `AZURE_OPENAI_API_KEY`.
    ///
    /// # Errors
    /// As for [`new`](Self::new), or if an address is not a URL. A missing key is an error only for
    /// an agent that needs it.
    pub fn from_env() -> Result<Self> {
        let var = |name: &str| env::var(name).ok().filter(|value| !value.is_empty());
        Self::with_endpoints(Endpoint::all_from(var)?, var("OPENAI_MODEL"))
    }

    fn with_endpoints(endpoints: Vec<Endpoint>, model: Option<String>) -> Result<Self> {
        Ok(Self {
            client: net::client(net::within_origin())?,
            endpoints,
            model,
            timeout: Duration::from_secs(600),
            retries: 4,
            repairs: 2,
            max_bytes: 64 << 20,
            traces_texts: false,
        })
    }

    /// Adds an endpoint, for the agents that ask for its provider, origin or name.
    #[must_use]
    pub fn with_endpoint(mut self, endpoint: Endpoint) -> Self {
        self.endpoints.push(endpoint);
        self
    }

    /// Sets the model of the agents that have no `model.id`.
    #[must_use]
    pub fn with_model(self, id: impl Into<String>) -> Self {
        Self { model: Some(id.into()), ..self }
    }

    /// Sets the time for one request, to the end of its reply. The default is 10 minutes.
    #[must_use]
    pub fn with_timeout(self, timeout: Duration) -> Self {
        Self { timeout, ..self }
    }

    /// Sets how often a request is sent again after status 408, 429 or 5xx, or a failed connection.
    /// The default is 4.
    #[must_use]
    pub fn with_retries(self, retries: u32) -> Self {
        Self { retries, ..self }
    }

    /// Sets how often a model may mend a reply that does not fit its schema. The default is 2.
    #[must_use]
    pub fn with_repairs(self, repairs: u32) -> Self {
        Self { repairs, ..self }
    }

    /// Sets the limit on a response, with the framing of its stream. The default is 64 MiB.
    #[must_use]
    pub fn with_max_bytes(self, max_bytes: usize) -> Self {
        Self { max_bytes, ..self }
    }

    /// Puts the texts of prompts and replies into spans, which leave them out by default.
    #[must_use]
    pub fn with_texts_in_spans(self) -> Self {
        Self { traces_texts: true, ..self }
    }

    /// Where the requests for `model` go, and its id there.
    pub(crate) fn route<'a>(&'a self, model: &'a Model) -> Result<(Endpoint, &'a str)> {
        let endpoint = Endpoint::choose(&self.endpoints, model)?;
        let id = model.id.as_ref().or(self.model.as_ref());
        Ok((endpoint, id.ok_or("no model is named; give `model.id`, or set `OPENAI_MODEL`")?))
    }

    async fn complete(
        &self,
        endpoint: &Endpoint,
        request: &Request<'_>,
        options: &ModelOptions,
        prompt: &Prompt<'_>,
    ) -> Result<Turn> {
        let span = span::open(endpoint, request.model, options);
        let mut retries = 0;
        let (completion, ending) = loop {
            let (completion, ending) =
                self.attempt(endpoint, request, prompt).instrument(span.clone()).await?;
            // Watchers cannot be made to forget the part that they have seen.
            let may_retry = retries < self.retries && completion.text.is_empty();
            match ending.as_ref().err().and_then(|error| retry::wait(error, retries)) {
                Some(wait) if may_retry => tokio::time::sleep(wait).await,
                _ => break (completion, ending),
            }
            retries += 1;
        };
        span::record_completion(&span, &completion);
        if self.traces_texts {
            span::record_texts(&span, &request.messages, &completion);
        }
        let turn = ending.and_then(|()| completion.into_turn());
        Ok(turn.inspect_err(|error| span::record_error(&span, error))?)
    }

    /// What came of one request, and how that ended. It fails only for want of a credential.
    async fn attempt(
        &self,
        endpoint: &Endpoint,
        request: &Request<'_>,
        prompt: &Prompt<'_>,
    ) -> Result<(Completion, Result<(), ChatError>)> {
        let authorization = endpoint.authorization().await?;
        let headers = authorization.iter().cloned().collect();
        let post = self.client.post(endpoint.url.clone()).headers(headers).json(request);
        let mut completion = Completion::default();
        let exchange = async { completion.read(post.send().await?, self.max_bytes, prompt).await };
        let ending = tokio::time::timeout(self.timeout, exchange).await;
        let ending = ending.unwrap_or(Err(ChatError::Timeout(self.timeout)));
        if let Some(usage) = completion.usage {
            prompt.count(usage);
        }
        let key = authorization.as_ref().and_then(|(_, value)| value.to_str().ok());
        Ok((completion, ending.map_err(|error| error.redact(key.unwrap_or_default()))))
    }
}

impl Agent for OpenAi {
    async fn reply(&self, prompt: Prompt<'_>) -> Result<String> {
        Ok(self.take_turn(prompt.without_tools()).await?.text)
    }

    async fn take_turn(&self, prompt: Prompt<'_>) -> Result<Turn> {
        let model = prompt.model()?;
        let (endpoint, id) = self.route(&model)?;
        let format = prompt.schema().map(Format::of).transpose()?;
        let mut request = Request::new(&prompt, id, &model.options, format.as_ref())?;
        let mut repairs = 0;
        loop {
            let turn = self.complete(&endpoint, &request, &model.options, &prompt).await?;
            let Some(format) = format.as_ref().filter(|_| turn.calls.is_empty()) else {
                return Ok(turn);
            };
            let reply = format.unwrap(&turn.text)?;
            match prompt.check(&reply) {
                Err(misfit) if repairs < self.repairs => {
                    request.ask_to_repair(&turn.text, &misfit.to_string());
                }
                // The workflow checks it too, and says which agent's reply did not fit.
                _ => return Ok(reply.into()),
            }
            repairs += 1;
        }
    }
}
