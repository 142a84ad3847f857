//! A formula's error, which is also a value that `IfError` can look at.

use std::fmt;
use std::sync::Arc;

use crate::{Text, Value};

/// The result of anything that a formula does.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// What went wrong in a formula or a conversion.
#[derive(Clone, PartialEq)]
pub struct Error(Arc<Vec<Fault>>);

/// One row of `AllErrors`. Only `Error(table)` makes an error that has several.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Fault {
    pub(crate) kind: Kind,
    pub(crate) message: Text,
}

/// A number of Power Fx's `ErrorKind`. Formulas may make up their own.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Kind(pub(crate) i32);

impl Kind {
    pub(crate) const DIV0: Self = Self(13);
    pub(crate) const BAD_LANGUAGE_CODE: Self = Self(14);
    pub(crate) const BAD_REGEX: Self = Self(15);
    pub(crate) const NOT_SUPPORTED: Self = Self(20);
    pub(crate) const INSUFFICIENT_MEMORY: Self = Self(21);
    pub(crate) const NUMERIC: Self = Self(24);
    pub(crate) const INVALID_ARGUMENT: Self = Self(25);
    pub(crate) const NOT_APPLICABLE: Self = Self(27);
    pub(crate) const INVALID_JSON: Self = Self(30);
    pub(crate) const CUSTOM: Self = Self(1000);
}

impl Error {
    /// An error of the kind `ErrorKind.Custom`, as `Error("...")` makes in a formula.
    pub fn custom(message: impl Into<String>) -> Self {
        Self::new(Kind::CUSTOM, message.into())
    }

    #[cold]
    pub(crate) fn new(kind: Kind, message: impl Into<Text>) -> Self {
        Self::from_faults(vec![Fault { kind, message: message.into() }])
    }

    pub(crate) fn from_faults(faults: Vec<Fault>) -> Self {
        Self(Arc::new(faults))
    }

    #[cold]
    pub(crate) fn invalid(message: impl Into<Text>) -> Self {
        Self::new(Kind::INVALID_ARGUMENT, message)
    }

    #[cold]
    pub(crate) fn overflow() -> Self {
        Self::new(Kind::NUMERIC, "the number is too large")
    }

    /// Worded as in Power Fx, since formulas show this message to people.
    #[cold]
    pub(crate) fn division_by_zero() -> Self {
        Self::new(Kind::DIV0, "Invalid operation: division by zero.")
    }

    /// For a value of the wrong type. An error in the place of a value stays what it is.
    #[cold]
    pub(crate) fn expected(wanted: &str, found: &Value) -> Self {
        match found {
            Value::Error(error) => error.clone(),
            _ => Self::invalid(format!("expected {wanted}, found {}", found.kind_name())),
        }
    }

    /// For text that does not spell what it should.
    #[cold]
    pub(crate) fn unreadable(text: &str, wanted: &str) -> Self {
        const MAX_QUOTED_BYTES: usize = 60;
        let quoted = &text[..text.floor_char_boundary(MAX_QUOTED_BYTES)];
        let cut = if quoted.len() < text.len() { "..." } else { "" };
        Self::invalid(format!("the text {quoted:?}{cut} is not {wanted}"))
    }

    pub(crate) fn faults(&self) -> &[Fault] {
        &self.0
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, fault) in self.faults().iter().enumerate() {
            write!(f, "{}{}", if index == 0 { "" } else { "; " }, fault.message)?;
        }
        Ok(())
    }
}

impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Error").field(&self.to_string()).finish()
    }
}

impl std::error::Error for Error {}
