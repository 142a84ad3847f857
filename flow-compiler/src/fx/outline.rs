//! What can be told of a formula's text without running it.

use super::syntax::{Expr, ExprKind, Operator};

/// How a formula puts its result together.
pub(crate) enum Outline<'a> {
    Text(&'a str),
    /// A variable, or a field below one.
    Path(Vec<&'a str>),
    /// These, one after another.
    Joined(Vec<Outline<'a>>),
    /// The first of these that is not blank.
    First(Vec<Outline<'a>>),
    /// One of these, a part of one, or a collection of them.
    Among(Vec<Outline<'a>>),
    Unknown,
}

impl<'a> Outline<'a> {
    pub(crate) fn of(expr: &'a Expr) -> Self {
        match &expr.kind {
            ExprKind::Text(text) => Self::Text(text),
            ExprKind::Path(names) => Self::Path(names.iter().map(|name| &*name.text).collect()),
            ExprKind::Interpolation(parts) => Self::Joined(all(parts)),
            ExprKind::Chain(first, links)
                if links.iter().all(|it| it.operator == Operator::Join) =>
            {
                Self::Joined(all([&**first].into_iter().chain(links.iter().map(|it| &it.operand))))
            }
            ExprKind::Field(whole, _) | ExprKind::As(whole, _) => Self::Among(all([&**whole])),
            ExprKind::Record(fields) => Self::Among(all(fields.iter().map(|(_, value)| value))),
            ExprKind::Table(rows) => Self::Among(all(rows)),
            ExprKind::Call(function, arguments) => Self::of_call(&function.text, arguments),
            _ => Self::Unknown,
        }
    }

    fn of_call(function: &str, arguments: &'a [Expr]) -> Self {
        match (function, arguments) {
            ("Concatenate", _) => Self::Joined(all(arguments)),
            ("Coalesce", _) => Self::First(all(arguments)),
            ("Table" | "IfError", _) => Self::Among(all(arguments)),
            // Each result follows its condition or case, but for the default.
            ("If", branches) | ("Switch", [_, branches @ ..]) => {
                Self::Among(all(branches.chunks(2).filter_map(<[_]>::last)))
            }
            (
                "First" | "FirstN" | "Last" | "LastN" | "Index" | "LookUp" | "Filter" | "Sort"
                | "Text" | "Trim" | "TrimEnds" | "Lower",
                [source, ..],
            ) => Self::Among(all([source])),
            _ => Self::Unknown,
        }
    }
}

fn all<'a>(parts: impl IntoIterator<Item = &'a Expr>) -> Vec<Outline<'a>> {
    parts.into_iter().map(Outline::of).collect()
}
