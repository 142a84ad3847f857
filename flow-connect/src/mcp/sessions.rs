//! One session for each server and set of headers.

use std::fmt::{self, Display};
use std::mem;
use std::process::Command;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use flow_runtime::Result;
use reqwest::header::HeaderMap;
use reqwest::{Client, Url};
use rmcp::service::RunningService;
use rmcp::transport::StreamableHttpClientTransport;
use rmcp::transport::streamable_http_client::StreamableHttpClientTransportConfig;
use rmcp::{RoleClient, ServiceExt};
use tokio::sync::OnceCell;

use super::{STDIO, process};
use crate::net;

/// Each of a service's users may come with a header of their own.
const MAX_SESSIONS: usize = 256;

pub(super) type Session = Arc<RunningService<RoleClient, ()>>;

/// A server that a run may reach.
pub(super) enum Address<'a> {
    Http { client: &'a Client, url: Url, headers: HeaderMap },
    Process { name: &'a str, command: &'a Command },
}

impl Address<'_> {
    fn key(&self) -> Key {
        match self {
            Self::Http { url, headers, .. } => Key::Http(url.clone(), headers.clone()),
            Self::Process { name, .. } => Key::Process((*name).to_owned()),
        }
    }

    async fn connect(&self) -> Result<Session> {
        Ok(Arc::new(match self {
            Self::Http { client, url, headers } => {
                let headers = headers.iter().map(|(name, value)| (name.clone(), value.clone()));
                let config = StreamableHttpClientTransportConfig::with_uri(url.as_str())
                    .custom_headers(headers.collect());
                ().serve(StreamableHttpClientTransport::with_client((*client).clone(), config))
                    .await?
            }
            Self::Process { command, .. } => ().serve(process::start(command)?).await?,
        }))
    }

    /// `text` without the parts of this address that may be keys.
    pub(super) fn redact(&self, text: String) -> String {
        let Self::Http { url, headers, .. } = self else { return text };
        let headers = headers.values().filter_map(|value| value.to_str().ok());
        let query = url.query().into_iter().flat_map(|query| query.split('&'));
        let values = query.filter_map(|pair| pair.rsplit('=').next());
        net::redact(text.replace(url.as_str(), &net::origin(url)), headers.chain(values))
    }
}

impl Display for Address<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Http { url, .. } => f.write_str(&net::origin(url)),
            Self::Process { name, .. } => write!(f, "`{STDIO}{name}`"),
        }
    }
}

#[derive(PartialEq)]
enum Key {
    Http(Url, HeaderMap),
    Process(String),
}

/// Calls that come while a session is being opened wait for that one.
type Slot = Arc<OnceCell<Session>>;

/// The one that was used longest ago comes first.
#[derive(Default)]
pub(super) struct Sessions(Mutex<Vec<(Key, Slot)>>);

impl Sessions {
    pub(super) async fn open(&self, address: &Address<'_>) -> Result<Session> {
        self.slot(address.key()).get_or_try_init(|| address.connect()).await.cloned()
    }

    /// The next call to its server opens a new one.
    pub(super) fn forget(&self, session: &Session) {
        self.slots().retain(|(_, slot)| !slot.get().is_some_and(|it| Arc::ptr_eq(it, session)));
    }

    pub(super) async fn close(&self) {
        let slots = mem::take(&mut *self.slots());
        let idle = |(_, slot): (Key, Slot)| Arc::into_inner(Arc::into_inner(slot)?.into_inner()?);
        for session in slots.into_iter().filter_map(idle) {
            // It fails only if the session's task has panicked, and so has ended too.
            _ = session.cancel().await;
        }
    }

    fn slot(&self, key: Key) -> Slot {
        let mut slots = self.slots();
        slots.retain(|(_, slot)| !slot.get().is_some_and(|it| it.is_transport_closed()));
        let known = slots.iter().position(|(known, _)| *known == key);
        let slot = known.map(|position| slots.remove(position).1).unwrap_or_default();
        if slots.len() >= MAX_SESSIONS {
            slots.remove(0);
        }
        slots.push((key, slot.clone()));
        slot
    }

    fn slots(&self) -> MutexGuard<'_, Vec<(Key, Slot)>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
