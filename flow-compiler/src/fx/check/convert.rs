//! Every coercion is made here.

use std::fmt::Display;

use crate::fx::enums::{Backing, Enumeration};
use crate::fx::problem::{Problem, ProblemKind, Result};
use crate::fx::tree::{Argument, Call, Form, Node, Shape, Typed};
use crate::fx::types::{self, Ty};

pub(in crate::fx) fn mismatch(found: &Typed, wanted: impl Display) -> Problem {
    Problem::new(ProblemKind::Type, &found.range, format!("expected {wanted}, found {}", found.ty))
}

/// Converts branches or rows to the type of the first, widened by the fields of the others.
pub(in crate::fx) fn unify(values: Vec<Typed>) -> Result<(Ty, Vec<Typed>)> {
    let ty = values
        .iter()
        .try_fold(Ty::Blank, |ty, value| ty.union(&value.ty).ok_or_else(|| clash(&ty, value)))?;
    let values = values.into_iter().map(|value| value.converted(&ty)).collect();
    Ok((ty, values))
}

/// Names the field to blame, if there is one.
fn clash(earlier: &Ty, value: &Typed) -> Problem {
    let culprit = earlier.fields().zip(value.ty.fields()).and_then(|(earlier, fields)| {
        fields.iter().find_map(|(name, ty)| {
            let first = types::field(earlier, name).filter(|first| first.union(ty).is_none())?;
            Some(format!("expected `{name}` to be {first}, found {ty}"))
        })
    });
    let problem = mismatch(value, earlier).help("the first of them sets the type of all");
    Problem { message: culprit.unwrap_or(problem.message), ..problem }
}

impl Typed {
    /// Coerces to `target`, if Power Fx does.
    pub(in crate::fx) fn to(self, target: &Ty) -> Result<Self> {
        match target {
            _ if self.ty.converts_to(target) => Ok(self.converted(target)),
            Ty::Float => Err(mismatch(&self, Ty::Decimal)),
            Ty::Enum(enumeration) => {
                let members =
                    enumeration.member_names().map(|name| format!("{}.{name}", enumeration.name));
                Err(mismatch(&self, target)
                    .help(format!("write {}", crate::suggest::list(members, "or"))))
            }
            _ => Err(mismatch(&self, target)),
        }
    }

    /// Coerces to a kind of number. It has to be fit for a number even if that is `Dynamic`.
    pub(in crate::fx) fn into_number(self, kind: &Ty) -> Result<Self> {
        if self.ty.converts_to(&Ty::Decimal) {
            self.to(kind)
        } else {
            Err(mismatch(&self, Ty::Decimal))
        }
    }

    /// Readies a part of a text. Most types write themselves, with no text made on the way.
    pub(in crate::fx) fn into_piece(self) -> Result<Self> {
        match self.ty {
            Ty::Enum(_) | Ty::Record(_) | Ty::Table(_) => self.to(&Ty::Text),
            _ => Ok(self),
        }
    }

    /// Members of an enum, which `&` may have joined into text.
    pub(in crate::fx) fn into_options(self, enumeration: &'static Enumeration) -> Result<Self> {
        let is_made_of_members = |text: &str| {
            let is_in = |mark, member: &(_, Backing)| matches!(member.1, Backing::Text(it) if it.contains(mark));
            text.chars().all(|mark| enumeration.members.iter().any(|member| is_in(mark, member)))
        };
        if self.ty == Ty::Text && self.as_text().is_none_or(is_made_of_members) {
            return Ok(self);
        }
        Ok(self.to(&Ty::Enum(enumeration))?.converted(&Ty::Text))
    }

    /// Never blank, so that it tells its type even as a `Value`.
    pub(in crate::fx) fn or_zero(self) -> Self {
        Self::new(self.ty.clone(), Node::OrZero(self.into()))
    }

    /// Likewise for a table.
    pub(in crate::fx) fn or_empty(self) -> Self {
        let ty = self.ty.clone();
        Call::infallible("or_empty", [self.value()]).giving(Form::Value, ty)
    }

    /// Coerces to a type that is known to be within reach.
    pub(in crate::fx) fn converted(self, target: &Ty) -> Self {
        let range = self.range.clone();
        let node = match (&self.node, &self.ty, target.backing()) {
            (Node::Blank, ..) => Node::Blank,
            (_, from, to) if from.backing() == to || *to == Ty::Blank => self.node,
            (_, &Ty::Enum(enumeration), Ty::Text) => member_name(self, enumeration).node,
            (&Node::Decimal { parts, is_negative }, _, Ty::Float) => {
                let number = flow_fx::rt::decimal(parts.mantissa, parts.scale).into();
                let size = flow_fx::rt::to::<f64>(&number).ok().flatten().unwrap_or_default();
                Node::Float(if is_negative { -size } else { size })
            }
            (_, from, Ty::Record(_) | Ty::Table(_)) => match shape(from, target) {
                Shape::Unchanged => self.node,
                shape => Node::Call(
                    Call::new("reshape", [self.borrowed(), Argument::Shape(shape)]),
                    Form::Value,
                ),
            },
            _ => Node::Convert(self.into()),
        };
        Self { ty: target.clone(), node, range }
    }
}

/// A member of a numeric enum reads as its name.
fn member_name(member: Typed, enumeration: &Enumeration) -> Typed {
    let numbers = enumeration.members.iter().filter_map(|&(_, backing)| match backing {
        Backing::Number(number) => Some(Typed::new(Ty::Float, Node::Float(number.into())).plain()),
        Backing::Text(_) => None,
    });
    let names = Argument::names(enumeration.member_names());
    let arguments = [member.converted(&Ty::Float).optional(), names, Argument::slice(numbers)];
    Call::infallible("member_name", arguments).giving(Form::Optional, Ty::Text)
}

fn shape(from: &Ty, to: &Ty) -> Shape {
    let Some(fields) = to.fields() else {
        let is_same = *from == Ty::Blank || !to.is_native() || from.backing() == to.backing();
        return if is_same { Shape::Unchanged } else { Shape::Scalar(to.clone()) };
    };
    if *from == Ty::Blank || takes_any_rows(to) {
        return Shape::Unchanged;
    }
    let source = |name: &str| match from.fields() {
        Some(known) => types::field(known, name).unwrap_or(&Ty::Blank),
        None => &Ty::Dynamic,
    };
    let shapes: Vec<_> =
        fields.iter().map(|(name, ty)| (name.clone(), shape(source(name), ty))).collect();
    let has_all = from.fields().is_some_and(|known| known.len() == fields.len());
    match to {
        _ if has_all && shapes.iter().all(|(_, shape)| *shape == Shape::Unchanged) => {
            Shape::Unchanged
        }
        Ty::Record(_) => Shape::Record(shapes),
        _ => Shape::Table(shapes),
    }
}

/// A list of data of unknown shape, whose rows may be records of any kind.
pub(super) fn takes_any_rows(ty: &Ty) -> bool {
    matches!(ty, Ty::Table(fields) if matches!(&fields[..], [(name, Ty::Dynamic)] if name == types::VALUE_COLUMN))
}
