//! The forms and keys that several kinds of action have.

use super::kinds;
use crate::grammar::{Form, Key, key, words};

pub(crate) const ACTIONS: Form =
    Form::List(&Form::Named("action", || Form::Remarked(REMARK_KEYS, &Form::Kinds(kinds::all))));

/// These are for people and tools, and may stand in any mapping.
pub(super) const REMARK_KEYS: &[Key] = &[
    key("displayName", Form::Any, "A name for people, which pictures show."),
    key("description", Form::Any, "A remark for people."),
    key("metadata", Form::Any, "Data for other tools."),
];

/// A text with holes. YAML takes one that is a single hole without quotes for a mapping.
pub(crate) const TEXT: Form = Form::Either(&[Form::Text, Form::Map(&Form::Nothing)]);

pub(super) const TEMPLATE: Form =
    Form::Named("template", || Form::Either(&[TEXT, Form::Keys(TEMPLATE_KEYS)]));
#[rustfmt::skip]
pub(super) const TEMPLATE_KEYS: &[Key] = &[
    key("text", Form::Either(&[TEXT, Form::List(&TEXT)]), "A text with formulas in braces, or its parts.").required(),
    key("kind", Form::Choice(|| words(MESSAGE_KINDS)), "Marks it as a message."),
];
pub(super) const MESSAGE_KINDS: &[(&str, ())] = &[("Message", ())];

/// A variable to write.
pub(super) const PLACE: Form =
    Form::Named("variable", || Form::Either(&[Form::Text, Form::Keys(PLACE_KEYS)]));
pub(super) const PLACE_KEYS: &[Key] =
    &[key("path", Form::Text, "The variable, as in `Local.name`.").required()];

/// A mapping of names to values, or a formula that gives one.
pub(super) const NAMED_VALUES: Form = Form::Either(&[Form::Map(&Form::Any), Form::Text]);

pub(super) const VARIABLE: Key = key("variable", PLACE, "The variable to set, as in `Local.name`.");
pub(super) const ARGUMENTS: Key = key("arguments", NAMED_VALUES, "Values to pass, by name.");
pub(super) const HEADERS: Key = key("headers", NAMED_VALUES, "The request's headers, by name.");
pub(super) const RESULT_CONVERSATION: Key =
    key("conversationId", Form::Text, "A conversation that gains the result.");
pub(super) const CONNECTION: Key = key(
    "connection",
    Form::Keys(&[key("name", Form::Text, "The name that the host knows it by.")]),
    "A connection that the host has set up.",
);
