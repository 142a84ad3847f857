//! Reads a number from text as people write it: `1,234.5`, `$ 12`, `(3)`, `15%`.

use crate::number::parse_decimal;
use crate::{Decimal, Error, Result};

pub(super) fn decimal(text: &str) -> Result<Decimal> {
    let number = parse_decimal(text).or_else(|| {
        let Numeral { digits, is_percent } = Numeral::read(text)?;
        let number = parse_decimal(&digits)?;
        if is_percent { number.checked_div(Decimal::ONE_HUNDRED) } else { Some(number) }
    });
    number.ok_or_else(|| Error::unreadable(text, "a number"))
}

pub(super) fn float(text: &str) -> Result<f64> {
    let number = Numeral::read(text).and_then(|Numeral { digits, is_percent }| {
        let number = digits.parse().ok().filter(|number: &f64| number.is_finite())?;
        Some(if is_percent { number / 100.0 } else { number })
    });
    number.ok_or_else(|| Error::unreadable(text, "a number"))
}

struct Numeral {
    /// With a minus sign if there was any, and without group separators.
    digits: String,
    is_percent: bool,
}

impl Numeral {
    fn read(text: &str) -> Option<Self> {
        let start = text.find(|next: char| next.is_ascii_digit() || next == '.')?;
        let end = text.rfind(|next: char| next.is_ascii_digit() || matches!(next, '.' | ','))? + 1;
        let marks = |part: &str| part.split_whitespace().collect::<String>();
        let (before, core, after) = (marks(&text[..start]), &text[start..end], marks(&text[end..]));

        let count =
            |wanted: &[char]| before.matches(wanted).count() + after.matches(wanted).count();
        let is_well_marked = before.chars().all(|mark| "+-($%".contains(mark))
            && after.strip_suffix('%').unwrap_or(&after).chars().all(|mark| "+-)$".contains(mark))
            && [&['+', '-', '('][..], &['$'], &['%']].into_iter().all(|kind| count(kind) <= 1)
            && count(&['(']) == count(&[')']);
        let (whole, rest) = core.split_at(core.find(['.', 'e', 'E']).unwrap_or(core.len()));
        let sign = if count(&['-', '(']) == 1 { "-" } else { "" };
        is_well_marked.then(|| Self {
            digits: format!("{sign}{}{rest}", whole.replace(',', "")),
            is_percent: count(&['%']) == 1,
        })
    }
}
