//! Writes a date or time in a format.

use super::Builder;
use crate::notation::format::{Field, MONTHS, Token, WEEKDAYS};
use crate::{DateTime, Error, Result, Text};

pub(super) fn write(moment: DateTime, tokens: &[Token]) -> Result<Text> {
    let moment = moment.civil();
    let has_halves = tokens.iter().any(|token| matches!(token, Token::HalfOfDay { .. }));
    let mut out = Builder::default();
    for &token in tokens {
        match token {
            Token::Literal(character) => out.push_char(character),
            Token::HalfOfDay { is_short } => {
                let half = if moment.hour() < 12 { "AM" } else { "PM" };
                out.push(if is_short { &half[..1] } else { half })
            }
            Token::Field(field, count) => push_field(&mut out, moment, field, count, has_halves),
            // A format for dates has no parts of a number.
            _ => Ok(()),
        }?;
    }
    Ok(out.finish())
}

fn push_field(
    out: &mut Builder,
    moment: jiff::civil::DateTime,
    field: Field,
    count: usize,
    has_halves: bool,
) -> Result<()> {
    let name = |name: &'static str| if count == 3 { &name[..3] } else { name };
    let (number, width) = match (field, count) {
        (Field::Year, ..=2) => (i32::from(moment.year() % 100), 2),
        (Field::Year, _) => (moment.year().into(), 4),
        (Field::Month, 3..) => return out.push(name(MONTHS[moment.month() as usize - 1])),
        (Field::Month, _) => (moment.month().into(), count),
        (Field::Day, 3..) => {
            return out.push(name(WEEKDAYS[moment.weekday().to_sunday_zero_offset() as usize]));
        }
        (Field::Day, _) => (moment.day().into(), count),
        (Field::Hour, _) if has_halves => (((moment.hour() + 11) % 12 + 1).into(), count.min(2)),
        (Field::Hour, _) => (moment.hour().into(), count.min(2)),
        (Field::Minute, _) => (moment.minute().into(), count),
        (Field::Second, _) => (moment.second().into(), count.min(2)),
        (Field::Fraction, ..=7) => {
            (moment.subsec_nanosecond() / 10_i32.pow(9 - count as u32), count)
        }
        (Field::Fraction, _) => return Err(Error::invalid("seconds have at most seven decimals")),
    };
    out.push_shown(format_args!("{number:0width$}"))
}
