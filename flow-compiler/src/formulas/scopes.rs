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

/// A record with these text fields, and then these fields of unknown shape.
fn record(texts: &[&str], others: &[&str]) -> Ty {
    let texts = texts.iter().map(|&name| (name.to_owned(), Ty::Text));
    Ty::Record(texts.chain(others.iter().map(|&name| (name.to_owned(), Ty::Dynamic))).collect())
}

/// `System.name`.
pub(super) fn system(name: &str) -> Option<Operand> {
    let conversation_id = Operand::result("conversation_id", [], Ty::Text);
    Some(match name {
        "ConversationId" => conversation_id,
        "LastMessage" => {
            let ty = record(&["Id", "Role", "Author", "Text"], &["Metadata", "Content"]);
            Operand::result("last_message", [], ty)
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
    let ty = record(&["name", "text", "response", "error"], &["messages", "toolCalls"]);
    Operand::result("last_agent", [], ty)
}

pub(super) fn error() -> Operand {
    Operand::result("failure", [], record(&["Message"], &[]))
}
