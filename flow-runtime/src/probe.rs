//! Uses `Clone` and `Debug` where an application's own type has them, without demanding either.
//!
//! An inherent method wins over a trait's, but only if its bounds hold. That choice is made where
//! the concrete type is known, which is why these are macros.

use std::fmt::{self, Debug};

/// A value whose traits are not known to the workflow compiler.
pub struct Probe<'a, T>(pub &'a T);

impl<T: Clone> Probe<'_, T> {
    /// A copy.
    pub fn try_clone(self) -> Option<T> {
        Some(self.0.clone())
    }
}

impl<'a, T: Debug> Probe<'a, T> {
    /// The value itself.
    pub fn debug(self) -> &'a dyn Debug {
        self.0
    }
}

/// What a [`Probe`] does when the trait is missing.
pub trait Fallback<T>: Sized {
    /// No copy.
    fn try_clone(self) -> Option<T> {
        None
    }

    /// A placeholder.
    fn debug(self) -> &'static dyn Debug {
        &Opaque
    }
}

impl<T> Fallback<T> for Probe<'_, T> {}

struct Opaque;

impl Debug for Opaque {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("..")
    }
}

#[doc(hidden)]
#[macro_export]
macro_rules! __try_clone {
    ($value:expr) => {{
        use $crate::wiring::Fallback as _;
        $crate::wiring::Probe($value).try_clone()
    }};
}

#[doc(hidden)]
#[macro_export]
macro_rules! __debug {
    ($value:expr) => {{
        use $crate::wiring::Fallback as _;
        $crate::wiring::Probe($value).debug()
    }};
}
