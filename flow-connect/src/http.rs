//! `HttpRequestAction`.

use std::time::Duration;

use encoding_rs::{Encoding, UTF_8};
use flow_runtime::fx::limits::MAX_TEXT_BYTES;
use flow_runtime::{Http, HttpRequest, HttpResponse, Result};
use reqwest::header::{CONTENT_TYPE, HeaderMap, HeaderValue, LOCATION};
use reqwest::redirect::Policy;
use reqwest::{Client, Method, Response, StatusCode, Url};

use crate::Access;
use crate::net::{self, MAX_REDIRECTS, origin};

/// Sends a workflow's requests, to the origins that its file names and those that the host allows.
///
/// Redirects obey the same rule, and one to another origin loses the request's headers. Nothing is
/// sent twice, since a request may have had its effect; for the sake of a run that is resumed, a
/// `POST` or `PATCH` carries an `Idempotency-Key`. Clones share their connections.
#[derive(Clone, Debug)]
pub struct HttpClient {
    client: Client,
    access: Access,
    timeout: Duration,
    max_bytes: usize,
}

impl HttpClient {
    /// A client that gives a request 30 seconds, and takes a body of up to 16 MiB.
    ///
    /// # Errors
    /// If the system's certificates cannot be read.
    pub fn new() -> Result<Self> {
        Ok(Self {
            client: net::client(Policy::none())?,
            access: Access::default(),
            timeout: Duration::from_secs(30),
            max_bytes: MAX_TEXT_BYTES,
        })
    }

    /// Sets what a run may reach beyond the origins that its file names.
    #[must_use]
    pub fn with_access(self, access: Access) -> Self {
        Self { access, ..self }
    }

    /// Sets the time for a request whose action gives none. It covers redirects and the body.
    #[must_use]
    pub fn with_timeout(self, timeout: Duration) -> Self {
        Self { timeout, ..self }
    }

    /// Sets the limit on the body of a response.
    #[must_use]
    pub fn with_max_bytes(self, max_bytes: usize) -> Self {
        Self { max_bytes, ..self }
    }

    async fn follow(&self, mut hop: Hop, trusted: &[String]) -> Result<HttpResponse> {
        for _ in 0..=MAX_REDIRECTS {
            let mut request = self.client.request(hop.method.clone(), hop.url.clone());
            if let Some((content_type, text)) = hop.body.clone() {
                request = request.header(CONTENT_TYPE, content_type).body(text);
            }
            let response = request.headers(hop.headers.clone()).send().await.map_err(describe)?;
            let Some(target) = redirect_target(&response)? else {
                return self.read(response).await;
            };
            self.access
                .check(&target, trusted)
                .map_err(|why| format!("it redirects, but {why}"))?;
            hop.redirect(response.status(), target);
        }
        Err(format!("it redirects more than {MAX_REDIRECTS} times").into())
    }

    async fn read(&self, response: Response) -> Result<HttpResponse> {
        let (status, encoding) = (response.status().as_u16(), encoding(response.headers()));
        let text = |value: &HeaderValue| String::from_utf8_lossy(value.as_bytes()).into_owned();
        let headers = response
            .headers()
            .iter()
            .map(|(name, value)| (name.to_string(), text(value)))
            .collect();
        let body = net::read_body(response, self.max_bytes).await.map_err(describe)?;
        let body = body.ok_or_else(|| format!("the body is over {} bytes", self.max_bytes))?;
        Ok(HttpResponse { status, headers, body: encoding.decode(&body).0.into_owned() })
    }
}

impl Http for HttpClient {
    async fn send(&self, request: HttpRequest) -> Result<HttpResponse> {
        let mut url = net::parse_url(&request.url)?;
        self.access.check(&url, &request.trusted)?;
        if !request.query.is_empty() {
            url.query_pairs_mut().extend_pairs(&request.query);
        }
        let shown = origin(&url);
        let method: Method = request.method.parse()?;
        let mut headers =
            self.access.headers(&url, &request.headers, request.connection.as_deref())?;
        if !method.is_idempotent() {
            headers
                .entry("idempotency-key")
                .or_insert(request.idempotency_key.to_string().parse()?);
        }
        let body = request.body.map(|body| (body.content_type, body.text));
        let hop = Hop { method, url, headers, body };
        let timeout = request.timeout.unwrap_or(self.timeout);
        tokio::time::timeout(timeout, self.follow(hop, &request.trusted))
            .await
            .unwrap_or_else(|_| Err(format!("it took more than {timeout:?}").into()))
            .map_err(|error| format!("the request to {shown} failed: {error}").into())
    }
}

/// A request on its way along redirects.
struct Hop {
    method: Method,
    url: Url,
    headers: HeaderMap,
    /// With its media type first.
    body: Option<(String, String)>,
}

impl Hop {
    /// As the Fetch standard has it, except that any header may be a key.
    fn redirect(&mut self, status: StatusCode, target: Url) {
        let becomes_get = match status {
            StatusCode::SEE_OTHER => self.method != Method::HEAD,
            StatusCode::MOVED_PERMANENTLY | StatusCode::FOUND => self.method == Method::POST,
            _ => false,
        };
        if becomes_get {
            (self.method, self.body) = (Method::GET, None);
            self.headers.remove(CONTENT_TYPE);
        }
        if target.origin() != self.url.origin() {
            self.headers.clear();
        }
        self.url = target;
    }
}

fn redirect_target(response: &Response) -> Result<Option<Url>> {
    let is_redirect = matches!(response.status().as_u16(), 301..=303 | 307 | 308);
    let Some(location) = response.headers().get(LOCATION).filter(|_| is_redirect) else {
        return Ok(None);
    };
    let target = response.url().join(&String::from_utf8_lossy(location.as_bytes()));
    let target = target.ok().and_then(|target| net::parse_url(target.as_str()).ok());
    Ok(Some(target.ok_or("it redirects to something that is not an HTTP address")?))
}

fn encoding(headers: &HeaderMap) -> &'static Encoding {
    let named = || {
        let media_type: mime::Mime = headers.get(CONTENT_TYPE)?.to_str().ok()?.parse().ok()?;
        Encoding::for_label(media_type.get_param(mime::CHARSET)?.as_str().as_bytes())
    };
    named().unwrap_or(UTF_8)
}

fn describe(error: reqwest::Error) -> String {
    net::with_causes(&error.without_url())
}
