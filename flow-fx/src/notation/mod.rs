//! The small notations inside formulas that the compiler checks and the library reads again.

pub mod decimal;
pub mod format;
