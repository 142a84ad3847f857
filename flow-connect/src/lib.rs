//! The outside world for Flow's workflows. Each module is a cargo feature, and none is on by default.

#[cfg(any(feature = "postgres", feature = "sqlite"))]
pub mod store;
