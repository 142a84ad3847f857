//! A mistake in a formula.

use std::ops::Range;

use crate::suggest;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Problem {
    pub(crate) range: Range<usize>,
    pub(crate) kind: ProblemKind,
    pub(crate) message: String,
    pub(crate) help: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ProblemKind {
    Syntax,
    UnknownFunction,
    UnknownName,
    UnknownField,
    Arity,
    Type,
    Limit,
    /// [`Names`](super::Names) has reported it, so nothing more is to be said.
    Reported,
}

pub(super) type Result<T> = std::result::Result<T, Problem>;

impl Problem {
    pub(crate) fn new(kind: ProblemKind, range: &Range<usize>, message: impl Into<String>) -> Self {
        Self { range: range.clone(), kind, message: message.into(), help: None }
    }

    pub(crate) fn help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), ..self }
    }

    /// Helps with the name that `typed` is a slip for, or else with all that there are.
    pub(super) fn choose_from<'a>(
        self,
        typed: &str,
        names: impl Iterator<Item = &'a str> + Clone,
    ) -> Self {
        match suggest::nearest(typed, names.clone()) {
            Some(nearest) => self.help(format!("did you mean `{nearest}`?")),
            None if names.clone().next().is_none() => self,
            None => self.help(format!("expected {}", suggest::list(names, "or"))),
        }
    }

    /// Names the function or operator that a type does not suit.
    pub(super) fn within(self, name: &str) -> Self {
        match self.kind {
            ProblemKind::Type => Self { message: format!("in `{name}`, {}", self.message), ..self },
            _ => self,
        }
    }
}
