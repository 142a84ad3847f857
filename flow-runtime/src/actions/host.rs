//! Time and chance that are the same when an invocation is repeated.

use std::hash::Hasher;
use std::sync::atomic::{AtomicU64, Ordering};

use flow_fx::{DateTime, Host};
use siphasher::sip::SipHasher24;

use crate::Graph;
use crate::settings::Settings;
use crate::superstep::Frame;

/// A call's arguments are worked out when it is made, so that no key in them is stored. A call
/// that a crash cut short is made again, and must then have the same `Now()` and `GUID()` in it.
pub(super) struct SteadyHost<'a> {
    settings: &'a Settings,
    /// Stands in for the time until the call is made.
    pub(super) clock: Option<DateTime>,
    seed: Option<(u64, u64)>,
    draws: AtomicU64,
}

impl<'a> SteadyHost<'a> {
    pub(super) fn new<G: Graph>(
        settings: &'a Settings,
        frame: &Frame<G>,
        clock: Option<DateTime>,
    ) -> Self {
        let seed =
            frame.identity.as_ref().and_then(|it| it.seed).filter(|_| settings.host.is_none());
        Self { settings, clock, seed, draws: AtomicU64::new(0) }
    }
}

impl Host for SteadyHost<'_> {
    fn now(&self) -> DateTime {
        self.clock.unwrap_or_else(|| self.settings.host().now())
    }

    fn random(&self) -> u64 {
        let Some((high, low)) = self.seed else { return self.settings.host().random() };
        let mut hasher = SipHasher24::new_with_keys(high, low);
        hasher.write(&self.draws.fetch_add(1, Ordering::Relaxed).to_le_bytes());
        hasher.finish()
    }
}
