//! What a run of an action file starts from.

use std::mem;

use flow_fx::{Decimal, Error, Record, Result, Value};

use super::session::Running;
use super::values::{rows, text};

/// The input of an action file: a user's text, named values, or both.
///
/// Make it with `.into()` from a text, a [`Record`], or the file's generated `Inputs`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Input {
    /// The first message of the conversation, which formulas also read as `Workflow.Inputs.input`.
    pub text: String,
    /// `Workflow.Inputs`.
    pub values: Record,
}

impl From<String> for Input {
    fn from(text: String) -> Self {
        Self { text, values: Record::default() }
    }
}

impl From<&str> for Input {
    fn from(text: &str) -> Self {
        text.to_owned().into()
    }
}

impl From<Record> for Input {
    fn from(values: Record) -> Self {
        Self { text: String::new(), values }
    }
}

impl Input {
    /// A value past the limits on size becomes an error value, which fails the run when it is read.
    #[doc(hidden)]
    pub fn of(fields: impl IntoIterator<Item = (&'static str, Value)>) -> Self {
        let mut values = Record::default();
        for (name, value) in fields {
            if let Err(error) = values.set(name, value) {
                _ = values.set(name, Value::Error(error));
            }
        }
        values.into()
    }
}

/// The `type` of a declared input.
#[derive(Clone, Copy, Debug)]
pub enum InputKind {
    /// Text.
    String,
    /// A whole number.
    Integer,
    /// Any number.
    Number,
    /// True or false.
    Boolean,
    /// A table.
    Array,
    /// A record.
    Object,
    /// It has no `type`.
    Any,
}

impl InputKind {
    fn admit(self, value: Value) -> Option<Value> {
        match (self, value) {
            (Self::Integer | Self::Number, Value::Float(float)) => {
                self.admit(Decimal::try_from(float).ok()?.into())
            }
            (Self::Integer, Value::Decimal(number)) if !number.is_integer() => None,
            (Self::Integer | Self::Number, value @ Value::Decimal(_))
            | (Self::String, value @ Value::Text(_))
            | (Self::Boolean, value @ Value::Boolean(_))
            | (Self::Array, value @ Value::Table(_))
            | (Self::Object, value @ Value::Record(_))
            | (Self::Any, value) => Some(value),
            _ => None,
        }
    }
}

impl Running<'_> {
    /// Takes in the text that the run began with.
    pub fn begin(&mut self) -> Result<()> {
        let text = Value::from(mem::take(&mut self.session.first_text));
        self.session.conversations.open(self.host);
        if self.session.inputs.get("input").is_none() && text.as_str() != Some("") {
            self.session.inputs.set("input", text.clone())?;
        }
        self.hear(text)
    }

    /// `Workflow.Inputs`.
    pub fn inputs(&self) -> Result<Value> {
        Ok(self.session.inputs.clone().into())
    }

    /// One input, or blank.
    pub fn input(&self, name: Value) -> Result<Value> {
        match self.session.inputs.get(name.as_str().unwrap_or_default()) {
            Some(Value::Error(error)) => Err(error.clone()),
            value => Ok(value.cloned().unwrap_or_default()),
        }
    }

    /// Holds an input to its declaration, and gives it its default if it is absent.
    pub fn check_input(
        &mut self,
        name: Value,
        kind: InputKind,
        is_required: Value,
        default: Value,
        allowed: Value,
    ) -> Result<()> {
        let given = self.input(name.clone())?;
        let name = name.as_str().unwrap_or_default();
        let refuse = |problem: String| Error::custom(format!("the input `{name}` {problem}"));
        let value = match (given, default) {
            (Value::Blank, Value::Blank) if is_required == true.into() => {
                return Err(refuse("is required".to_owned()));
            }
            (Value::Blank, Value::Blank) => return Ok(()),
            (Value::Blank, value) | (value, _) => value,
        };
        // "A number" would not say what is wrong with 1.5.
        let found = match value {
            Value::Decimal(_) | Value::Float(_) => format!("`{}`", text(&value)?),
            _ => value.kind_name().to_owned(),
        };
        let value = kind.admit(value).ok_or_else(|| {
            refuse(format!(
                "must be of type `{}`, but is {found}",
                format!("{kind:?}").to_lowercase()
            ))
        })?;
        if !matches!(allowed, Value::Blank) && !rows(&allowed).contains(&value) {
            return Err(refuse(format!(
                "must be one of {}, but is `{}`",
                allowed.to_json()?,
                text(&value)?
            )));
        }
        self.session.inputs.set(name, value)
    }

    /// Refuses an input that the file does not declare, which is most likely misspelt.
    pub fn check_no_other_inputs(&self, declared: Value) -> Result<()> {
        let is_declared = |name: &str| {
            name == "input" || rows(&declared).iter().any(|known| known.as_str() == Some(name))
        };
        match self.session.inputs.iter().find(|(name, _)| !is_declared(name)) {
            Some((name, _)) => Err(Error::custom(format!(
                "there is no input `{name}`; the inputs are {}",
                declared.to_json()?
            ))),
            None => Ok(()),
        }
    }
}
