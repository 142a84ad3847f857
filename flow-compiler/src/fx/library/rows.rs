//! Functions that evaluate a formula for each row of a table.

use super::Site;
use super::signature::Takes;
use crate::fx::check::{Checker, Scope, Usage, join, mismatch, table_maker, unify};
use crate::fx::enums::SORT_ORDER;
use crate::fx::problem::Result;
use crate::fx::syntax::{Expr, ExprKind};
use crate::fx::tree::{Argument, Call, Form, Node, Parameters, Slot, Typed};
use crate::fx::types::Ty;

/// A first argument whose rows are in scope for the others.
pub(super) struct Rows {
    pub(super) source: Typed,
    pub(super) slot: Slot,
    alias: Option<String>,
}

impl Rows {
    pub(super) fn new(checker: &mut Checker<'_>, expr: &Expr) -> Self {
        let (source, alias) = match &expr.kind {
            ExprKind::As(source, alias) => (&**source, Some(alias.text.clone())),
            _ => (expr, None),
        };
        Self { source: checker.expr(source), slot: checker.slot(), alias }
    }

    pub(super) fn of(
        checker: &mut Checker<'_>,
        expr: &Expr,
        wanted: &str,
        is_fit: fn(&Ty) -> bool,
    ) -> Result<Self> {
        let mut rows = Self::new(checker, expr);
        match &rows.source.ty {
            ty if is_fit(ty) || *ty == Ty::Dynamic => {}
            Ty::Blank if rows.source.is_variable() => rows.source.ty = Ty::Dynamic,
            _ => return Err(mismatch(&rows.source, wanted)),
        }
        Ok(rows)
    }

    pub(super) fn of_table(checker: &mut Checker<'_>, expr: &Expr) -> Result<Self> {
        Self::of(checker, expr, "a table", |ty| matches!(ty, Ty::Table(_)))
    }

    /// Whether `As` says that the source is a table.
    pub(super) fn has_alias(&self) -> bool {
        self.alias.is_some()
    }

    pub(super) fn formula(&self, checker: &mut Checker<'_>, expr: &Expr) -> Typed {
        self.formula_and_usage(checker, expr).0
    }

    pub(super) fn formula_and_usage(
        &self,
        checker: &mut Checker<'_>,
        expr: &Expr,
    ) -> (Typed, Usage) {
        let (slot, ty, alias) = (self.slot, self.source.ty.row(), self.alias.clone());
        let scope = Scope::Row { slot, ty, alias, usage: Usage::Unused };
        checker.within(scope, |checker| checker.expr(expr))
    }

    /// Calls a function with the source, a closure of the row, and any further arguments.
    pub(super) fn call<const N: usize>(
        self,
        function: &'static str,
        formula: Argument,
        rest: [Argument; N],
    ) -> Call {
        let first = [self.source.borrowed(), formula.for_each(self.slot)];
        Call::new(function, first.into_iter().chain(rest).collect::<Vec<_>>())
    }
}

pub(super) fn table(checker: &mut Checker<'_>, site: &Site<'_>) -> Result<Typed> {
    let parts = checker.exprs(site.arguments);
    if let Some(misfit) = parts.iter().find(|part| part.ty.is_native()) {
        return Err(mismatch(misfit, "a record or a table"));
    }
    let stand_in =
        |part: &Typed| Typed { range: part.range.clone(), ..Typed::blank(part.ty.row()) };
    let (row, _) = unify(parts.iter().map(stand_in).collect())?;
    let ty = row.clone().collected();
    let parts = parts.into_iter().map(|part| match part.ty {
        Ty::Table(_) => part.converted(&ty).or_empty().value(),
        _ => Argument::Caught(part.converted(&row)),
    });
    Ok(Call::new("table", [Argument::Vec(parts.collect())]).giving(Form::Value, ty))
}

pub(super) fn filter(checker: &mut Checker<'_>, site: &Site<'_>) -> Result<Typed> {
    let rows = Rows::of_table(checker, &site.arguments[0])?;
    let condition = rows.formula(checker, &site.arguments[1]).to(&Ty::Boolean)?;
    let ty = rows.source.ty.clone();
    Ok(rows.call("filter", condition.plain(), []).giving(Form::Value, ty))
}

pub(super) fn count_if(checker: &mut Checker<'_>, site: &Site<'_>) -> Result<Typed> {
    let rows = Rows::of_table(checker, &site.arguments[0])?;
    let conditions = site.arguments[1..].iter().map(|condition| rows.formula(checker, condition));
    let all = Typed::logic(conditions.collect(), Node::All)?;
    Ok(rows.call("count_if", all.plain(), []).giving(Form::Plain, Ty::Decimal))
}

pub(super) fn look_up(checker: &mut Checker<'_>, site: &Site<'_>) -> Result<Typed> {
    let rows = Rows::of_table(checker, &site.arguments[0])?;
    let condition = rows.formula(checker, &site.arguments[1]);
    if !matches!(condition.ty, Ty::Boolean | Ty::Blank | Ty::Dynamic) {
        return Err(mismatch(&condition, Ty::Boolean));
    }
    let condition = condition.converted(&Ty::Boolean).plain();
    let Some(result) = site.arguments.get(2).map(|result| rows.formula(checker, result)) else {
        let ty = rows.source.ty.row();
        return Ok(rows.call("look_up", condition, []).giving(Form::Borrowed, ty).whole_row());
    };
    let (ty, result) = (result.ty.clone(), result.value().given(rows.slot));
    Ok(rows.call("look_up_with", condition, [result]).giving(Form::Value, ty))
}

pub(super) fn for_all(checker: &mut Checker<'_>, site: &Site<'_>) -> Result<Typed> {
    let rows = Rows::of_table(checker, &site.arguments[0])?;
    let result = rows.formula(checker, &site.arguments[1]);
    let function = table_maker(&result.ty, "for_all_rows", "for_all_values");
    let ty = result.ty.clone().collected();
    let call = if let Node::Call(Call { function: "record", arguments, .. }, _) = &result.node
        && let [names, Argument::Vec(fields)] = &arguments[..]
    {
        rows.call("for_all_fields", Argument::Array(fields.clone()), [names.clone()])
    } else {
        rows.call(function, result.value(), [])
    };
    Ok(call.giving(Form::Value, ty))
}

pub(super) fn distinct(checker: &mut Checker<'_>, site: &Site<'_>) -> Result<Typed> {
    let rows = Rows::of_table(checker, &site.arguments[0])?;
    let result = rows.formula(checker, &site.arguments[1]);
    let ty = Ty::table_of(result.ty.clone());
    Ok(rows.call("distinct", result.value(), []).giving(Form::Value, ty))
}

pub(super) fn sort(checker: &mut Checker<'_>, site: &Site<'_>) -> Result<Typed> {
    let rows = Rows::of_table(checker, &site.arguments[0])?;
    let key = rows.formula(checker, &site.arguments[1]);
    if !is_sortable(&key.ty) {
        return Err(mismatch(&key, "text, a number, a boolean, a date or a time"));
    }
    let order = site.arguments.get(2).map(|order| sort_order(checker.expr(order))).transpose()?;
    let ty = rows.source.ty.clone();
    Ok(rows.call("sort", key.value(), [Argument::if_given(order)]).giving(Form::Value, ty))
}

pub(super) fn is_sortable(ty: &Ty) -> bool {
    ty.fields().is_none() && *ty != Ty::Guid
}

pub(super) fn sort_order(order: Typed) -> Result<Argument> {
    Takes::Member(SORT_ORDER).pass(order, &Ty::Decimal)
}

/// Joins the rows of a table, or else, as workflow files also use it, its arguments.
pub(super) fn concat(checker: &mut Checker<'_>, site: &Site<'_>) -> Result<Typed> {
    let rows = Rows::new(checker, &site.arguments[0]);
    let has_table_arity = matches!(site.arguments.len(), 2 | 3);
    let is_table = matches!(rows.source.ty, Ty::Table(_)) || rows.has_alias();
    let may_be_table = rows.source.ty == Ty::Dynamic && has_table_arity;
    if !is_table && !may_be_table {
        return join(
            [rows.source].into_iter().chain(checker.exprs(&site.arguments[1..])).collect(),
        );
    }
    if !matches!(rows.source.ty, Ty::Table(_) | Ty::Dynamic) {
        return Err(mismatch(&rows.source, "a table"));
    }
    if !has_table_arity {
        return Err(site.wrong_arity("2 or 3 arguments if the first is a table"));
    }
    let (piece, usage) = rows.formula_and_usage(checker, &site.arguments[1]);
    let pieces = match piece.into_piece()? {
        Typed { node: Node::Call(Call { function: "concatenate", arguments, .. }, _), .. } => {
            arguments
        }
        piece => vec![Argument::slice([Argument::Piece(piece)])],
    };
    let push = Call::new("push", [Argument::Output].into_iter().chain(pieces).collect::<Vec<_>>());
    let push = Argument::Closure(Parameters::Writer(rows.slot), Argument::Call(push).into());
    let separator = site.arguments.get(2).map_or_else(|| Typed::text(""), |it| checker.expr(it));
    let mut arguments = vec![rows.source.borrowed(), push, separator.to(&Ty::Text)?.optional()];
    arguments.extend((!is_table).then(|| Typed::boolean(usage > Usage::Unused).plain()));
    let function = if is_table { "concat" } else { "concat_or_concatenate" };
    Ok(Call::new(function, arguments).giving(Form::Optional, Ty::Text))
}
