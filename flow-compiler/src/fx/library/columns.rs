//! Functions that take the names of columns.

use super::Site;
use super::rows::{Rows, is_sortable, sort_order};
use crate::fx::check::{Checker, Scope, check_distinct, mismatch, unknown_field};
use crate::fx::problem::{Problem, ProblemKind, Result};
use crate::fx::syntax::{Expr, ExprKind, Name};
use crate::fx::tree::{Argument, Call, Form, Typed};
use crate::fx::types::{self, Ty};

type FieldList = Vec<(String, Ty)>;

/// A table or record, whose columns are known unless it is `Dynamic`.
fn source(checker: &mut Checker<'_>, site: &Site<'_>) -> Result<Rows> {
    Rows::of(checker, &site.arguments[0], "a table or a record", |ty| ty.fields().is_some())
}

/// The type of `source` with other columns.
fn with_columns(source: &Ty, change: impl FnOnce(FieldList) -> FieldList) -> Ty {
    match source {
        Ty::Record(fields) => Ty::Record(change(fields.to_vec()).into()),
        Ty::Table(fields) => Ty::Table(change(fields.to_vec()).into()),
        _ => Ty::Dynamic,
    }
}

fn column_name(expr: &Expr) -> Result<&Name> {
    expr.as_name().ok_or_else(|| {
        let problem = Problem::new(ProblemKind::Type, &expr.range, "expected the name of a column");
        match &expr.kind {
            ExprKind::Text(text) => {
                problem.help(format!("write it without double quotes: `{text}`"))
            }
            _ => problem,
        }
    })
}

fn column_type(source: &Ty, name: &Name) -> Result<Ty> {
    let Some(fields) = source.fields() else { return Ok(Ty::Dynamic) };
    let found = types::field(fields, &name.text).cloned();
    found.ok_or_else(|| unknown_field(&name.text, &name.range, fields))
}

/// Names of columns that `source` has, each once.
fn old_names<'a>(source: &Ty, exprs: impl IntoIterator<Item = &'a Expr>) -> Result<Vec<&'a Name>> {
    let names = exprs.into_iter().map(column_name).collect::<Result<Vec<_>>>()?;
    names.iter().try_for_each(|name| column_type(source, name).map(drop))?;
    check_distinct(names.iter().copied()).map(|()| names)
}

/// Names of columns that `source` can gain, each once.
fn new_names<'a>(
    source: &Typed,
    exprs: impl IntoIterator<Item = &'a Expr>,
) -> Result<Vec<&'a Name>> {
    let names = exprs.into_iter().map(column_name).collect::<Result<Vec<_>>>()?;
    let fields = source.ty.fields().map_or(&[][..], |fields| fields);
    if types::is_sealed(fields) {
        let problem =
            Problem::new(ProblemKind::Type, &source.range, "an error cannot gain columns");
        return Err(problem.help("pick the ones to keep with `ShowColumns` first"));
    }
    if let Some(Name { text, range }) =
        names.iter().find(|name| types::field(fields, &name.text).is_some())
    {
        return Err(Problem::new(
            ProblemKind::Type,
            range,
            format!("there is a column `{text}` already"),
        ));
    }
    check_distinct(names.iter().copied()).map(|()| names)
}

fn listed(names: &[&Name]) -> Argument {
    Argument::names(names.iter().map(|name| name.text.as_str()))
}

fn place(names: &[&Name], wanted: &str) -> Option<usize> {
    names.iter().position(|name| name.text == wanted)
}

fn pairs<'a>(site: &Site<'a>) -> Result<&'a [[Expr; 2]]> {
    match site.arguments[1..].as_chunks() {
        (pairs, []) => Ok(pairs),
        _ => Err(site.wrong_arity("an odd number of arguments")),
    }
}

pub(super) fn add(checker: &mut Checker<'_>, site: &Site<'_>) -> Result<Typed> {
    let (pairs, rows) = (pairs(site)?, source(checker, site)?);
    let names = new_names(&rows.source, pairs.iter().map(|[name, _]| name))?;
    let values: Vec<_> = pairs.iter().map(|[_, formula]| rows.formula(checker, formula)).collect();
    let added =
        names.iter().zip(&values).map(|(name, value)| (name.text.clone(), value.ty.clone()));
    let ty = with_columns(&rows.source.ty, |fields| fields.into_iter().chain(added).collect());
    Ok(rows
        .call("add_columns", Argument::caught_array(values), [listed(&names)])
        .giving(Form::Value, ty))
}

pub(super) fn show(checker: &mut Checker<'_>, site: &Site<'_>) -> Result<Typed> {
    pick(checker, site, true)
}

pub(super) fn drop_some(checker: &mut Checker<'_>, site: &Site<'_>) -> Result<Typed> {
    pick(checker, site, false)
}

fn pick(checker: &mut Checker<'_>, site: &Site<'_>, keeps_named: bool) -> Result<Typed> {
    let source = source(checker, site)?.source;
    let names = old_names(&source.ty, &site.arguments[1..])?;
    let ty = with_columns(&source.ty, |mut fields| {
        fields.retain(|(name, _)| place(&names, name).is_some() == keeps_named);
        fields
    });
    Ok(Call::new(site.function.runtime, [source.borrowed(), listed(&names)])
        .giving(Form::Value, ty))
}

pub(super) fn rename(checker: &mut Checker<'_>, site: &Site<'_>) -> Result<Typed> {
    let (pairs, source) = (pairs(site)?, source(checker, site)?.source);
    let old = old_names(&source.ty, pairs.iter().map(|[old, _]| old))?;
    let new = new_names(&source, pairs.iter().map(|[_, new]| new))?;
    let renamed =
        |(name, ty): (String, Ty)| (place(&old, &name).map_or(name, |at| new[at].text.clone()), ty);
    let ty = with_columns(&source.ty, |fields| fields.into_iter().map(renamed).collect());
    Ok(Call::new("rename_columns", [source.borrowed(), listed(&old), listed(&new)])
        .giving(Form::Value, ty))
}

pub(super) fn search(checker: &mut Checker<'_>, site: &Site<'_>) -> Result<Typed> {
    let table = Rows::of_table(checker, &site.arguments[0])?.source;
    let is_fit = |ty: &Ty| ty.is_text() || matches!(ty, Ty::Blank | Ty::Dynamic);
    let wanted = checker.expr(&site.arguments[1]);
    if !is_fit(&wanted.ty) || wanted.ty == Ty::Blank && !wanted.is_variable() {
        return Err(mismatch(&wanted, Ty::Text));
    }
    let names = site.arguments[2..].iter().map(column_name).collect::<Result<Vec<_>>>()?;
    for name in &names {
        check_column(&table.ty, name, "a column of text", is_fit)?;
    }
    let ty = table.ty.clone();
    let arguments = [table.borrowed(), Argument::Str(wanted.converted(&Ty::Text)), listed(&names)];
    Ok(Call::new("search", arguments).giving(Form::Value, ty))
}

fn check_column(table: &Ty, name: &Name, wanted: &str, is_fit: fn(&Ty) -> bool) -> Result<Ty> {
    let column = Typed { range: name.range.clone(), ..Typed::blank(column_type(table, name)?) };
    if is_fit(&column.ty) { Ok(column.ty) } else { Err(mismatch(&column, wanted)) }
}

pub(super) fn sort_by(checker: &mut Checker<'_>, site: &Site<'_>) -> Result<Typed> {
    let table = Rows::of_table(checker, &site.arguments[0])?.source;
    let ty = table.ty.clone();
    let mut columns = Vec::new();
    for pair in site.arguments[1..].chunks(2) {
        let name = sort_column(checker, &ty, &pair[0])?;
        let order = match pair.get(1).map(|order| checker.expr(order)) {
            Some(list)
                if site.arguments.len() == 3
                    && (list.ty == Ty::Dynamic || list.ty.only_column().is_some()) =>
            {
                let call = Call::new("sort_by_list", [table.borrowed(), name, list.borrowed()]);
                return Ok(call.giving(Form::Value, ty));
            }
            Some(order) => sort_order(order)?,
            None => Argument::name("ascending"),
        };
        columns.extend([name, order]);
    }
    Ok(Call::new("sort_by_columns", [table.borrowed(), Argument::slice(columns)])
        .giving(Form::Value, ty))
}

/// A column's name, bare or as text, or else a formula that gives one.
fn sort_column(checker: &mut Checker<'_>, table: &Ty, expr: &Expr) -> Result<Argument> {
    let is_column =
        |name: &Name| table.fields().is_some_and(|it| types::field(it, &name.text).is_some());
    let name = match (&expr.kind, expr.as_name()) {
        (ExprKind::Text(text), _) => Name { text: text.clone(), range: expr.range.clone() },
        (_, Some(name)) if is_column(name) || !checker.knows(&name.text) => name.clone(),
        _ => {
            let name = checker.expr(expr);
            if !name.ty.is_text() && name.ty != Ty::Dynamic {
                return Err(mismatch(&name, "the name of a column"));
            }
            return Ok(Argument::Str(name.converted(&Ty::Text)));
        }
    };
    check_column(table, &name, "a column that can be sorted", is_sortable)?;
    Ok(Argument::name(&name.text))
}

pub(super) fn summarize(checker: &mut Checker<'_>, site: &Site<'_>) -> Result<Typed> {
    const THIS_GROUP: &str = "ThisGroup";
    let rows = Rows::of_table(checker, &site.arguments[0])?;
    let table = &rows.source;
    if rows.has_alias()
        || table.ty.fields().is_some_and(|it| types::field(it, THIS_GROUP).is_some())
    {
        return Err(mismatch(table, "a table with no `As` and no column `ThisGroup`"));
    }

    let is_plain = |ty: &Ty| ty.fields().is_none();
    let (mut keys, mut totals) = (Vec::new(), Vec::new());
    for argument in &site.arguments[1..] {
        let ExprKind::As(formula, name) = &argument.kind else {
            let name = column_name(argument).map_err(|it| it.help("name a formula with `As`"))?;
            keys.push((name, check_column(&table.ty, name, "a column of plain values", is_plain)?));
            continue;
        };
        if formula.as_name().is_some() {
            let message = "expected a formula of `ThisGroup`, found a name";
            return Err(Problem::new(ProblemKind::Type, &formula.range, message));
        }
        let group = vec![(THIS_GROUP.to_owned(), Typed::local(table.ty.clone(), rows.slot))];
        let (total, _) = checker.within(Scope::Named(group), |checker| checker.expr(formula));
        if !is_plain(&total.ty) {
            return Err(mismatch(&total, "a plain value"));
        }
        totals.push((name, total));
    }
    if keys.is_empty() {
        return Err(Problem::new(
            ProblemKind::Type,
            &site.name.range,
            "expected a column to group by",
        ));
    }

    let grouped_by = Argument::names(keys.iter().map(|(name, _)| name.text.as_str()));
    keys.extend(totals.iter().map(|(name, total)| (*name, total.ty.clone())));
    let names: Vec<_> = keys.iter().map(|&(name, _)| name).collect();
    check_distinct(names.iter().copied())?;
    let ty = Ty::Table(keys.into_iter().map(|(name, ty)| (name.text.clone(), ty)).collect());
    let totals = Argument::caught_array(totals.into_iter().map(|(_, total)| total));
    Ok(rows.call("summarize", totals, [grouped_by, listed(&names)]).giving(Form::Value, ty))
}

/// Merges records. Unlike a union, a later field is not coerced, and has to cover the earlier.
pub(super) fn patch(checker: &mut Checker<'_>, site: &Site<'_>) -> Result<Typed> {
    let records = checker.exprs(site.arguments);
    let mut merged = FieldList::new();
    for record in &records {
        let fields = match &record.ty {
            Ty::Record(fields) => fields,
            Ty::Blank | Ty::Dynamic => continue,
            Ty::Table(_) => {
                return Err(mismatch(record, "a record").help("a table is changed by an action"));
            }
            _ => return Err(mismatch(record, "a record")),
        };
        for (name, ty) in fields.iter() {
            match merged.iter_mut().find(|(other, _)| other == name) {
                None => merged.push((name.clone(), ty.clone())),
                Some((_, earlier)) if covers(ty, earlier) => {
                    *earlier = ty.union(earlier).unwrap_or(Ty::Dynamic)
                }
                Some((_, earlier)) => {
                    let message = format!("`{name}` is {ty} here, but {earlier} before");
                    return Err(Problem::new(ProblemKind::Type, &record.range, message));
                }
            }
        }
    }
    let is_dynamic = records.iter().any(|record| record.ty == Ty::Dynamic);
    let call = Call::new("patch", [Argument::Vec(records.into_iter().map(Typed::value).collect())]);
    let patched = call.giving(Form::Value, Ty::Dynamic);
    // The conversion puts in the fields of any record that was blank.
    Ok(if is_dynamic { patched } else { patched.converted(&Ty::Record(merged.into())) })
}

fn covers(later: &Ty, earlier: &Ty) -> bool {
    match (later, earlier) {
        (Ty::Blank | Ty::Dynamic, _) | (_, Ty::Dynamic) => true,
        (Ty::Record(later), Ty::Record(earlier)) | (Ty::Table(later), Ty::Table(earlier)) => {
            earlier
                .iter()
                .all(|(name, ty)| types::field(later, name).is_some_and(|it| covers(it, ty)))
        }
        _ => later == earlier || later.is_text() && earlier.is_text(),
    }
}
