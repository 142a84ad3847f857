//! What the host sets for all runs of a workflow.

use std::hash::{BuildHasher, RandomState};
use std::sync::Arc;
use std::time::SystemTime;

use flow_fx::{DateTime, Host};

use crate::Graph;

#[derive(Clone, Default)]
pub(crate) struct Settings {
    pub(crate) max_steps: Option<u64>,
    pub(crate) host: Option<Arc<dyn Host + Send + Sync>>,
}

impl Settings {
    pub(crate) fn host(&self) -> &dyn Host {
        self.host.as_deref().unwrap_or(&System)
    }
}

/// The system's clock in UTC, and its randomness.
pub(crate) struct System;

impl Host for System {
    fn now(&self) -> DateTime {
        SystemTime::now().into()
    }

    fn random(&self) -> u64 {
        // Each has its own keys, seeded by the operating system.
        RandomState::new().hash_one(())
    }
}

/// What the edges and formulas of one superstep can see.
pub struct Scene<'a, G: Graph, A> {
    /// The application.
    pub app: &'a A,
    /// The shared state, as it stood when the superstep began.
    pub state: &'a G::State,
    pub(crate) settings: &'a Settings,
}

impl<'a, G: Graph, A> Scene<'a, G, A> {
    /// The source of time and chance.
    pub fn host(self) -> &'a dyn Host {
        self.settings.host()
    }
}

impl<G: Graph, A> Clone for Scene<'_, G, A> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<G: Graph, A> Copy for Scene<'_, G, A> {}
