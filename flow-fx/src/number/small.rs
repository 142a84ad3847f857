//! Decimals that fit in a machine word, as counts and prices do.

use std::cmp::Ordering;

use crate::Decimal;
use crate::rt::decimal;

/// The number `units / 10^scale`. Each operation is a few instructions, and gives `None` where it
/// takes a full [`Decimal`].
#[derive(Clone, Copy)]
pub struct Small {
    units: i64,
    /// As wide as a word, since padding makes the processor stall when this is moved.
    scale: u64,
}

impl Small {
    pub(crate) const ZERO: Self = Self { units: 0, scale: 0 };

    #[inline(always)]
    pub(crate) fn of(number: Decimal) -> Option<Self> {
        let parts = number.unpack();
        let size = i64::try_from(u64::from(parts.mid) << 32 | u64::from(parts.lo)).ok()?;
        let units = if parts.negative { -size } else { size };
        (parts.hi == 0).then_some(Self { units, scale: parts.scale.into() })
    }

    #[inline(always)]
    pub(crate) fn add(self, other: Self) -> Option<Self> {
        let (left, right, scale) = self.aligned(other)?;
        Some(Self { units: left.checked_add(right)?, scale })
    }

    #[inline(always)]
    pub(crate) fn subtract(self, other: Self) -> Option<Self> {
        let (left, right, scale) = self.aligned(other)?;
        Some(Self { units: left.checked_sub(right)?, scale })
    }

    #[inline(always)]
    pub(crate) fn multiply(self, other: Self) -> Option<Self> {
        let (units, scale) = (self.units.checked_mul(other.units)?, self.scale + other.scale);
        (scale <= Decimal::MAX_SCALE.into()).then_some(Self { units, scale })
    }

    #[inline(always)]
    pub(crate) fn compare(self, other: Self) -> Option<Ordering> {
        self.aligned(other).map(|(left, right, _)| left.cmp(&right))
    }

    /// The units at a scale that is no less than its own.
    #[inline(always)]
    pub(crate) fn units_at(self, scale: u64) -> Option<i64> {
        const POWERS: [i64; 19] = {
            let (mut powers, mut power) = ([1; 19], 1);
            while power < powers.len() {
                powers[power] = 10 * powers[power - 1];
                power += 1;
            }
            powers
        };
        self.units.checked_mul(*POWERS.get(scale.wrapping_sub(self.scale) as usize)?)
    }

    /// The units of both at the larger scale, and that scale.
    #[inline(always)]
    fn aligned(self, other: Self) -> Option<(i64, i64, u64)> {
        let scale = self.scale.max(other.scale);
        Some((self.units_at(scale)?, other.units_at(scale)?, scale))
    }
}

impl From<Small> for Decimal {
    #[inline(always)]
    fn from(Small { units, scale }: Small) -> Self {
        decimal(units.into(), scale as u32)
    }
}
