//! Power Fx, compiled to Rust.

use std::fmt;
use std::ops::Range;
use std::rc::Rc;

use proc_macro2::TokenStream;
use quote::quote;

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
    Reported,
}

#[derive(Clone, Debug)]
pub(crate) struct Expr;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Ty {
    Blank,
    Boolean,
    Decimal,
    Float,
    Text,
    Date,
    Time,
    DateTime,
    Guid,
    Choice(Rc<[String]>),
    Record(Rc<[(String, Ty)]>),
    Table(Rc<[(String, Ty)]>),
    Dynamic,
}

impl fmt::Display for Ty {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{self:?}")
    }
}

pub(crate) fn rust_type(ty: &Ty) -> TokenStream {
    match ty {
        Ty::Boolean => quote!(Option<bool>),
        Ty::Decimal => quote!(Option<fx::Decimal>),
        Ty::Float => quote!(Option<f64>),
        Ty::Text | Ty::Choice(_) => quote!(Option<fx::Text>),
        Ty::Date => quote!(Option<fx::Date>),
        Ty::Time => quote!(Option<fx::Time>),
        Ty::DateTime => quote!(Option<fx::DateTime>),
        Ty::Guid => quote!(Option<fx::Guid>),
        _ => quote!(fx::Value),
    }
}

pub(crate) trait Names {
    fn has_root(&self, name: &str) -> bool;
    fn resolve(&mut self, path: &[(&str, Range<usize>)]) -> Result<Binding, Problem>;
}

#[derive(Clone, Debug)]
pub(crate) struct Binding {
    pub(crate) ty: Ty,
    pub(crate) id: usize,
    pub(crate) used: usize,
    pub(crate) is_integer: bool,
}

pub(crate) trait Places {
    fn value(&self, id: usize) -> TokenStream;
    fn integer(&self, id: usize) -> TokenStream;
}

#[derive(Clone, Debug)]
pub(crate) struct Checked(Ty);

impl Checked {
    pub(crate) fn ty(&self) -> &Ty {
        &self.0
    }

    pub(crate) fn needs_host(&self) -> bool {
        false
    }

    pub(crate) fn generate(&self, _: &dyn Places) -> TokenStream {
        quote!(Default::default())
    }
}

pub(crate) fn parse(_: &str) -> Result<Expr, Problem> {
    Ok(Expr)
}

pub(crate) fn parse_hole(text: &str) -> Result<(Expr, usize), Problem> {
    Ok((Expr, text.find('}').map_or(text.len(), |at| at + 1)))
}

pub(crate) fn check(
    _: &Expr,
    _: &mut dyn Names,
    expected: Option<&Ty>,
) -> Result<Checked, Vec<Problem>> {
    Ok(Checked(expected.cloned().unwrap_or(Ty::Dynamic)))
}
