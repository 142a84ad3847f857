//! Reads digits as a 96-bit decimal.

const MAX_MANTISSA: i128 = (1 << 96) - 1;
const MAX_SCALE: i64 = 28;

/// The number `mantissa / 10^scale`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Parts {
    /// Less than 2^96, and never negative.
    pub mantissa: i128,
    /// At most 28.
    pub scale: u32,
}

/// Reads `12`, `1.5`, `.5`, `5.` or `1.5e-3`, rounding what does not fit half to even.
///
/// `None` if the text is anything else, or the number is too large.
pub fn parse(text: &str) -> Option<Parts> {
    let (number, exponent) = match text.split_once(['e', 'E']) {
        Some((number, exponent)) => (number, parse_exponent(exponent)?),
        None => (text, 0),
    };
    let (whole, fraction) = number.split_once('.').unwrap_or((number, ""));
    let digits = || whole.bytes().chain(fraction.bytes());
    if digits().next().is_none() || !digits().all(|byte| byte.is_ascii_digit()) {
        return None;
    }

    let mut rest = digits().map(|byte| i128::from(byte - b'0')).peekable();
    let mut mantissa = 0;
    let mut scale = -(whole.len() as i64) - exponent;
    if scale > MAX_SCALE {
        return Some(Parts { mantissa, scale: 0 });
    }
    while let Some(digit) =
        rest.next_if(|digit| scale < MAX_SCALE && mantissa * 10 + digit <= MAX_MANTISSA)
    {
        mantissa = mantissa * 10 + digit;
        scale += 1;
    }
    if let Some(dropped) = rest.next() {
        let is_tie = dropped == 5 && rest.all(|digit| digit == 0);
        mantissa += if is_tie { mantissa % 2 } else { i128::from(dropped >= 5) };
        if mantissa > MAX_MANTISSA {
            (mantissa, scale) = ((mantissa + 5) / 10, scale - 1);
        }
        if scale < 0 {
            return None;
        }
    }
    while scale < 0 && mantissa != 0 {
        (mantissa, scale) = (Some(mantissa * 10).filter(|&next| next <= MAX_MANTISSA)?, scale + 1);
    }
    while scale > 0 && mantissa % 10 == 0 {
        (mantissa, scale) = (mantissa / 10, scale - 1);
    }
    Some(Parts { mantissa, scale: scale.max(0) as u32 })
}

fn parse_exponent(text: &str) -> Option<i64> {
    let digits = text.strip_prefix(['+', '-']).unwrap_or(text);
    if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
        return None;
    }
    let size = i64::from(digits.parse().unwrap_or(u32::MAX));
    Some(if text.starts_with('-') { -size } else { size })
}
