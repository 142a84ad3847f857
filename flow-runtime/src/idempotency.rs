//! The name by which an outside service can tell a repeated call from a new one.

use std::fmt::{self, Debug, Display};

use flow_fx::{Guid, Host};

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
