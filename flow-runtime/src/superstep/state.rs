//! How writes reach the shared state.

use crate::{Cause, Graph};

/// The keys without a `merge` that this superstep has written, each with its writer's position.
pub(super) type Written = Vec<(&'static str, usize)>;

/// The shared state, open for one executor's write.
pub struct Writer<'a, G: Graph> {
    /// The state.
    pub state: &'a mut G::State,
    written: &'a mut Written,
    executor: usize,
}

impl<'a, G: Graph> Writer<'a, G> {
    pub(super) fn new(state: &'a mut G::State, written: &'a mut Written, executor: usize) -> Self {
        Self { state, written, executor }
    }

    /// The state, for the one write that a key without a `merge` can take in a superstep.
    pub fn claim(self, key: &'static str) -> Result<&'a mut G::State, Cause> {
        if let Some(&(_, first)) = self.written.iter().find(|&&(written, _)| written == key) {
            return Err(Cause::WriteConflict { key, first: &G::EXECUTORS[first] });
        }
        self.written.push((key, self.executor));
        Ok(self.state)
    }
}

/// The built-in values of `merge`.
pub mod merge {
    use crate::Cause;

    /// Adds the write.
    pub fn sum<T: Sum>(key: &'static str, value: &mut T, write: T) -> Result<(), Cause> {
        *value = value.plus(write).ok_or(Cause::Overflow { key })?;
        Ok(())
    }

    /// Keeps the lesser.
    pub fn min<T: PartialOrd>(value: &mut T, write: T) {
        if write < *value {
            *value = write;
        }
    }

    /// Keeps the greater.
    pub fn max<T: PartialOrd>(value: &mut T, write: T) {
        if write > *value {
            *value = write;
        }
    }

    /// A number whose sum never wraps.
    pub trait Sum: Copy {
        /// `None` on overflow.
        fn plus(self, other: Self) -> Option<Self>;
    }

    macro_rules! sums {
        ($($integer:ty)*; $($float:ty)*) => {
            $(impl Sum for $integer {
                fn plus(self, other: Self) -> Option<Self> {
                    self.checked_add(other)
                }
            })*
            $(impl Sum for $float {
                fn plus(self, other: Self) -> Option<Self> {
                    Some(self + other)
                }
            })*
        };
    }

    sums!(u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize; f32 f64);
}
