//! The types that operators take and give.

use super::expected::{check_choice, check_literals};
use super::{Checker, mismatch};
use crate::fx::problem::{Problem, ProblemKind, Result};
use crate::fx::syntax::{Comparison, Expr, Link, Operator, Unary};
use crate::fx::tree::{Argument, Call, Form, Local, Node, Typed};
use crate::fx::types::Ty;

/// In a longer chain each step is a statement, so that the code does not nest.
const MAX_NESTED_LINKS: usize = 2;

/// The functions of an arithmetic operator.
#[derive(Clone, Copy)]
struct Binary {
    of_one_type: &'static str,
    of_unknown_types: &'static str,
}

const ADD: Binary = Binary { of_one_type: "add", of_unknown_types: "add_any" };
const SUBTRACT: Binary = Binary { of_one_type: "subtract", of_unknown_types: "subtract_any" };
const MULTIPLY: Binary = Binary { of_one_type: "multiply", of_unknown_types: "multiply_any" };
const DIVIDE: Binary = Binary { of_one_type: "divide", of_unknown_types: "divide_any" };

impl Checker<'_> {
    pub(super) fn chain(&mut self, first: &Expr, links: &[Link]) -> Result<Typed> {
        let operator = links[0].operator;
        if !matches!(operator, Operator::Join | Operator::And | Operator::Or) {
            return Ok(self.steps(first, links));
        }
        let operands = [first].into_iter().chain(links.iter().map(|link| &link.operand));
        let operands = operands.map(|operand| self.expr(operand)).collect();
        match operator {
            Operator::And => Typed::logic(operands, Node::All),
            Operator::Or => Typed::logic(operands, Node::Any),
            _ => join(operands),
        }
        .map_err(|problem| problem.within(operator.symbol()))
    }

    fn steps(&mut self, first: &Expr, links: &[Link]) -> Typed {
        let mut locals = Vec::new();
        let mut left = self.expr(first);
        for (index, link) in links.iter().enumerate() {
            if index > 0 && links.len() > MAX_NESTED_LINKS {
                let slot = self.slot();
                let read =
                    Typed { range: left.range.clone(), ..Typed::local(left.ty.clone(), slot) };
                locals.push(Local {
                    slot,
                    value: std::mem::replace(&mut left, read),
                    defers_error: false,
                });
            }
            let step =
                self.step(left, link).map_err(|problem| problem.within(link.operator.symbol()));
            left = Typed {
                range: first.range.start..link.operand.range.end,
                ..self.or_reported(step)
            };
        }
        left.after(locals)
    }

    fn step(&mut self, left: Typed, link: &Link) -> Result<Typed> {
        let right = self.expr(&link.operand);
        match link.operator {
            Operator::Compare(comparison) => compare(comparison, left, right),
            Operator::In | Operator::ExactIn => {
                if matches!(left.ty, Ty::Choice(_)) {
                    check_literals(
                        &link.operand,
                        &Ty::table_of(left.ty.clone()),
                        &mut self.problems,
                    );
                }
                membership(link.operator, left, right)
            }
            Operator::Add => additive(ADD, sum_type(&left.ty, &right.ty), left, right),
            Operator::Subtract => {
                additive(SUBTRACT, difference_type(&left.ty, &right.ty), left, right)
            }
            Operator::Multiply => binary(MULTIPLY, left, right),
            Operator::Divide => binary(DIVIDE, left, right),
            _ => power(left, right),
        }
    }
}

pub(super) fn unary(operator: Unary, operand: Typed) -> Result<Typed> {
    match (operator, &operand.node) {
        (Unary::Not, _) => {
            let operand = operand.to(&Ty::Boolean).map_err(|problem| problem.within("!"))?;
            Ok(Typed::new(Ty::Boolean, Node::Not(operand.into())))
        }
        (Unary::Negate, &Node::Decimal { parts, is_negative }) => {
            Ok(Typed::new(Ty::Decimal, Node::Decimal { parts, is_negative: !is_negative }))
        }
        (Unary::Negate, _) if operand.ty.is_moment() => {
            let ty = operand.ty.clone();
            Ok(Call::new("negate", [operand.or_zero().value()]).giving(Form::Value, ty))
        }
        (Unary::Negate, _) => {
            arithmetic("negate", [operand]).map_err(|problem| problem.within("-"))
        }
        (Unary::Percent, _) => {
            arithmetic("percent", [operand]).map_err(|problem| problem.within("%"))
        }
    }
}

impl Typed {
    /// `And` or `Or` of some conditions.
    pub(in crate::fx) fn logic(operands: Vec<Typed>, node: fn(Vec<Typed>) -> Node) -> Result<Self> {
        let operands = operands.into_iter().map(|operand| operand.to(&Ty::Boolean));
        Ok(Self::new(Ty::Boolean, node(operands.collect::<Result<_>>()?)))
    }
}

/// `&`. Literals side by side become one, so that a pattern made of parts is still a literal.
pub(in crate::fx) fn join(operands: Vec<Typed>) -> Result<Typed> {
    let mut pieces: Vec<Typed> = Vec::new();
    for operand in operands {
        let piece = operand.into_piece()?;
        match (pieces.last_mut().map(|last| &mut last.node), &piece.node) {
            (Some(Node::Text(before)), Node::Text(text)) => before.push_str(text),
            _ => pieces.push(piece),
        }
    }
    Ok(match &pieces[..] {
        [] => Typed::text(""),
        [Typed { node: Node::Text(text), .. }] => Typed::text(text),
        _ => Call::new("concatenate", [Argument::slice(pieces.into_iter().map(Argument::Piece))])
            .giving(Form::Plain, Ty::Text),
    })
}

/// Decimals, until a float gets in or the run has to decide.
pub(in crate::fx) fn number_type<'a>(operands: impl IntoIterator<Item = &'a Ty>) -> Ty {
    operands.into_iter().fold(Ty::Decimal, |kind, operand| match (kind, operand) {
        (Ty::Dynamic, _) | (_, Ty::Dynamic) => Ty::Dynamic,
        (_, Ty::Float) => Ty::Float,
        (kind, _) => kind,
    })
}

fn arithmetic<const N: usize>(function: &'static str, operands: [Typed; N]) -> Result<Typed> {
    let ty = number_type(operands.iter().map(|operand| &operand.ty));
    let arguments = operands.into_iter().map(|operand| operand.into_number(&ty).map(Typed::plain));
    Ok(Call::new(function, arguments.collect::<Result<Vec<_>>>()?).giving(Form::Plain, ty))
}

fn binary(function: Binary, left: Typed, right: Typed) -> Result<Typed> {
    if number_type([&left.ty, &right.ty]) != Ty::Dynamic {
        return arithmetic(function.of_one_type, [left, right]);
    }
    let operand = |operand: Typed| match operand.ty {
        Ty::Decimal => Ok(Argument::Piece(operand)),
        _ => operand.into_number(&Ty::Dynamic).map(Argument::Piece),
    };
    let call = Call::new(function.of_unknown_types, [operand(left)?, operand(right)?]);
    Ok(call.giving(Form::Amount, Ty::Dynamic))
}

/// The type of `+` where an operand is a date or time. `None` if there is no such sum.
fn sum_type(left: &Ty, right: &Ty) -> Option<Ty> {
    match (left, right) {
        (Ty::Time, Ty::Time) => Some(Ty::Time),
        (Ty::Time, other) | (other, Ty::Time) if other.is_moment() => Some(Ty::DateTime),
        _ if left.is_moment() && right.is_moment() => None,
        _ => Some(if left.is_moment() { left } else { right }.clone()),
    }
}

/// Likewise for `-`. Taking a date from a number passes here and fails at run time.
fn difference_type(left: &Ty, right: &Ty) -> Option<Ty> {
    match (left, right) {
        (Ty::Time, Ty::Date | Ty::DateTime) => None,
        (Ty::Date | Ty::DateTime, Ty::Time) => Some(Ty::DateTime),
        _ => Some(if right.is_moment() { &Ty::Decimal } else { left }.clone()),
    }
}

/// `+` or `-`, which give `with_moments` if an operand is a date or time.
fn additive(
    function: Binary,
    with_moments: Option<Ty>,
    left: Typed,
    right: Typed,
) -> Result<Typed> {
    if !left.ty.is_moment() && !right.ty.is_moment() {
        return binary(function, left, right);
    }
    let ty = with_moments.ok_or_else(|| mismatch(&right, "a number of days, or a time"))?;
    let is_dynamic = left.ty == Ty::Dynamic || right.ty == Ty::Dynamic;
    let operand = |operand: Typed| match operand.ty {
        Ty::Date | Ty::Time | Ty::DateTime | Ty::Dynamic => Ok(operand.or_zero().value()),
        _ => operand.to(&Ty::Float).map(Typed::value),
    };
    let call = Call::new(function.of_one_type, [operand(left)?, operand(right)?]);
    Ok(call.giving(Form::Value, if is_dynamic { Ty::Dynamic } else { ty }))
}

fn power(base: Typed, exponent: Typed) -> Result<Typed> {
    let operand = |operand: Typed| match operand.ty.is_moment() {
        true => Err(mismatch(&operand, Ty::Decimal)),
        false => operand.to(&Ty::Float).map(Typed::plain),
    };
    Ok(Call::new("power", [operand(base)?, operand(exponent)?]).giving(Form::Plain, Ty::Float))
}

pub(in crate::fx) fn compare(comparison: Comparison, left: Typed, right: Typed) -> Result<Typed> {
    for (operand, other) in [(&left, &right), (&right, &left)] {
        if operand.ty.fields().is_some() {
            let problem = mismatch(operand, "a plain value");
            return Err(problem.help("compare its fields, or test it with `IsBlank` or `IsEmpty`"));
        }
        let is_ordered = operand.ty.backing().is_number() || operand.ty.is_moment();
        if comparison.is_ordering() && operand.ty.is_native() && !is_ordered {
            let problem = mismatch(operand, "a number, a date or a time");
            return Err(if operand.ty.is_text() {
                problem.help("`Value(text)` reads a number")
            } else {
                problem
            });
        }
        if let (Ty::Choice(names), Some(text)) = (&operand.ty, other.as_text()) {
            check_choice(text, &other.range, names)?;
        }
    }
    let ty = comparison_type(&left.ty, &right.ty).ok_or_else(|| {
        let message = format!("{} cannot be compared with {}", left.ty, right.ty);
        let problem = Problem::new(ProblemKind::Type, &right.range, message);
        problem.help("convert one side, as with `Text(...)` or `Value(...)`")
    })?;
    let operands = [left.converted(&ty), right.converted(&ty)];
    Ok(Typed::new(Ty::Boolean, Node::Compare(comparison, operands.into())))
}

fn comparison_type(left: &Ty, right: &Ty) -> Option<Ty> {
    let is_quantity_beside = |ty: &Ty, other: &Ty| match ty {
        Ty::Enum(enumeration) => enumeration.is_numeric() && other.is_number(),
        _ => ty.is_number() || ty.is_moment(),
    };
    Some(match (left, right) {
        (Ty::Dynamic, _) | (_, Ty::Dynamic) | (Ty::Blank, Ty::Blank) => Ty::Dynamic,
        (Ty::Blank, other) | (other, Ty::Blank) => other.clone(),
        _ if left == right => left.clone(),
        _ if left.is_text() && right.is_text() => Ty::Text,
        _ if left.is_moment() && right.is_moment() => Ty::DateTime,
        _ if is_quantity_beside(left, right) && is_quantity_beside(right, left) => {
            number_type([left, right])
        }
        _ => return None,
    })
}

/// `in` and `exactin`: a part of a text, or a row of a table.
fn membership(operator: Operator, part: Typed, whole: Typed) -> Result<Typed> {
    if let (Some(text), Ty::Choice(names)) =
        (part.as_text(), whole.ty.only_column().unwrap_or(&whole.ty))
    {
        check_choice(text, &part.range, names)?;
    }
    let is_texty = |ty: &Ty| ty.is_text() || matches!(ty, Ty::Blank | Ty::Dynamic);
    let (part, whole) = match (&part.ty, &whole.ty) {
        (Ty::Table(_), _) => return Err(mismatch(&part, "a plain value or a record")),
        (Ty::Record(_), Ty::Table(_)) => (part.to(&whole.ty.row())?, whole),
        (Ty::Dynamic, Ty::Table(_)) | (_, Ty::Dynamic) => (part, whole),
        (_, Ty::Table(_)) => {
            let column = whole
                .ty
                .only_column()
                .ok_or_else(|| mismatch(&whole, "a table with one column"))?;
            (part.to(column)?, whole.or_empty())
        }
        _ if is_texty(&part.ty) || is_texty(&whole.ty) => {
            (part.to(&Ty::Text)?, whole.to(&Ty::Text)?)
        }
        _ => return Err(mismatch(&whole, "text or a table")),
    };
    let function = if operator == Operator::In { "is_in" } else { "is_exactly_in" };
    Ok(Call::new(function, [part.borrowed(), whole.borrowed()]).giving(Form::Plain, Ty::Boolean))
}
