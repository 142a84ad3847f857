//! Gives each part of a formula its type.

mod convert;
mod expected;
mod operators;
mod scopes;

use std::collections::HashSet;

use flow_fx::limits::MAX_DEPTH;

pub(super) use self::convert::{mismatch, unify};
pub(super) use self::operators::{compare, join, number_type};
pub(super) use self::scopes::{Scope, Usage, unknown_field};
use super::problem::{Problem, ProblemKind, Result};
use super::syntax::{Expr, ExprKind, Name};
use super::tree::{Argument, Call, Form, Node, Slot, Typed};
use super::types::Ty;
use super::{Checked, Names, library};

/// The most fields in one type, at all levels. Nested `With`s can double a type at each step.
const MAX_FIELDS: usize = 10_000;

pub(super) struct Checker<'a> {
    names: &'a mut dyn Names,
    /// Innermost last.
    scopes: Vec<Scope>,
    problems: Vec<Problem>,
    slots: usize,
}

impl<'a> Checker<'a> {
    pub(super) fn new(names: &'a mut dyn Names) -> Self {
        Self { names, scopes: Vec::new(), problems: Vec::new(), slots: 0 }
    }

    pub(super) fn formula(
        mut self,
        expr: &Expr,
        expected: Option<&Ty>,
    ) -> std::result::Result<Checked, Vec<Problem>> {
        let mut root = self.expr(expr);
        if let Some(expected) = expected {
            expected::check_literals(expr, expected, &mut self.problems);
            if self.problems.is_empty() {
                root = expected::fit(root, expected).map_err(|problem| vec![problem])?;
            }
        }
        if self.problems.is_empty() {
            return Ok(Checked { root, slots: self.slots });
        }
        self.problems.sort_by_key(|problem| problem.range.start);
        Err(self.problems)
    }

    /// A part with a mistake is `Dynamic`, which fits anywhere, so that it sets off no other.
    pub(super) fn expr(&mut self, expr: &Expr) -> Typed {
        let typed = self.try_expr(expr).and_then(|typed| within_limits(typed, expr));
        Typed { range: expr.range.clone(), ..self.or_reported(typed) }
    }

    pub(super) fn exprs(&mut self, exprs: &[Expr]) -> Vec<Typed> {
        exprs.iter().map(|expr| self.expr(expr)).collect()
    }

    fn or_reported(&mut self, typed: Result<Typed>) -> Typed {
        typed.unwrap_or_else(|problem| {
            self.problems.push(problem);
            Typed::blank(Ty::Dynamic)
        })
    }

    fn try_expr(&mut self, expr: &Expr) -> Result<Typed> {
        match &expr.kind {
            ExprKind::Boolean(truth) => Ok(Typed::boolean(*truth)),
            &ExprKind::Number(parts) => {
                Ok(Typed::new(Ty::Decimal, Node::Decimal { parts, is_negative: false }))
            }
            ExprKind::Text(text) => Ok(Typed::text(text)),
            // A lone hole is a conversion, which leaves a blank blank.
            ExprKind::Interpolation(parts) if parts.len() == 1 => {
                self.expr(&parts[0]).to(&Ty::Text)
            }
            ExprKind::Interpolation(parts) => join(self.exprs(parts)),
            ExprKind::Path(path) => self.path(path),
            ExprKind::Field(record, name) => scopes::field(self.expr(record), name),
            ExprKind::Call(name, arguments) => library::call(self, name, arguments),
            ExprKind::Record(fields) => self.fields(fields).map(Typed::record),
            ExprKind::Table(items) => table(self.exprs(items)),
            ExprKind::Unary(operator, operand) => operators::unary(*operator, self.expr(operand)),
            ExprKind::Chain(first, links) => self.chain(first, links),
            ExprKind::As(_, name) => Err(misplaced_as(name)),
        }
    }

    pub(super) fn fields(&mut self, fields: &[(Name, Expr)]) -> Result<Vec<(String, Typed)>> {
        let checked =
            fields.iter().map(|(name, value)| (name.text.clone(), self.expr(value))).collect();
        check_distinct(fields.iter().map(|(name, _)| name)).map(|()| checked)
    }

    pub(super) fn slot(&mut self) -> Slot {
        self.slots += 1;
        Slot(self.slots)
    }
}

fn table(items: Vec<Typed>) -> Result<Typed> {
    let (ty, items) = unify(items)?;
    Ok(Call::new(table_maker(&ty, "table_of_rows", "table_of_values"), [Argument::caught(items)])
        .giving(Form::Value, ty.collected()))
}

/// Picks by whether items of this type are rows as they are, or go in a column `Value`.
pub(super) fn table_maker<T>(item: &Ty, of_rows: T, of_values: T) -> T {
    if matches!(item, Ty::Record(_) | Ty::Blank | Ty::Dynamic) { of_rows } else { of_values }
}

pub(super) fn check_distinct<'a>(names: impl IntoIterator<Item = &'a Name>) -> Result<()> {
    let mut seen = HashSet::new();
    match names.into_iter().find(|name| !seen.insert(&name.text)) {
        Some(Name { text, range }) => {
            Err(Problem::new(ProblemKind::Syntax, range, format!("`{text}` is named twice")))
        }
        None => Ok(()),
    }
}

fn misplaced_as(name: &Name) -> Problem {
    Problem::new(ProblemKind::Syntax, &name.range, "`As` cannot be used here")
        .help("it names the rows of a first argument, as in `Filter(orders As o, o.total > 5)`")
}

fn within_limits(typed: Typed, expr: &Expr) -> Result<Typed> {
    if matches!(expr.kind, ExprKind::Path(_)) || typed.ty.is_within(&mut { MAX_FIELDS }, MAX_DEPTH)
    {
        return Ok(typed);
    }
    let message = format!("a type has a limit of {MAX_FIELDS} fields and {MAX_DEPTH} levels");
    Err(Problem::new(ProblemKind::Limit, &expr.range, message))
}
