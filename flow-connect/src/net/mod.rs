//! What the clients that speak HTTP have in common.

#[cfg(any(feature = "http", feature = "mcp"))]
pub(crate) mod access;

use std::error::Error;

use flow_runtime::Result;
use reqwest::redirect::Policy;
use reqwest::{Client, Url};
use rustls_platform_verifier::BuilderVerifierExt;

pub(crate) const MAX_REDIRECTS: usize = 10;

/// A client that trusts the system's certificates.
pub(crate) fn client(redirects: Policy) -> Result<Client> {
    let tls = crate::tls::builder()?.with_platform_verifier()?.with_no_client_auth();
    let builder = Client::builder().user_agent(concat!("flow/", env!("CARGO_PKG_VERSION")));
    Ok(builder.tls_backend_preconfigured(tls).redirect(redirects).referer(false).build()?)
}

/// For requests that carry a key, and are of no use without it.
#[cfg(any(feature = "mcp", feature = "openai"))]
pub(crate) fn within_origin() -> Policy {
    Policy::custom(|attempt| match attempt.previous() {
        [.., last] if last.origin() != attempt.url().origin() => {
            let problem = format!("it redirects to another origin, {}", origin(attempt.url()));
            attempt.error(problem)
        }
        previous if previous.len() > MAX_REDIRECTS => attempt.error("it redirects too often"),
        _ => attempt.follow(),
    })
}

/// An address may hold a key, so the errors leave it out.
pub(crate) fn parse_url(text: &str) -> Result<Url> {
    let url = Url::parse(text).map_err(|error| format!("the address is not a URL: {error}"))?;
    match url.scheme() {
        "http" | "https" => Ok(url),
        _ => Err("the address does not start with `http://` or `https://`".into()),
    }
}

/// All of an address that is safe to show: its path and query may hold keys.
pub(crate) fn origin(url: &Url) -> String {
    url.origin().ascii_serialization()
}

/// An error and its causes, as one line.
pub(crate) fn with_causes(error: &(dyn Error + 'static)) -> String {
    let mut line = error.to_string();
    for cause in std::iter::successors(error.source(), |&error| error.source()) {
        let cause = cause.to_string();
        if !line.contains(&cause) {
            line = format!("{line}: {cause}");
        }
    }
    line
}

/// Servers quote the keys that they refuse.
#[cfg(any(feature = "mcp", feature = "openai"))]
pub(crate) fn redact<'a>(text: String, secrets: impl IntoIterator<Item = &'a str>) -> String {
    // Anything shorter is no key, and would match ordinary words.
    const SHORTEST: usize = 6;
    let words = secrets.into_iter().flat_map(str::split_whitespace);
    let keys = words.filter(|word| word.len() >= SHORTEST && *word != "Bearer");
    keys.fold(text, |text, key| text.replace(key, "[hidden]"))
}

/// The body, or `None` as soon as it is longer than `max_bytes`.
#[cfg(any(feature = "http", feature = "openai"))]
pub(crate) async fn read_body(
    mut response: reqwest::Response,
    max_bytes: usize,
) -> reqwest::Result<Option<Vec<u8>>> {
    let mut body = Vec::new();
    while let Some(chunk) = response.chunk().await? {
        if chunk.len() > max_bytes - body.len() {
            return Ok(None);
        }
        body.extend_from_slice(&chunk);
    }
    Ok(Some(body))
}
