//! The outside world for Flow's workflows. Each module is a cargo feature, and none is on by default.
