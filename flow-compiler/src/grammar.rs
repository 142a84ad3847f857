//! The keys that a file can have, and the form of each one's value.
//!
//! The readers take a mapping's keys from these tables and from nowhere else, so a client that
//! walks [`FILES`] sees every key that the compiler accepts. The forms are loose: a file that fits
//! them can still have mistakes, but a file without mistakes fits them.

use crate::{actions, spec};

/// The form of each kind of file: graph files, then action files.
pub const FILES: [Form; 2] = [spec::FILE, actions::FILE];

/// Keys that start with this are the author's own, and pass in any mapping.
pub const OWN_KEY_PREFIX: &str = "x-";

/// A key of a mapping.
#[derive(Clone, Copy)]
pub struct Key {
    /// The key as a file spells it.
    pub name: &'static str,
    /// The form of its value.
    pub form: Form,
    /// What it means, in a sentence or two.
    pub about: &'static str,
    /// No other key can stand in for it, and it has no default.
    pub is_required: bool,
}

/// What a value looks like.
#[derive(Clone, Copy)]
pub enum Form {
    /// Anything.
    Any,
    /// No value.
    Nothing,
    /// A text, or what YAML would take for a number or a boolean.
    Text,
    /// A whole number, or a text that gives one.
    Count,
    /// `true` or `false`, or a text that gives one.
    Flag,
    /// One of some words, in any letter case.
    Choice(fn() -> Vec<String>),
    /// A list.
    List(&'static Form),
    /// A mapping whose keys the author chooses.
    Map(&'static Form),
    /// A mapping with fixed keys.
    Keys(&'static [Key]),
    /// A mapping whose key `kind` says which other keys it has.
    Kinds(fn() -> Vec<Kind>),
    /// Any of some forms.
    Either(&'static [Form]),
    /// A form that has a name, and so can be used in many places, or inside itself.
    Named(&'static str, fn() -> Form),
    /// A form in which, at any depth, a mapping with fixed keys can have these as well.
    Remarked(&'static [Key], &'static Form),
}

/// One of the [`Form::Kinds`].
pub struct Kind {
    /// The value of `kind`, in any letter case.
    pub name: &'static str,
    /// What it does.
    pub about: &'static str,
    /// All its keys.
    pub keys: Vec<Key>,
}

/// An optional key.
pub(crate) const fn key(name: &'static str, form: Form, about: &'static str) -> Key {
    Key { name, form, about, is_required: false }
}

/// The words of a table of spellings, for a [`Form::Choice`].
pub(crate) fn words<T>(choices: &[(impl ToString, T)]) -> Vec<String> {
    choices.iter().map(|(word, _)| word.to_string()).collect()
}

impl Key {
    pub(crate) const fn required(self) -> Self {
        Self { is_required: true, ..self }
    }

    /// Another spelling of this key.
    pub(crate) const fn spelt(self, name: &'static str) -> Self {
        Self { name, ..self }
    }
}

impl Form {
    /// The keys of the mapping that this is, may be, or is a list of.
    pub(crate) fn keys(self) -> &'static [Key] {
        match self {
            Self::Keys(keys) => keys,
            Self::List(form) | Self::Remarked(_, form) => form.keys(),
            Self::Named(_, form) => form().keys(),
            Self::Either(forms) => {
                forms.iter().map(|form| form.keys()).find(|keys| !keys.is_empty()).unwrap_or(&[])
            }
            _ => &[],
        }
    }
}
