//! The scopes that a run fills in, and that formulas can only read.

use crate::fx::Ty;
use crate::model::Operand;

/// Every first segment that means something without the file's doing.
pub(super) const ROOTS: &[&str] = &[
    "Local",
    "Global",
    "Topic",
    "Workflow",
    "inputs",
    "System",
    "Env",
    "Agent",
    "Conversation",
    "Error",
];

pub(super) const SYSTEM_NAMES: &[&str] = &[
    "ConversationId",
    "LastMessage",
    "LastMessageText",
    "LastMessageId",
    "Conversation",
    "conversations",
    "User",
    "UserLanguage",
    "Activity",
    "Bot",
    "Recognizer",
];

pub(super) const CONVERSATION_NAMES: &[&str] = &["messages", "history"];

/// Formulas work in one locale and time zone wherever they run.
const LANGUAGE: &str = "en";

pub(crate) fn starts_with_scope(text: &str) -> bool {
    let starts_with = |root: &&str| {
        text.trim_start().strip_prefix(*root).is_some_and(|rest| rest.starts_with('.'))
    };
    ROOTS.iter().chain(&["Message", "State"]).any(starts_with)
}

fn record<const N: usize>(fields: [(&str, Ty); N]) -> Ty {
    Ty::Record(fields.into_iter().map(|(name, ty)| (name.to_owned(), ty)).collect())
}

/// `System.name`.
pub(super) fn system(name: &str) -> Option<Operand> {
    let conversation_id = Operand::result("conversation_id", [], Ty::Text);
    Some(match name {
        "ConversationId" => conversation_id,
        "LastMessage" => {
            let texts = ["Id", "Role", "Author", "Text"].map(|name| (name.to_owned(), Ty::Text));
            let others = ["Metadata", "Content"].map(|name| (name.to_owned(), Ty::Dynamic));
            Operand::result(
                "last_message",
                [],
                Ty::Record(texts.into_iter().chain(others).collect()),
            )
        }
        "LastMessageText" => Operand::result("last_message_text", [], Ty::Text),
        "LastMessageId" => Operand::result("last_message_id", [], Ty::Text),
        "conversations" => Operand::result("all_conversations", [], Ty::Dynamic),
        "Conversation" => Operand::record([
            ("Id", conversation_id),
            ("LocalTimeZone", Operand::text("UTC")),
            ("LocalTimeZoneOffset", Operand::text("00:00:00")),
            ("InTestMode", Operand::Bool(false)),
        ]),
        "User" => Operand::record([("Language", Operand::text(LANGUAGE))]),
        "UserLanguage" => Operand::text(LANGUAGE),
        "Activity" | "Bot" | "Recognizer" => Operand::record([]),
        _ => return None,
    })
}

pub(super) fn agent() -> Operand {
    let texts = ["name", "text", "response", "error"].map(|name| (name.to_owned(), Ty::Text));
    let tables = ["messages", "toolCalls"].map(|name| (name.to_owned(), Ty::Dynamic));
    Operand::result("last_agent", [], Ty::Record(texts.into_iter().chain(tables).collect()))
}

pub(super) fn error() -> Operand {
    Operand::result("failure", [], record([("Message", Ty::Text)]))
}
