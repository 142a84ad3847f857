//! What a formula cannot work out for itself.

use crate::DateTime;

/// The only source of time and chance, so that a test can fix both and a resumed run can repeat them.
pub trait Host {
    /// The present moment in UTC, for `Now` and `Today`.
    fn now(&self) -> DateTime;

    /// 64 random bits, for `Rand`, `RandBetween` and `GUID()`.
    fn random(&self) -> u64;
}
