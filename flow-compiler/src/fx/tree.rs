//! A checked formula: control flow, and calls of `flow_fx::rt`.

use std::ops::Range;

use flow_fx::notation::decimal::Parts;

use super::syntax::Comparison;
use super::types::Ty;

#[derive(Clone, Debug)]
pub(super) struct Typed {
    pub(super) ty: Ty,
    pub(super) node: Node,
    /// Where it was written, for a message about its type.
    pub(super) range: Range<usize>,
}

/// A local variable of the generated code.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Slot(pub(super) usize);

#[derive(Clone, Debug)]
pub(super) enum Node {
    Blank,
    Boolean(bool),
    Decimal {
        parts: Parts,
        is_negative: bool,
    },
    Float(f64),
    Text(String),
    Place {
        id: usize,
        is_integer: bool,
    },
    Local(Slot),
    /// A column of a row. If the row lacks it, then blank or the `outer` row's `Column`.
    Column {
        row: Box<Typed>,
        name: String,
        outer: Option<Box<Typed>>,
    },
    /// To the native type of this node, or to `Dynamic`.
    Convert(Box<Typed>),
    /// The operand, with blank as its type's zero.
    OrZero(Box<Typed>),
    Not(Box<Typed>),
    All(Vec<Typed>),
    Any(Vec<Typed>),
    /// Of two operands of one type.
    Compare(Comparison, Box<[Typed; 2]>),
    /// The result of the first guard that holds, or else the last.
    Choose(Vec<(Guard, Typed)>, Box<Typed>),
    Let(Vec<Local>, Box<Typed>),
    /// With the form of its result.
    Call(Call, Form),
}

#[derive(Clone, Debug)]
pub(super) enum Guard {
    IsTrue(Typed),
    /// Puts the error in the slot.
    Fails(Typed, Slot),
}

#[derive(Clone, Debug)]
pub(super) struct Local {
    pub(super) slot: Slot,
    pub(super) value: Typed,
    /// Whether an error in it waits until it is read.
    pub(super) defers_error: bool,
}

/// How Rust holds a value. The generator moves between these as each call needs.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Form {
    /// The native type, with blank as its zero. For any other type, `Value`.
    Plain,
    /// An `Option` of that, or for data of unknown type of an `Amount`.
    Optional,
    /// What arithmetic on data of unknown type gives.
    Amount,
    Value,
    /// `&Value`
    Borrowed,
}

#[derive(Clone, Debug)]
pub(super) struct Call {
    pub(super) function: &'static str,
    pub(super) arguments: Vec<Argument>,
    pub(super) gives_result: bool,
}

#[derive(Clone, Debug)]
pub(super) enum Argument {
    In(Form, Typed),
    /// `&str`
    Str(Typed),
    /// In whichever owned form it comes.
    Owned(Typed),
    /// A reference to it, in whichever form it comes.
    Piece(Typed),
    /// A `Value`, which holds the error if there is one.
    Caught(Typed),
    /// For a parameter that may be left out.
    Optional(Option<Box<Argument>>),
    Reference(Box<Argument>),
    Array(Vec<Argument>),
    Vec(Vec<Argument>),
    Closure(Parameters, Box<Argument>),
    Call(Call),
    /// A call whose result is kept in a `static`, of the type that is named.
    Static(&'static str, Call),
    Shape(Shape),
    Host,
    /// The text that the enclosing [`Parameters::Writer`] closure adds to.
    Output,
    /// Room for a value that the call lends out.
    Spare,
}

/// Each slot is a `&Value`.
#[derive(Clone, Debug)]
pub(super) enum Parameters {
    None,
    One(Slot),
    /// Each row of a table in turn.
    Row(Slot),
    Array(Vec<Slot>),
    /// A row, and then the text to add to.
    Writer(Slot),
}

impl Parameters {
    pub(super) fn slots(&self) -> &[Slot] {
        match self {
            Self::None => &[],
            Self::One(slot) | Self::Row(slot) | Self::Writer(slot) => std::slice::from_ref(slot),
            Self::Array(slots) => slots,
        }
    }
}

/// What converting a record or table does to each part.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Shape {
    Unchanged,
    Scalar(Ty),
    Record(Vec<(String, Shape)>),
    Table(Vec<(String, Shape)>),
}

impl Typed {
    pub(super) fn new(ty: Ty, node: Node) -> Self {
        Self { ty, node, range: 0..0 }
    }

    pub(super) fn blank(ty: Ty) -> Self {
        Self::new(ty, Node::Blank)
    }

    pub(super) fn boolean(truth: bool) -> Self {
        Self::new(Ty::Boolean, Node::Boolean(truth))
    }

    pub(super) fn text(text: impl Into<String>) -> Self {
        Self::new(Ty::Text, Node::Text(text.into()))
    }

    pub(super) fn local(ty: Ty, slot: Slot) -> Self {
        Self::new(ty, Node::Local(slot))
    }

    /// The record of these fields, each of which may hold an error.
    pub(super) fn record(fields: Vec<(String, Typed)>) -> Self {
        let ty = Ty::Record(
            fields.iter().map(|(name, field)| (name.clone(), field.ty.clone())).collect(),
        );
        let names = Argument::names(fields.iter().map(|(name, _)| name.as_str()));
        let values = Argument::caught(fields.into_iter().map(|(_, field)| field));
        Call::new("record", [names, values]).giving(Form::Value, ty)
    }

    /// A row as a table holds it, made into the record that it stands for.
    pub(super) fn whole_row(self) -> Self {
        let ty = self.ty.clone();
        Call::new("whole_row", [self.borrowed()]).giving(Form::Value, ty)
    }

    /// The row that [`Self::whole_row`] was given.
    pub(super) fn as_held_row(&self) -> Option<&Self> {
        match &self.node {
            Node::Call(Call { function: "whole_row", arguments, .. }, _)
                if let [Argument::In(_, row)] = &arguments[..] =>
            {
                Some(row)
            }
            _ => None,
        }
    }

    /// This, in the scope of some locals.
    pub(super) fn after(self, locals: Vec<Local>) -> Self {
        if locals.is_empty() {
            self
        } else {
            Self::new(self.ty.clone(), Node::Let(locals, self.into()))
        }
    }

    pub(super) fn as_text(&self) -> Option<&str> {
        match &self.node {
            Node::Text(text) => Some(text),
            _ => None,
        }
    }

    /// Whether it reads a variable or a field. One that is only ever blank passes for a record or
    /// table, where Power Fx refuses `Blank()` itself.
    pub(super) fn is_variable(&self) -> bool {
        matches!(
            self.node,
            Node::Place { .. } | Node::Column { .. } | Node::Call(_, Form::Borrowed)
        )
    }

    /// Whether it costs nothing to evaluate twice.
    pub(super) fn is_trivial(&self) -> bool {
        use Node::{Blank, Boolean, Decimal, Float, Local, Text};
        matches!(self.node, Blank | Boolean(_) | Decimal { .. } | Float(_) | Text(_) | Local(_))
    }

    pub(super) fn borrowed(self) -> Argument {
        Argument::In(Form::Borrowed, self)
    }

    pub(super) fn plain(self) -> Argument {
        Argument::In(Form::Plain, self)
    }

    pub(super) fn optional(self) -> Argument {
        Argument::In(Form::Optional, self)
    }

    pub(super) fn value(self) -> Argument {
        Argument::In(Form::Value, self)
    }
}

impl Call {
    /// Of a function that returns a `Result`.
    pub(super) fn new(function: &'static str, arguments: impl Into<Vec<Argument>>) -> Self {
        Self { function, arguments: arguments.into(), gives_result: true }
    }

    pub(super) fn infallible(function: &'static str, arguments: impl Into<Vec<Argument>>) -> Self {
        Self { gives_result: false, ..Self::new(function, arguments) }
    }

    pub(super) fn giving(self, form: Form, ty: Ty) -> Typed {
        Typed::new(ty, Node::Call(self, form))
    }
}

impl Argument {
    pub(super) fn name(name: &str) -> Self {
        Self::Str(Typed::text(name))
    }

    pub(super) fn names<'a>(names: impl IntoIterator<Item = &'a str>) -> Self {
        Self::slice(names.into_iter().map(Self::name))
    }

    pub(super) fn slice(items: impl IntoIterator<Item = Self>) -> Self {
        Self::Reference(Self::Array(items.into_iter().collect()).into())
    }

    pub(super) fn caught(values: impl IntoIterator<Item = Typed>) -> Self {
        Self::Vec(values.into_iter().map(Self::Caught).collect())
    }

    /// As [`Self::caught`], with no allocation.
    pub(super) fn caught_array(values: impl IntoIterator<Item = Typed>) -> Self {
        Self::Array(values.into_iter().map(Self::Caught).collect())
    }

    pub(super) fn if_given(argument: Option<Self>) -> Self {
        Self::Optional(argument.map(Box::new))
    }

    /// This, to be evaluated only if it is asked for.
    pub(super) fn deferred(self) -> Self {
        Self::Closure(Parameters::None, self.into())
    }

    /// This, to be evaluated at most once, with a value in a slot.
    pub(super) fn given(self, slot: Slot) -> Self {
        Self::Closure(Parameters::One(slot), self.into())
    }

    /// This, to be evaluated with each row in a slot.
    pub(super) fn for_each(self, slot: Slot) -> Self {
        Self::Closure(Parameters::Row(slot), self.into())
    }
}
