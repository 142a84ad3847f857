//! The name by which an outside service can tell a repeated call from a new one.

use std::fmt::{self, Debug, Display};
use std::hash::Hash;

use flow_fx::{Guid, Host};
use siphasher::sip128::{Hasher128, SipHasher24};

use crate::settings::System;

/// Names one invocation. It is the same on every retry, and when a stored run is resumed.
///
/// A crash can come after a call has had its effect and before that is recorded. A service that is
/// given this key, as a payment provider is in `Idempotency-Key`, then does the work just once.
/// It prints as a UUID.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct IdempotencyKey(pub(crate) Guid);

impl IdempotencyKey {
    /// A key that no other invocation has. A test can call a [`Tool`](crate::Tool) with it.
    pub fn random() -> Self {
        Self(Guid::from_random(System.random(), System.random()))
    }

    /// The key of what happens at `place` inside this invocation.
    pub(crate) fn inner(self, place: impl Hash) -> Self {
        let mut hasher = SipHasher24::new();
        (self, place).hash(&mut hasher);
        let (high, low) = hasher.finish128().as_u64();
        Self(Guid::from_random(high, low))
    }
}

impl Display for IdempotencyKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Display::fmt(&self.0, f)
    }
}

impl Debug for IdempotencyKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Display::fmt(self, f)
    }
}
