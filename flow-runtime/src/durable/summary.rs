//! What can be known of a stored run without reading its log.

use std::fmt::{self, Display};
use std::str::FromStr;
use std::time::SystemTime;

use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use super::json::Fit;
use super::{Error, Storable};
use crate::RequestId;
use crate::request::Pending;

/// A stored run in brief. It is written when the run's [`Stage`] or its requests change.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Summary {
    /// The id that the host gave the run.
    pub run: String,
    /// The name of its workflow.
    pub workflow: String,
    /// Where it stands.
    pub stage: Stage,
    /// When this was written, to the millisecond.
    pub since: SystemTime,
    /// The number of the entry that it was written with. A log that ends earlier is damaged.
    pub entry: u64,
    /// The JSON behind [`requests`](Self::requests) and [`error`](Self::error).
    pub details: String,
}

/// Where a stored run stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Stage {
    /// It has work to do. If nobody owns it, it was interrupted, and can be resumed.
    Running,
    /// It can go on once a request is answered.
    Waiting,
    /// It is over.
    Completed,
    /// A step failed. A resume tries what failed again.
    Failed,
}

/// A request of a stored run that has no answer yet.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct OpenRequest {
    /// The id to answer it by.
    pub id: RequestId,
    /// The request port or the action that asks.
    pub from: String,
    /// What it asks, as JSON.
    pub message: Box<RawValue>,
    /// When it times out, if it has a `timeout`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub deadline: Option<SystemTime>,
}

impl OpenRequest {
    pub(super) fn of<G: Storable>(mut request: G::Request<'_>) -> Fit<Self> {
        let (id, deadline) = (request.ticket().id.unwrap_or_default(), request.ticket().deadline());
        let (from, message) = G::untyped(request).describe()?;
        Ok(Self { id, deadline, from: from.to_owned(), message: serde_json::from_str(&message)? })
    }
}

#[derive(Default, Serialize, Deserialize)]
pub(super) struct Details {
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) requests: Vec<OpenRequest>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) error: Option<String>,
}

impl Summary {
    /// What a waiting run waits for, oldest first.
    ///
    /// # Errors
    /// If the summary is damaged.
    pub fn requests(&self) -> Result<Vec<OpenRequest>, Error> {
        Ok(self.details()?.requests)
    }

    /// Why a failed run failed.
    ///
    /// # Errors
    /// If the summary is damaged.
    pub fn error(&self) -> Result<Option<String>, Error> {
        Ok(self.details()?.error)
    }

    fn details(&self) -> Result<Details, Error> {
        serde_json::from_str(&self.details).map_err(|error| Error::Damaged {
            run: self.run.clone(),
            problem: format!("its summary cannot be read: {error}"),
        })
    }
}

impl Stage {
    /// Its name in lower case, which [`FromStr`] reads.
    pub fn name(self) -> &'static str {
        match self {
            Self::Running => "running",
            Self::Waiting => "waiting",
            Self::Completed => "completed",
            Self::Failed => "failed",
        }
    }
}

impl Display for Stage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Stage {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        [Self::Running, Self::Waiting, Self::Completed, Self::Failed]
            .into_iter()
            .find(|stage| stage.name() == name)
            .ok_or_else(|| format!("`{name}` is not running, waiting, completed or failed"))
    }
}
