//! Writes a number in a format.

use super::Builder;
use super::format::section;
use crate::notation::format::{Format, Token};
use crate::{Decimal, Result, Text};

/// A number as `0.digits` times ten to the power `point`, with no zero at either end.
#[derive(Clone, Default)]
pub(super) struct Digits {
    digits: Vec<u8>,
    point: i32,
    pub(super) is_negative: bool,
}

impl Digits {
    pub(super) fn of_decimal(number: Decimal) -> Self {
        let digits = number.mantissa().unsigned_abs().to_string();
        let point = digits.len() as i32 - number.scale() as i32;
        Self::new(&digits, point, number.is_sign_negative())
    }

    /// Keeps 15 digits, as Excel does.
    pub(super) fn of_float(number: f64) -> Self {
        let scientific = format!("{:.14e}", number.abs());
        let (digits, power) = scientific.split_once('e').unwrap_or_default();
        Self::new(&digits.replace('.', ""), power.parse().unwrap_or(0) + 1, number < 0.0)
    }

    fn new(digits: &str, point: i32, is_negative: bool) -> Self {
        let digits = digits.trim_end_matches('0').bytes().map(|digit| digit - b'0').collect();
        Self { digits, point, is_negative }
    }

    pub(super) fn is_zero(&self) -> bool {
        self.digits.is_empty()
    }

    /// Rounds half away from zero, to so many digits from the first.
    fn keep(&mut self, count: i32) {
        let Ok(count) = usize::try_from(count) else { return self.digits.clear() };
        let rounds_up = self.digits.get(count).is_some_and(|&dropped| dropped >= 5);
        self.digits.truncate(count);
        while self.digits.pop_if(|last| *last == if rounds_up { 9 } else { 0 }).is_some() {}
        match self.digits.last_mut() {
            Some(last) if rounds_up => *last += 1,
            None if rounds_up => (self.digits, self.point) = (vec![1], self.point + 1),
            _ => {}
        }
    }

    /// The digit that stands for ten to this power.
    fn at(&self, power: i32) -> char {
        let digit = usize::try_from(self.point - 1 - power).ok().and_then(|at| self.digits.get(at));
        char::from(b'0' + digit.unwrap_or(&0))
    }

    fn whole_count(&self) -> i32 {
        if self.is_zero() { 0 } else { self.point.max(0) }
    }

    fn fraction_count(&self) -> i32 {
        if self.is_zero() { 0 } else { (self.digits.len() as i32 - self.point).max(0) }
    }
}

/// One section of a format, cut at its point and its exponent.
struct Layout<'a> {
    whole: &'a [Token],
    /// Starts with the point, if there is one.
    fraction: &'a [Token],
    /// Starts with the `E`, if there is one.
    exponent: &'a [Token],
    is_grouped: bool,
    /// The power of ten that percent signs and trailing commas multiply by.
    shift: i32,
}

fn is_digit(token: &Token) -> bool {
    matches!(token, Token::Digit { .. })
}

fn count_digits(tokens: &[Token]) -> i32 {
    tokens.iter().filter(|token| is_digit(token)).count() as i32
}

/// How many places there are from the first `0` on.
fn count_padded<'a>(tokens: impl Iterator<Item = &'a Token>) -> i32 {
    let padded = tokens.skip_while(|&&token| token != Token::Digit { pads: true });
    padded.filter(|token| is_digit(token)).count() as i32
}

/// Whether this token is a comma that follows a digit or the point, with only commas between.
fn is_numeric_comma(tokens: &[Token], index: usize) -> bool {
    let before = tokens[..index].iter().rfind(|&&token| token != Token::Comma);
    tokens[index] == Token::Comma && matches!(before, Some(Token::Digit { .. } | Token::Point))
}

impl<'a> Layout<'a> {
    fn new(section: &'a [Token]) -> Self {
        let cut = |tokens: &'a [Token], is_start: fn(&Token) -> bool| {
            tokens.split_at(tokens.iter().position(is_start).unwrap_or(tokens.len()))
        };
        let (number, exponent) = cut(section, |token| matches!(token, Token::Exponent { .. }));
        let (whole, fraction) = cut(number, |&token| token == Token::Point);
        let (mut is_grouped, mut shift) = (false, 0);
        for (index, &token) in number.iter().enumerate() {
            if token == Token::Percent {
                shift += 2;
            } else if is_numeric_comma(number, index) {
                let part = if index < whole.len() { whole } else { number };
                match count_digits(&part[index..]) {
                    0 => shift -= 3,
                    _ => is_grouped |= index < whole.len(),
                }
            }
        }
        Self { whole, fraction, exponent, is_grouped, shift }
    }

    /// The digits as this layout shows them, and the exponent.
    fn fit(&self, mut digits: Digits) -> (Digits, i32) {
        digits.point += self.shift;
        let (whole, fraction) = (count_digits(self.whole), count_digits(self.fraction));
        if self.exponent.is_empty() || digits.is_zero() {
            digits.keep(digits.point + fraction);
            return (digits, 0);
        }
        digits.keep(whole + fraction);
        let exponent = digits.point - whole;
        (Digits { point: whole, ..digits }, exponent)
    }

    fn push_whole(&self, out: &mut Builder, digits: &Digits) -> Result<()> {
        let shown = digits.whole_count().max(count_padded(self.whole.iter()));
        let push_places = |out: &mut Builder, places: std::ops::Range<i32>| {
            places.rev().filter(|&power| power < shown).try_for_each(|power| {
                out.push_char(digits.at(power))?;
                out.push(if self.is_grouped && power > 0 && power % 3 == 0 { "," } else { "" })
            })
        };
        // The first place also takes the digits that have none of their own.
        let mut above = shown;
        for (index, token) in self.whole.iter().enumerate() {
            if is_digit(token) {
                let power = count_digits(&self.whole[index + 1..]);
                push_places(out, power..above)?;
                above = power;
            } else {
                push_mark(out, self.whole, index)?;
            }
        }
        if count_digits(self.fraction) > 0 { push_places(out, 0..above) } else { Ok(()) }
    }

    fn push_fraction(&self, out: &mut Builder, digits: &Digits) -> Result<()> {
        let shown = digits.fraction_count().max(count_padded(self.fraction.iter().rev()));
        let mut place = 0;
        for (index, token) in self.fraction.iter().enumerate() {
            match token {
                Token::Point if index == 0 && (shown > 0 || count_digits(self.fraction) == 0) => {
                    out.push(".")?;
                }
                Token::Digit { .. } if place < shown => {
                    place += 1;
                    out.push_char(digits.at(-place))?;
                }
                _ => push_mark(out, self.fraction, index)?,
            }
        }
        Ok(())
    }

    fn push_exponent(&self, out: &mut Builder, exponent: i32) -> Result<()> {
        let [Token::Exponent { letter, shows_plus }, rest @ ..] = self.exponent else {
            return Ok(());
        };
        let sign = if exponent < 0 {
            "-"
        } else if *shows_plus {
            "+"
        } else {
            ""
        };
        out.push_shown(format_args!("{letter}{sign}"))?;
        let (places, after) =
            rest.split_at(rest.iter().take_while(|token| is_digit(token)).count());
        // The last place always shows a digit, and each `0` before it one more.
        let padded = places.iter().rev().skip(1).filter(|&&it| it == Token::Digit { pads: true });
        out.push_shown(format_args!("{:01$}", exponent.unsigned_abs(), padded.count() + 1))?;
        (0..after.len()).try_for_each(|index| push_mark(out, after, index))
    }
}

/// Writes a token that is no digit. A run of commas that mean nothing shows as one.
fn push_mark(out: &mut Builder, tokens: &[Token], index: usize) -> Result<()> {
    match tokens[index] {
        Token::Literal(character) => out.push_char(character),
        Token::Percent => out.push("%"),
        Token::Comma
            if !is_numeric_comma(tokens, index) && !tokens[..index].ends_with(&[Token::Comma]) =>
        {
            out.push(",")
        }
        _ => Ok(()),
    }
}

pub(super) fn write(digits: Digits, format: &Format) -> Result<Text> {
    let (tokens, needs_minus) = section(format, &digits);
    let layout = Layout::new(tokens);
    let was_zero = digits.is_zero();
    let (digits, exponent) = layout.fit(digits);
    if digits.is_zero() && !was_zero {
        return write(Digits::default(), format);
    }
    let mut out = Builder::default();
    out.push(if needs_minus && !tokens.is_empty() { "-" } else { "" })?;
    layout.push_whole(&mut out, &digits)?;
    layout.push_fraction(&mut out, &digits)?;
    layout.push_exponent(&mut out, exponent)?;
    Ok(out.finish())
}
