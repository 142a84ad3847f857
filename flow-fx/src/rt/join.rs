//! Putting text together, and how each type reads as text.

use std::fmt::{self, Write};

use smol_str::SmolStrBuilder;

use super::rows::rows_of;
use crate::number::{PlainDecimal, PlainFloat};
use crate::value::BLANK;
use crate::{Date, DateTime, Decimal, Error, Guid, Result, Text, Time, Value, limits};

/// Text in the making, which stays within the limit and allocates nothing while it is short.
#[derive(Default)]
pub struct Builder {
    short: SmolStrBuilder,
    /// In the place of `short` for a text of many pieces, as it is quicker to add to.
    long: Option<String>,
    bytes: usize,
}

impl Builder {
    #[inline]
    pub(super) fn push(&mut self, text: &str) -> Result<()> {
        self.bytes += text.len();
        limits::check_text(self.bytes)?;
        match &mut self.long {
            Some(long) => long.push_str(text),
            None => self.short.push_str(text),
        }
        Ok(())
    }

    pub(super) fn push_char(&mut self, character: char) -> Result<()> {
        self.push(character.encode_utf8(&mut [0; 4]))
    }

    pub(super) fn push_shown(&mut self, piece: impl fmt::Display) -> Result<()> {
        // Writing fails only at the limit.
        write!(self, "{piece}").or_else(|_| limits::check_text(self.bytes))
    }

    #[inline]
    pub(super) fn finish(self) -> Text {
        self.long.map_or_else(|| Text(self.short.finish()), Text::from)
    }
}

impl Write for Builder {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.push(text).map_err(|_| fmt::Error)
    }
}

/// An operand of `&`.
pub trait Piece {
    fn push_to(&self, out: &mut Builder) -> Result<()>;
}

macro_rules! pieces {
    ($($type:ty => |$piece:ident, $out:ident| $push:expr;)*) => {$(
        impl Piece for $type {
            #[inline]
            fn push_to(&self, $out: &mut Builder) -> Result<()> {
                let $piece = self;
                $push
            }
        }
    )*};
}

pieces! {
    &str => |text, out| out.push(text);
    Text => |text, out| out.push(text);
    bool => |truth, out| out.push(if *truth { "true" } else { "false" });
    Decimal => |number, out| out.push_shown(PlainDecimal(*number));
    f64 => |number, out| out.push_shown(PlainFloat(*number));
    Guid => |guid, out| out.push_shown(guid);
    Date => |date, out| {
        let day = date.0.civil();
        out.push_shown(format_args!("{}/{}/{:04}", day.month(), day.day(), day.year()))
    };
    Time => |time, out| {
        let time = time.0.civil();
        let half = if time.hour() < 12 { "AM" } else { "PM" };
        out.push_shown(format_args!("{}:{:02} {half}", (time.hour() + 11) % 12 + 1, time.minute()))
    };
    DateTime => |moment, out| {
        moment.date().push_to(out)?;
        out.push(" ")?;
        moment.time().push_to(out)
    };
    // Text comes first and apart, so that the rest need not be inlined with it.
    Value => |value, out| match value {
        Value::Text(text) => out.push(text),
        _ => push_value(value, out),
    };
}

fn push_value(value: &Value, out: &mut Builder) -> Result<()> {
    match value {
        Value::Blank => Ok(()),
        Value::Boolean(truth) => truth.push_to(out),
        Value::Decimal(number) => number.push_to(out),
        Value::Float(number) => number.push_to(out),
        Value::Text(text) => out.push(text),
        Value::Date(date) => date.push_to(out),
        Value::Time(time) => time.push_to(out),
        Value::DateTime(moment) => moment.push_to(out),
        Value::Guid(guid) => guid.push_to(out),
        Value::Record(_) | Value::Table(_) | Value::Error(_) => Err(Error::expected("text", value)),
    }
}

impl<T: Piece> Piece for Option<T> {
    #[inline]
    fn push_to(&self, out: &mut Builder) -> Result<()> {
        self.as_ref().map_or(Ok(()), |piece| piece.push_to(out))
    }
}

pub fn concatenate(pieces: &[&dyn Piece]) -> Result<Text> {
    let mut out = Builder::default();
    pieces.iter().try_for_each(|piece| piece.push_to(&mut out))?;
    Ok(out.finish())
}

#[inline]
pub fn concat(
    table: &Value,
    write_row: impl Fn(&Value, &mut Builder) -> Result<()>,
    separator: Option<Text>,
) -> Result<Option<Text>> {
    let (Some(rows), Some(separator)) = (rows_of(table)?, separator) else { return Ok(None) };
    const LIKELY_BYTES_PER_ROW: usize = 16;
    let long = Some(String::with_capacity(rows.len() * LIKELY_BYTES_PER_ROW));
    let (mut out, separator) = (Builder { long, ..Builder::default() }, separator.as_str());
    for (index, row) in rows.iter().enumerate() {
        if index > 0 {
            out.push(separator)?;
        }
        write_row(row, &mut out)?;
    }
    Ok(Some(out.finish()))
}

/// For `Concat(a, b, c)` where only the run shows whether `a` is a table.
#[inline]
pub fn concat_or_concatenate(
    first: &Value,
    write_row: impl Fn(&Value, &mut Builder) -> Result<()>,
    separator: Option<Text>,
    is_blank_a_table: bool,
) -> Result<Option<Text>> {
    match first {
        Value::Blank if is_blank_a_table => Ok(None),
        Value::Table(_) => concat(first, write_row, separator),
        _ => {
            let mut out = Builder::default();
            first.push_to(&mut out)?;
            write_row(&BLANK, &mut out)?;
            separator.push_to(&mut out)?;
            Ok(Some(out.finish()))
        }
    }
}
