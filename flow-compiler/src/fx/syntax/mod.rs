//! A formula as it is written.

mod lexer;
mod parser;

use std::ops::Range;

use flow_fx::notation::decimal::Parts;

pub(crate) use self::parser::{parse, parse_hole};

#[derive(Clone, Debug)]
pub(crate) struct Expr {
    pub(super) kind: ExprKind,
    pub(super) range: Range<usize>,
    /// The levels in this tree, which the parser bounds so that every walk may recurse.
    height: usize,
}

#[derive(Clone, Debug)]
pub(super) enum ExprKind {
    Boolean(bool),
    Number(Parts),
    Text(String),
    /// `$"..."`: its runs of text and its holes.
    Interpolation(Vec<Expr>),
    /// `a.b.c`
    Path(Vec<Name>),
    /// A field of anything but a path.
    Field(Box<Expr>, Name),
    Call(Name, Vec<Expr>),
    Record(Vec<(Name, Expr)>),
    Table(Vec<Expr>),
    Unary(Unary, Box<Expr>),
    /// Operators of one precedence, from the left. It is flat so that a long one is not deep.
    Chain(Box<Expr>, Vec<Link>),
    /// `table As name`, as an argument.
    As(Box<Expr>, Name),
}

#[derive(Clone, Debug)]
pub(super) struct Name {
    pub(super) text: String,
    pub(super) range: Range<usize>,
}

/// An operator and its right operand.
#[derive(Clone, Debug)]
pub(super) struct Link {
    pub(super) operator: Operator,
    pub(super) operand: Expr,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Unary {
    Negate,
    Not,
    Percent,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Operator {
    Or,
    And,
    In,
    ExactIn,
    Compare(Comparison),
    Join,
    Add,
    Subtract,
    Multiply,
    Divide,
    Power,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Comparison {
    Equal,
    NotEqual,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
}

impl Comparison {
    pub(super) fn is_ordering(self) -> bool {
        !matches!(self, Self::Equal | Self::NotEqual)
    }
}

impl Operator {
    /// Longer symbols come before those that they start with.
    const SPELLINGS: [(&str, Self); 18] = [
        ("||", Self::Or),
        ("&&", Self::And),
        ("<>", Self::Compare(Comparison::NotEqual)),
        ("<=", Self::Compare(Comparison::LessOrEqual)),
        (">=", Self::Compare(Comparison::GreaterOrEqual)),
        ("=", Self::Compare(Comparison::Equal)),
        ("<", Self::Compare(Comparison::Less)),
        (">", Self::Compare(Comparison::Greater)),
        ("&", Self::Join),
        ("+", Self::Add),
        ("-", Self::Subtract),
        ("*", Self::Multiply),
        ("/", Self::Divide),
        ("^", Self::Power),
        ("Or", Self::Or),
        ("And", Self::And),
        ("in", Self::In),
        ("exactin", Self::ExactIn),
    ];

    pub(super) fn symbol(self) -> &'static str {
        Self::SPELLINGS.iter().find(|&&(_, other)| other == self).map_or("", |&(symbol, _)| symbol)
    }
}

impl Expr {
    fn new(kind: ExprKind, range: Range<usize>) -> Self {
        let tallest = |parts: &mut dyn Iterator<Item = &Expr>| parts.map(|part| part.height).max();
        let below = match &kind {
            ExprKind::Boolean(_) | ExprKind::Number(_) | ExprKind::Text(_) => None,
            ExprKind::Path(names) => Some(names.len() - 1),
            ExprKind::Field(inner, _) | ExprKind::Unary(_, inner) | ExprKind::As(inner, _) => {
                Some(inner.height)
            }
            ExprKind::Interpolation(parts) | ExprKind::Call(_, parts) | ExprKind::Table(parts) => {
                tallest(&mut parts.iter())
            }
            ExprKind::Record(fields) => tallest(&mut fields.iter().map(|(_, value)| value)),
            ExprKind::Chain(first, links) => {
                tallest(&mut links.iter().map(|link| &link.operand).chain([&**first]))
            }
        };
        Self { kind, range, height: below.unwrap_or(0) + 1 }
    }

    /// The name, if this is one name and nothing more.
    pub(super) fn as_name(&self) -> Option<&Name> {
        match &self.kind {
            ExprKind::Path(names) if names.len() == 1 => names.first(),
            _ => None,
        }
    }
}
