//! Where a request goes, and with which credential.

use std::fmt::{self, Debug};
use std::sync::Arc;

use flow_runtime::{Credential, Model, Provider, Result};
use futures_util::FutureExt;
use futures_util::future::BoxFuture;
use reqwest::Url;
use reqwest::header::{AUTHORIZATION, HeaderName, HeaderValue};

use crate::net::{origin, parse_url};

const OPENAI_URL: &str = "https://api.openai.com/v1";

/// A server with the chat API, and the host's credential for it. That goes to no other origin.
#[derive(Clone)]
pub struct Endpoint {
    pub(super) provider: Provider,
    /// That of `chat/completions`.
    pub(super) url: Url,
    secret: Secret,
    name: Option<String>,
}

#[derive(Clone)]
enum Secret {
    None,
    /// The server wants a key, which this variable would have given.
    Missing(&'static str),
    Key(String),
    Token(Arc<dyn Fn() -> BoxFuture<'static, Result<String>> + Send + Sync>),
}

impl Endpoint {
    /// OpenAI or a server like it, at a base URL such as `http://localhost:11434/v1`.
    ///
    /// # Errors
    /// If that is not an HTTP URL.
    pub fn openai(base_url: &str) -> Result<Self> {
        Self::new(Provider::OpenAi, base_url)
    }

    /// The v1 API of an Azure OpenAI or Foundry resource, such as `https://name.openai.azure.com`.
    ///
    /// # Errors
    /// If that is not an HTTP URL.
    pub fn azure(endpoint: &str) -> Result<Self> {
        Self::new(Provider::Azure, endpoint)
    }

    /// Sets an API key.
    #[must_use]
    pub fn with_key(self, key: impl Into<String>) -> Self {
        Self { secret: Secret::Key(key.into()), ..self }
    }

    /// Sets where bearer tokens come from, such as Entra ID's. It is asked before each request.
    #[must_use]
    pub fn with_token<F>(self, token: impl Fn() -> F + Send + Sync + 'static) -> Self
    where
        F: Future<Output = Result<String>> + Send + 'static,
    {
        Self { secret: Secret::Token(Arc::new(move || token().boxed())), ..self }
    }

    /// Makes it what a file means by `connection: {kind: reference, name: ...}`.
    #[must_use]
    pub fn with_name(self, name: impl Into<String>) -> Self {
        Self { name: Some(name.into()), ..self }
    }

    fn new(provider: Provider, base: &str) -> Result<Self> {
        let mut url = parse_url(base)?;
        let path = format!("{}/", url.path().trim_end_matches('/'));
        let api = match provider {
            Provider::Azure if path.ends_with("/openai/") => "v1/",
            Provider::Azure if !path.contains("/openai/") => "openai/v1/",
            _ => "",
        };
        url.set_path(&format!("{path}{api}chat/completions"));
        Ok(Self { provider, url, secret: Secret::None, name: None })
    }

    /// The first serves the agents that name no provider.
    pub(super) fn all_from(var: impl Fn(&str) -> Option<String>) -> Result<Vec<Self>> {
        let at = |provider, name| {
            let endpoint = var(name).map(|base| Self::new(provider, &base)).transpose();
            endpoint.map_err(|error| format!("`{name}`: {error}"))
        };
        let keyed = |endpoint: Self, name, is_needed: bool| {
            let absent = if is_needed { Secret::Missing(name) } else { Secret::None };
            Self { secret: var(name).map_or(absent, Secret::Key), ..endpoint }
        };
        let (own, public) = (at(Provider::OpenAi, "OPENAI_BASE_URL")?, Self::openai(OPENAI_URL)?);
        let is_public = own.as_ref().is_none_or(|own| own.url.origin() == public.url.origin());
        let mut all = vec![keyed(own.unwrap_or(public), "OPENAI_API_KEY", is_public)];
        let azure = at(Provider::Azure, "AZURE_OPENAI_ENDPOINT")?;
        all.extend(azure.map(|azure| keyed(azure, "AZURE_OPENAI_API_KEY", true)));
        if matches!(all[0].secret, Secret::Missing(_)) {
            all.reverse();
        }
        Ok(all)
    }

    /// The endpoint that `model` asks for, given those that the host has.
    pub(super) fn choose(hosts: &[Self], model: &Model) -> Result<Self> {
        let of_host = |is_it: &dyn Fn(&Self) -> bool| hosts.iter().find(|it| is_it(it)).cloned();
        let mut chosen = match (&model.credential, &model.endpoint) {
            (Credential::Reference(name), _) => of_host(&|it| it.name.as_ref() == Some(name))
                .ok_or_else(|| format!("the host has no connection `{name}`"))?,
            (_, Some(base)) => {
                let url = parse_url(base).map_err(|error| format!("`endpoint`: {error}"))?;
                let known = of_host(&|it| it.url.origin() == url.origin());
                let provider = model.provider.or(known.as_ref().map(|known| known.provider));
                let secret = known.map_or(Secret::None, |known| known.secret);
                Self { secret, ..Self::new(provider.unwrap_or_else(|| provider_at(&url)), base)? }
            }
            (_, None) => of_host(&|it| model.provider.is_none_or(|wanted| wanted == it.provider))
                .ok_or(match model.provider {
                Some(Provider::Azure) => {
                    "there is no Azure endpoint; set `AZURE_OPENAI_ENDPOINT`, or give \
                         `connection.endpoint`"
                }
                _ => "the host has no endpoint for the provider `OpenAI`",
            })?,
        };
        match (&model.credential, &chosen.secret) {
            (Credential::Key(key), _) => chosen.secret = Secret::Key(key.clone()),
            (Credential::Anonymous, _) => chosen.secret = Secret::None,
            (_, Secret::Missing(name)) => return Err(format!("`{name}` is not set").into()),
            (_, Secret::None) if chosen.provider == Provider::Azure => {
                let origin = origin(&chosen.url);
                return Err(format!(
                    "there is no key for {origin}; give `connection.key`, or set \
                     `AZURE_OPENAI_ENDPOINT` and `AZURE_OPENAI_API_KEY`"
                )
                .into());
            }
            _ => {}
        }
        Ok(chosen)
    }

    /// The header that authorises a request.
    pub(super) async fn authorization(&self) -> Result<Option<(HeaderName, HeaderValue)>> {
        let (name, value) = match &self.secret {
            Secret::None | Secret::Missing(_) => return Ok(None),
            Secret::Key(key) if self.provider == Provider::Azure => {
                (HeaderName::from_static("api-key"), key.clone())
            }
            Secret::Key(key) => (AUTHORIZATION, format!("Bearer {key}")),
            Secret::Token(token) => (AUTHORIZATION, format!("Bearer {}", token().await?)),
        };
        let mut value = HeaderValue::try_from(value.trim_end())
            .map_err(|_| "the model's key has a character that a header cannot have")?;
        value.set_sensitive(true);
        Ok(Some((name, value)))
    }
}

/// Files written for Foundry give an endpoint and no provider.
fn provider_at(url: &Url) -> Provider {
    let is_azure = url.domain().is_some_and(|domain| domain.ends_with(".azure.com"));
    if is_azure { Provider::Azure } else { Provider::OpenAi }
}

impl Debug for Endpoint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Endpoint")
            .field("provider", &self.provider)
            .field("origin", &origin(&self.url))
            .field("name", &self.name)
            .finish_non_exhaustive()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The URL and the key that an agent gets. Nothing is sent.
    fn chosen(variables: &[(&str, &str)], edit: impl FnOnce(&mut Model)) -> String {
        let var = |name: &str| variables.iter().find(|it| it.0 == name).map(|it| it.1.to_owned());
        let mut model = Model::default();
        edit(&mut model);
        match Endpoint::all_from(var).and_then(|hosts| Endpoint::choose(&hosts, &model)) {
            Ok(Endpoint { url, secret: Secret::Key(key), .. }) => format!("{url} with {key}"),
            Ok(Endpoint { url, .. }) => url.to_string(),
            Err(error) => error.to_string(),
        }
    }

    const KEY: (&str, &str) = ("OPENAI_API_KEY", "k");
    const LOCAL: (&str, &str) = ("OPENAI_BASE_URL", "http://localhost:1/v1/");
    const AZURE: (&str, &str) = ("AZURE_OPENAI_ENDPOINT", "https://a.example");
    const AZURE_KEY: (&str, &str) = ("AZURE_OPENAI_API_KEY", "z");

    #[test]
    fn the_usual_variables_choose_the_endpoint() {
        for (variables, expected) in [
            (&[][..], "`OPENAI_API_KEY` is not set"),
            (&[KEY], "https://api.openai.com/v1/chat/completions with k"),
            (&[LOCAL], "http://localhost:1/v1/chat/completions"),
            (&[LOCAL, KEY, AZURE], "http://localhost:1/v1/chat/completions with k"),
            (&[AZURE], "`AZURE_OPENAI_API_KEY` is not set"),
            (&[AZURE, AZURE_KEY], "https://a.example/openai/v1/chat/completions with z"),
            (
                &[("OPENAI_BASE_URL", "localhost:1")],
                "`OPENAI_BASE_URL`: the address does not start with `http://` or `https://`",
            ),
        ] {
            assert_eq!(chosen(variables, |_| {}), expected);
        }
    }

    #[test]
    fn the_hosts_key_goes_only_to_its_own_origin() {
        let at = |base: &str| chosen(&[LOCAL, KEY], |model| model.endpoint = Some(base.to_owned()));
        assert_eq!(at("http://localhost:1/x"), "http://localhost:1/x/chat/completions with k");
        assert_eq!(at("http://localhost:2/x"), "http://localhost:2/x/chat/completions");
    }

    #[test]
    fn azure_addresses_are_completed() {
        for (base, expected) in [
            ("/openai/v1/", "/openai/v1/chat/completions"),
            ("/api/projects/p", "/api/projects/p/openai/v1/chat/completions"),
            (
                "/openai/deployments/d?api-version=1",
                "/openai/deployments/d/chat/completions?api-version=1",
            ),
        ] {
            let endpoint = Endpoint::azure(&format!("https://a.example{base}")).unwrap();
            assert_eq!(endpoint.url.as_str(), format!("https://a.example{expected}"));
        }
    }
}
