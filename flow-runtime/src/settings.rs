//! What the host sets for all runs of a workflow.

use std::any::Any;
use std::hash::{BuildHasher, RandomState};
use std::sync::Arc;
use std::time::{Duration, SystemTime};

use flow_fx::{DateTime, Host};

#[cfg(feature = "remote")]
use crate::durable::remote::{Link, Remote};
use crate::policy::Policy;
use crate::{Graph, Script, TimedOut};

#[derive(Clone)]
pub(crate) struct Settings {
    /// For the threads of `spawn`, which cannot borrow it.
    pub(crate) app: Arc<dyn Any + Send + Sync>,
    pub(crate) max_steps: Option<u64>,
    pub(crate) host: Option<Arc<dyn Host + Send + Sync>>,
    #[cfg(feature = "remote")]
    pub(crate) remote: Option<Remote>,
}

impl Settings {
    pub(crate) fn new(app: Arc<dyn Any + Send + Sync>) -> Self {
        Self {
            app,
            max_steps: None,
            host: None,
            #[cfg(feature = "remote")]
            remote: None,
        }
    }

    /// Present where the run is scheduled, if its calls are made elsewhere.
    #[cfg(feature = "remote")]
    pub(crate) fn link(&self) -> Option<&Link> {
        if let Some(Remote::Scheduling(link)) = &self.remote { Some(link) } else { None }
    }

    /// Cancels `attempt` if it takes longer than `policy` allows.
    pub(crate) async fn limit<T>(
        &self,
        policy: &Policy,
        attempt: impl Future<Output = T>,
    ) -> Result<T, TimedOut> {
        #[cfg(feature = "remote")]
        if let Some((link, after)) = self.link().zip(policy.timeout) {
            return link.limit(after, Box::pin(attempt)).await;
        }
        policy.limit(attempt).await
    }

    pub(crate) fn host(&self) -> &dyn Host {
        self.host.as_deref().unwrap_or(&System)
    }

    /// Waits between attempts, unless they are a script's, whose replies no wait can change.
    pub(crate) async fn back_off(&self, delay: Duration) {
        #[cfg(feature = "remote")]
        if let Some(link) = self.link() {
            return link.sleep(delay).await;
        }
        if self.app.downcast_ref::<Script>().is_none_or(|script| script.is_absent) {
            tokio::time::sleep(delay).await;
        }
    }

    pub(crate) fn clock(&self) -> Clock {
        Clock(self.host.clone())
    }
}

/// The host's clock, by which requests time out.
#[derive(Clone, Default)]
pub(crate) struct Clock(Option<Arc<dyn Host + Send + Sync>>);

impl Clock {
    pub(crate) fn now(&self) -> SystemTime {
        now(self.0.as_deref().unwrap_or(&System))
    }
}

pub(crate) fn now(host: &dyn Host) -> SystemTime {
    SystemTime::UNIX_EPOCH + Duration::from_millis(host.now().unix_millis().try_into().unwrap_or(0))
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

#[cfg(test)]
mod tests {
    use tokio::time::Instant;

    use super::*;

    #[tokio::test(start_paused = true)]
    async fn only_scripted_replies_are_tried_again_at_once() {
        let delay = Duration::from_secs(1);
        for (is_absent, wait) in [(false, Duration::ZERO), (true, delay)] {
            let mut script = Script::default();
            script.is_absent = is_absent;
            let settings = Settings::new(Arc::new(script));
            let start = Instant::now();
            settings.back_off(delay).await;
            assert_eq!(start.elapsed(), wait);
        }
    }
}
