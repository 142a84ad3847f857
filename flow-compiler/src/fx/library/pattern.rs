//! `IsMatch`, `Match` and `MatchAll`. A literal pattern is checked here, and compiled only once.

use flow_fx::rt;

use super::Site;
use crate::fx::check::Checker;
use crate::fx::enums::MATCH_OPTIONS;
use crate::fx::problem::{Problem, ProblemKind, Result};
use crate::fx::tree::{Argument, Call, Form, Typed};
use crate::fx::types::Ty;

pub(super) fn is_match(checker: &mut Checker<'_>, site: &Site<'_>) -> Result<Typed> {
    Ok(search(checker, site)?.0.giving(Form::Plain, Ty::Boolean))
}

pub(super) fn first(checker: &mut Checker<'_>, site: &Site<'_>) -> Result<Typed> {
    search(checker, site).map(|(call, found)| call.giving(Form::Value, found))
}

pub(super) fn all(checker: &mut Checker<'_>, site: &Site<'_>) -> Result<Typed> {
    search(checker, site).map(|(call, found)| call.giving(Form::Value, found.collected()))
}

/// The call, and the type of one match.
fn search(checker: &mut Checker<'_>, site: &Site<'_>) -> Result<(Call, Ty)> {
    let text = checker.expr(&site.arguments[0]).to(&Ty::Text)?;
    let source = checker.expr(&site.arguments[1]).to(&Ty::Text)?;
    let options = site.arguments.get(2).map_or_else(|| Typed::text(""), |it| checker.expr(it));
    let options = options.into_options(MATCH_OPTIONS)?;

    let found = match (source.as_text(), options.as_text()) {
        (Some(pattern), Some(options)) => match_type(pattern, options)
            .map_err(|error| Problem::new(ProblemKind::Syntax, &source.range, error.to_string()))?,
        _ => Ty::Dynamic,
    };
    let pattern = Call::infallible("pattern", [source.plain(), options.plain()]);
    let pattern = match found {
        Ty::Dynamic => Argument::Reference(Argument::Call(pattern).into()),
        _ => Argument::Static("Pattern", pattern),
    };
    Ok((Call::new(site.function.runtime, [Argument::Str(text), pattern]), found))
}

fn match_type(source: &str, options: &str) -> flow_fx::Result<Ty> {
    let pattern = rt::pattern(source.into(), options.into());
    let fixed = rt::MATCH_FIELDS.into_iter().zip([Ty::Text, Ty::Decimal, Ty::table_of(Ty::Text)]);
    let fields = fixed.chain(pattern.group_names()?.map(|name| (name, Ty::Text)));
    Ok(Ty::Record(fields.map(|(name, ty)| (name.to_owned(), ty)).collect()))
}
