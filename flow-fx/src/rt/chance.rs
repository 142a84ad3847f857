//! Functions of the host's random bits.

use crate::{Decimal, Error, Guid, Host, Result};

pub fn rand(host: &dyn Host) -> Result<f64> {
    const BITS: u32 = f64::MANTISSA_DIGITS;
    Ok((host.random() >> (u64::BITS - BITS)) as f64 / (1_u64 << BITS) as f64)
}

pub fn rand_between(host: &dyn Host, bottom: Decimal, top: Decimal) -> Result<Decimal> {
    let (lowest, highest) = (bottom.ceil().trunc().mantissa(), top.floor().trunc().mantissa());
    if lowest > highest {
        return Err(Error::invalid("there is no whole number between the bottom and the top"));
    }
    // With 31 bits to spare at the least, the remainder's bias cannot be seen.
    let bits = u128::from(host.random()) << 64 | u128::from(host.random());
    Ok(super::decimal(lowest + (bits % (highest.abs_diff(lowest) + 1)) as i128, 0))
}

pub fn new_guid(host: &dyn Host) -> Result<Guid> {
    Ok(Guid::from_random(host.random(), host.random()))
}
