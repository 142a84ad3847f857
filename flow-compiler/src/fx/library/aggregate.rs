//! `Sum` and its kin, which take either a list of values or a table and a formula.

use super::Site;
use super::rows::Rows;
use crate::fx::check::{Checker, Usage, mismatch, number_type};
use crate::fx::problem::Result;
use crate::fx::tree::{Argument, Call, Form, Typed};
use crate::fx::types::Ty;

/// `Sum` and `Average`.
pub(super) fn total(checker: &mut Checker<'_>, site: &Site<'_>) -> Result<Typed> {
    let (series, ty) = series(checker, site, |first| number_type([first]))?;
    Ok(result(site, series, ty))
}

/// `Min` and `Max`, which also take dates and times.
pub(super) fn extreme(checker: &mut Checker<'_>, site: &Site<'_>) -> Result<Typed> {
    let item = |first: &Ty| if first.is_moment() { first.clone() } else { number_type([first]) };
    let (series, ty) = series(checker, site, item)?;
    Ok(result(site, series, ty))
}

/// `VarP` and `StdevP`.
pub(super) fn spread(checker: &mut Checker<'_>, site: &Site<'_>) -> Result<Typed> {
    let (series, _) = series(checker, site, |_| Ty::Float)?;
    Ok(result(site, series, Ty::Float))
}

fn result(site: &Site<'_>, series: Call, ty: Ty) -> Typed {
    Call::new(site.function.runtime, [Argument::Call(series)]).giving(Form::Optional, ty)
}

/// The values, and the type that they are given by `item_type` of the first.
fn series(
    checker: &mut Checker<'_>,
    site: &Site<'_>,
    item_type: fn(&Ty) -> Ty,
) -> Result<(Call, Ty)> {
    let item = |value: Typed, ty: &Ty| match ty.is_moment() {
        true => value.to(ty).map(Typed::optional),
        false => value.into_number(ty).map(Typed::optional),
    };
    let rows = Rows::new(checker, &site.arguments[0]);
    match (&rows.source.ty, site.arguments) {
        (Ty::Table(_) | Ty::Dynamic, [_, formula]) => {
            let (value, usage) = rows.formula_and_usage(checker, formula);
            let is_table =
                rows.source.ty != Ty::Dynamic || rows.has_alias() || usage == Usage::Certain;
            let ty = if is_table { item_type(&value.ty) } else { Ty::Dynamic };
            let function = if is_table { "per_row" } else { "per_row_or_listed" };
            Ok((rows.call(function, item(value, &ty)?, []), ty))
        }
        (Ty::Table(_), _) => {
            let name = site.function.name;
            let problem = site.wrong_arity("2 arguments if the first is a table");
            Err(problem.help(format!("say what to take from each row: `{name}(table, Value)`")))
        }
        _ if rows.has_alias() => Err(mismatch(&rows.source, "a table and one formula")),
        (first, [_, rest @ ..] | rest) => {
            let ty = item_type(first);
            let values = [rows.source].into_iter().chain(checker.exprs(rest));
            let values = values.map(|value| item(value, &ty)).collect::<Result<_>>()?;
            Ok((Call::new("listed", [Argument::Array(values)]), ty))
        }
    }
}
