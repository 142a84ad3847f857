//! Functions that ask for a coercion by name, and others whose type follows an argument's.

use flow_fx::notation::format;

use super::Site;
use super::signature::Takes;
use crate::fx::check::{Checker, mismatch};
use crate::fx::enums::{DATE_TIME_FORMAT, JSON_FORMAT, TIME_UNIT};
use crate::fx::problem::{Problem, ProblemKind, Result};
use crate::fx::tree::{Argument, Call, Form, Typed};
use crate::fx::types::Ty;

pub(super) fn boolean(mut values: Vec<Typed>) -> Result<Typed> {
    values.swap_remove(0).to(&Ty::Boolean)
}

pub(super) fn decimal(checker: &mut Checker<'_>, site: &Site<'_>) -> Result<Typed> {
    let number = checker.expr(&site.arguments[0]).to(&Ty::Decimal)?;
    in_language(checker, site, 1, number)
}

pub(super) fn float(checker: &mut Checker<'_>, site: &Site<'_>) -> Result<Typed> {
    let number = checker.expr(&site.arguments[0]).to(&Ty::Float)?;
    in_language(checker, site, 1, number)
}

pub(super) fn text(checker: &mut Checker<'_>, site: &Site<'_>) -> Result<Typed> {
    let value = checker.expr(&site.arguments[0]);
    let Some(format) = site.arguments.get(1) else {
        return value
            .to(&Ty::Text)
            .map_err(|problem| problem.help("`JSON(...)` writes it as text"));
    };
    let format = checker.expr(format);
    if !(value.ty.is_number()
        || value.ty.is_moment()
        || matches!(value.ty, Ty::Blank | Ty::Dynamic))
    {
        return Err(mismatch(&value, "a number, a date or a time to format"));
    }
    match (&format.ty, format.as_text().map(format::parse)) {
        (Ty::Enum(enumeration), _) if *enumeration == DATE_TIME_FORMAT => {}
        (Ty::Text, Some(Err(reason))) => {
            let message = format!("the format is not valid: {reason}");
            return Err(Problem::new(ProblemKind::Type, &format.range, message));
        }
        (Ty::Text | Ty::Choice(_) | Ty::Blank | Ty::Dynamic, _) => {}
        _ => return Err(mismatch(&format, "a format")),
    }
    let call =
        Call::new("formatted", [value.borrowed(), Argument::Str(format.converted(&Ty::Text))]);
    in_language(checker, site, 2, call.giving(Form::Plain, Ty::Text))
}

/// Applies the language tag at `index`, if the call has one.
fn in_language(
    checker: &mut Checker<'_>,
    site: &Site<'_>,
    index: usize,
    result: Typed,
) -> Result<Typed> {
    let Some(tag) = site.arguments.get(index) else { return Ok(result) };
    let (ty, tag) = (result.ty.clone(), language(checker.expr(tag))?);
    Ok(Call::new("in_language", [result.optional(), tag.optional()]).giving(Form::Optional, ty))
}

/// A real language that Flow lacks fails the build. Any other text fails at run time, as in Power Fx.
pub(super) fn language(tag: Typed) -> Result<Typed> {
    if let Some(text) = tag.as_text()
        && text.split('-').all(|part| part.len() == 2)
        && let Err(error) = flow_fx::rt::check_language(text)
    {
        return Err(Problem::new(ProblemKind::Type, &tag.range, error.to_string()));
    }
    tag.to(&Ty::Text)
}

pub(super) fn guid(checker: &mut Checker<'_>, site: &Site<'_>) -> Result<Typed> {
    let Some(text) = site.arguments.first().map(|text| checker.expr(text)) else {
        return Ok(Call::new("new_guid", [Argument::Host]).giving(Form::Plain, Ty::Guid));
    };
    if text.ty.is_native() && !text.ty.is_text() {
        return Err(mismatch(&text, Ty::Text));
    }
    Ok(Call::new("guid", [text.to(&Ty::Text)?.optional()]).giving(Form::Optional, Ty::Guid))
}

pub(super) fn json(checker: &mut Checker<'_>, site: &Site<'_>) -> Result<Typed> {
    let value = checker.expr(&site.arguments[0]);
    let format = site.arguments.get(1).map(|format| checker.expr(format).into_options(JSON_FORMAT));
    let format = Argument::if_given(format.transpose()?.map(Argument::Str));
    let is_dynamic = Typed::boolean(value.ty == Ty::Dynamic).plain();
    Ok(Call::new("json", [value.borrowed(), format, is_dynamic]).giving(Form::Plain, Ty::Text))
}

/// Gives the kind of date or time that it is given.
pub(super) fn date_add(checker: &mut Checker<'_>, site: &Site<'_>) -> Result<Typed> {
    let start = checker.expr(&site.arguments[0]);
    let start = if start.ty.is_moment() || start.ty == Ty::Dynamic {
        start
    } else {
        start.to(&Ty::DateTime)?
    };
    let count = checker.expr(&site.arguments[1]).to(&Ty::Float)?;
    let unit = site
        .arguments
        .get(2)
        .map(|unit| Takes::Member(TIME_UNIT).pass(checker.expr(unit), &Ty::Float));
    let ty = start.ty.clone();
    let arguments =
        [start.or_zero().borrowed(), count.plain(), Argument::if_given(unit.transpose()?)];
    Ok(Call::new("date_add", arguments).giving(Form::Value, ty))
}
