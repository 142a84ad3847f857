//! `retry` and `timeout`, of an executor or an action.

/// Its times are in milliseconds.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Policy {
    pub(crate) retry: Option<Retry>,
    pub(crate) timeout: Option<u64>,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Retry {
    /// With the first.
    pub(crate) attempts: u32,
    pub(crate) backoff: u64,
    pub(crate) max_backoff: u64,
}
