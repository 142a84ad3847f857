//! Which origins a run may reach, and with which of the host's keys.

use std::collections::HashMap;
use std::fmt::{self, Debug};

use flow_runtime::Result;
use reqwest::Url;
use reqwest::header::{HeaderMap, HeaderName, HeaderValue};

use super::{origin, parse_url};

/// What the host grants a run beyond the origins that its file spells out or takes from `Env`.
/// By default that is nothing.
///
/// ```
/// let access = flow_connect::Access::default()
///     .allow("https://docs.example.com")?
///     .connection("crm", "https://crm.example.com", [("Authorization", "Bearer 123")])?;
/// # Ok::<(), flow_runtime::BoxError>(())
/// ```
#[derive(Clone, Default)]
pub struct Access {
    origins: Vec<String>,
    connections: HashMap<String, Connection>,
}

#[derive(Clone)]
struct Connection {
    origin: String,
    headers: HeaderMap,
}

impl Access {
    /// Lets a run reach `origin`, even by an address that a user or a model wrote.
    ///
    /// # Errors
    /// If `origin` is more or less than a scheme, a host and perhaps a port.
    pub fn allow(mut self, origin: &str) -> Result<Self> {
        self.origins.push(parse_origin(origin)?);
        Ok(self)
    }

    /// Defines what `connection.name` stands for: `headers` that are sent to `origin`, and nowhere
    /// else. It allows that origin too.
    ///
    /// # Errors
    /// As for [`allow`](Self::allow), or if a header is ill-formed.
    pub fn connection(
        mut self,
        name: &str,
        origin: &str,
        headers: impl IntoIterator<Item = (impl AsRef<str>, impl AsRef<str>)>,
    ) -> Result<Self> {
        let connection =
            Connection { origin: parse_origin(origin)?, headers: header_map(headers)? };
        self.connections.insert(name.to_owned(), connection);
        self.allow(origin)
    }

    /// `trusted` are the starts of the file's own addresses.
    pub(crate) fn check(&self, url: &Url, trusted: &[String]) -> Result<()> {
        let wanted = origin(url);
        let vouches = |start: &String| parse_url(start).is_ok_and(|it| origin(&it) == wanted);
        if self.origins.contains(&wanted) || trusted.iter().any(vouches) {
            return Ok(());
        }
        Err(format!(
            "{wanted} is not an origin that the file spells out or takes from `Env`, and the host \
             does not allow it"
        )
        .into())
    }

    /// The file's `headers`, with those of the connection in place of any of the same name.
    pub(crate) fn headers(
        &self,
        url: &Url,
        headers: &[(String, String)],
        connection: Option<&str>,
    ) -> Result<HeaderMap> {
        let mut all = header_map(headers.iter().map(|(name, value)| (name, value)))?;
        if let Some(name) = connection {
            let connection = self.connections.get(name);
            let Connection { origin: bound, headers } =
                connection.ok_or_else(|| format!("the host has no connection `{name}`"))?;
            if *bound != origin(url) {
                let wanted = origin(url);
                return Err(format!("the connection `{name}` is for {bound}, not {wanted}").into());
            }
            all.extend(headers.clone());
        }
        Ok(all)
    }
}

impl Debug for Access {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Access").field("origins", &self.origins).finish_non_exhaustive()
    }
}

/// A path or a wildcard would seem to narrow or widen the grant, and would not.
fn parse_origin(text: &str) -> Result<String> {
    let is_bare = |url: &Url| url.as_str() == format!("{}/", origin(url)) && !text.contains('*');
    let url = parse_url(text).ok().filter(is_bare);
    let problem = || format!("`{text}` is not an origin, such as `https://example.com:8443`");
    Ok(origin(&url.ok_or_else(problem)?))
}

fn header_map(
    headers: impl IntoIterator<Item = (impl AsRef<str>, impl AsRef<str>)>,
) -> Result<HeaderMap> {
    let mut map = HeaderMap::new();
    for (name, value) in headers {
        let name = name.as_ref();
        let ill_formed = || format!("the header `{}` is ill-formed", name.escape_debug());
        let mut value = HeaderValue::try_from(value.as_ref()).map_err(|_| ill_formed())?;
        value.set_sensitive(true);
        map.try_append(HeaderName::try_from(name).map_err(|_| ill_formed())?, value)?;
    }
    Ok(map)
}
