//! Functions that a list of parameter types and a result type describe in full.

use super::{Rule, Site, conversion, lift};
use crate::fx::check::{Checker, mismatch, number_type};
use crate::fx::enums::Enumeration;
use crate::fx::problem::Result;
use crate::fx::tree::{Argument, Call, Form, Typed};
use crate::fx::types::Ty;

pub(super) struct Signature {
    takes: &'static [Takes],
    gives: Gives,
    pub(super) lifts: bool,
}

/// What an argument is coerced to, and how Rust is handed it. Blank becomes zero or empty text.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Takes {
    Text,
    Language,
    Decimal,
    Float,
    /// A decimal or a float, as all such arguments of the call decide together.
    Number,
    Moment,
    MomentOrBlank,
    Member(&'static Enumeration),
    /// Any type, as it is.
    Anything,
    /// Any but a record or table, as it is.
    Scalar,
    Messages,
    Record,
    Table,
    Column,
    NumberColumn,
    /// Not an argument: the run's clock and randomness.
    Host,
}

#[derive(Clone, Copy)]
pub(super) enum Gives {
    Boolean,
    Decimal,
    Float,
    Text,
    Date,
    Time,
    DateTime,
    /// The type of the [`Takes::Number`] arguments.
    Number,
    OrBlank(&'static Gives),
    TableOf(&'static Gives),
    /// The type of the first argument.
    Table,
    /// A row of the first argument.
    Row,
    Dynamic,
}

pub(super) const fn plain(takes: &'static [Takes], gives: Gives) -> Rule {
    Rule::Plain(Signature { takes, gives, lifts: false })
}

/// For a function that also maps over one-column tables.
pub(super) const fn lifted(takes: &'static [Takes], gives: Gives) -> Rule {
    Rule::Plain(Signature { takes, gives, lifts: true })
}

impl Signature {
    pub(super) fn lower(&self, checker: &mut Checker<'_>, site: &Site<'_>) -> Result<Typed> {
        let values = checker.exprs(site.arguments);
        if self.lifts {
            lift::lift(checker, values, |values| self.apply(site, values))
        } else {
            self.apply(site, values)
        }
    }

    fn apply(&self, site: &Site<'_>, values: Vec<Typed>) -> Result<Typed> {
        let (mut arguments, parameters) = match self.takes {
            [Takes::Host, parameters @ ..] => (vec![Argument::Host], parameters),
            parameters => (Vec::new(), parameters),
        };
        let numbers = parameters.iter().zip(&values).filter(|&(&takes, _)| takes == Takes::Number);
        let number = number_type(numbers.map(|(_, value)| &value.ty));
        let (form, ty) =
            self.gives.resolve(&number, values.first().map_or(&Ty::Blank, |first| &first.ty));

        let (required, _) = site.function.arity();
        let mut values = values.into_iter();
        for (index, takes) in parameters.iter().enumerate() {
            arguments.push(
                match values.next().map(|value| takes.pass(value, &number)).transpose()? {
                    Some(argument) if index < required => argument,
                    // A bare `None` would not tell Rust which kind of number is meant.
                    None if *takes == Takes::Number && number.is_native() => {
                        Typed::blank(number.clone()).optional()
                    }
                    argument => Argument::if_given(argument),
                },
            );
        }
        let result = Call::new(site.function.runtime, arguments).giving(form, ty);
        Ok(if matches!(self.gives, Gives::Row) { result.whole_row() } else { result })
    }
}

impl Takes {
    pub(super) fn pass(self, value: Typed, number: &Ty) -> Result<Argument> {
        let as_it_is = |is_fit: bool, wanted: &str, value: Typed| {
            let is_fit = is_fit || value.ty == Ty::Dynamic;
            if is_fit { Ok(value.borrowed()) } else { Err(mismatch(&value, wanted)) }
        };
        let (ty, column) = (&value.ty, value.ty.only_column());
        match self {
            Self::Text => value.to(&Ty::Text).map(Argument::Str),
            Self::Language => conversion::language(value).map(Argument::Str),
            Self::Decimal => value.to(&Ty::Decimal).map(Typed::plain),
            Self::Float => value.to(&Ty::Float).map(Typed::plain),
            Self::Number => value.into_number(number).map(Typed::plain),
            Self::Moment => value.to(&Ty::DateTime).map(Typed::plain),
            Self::MomentOrBlank => value.to(&Ty::DateTime).map(Typed::optional),
            Self::Member(enumeration) => {
                let member = value.to(&Ty::Enum(enumeration))?;
                let takes = if enumeration.is_numeric() { Self::Float } else { Self::Text };
                takes.pass(member, number)
            }
            Self::Anything if matches!(ty, Ty::Enum(_)) => {
                Ok(value.converted(&Ty::Text).borrowed())
            }
            Self::Anything | Self::Host => Ok(value.borrowed()),
            Self::Scalar => as_it_is(ty.fields().is_none(), "a plain value", value),
            Self::Messages => as_it_is(ty.is_text() || !ty.is_native(), "text or messages", value),
            Self::Record => as_it_is(matches!(ty, Ty::Record(_) | Ty::Blank), "a record", value),
            Self::Table => as_it_is(matches!(ty, Ty::Table(_) | Ty::Blank), "a table", value),
            Self::Column => as_it_is(column.is_some(), "a table with one column", value),
            Self::NumberColumn => {
                let is_fit = column.is_some_and(|ty| ty.is_number() || !ty.is_native());
                as_it_is(is_fit, "a table with one column of numbers", value)
            }
        }
    }
}

impl Gives {
    fn resolve(self, number: &Ty, first: &Ty) -> (Form, Ty) {
        match self {
            Self::Boolean => (Form::Plain, Ty::Boolean),
            Self::Decimal => (Form::Plain, Ty::Decimal),
            Self::Float => (Form::Plain, Ty::Float),
            Self::Text => (Form::Plain, Ty::Text),
            Self::Date => (Form::Plain, Ty::Date),
            Self::Time => (Form::Plain, Ty::Time),
            Self::DateTime => (Form::Plain, Ty::DateTime),
            Self::Number => (Form::Plain, number.clone()),
            Self::OrBlank(inner) => (Form::Optional, inner.resolve(number, first).1),
            Self::TableOf(item) => (Form::Value, Ty::table_of(item.resolve(number, first).1)),
            Self::Table => (Form::Value, first.clone()),
            Self::Row => (Form::Borrowed, first.row()),
            Self::Dynamic => (Form::Value, Ty::Dynamic),
        }
    }
}
