//! Functions that choose what to evaluate, and those that look at errors.

use super::Site;
use super::rows::Rows;
use crate::fx::check::{Checker, Scope, compare, mismatch, unify, unknown_field};
use crate::fx::problem::Result;
use crate::fx::syntax::{Comparison, Expr, ExprKind};
use crate::fx::tree::{Argument, Call, Form, Guard, Local, Node, Slot, Typed};
use crate::fx::types::{self, Ty};

/// The arguments that a call of one of these functions may give as its own result.
pub(in crate::fx) fn results<'a>(function: &str, arguments: &'a [Expr]) -> Vec<&'a Expr> {
    let of_cases = |cases: &'a [Expr]| cases.chunks(2).filter_map(<[_]>::last).collect();
    match (function, arguments) {
        ("If", cases) | ("Switch", [_, cases @ ..]) | ("IfError", cases @ [_, _, _, ..]) => {
            of_cases(cases)
        }
        ("Coalesce" | "IfError", results) | ("With", [_, results @ ..]) => results.iter().collect(),
        _ => Vec::new(),
    }
}

pub(super) fn blank(_: &mut Checker<'_>, _: &Site<'_>) -> Result<Typed> {
    Ok(Typed::blank(Ty::Blank))
}

pub(super) fn and(checker: &mut Checker<'_>, site: &Site<'_>) -> Result<Typed> {
    Typed::logic(checker.exprs(site.arguments), Node::All)
}

pub(super) fn or(checker: &mut Checker<'_>, site: &Site<'_>) -> Result<Typed> {
    Typed::logic(checker.exprs(site.arguments), Node::Any)
}

pub(super) fn not(checker: &mut Checker<'_>, site: &Site<'_>) -> Result<Typed> {
    let operand = checker.expr(&site.arguments[0]).to(&Ty::Boolean)?;
    Ok(Typed::new(Ty::Boolean, Node::Not(operand.into())))
}

pub(super) fn conditional(checker: &mut Checker<'_>, site: &Site<'_>) -> Result<Typed> {
    cases(checker, site.arguments, |condition| condition.to(&Ty::Boolean))
}

pub(super) fn switch(checker: &mut Checker<'_>, site: &Site<'_>) -> Result<Typed> {
    let (value, slot) = (checker.expr(&site.arguments[0]), checker.slot());
    if value.ty.fields().is_some() {
        return Err(mismatch(&value, "a plain value"));
    }
    let subject = Typed::local(value.ty.clone(), slot);
    let matches = |case| compare(Comparison::Equal, subject.clone(), case);
    let chosen = cases(checker, &site.arguments[1..], matches)?;
    Ok(chosen.after(vec![Local { slot, value, defers_error: false }]))
}

/// Pairs of a case and its result, and perhaps a default.
fn cases(
    checker: &mut Checker<'_>,
    arguments: &[Expr],
    condition: impl Fn(Typed) -> Result<Typed>,
) -> Result<Typed> {
    let (pairs, default) = arguments.as_chunks();
    let (mut guards, mut results) = (Vec::new(), Vec::new());
    for [case, result] in pairs {
        guards.push(Guard::IsTrue(condition(checker.expr(case))?));
        results.push(checker.expr(result));
    }
    results.extend(checker.exprs(default));
    let (ty, results) = unify(results)?;
    let mut results = results.into_iter();
    let arms = guards.into_iter().zip(&mut results).collect();
    let otherwise = results.next().unwrap_or_else(|| Typed::blank(ty.clone()));
    Ok(Typed::new(ty, Node::Choose(arms, otherwise.into())))
}

pub(super) fn coalesce(checker: &mut Checker<'_>, site: &Site<'_>) -> Result<Typed> {
    let (ty, values) = unify(checker.exprs(site.arguments))?;
    let deferred =
        values.into_iter().map(|value| Argument::Reference(value.value().deferred().into()));
    Ok(Call::new("coalesce", [Argument::slice(deferred)]).giving(Form::Value, ty))
}

pub(super) fn with(checker: &mut Checker<'_>, site: &Site<'_>) -> Result<Typed> {
    let (record, formula) = (&site.arguments[0], &site.arguments[1]);
    let ExprKind::Record(fields) = &record.kind else {
        let rows =
            Rows::of(checker, record, "a record", |ty| matches!(ty, Ty::Record(_) | Ty::Blank))?;
        let result = rows.formula(checker, formula);
        let ty = result.ty.clone();
        let arguments = [rows.source.borrowed(), result.value().given(rows.slot)];
        return Ok(Call::new("with", arguments).giving(Form::Value, ty));
    };
    let (mut names, mut locals) = (Vec::new(), Vec::new());
    for (name, value) in checker.fields(fields)? {
        let slot = checker.slot();
        names.push((name, Typed::local(value.ty.clone(), slot)));
        locals.push(Local { slot, value, defers_error: true });
    }
    Ok(checker.within(Scope::Fields(names), |checker| checker.expr(formula)).0.after(locals))
}

/// The result has the type of the last value, or of the default, and not that of the first.
pub(super) fn if_error(checker: &mut Checker<'_>, site: &Site<'_>) -> Result<Typed> {
    let (pairs, default) = site.arguments.as_chunks();
    let (mut tries, mut results) = (Vec::new(), Vec::new());
    for [value, fallback] in pairs {
        let slot = checker.slot();
        tries.push((checker.expr(value), slot));
        results.push(checker.within(error_scope(slot), |checker| checker.expr(fallback)).0);
    }
    let (last, last_slot) = match default {
        [default] => (checker.expr(default), None),
        _ => {
            tries.pop().map_or((Typed::blank(Ty::Blank), None), |(value, slot)| (value, Some(slot)))
        }
    };
    results.insert(0, last);

    let (ty, mut results) = unify(results)?;
    let mut otherwise = results.remove(0);
    if let Some((slot, fallback)) = last_slot.and_then(|slot| Some((slot, results.pop()?))) {
        let form = if ty.is_native() { Form::Optional } else { Form::Value };
        let value = Argument::In(form, otherwise).deferred();
        let fallback = Argument::In(form, fallback).given(slot);
        otherwise = Call::new("recover", [value, fallback]).giving(form, ty.clone());
    }
    if tries.is_empty() {
        return Ok(otherwise);
    }
    let guards = tries.into_iter().map(|(value, slot)| Guard::Fails(value, slot));
    Ok(Typed::new(ty, Node::Choose(guards.zip(results).collect(), otherwise.into())))
}

fn error_scope(slot: Slot) -> Scope {
    let read = |name: &str, function, ty| {
        let failure = Typed::local(Ty::Dynamic, slot).borrowed();
        (name.to_owned(), Call::new(function, [failure]).giving(Form::Value, ty))
    };
    Scope::Named(vec![
        read("FirstError", "first_error", Ty::error_record()),
        read("AllErrors", "all_errors", Ty::error_record().collected()),
    ])
}

pub(super) fn is_error(checker: &mut Checker<'_>, site: &Site<'_>) -> Result<Typed> {
    let value = Argument::Owned(checker.expr(&site.arguments[0])).deferred();
    Ok(Call::infallible("is_error", [value]).giving(Form::Plain, Ty::Boolean))
}

pub(super) fn is_blank_or_error(checker: &mut Checker<'_>, site: &Site<'_>) -> Result<Typed> {
    let value = Argument::Caught(checker.expr(&site.arguments[0]));
    Ok(Call::infallible("is_blank_or_error", [value]).giving(Form::Plain, Ty::Boolean))
}

pub(super) fn error(checker: &mut Checker<'_>, site: &Site<'_>) -> Result<Typed> {
    let description = checker.expr(&site.arguments[0]);
    let unfit = || mismatch(&description, "a message, or a record with a `Kind`");
    match (description.ty.fields(), Ty::error_record().fields()) {
        (Some(fields), Some(known)) => {
            types::field(fields, "Kind").ok_or_else(unfit)?;
            for (name, ty) in fields.iter() {
                let wanted = types::field(known, name);
                let wanted =
                    wanted.ok_or_else(|| unknown_field(name, &description.range, known))?;
                ty.converts_to(wanted).then_some(()).ok_or_else(unfit)?;
            }
        }
        _ if description.ty.is_text() || description.ty == Ty::Dynamic => {}
        _ => return Err(unfit()),
    }
    Ok(Call::new("raise", [description.borrowed()]).giving(Form::Value, Ty::Blank))
}
