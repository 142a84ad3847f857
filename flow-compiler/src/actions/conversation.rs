//! Sending text, and the actions on conversations.

use super::forms::{NAMED_VALUES, PLACE, TEMPLATE, TEXT};
use super::lowering::Lowering;
use super::read::Bare;
use crate::formulas::Holes;
use crate::fx::Ty;
use crate::grammar::{Form, Key, key, words};
use crate::model::Operand;
use crate::yaml::Fields;

pub(super) const ACTIVITY_KEYS: &[Key] = &[SENT];
pub(super) const MESSAGE_KEYS: &[Key] = &[SENT.spelt("message")];
pub(super) const SHORT_KEYS: &[Key] = &[Key { form: TEXT, ..SENT.spelt("text") }];
pub(super) const CREATE_KEYS: &[Key] =
    &[key("conversationId", PLACE, "Receives the id of the new conversation.").required()];
pub(super) const ADD_KEYS: &[Key] = &[
    CONVERSATION,
    key("role", Form::Choice(|| words(ROLES)), "Who speaks. By default, the user."),
    key("content", Form::List(&Form::Keys(CONTENT_KEYS)), "The parts of the message.").required(),
    key("metadata", NAMED_VALUES, "Values to keep with the message, by name."),
    MESSAGE,
];
const CONTENT_KEYS: &[Key] = &[
    key("value", TEMPLATE, "The text, or the address of an image.").required(),
    key("type", Form::Choice(|| CONTENT_TYPES.map(String::from).into()), "By default, `Text`."),
    key("mediaType", Form::Text, "The media type of an image."),
];
pub(super) const COPY_KEYS: &[Key] =
    &[CONVERSATION, key("messages", Form::Any, "The messages to append.").required()];
pub(super) const RETRIEVE_ONE_KEYS: &[Key] = &[
    CONVERSATION,
    key("messageId", Form::Text, "The id of the message.").required(),
    MESSAGE.required(),
];
pub(super) const RETRIEVE_KEYS: &[Key] = &[
    CONVERSATION,
    key("messages", PLACE, "Receives the messages.").required(),
    key("limit", Form::Count, "The most messages to take."),
    key("messageAfter", Form::Text, "The id of the message to start after."),
    key("messageBefore", Form::Text, "The id of the message to stop before."),
    key("sortOrder", Form::Choice(|| words(ORDERS)), "By default, `OldestFirst`."),
];
const SENT: Key =
    key("activity", TEMPLATE, "The text to send, with formulas in braces.").required();
const CONVERSATION: Key = key("conversationId", Form::Text, "The conversation's id.").required();
const MESSAGE: Key = key("message", PLACE, "Receives the message.");

const ROLES: &[(&str, &str)] =
    &[("User", "user"), ("Agent", "assistant"), ("Assistant", "assistant")];
const CONTENT_TYPES: [&str; 3] = ["Text", "ImageUrl", "ImageFile"];
/// Each order, with whether the newest message comes first.
const ORDERS: &[(&str, bool)] = &[("OldestFirst", false), ("NewestFirst", true)];

pub(super) fn send_activity(lowering: &mut Lowering<'_>, fields: &Fields<'_>) {
    let activity = lowering.required(fields, &["activity"], "the text to send");
    let is_verbatim = activity.is_some_and(|node| {
        node.get("kind").is_none()
            && node.get("text").is_some_and(|text| text.node.as_list().is_none())
    });
    let text = lowering.template(activity);
    lowering.run(if is_verbatim { "send" } else { "send_trimmed" }, [text]);
}

pub(super) fn send_message(lowering: &mut Lowering<'_>, fields: &Fields<'_>) {
    let message = lowering.required(fields, &["message"], "the text to send");
    let text = lowering.template(message);
    lowering.run("send_trimmed", [text]);
}

pub(super) fn short_send(lowering: &mut Lowering<'_>, fields: &Fields<'_>) {
    let text = lowering.required(fields, &["text"], "the text to send");
    let text = lowering.text(text, Holes::Both);
    lowering.run("send_trimmed", [text]);
}

fn conversation(lowering: &mut Lowering<'_>, fields: &Fields<'_>) -> Operand {
    let node = lowering.required(fields, &["conversationId"], "the conversation");
    lowering.id(node)
}

pub(super) fn create(lowering: &mut Lowering<'_>, fields: &Fields<'_>) {
    let variable = lowering.required(fields, &["conversationId"], "the variable for the new id");
    let variable = lowering.place(variable, Bare::Refused);
    lowering.assign(variable, Operand::result("create_conversation", [], Ty::Text));
}

pub(super) fn add(lowering: &mut Lowering<'_>, fields: &Fields<'_>) {
    let conversation = conversation(lowering, fields);
    let role = lowering.reader.choice(fields.get("role"), "role", ROLES);
    let items =
        lowering.items(fields, "content", "a list of `type` and `value`", "item of content");
    let item = |item: &Fields<'_>| {
        let kind = lowering.reader.choice(
            item.get("type"),
            "type of content",
            &CONTENT_TYPES.map(|kind| (kind, kind)),
        );
        let value = lowering.required(item, &["value"], "the text or the address");
        let value = Operand::result("as_text", [lowering.template(value)], Ty::Text);
        Operand::record([
            ("Type", Operand::text(kind.unwrap_or("Text"))),
            ("Value", value),
            ("MediaType", lowering.text(item.get("mediaType"), Holes::None)),
        ])
    };
    let content = Operand::List(items.iter().map(item).collect());
    let metadata = lowering.named_values(fields.get("metadata"));
    lowering.run(
        "add_message",
        [conversation, Operand::text(role.unwrap_or("user")), content, metadata],
    );
    let variable = lowering.place(fields.get("message"), Bare::Refused);
    lowering.assign(variable, Operand::result("kept", [], Ty::Dynamic));
}

pub(super) fn copy(lowering: &mut Lowering<'_>, fields: &Fields<'_>) {
    let conversation = conversation(lowering, fields);
    let messages = lowering.required(fields, &["messages"], "what to copy");
    let messages = lowering.data(messages);
    lowering.run("copy_messages", [conversation, messages]);
}

pub(super) fn retrieve_one(lowering: &mut Lowering<'_>, fields: &Fields<'_>) {
    let conversation = conversation(lowering, fields);
    let id = lowering.required(fields, &["messageId"], "the id of the message");
    let id = lowering.id(id);
    let variable = lowering.required(fields, &["message"], "the variable for the message");
    let variable = lowering.place(variable, Bare::Refused);
    lowering.assign(variable, Operand::result("find_message", [conversation, id], Ty::Dynamic));
}

pub(super) fn retrieve_many(lowering: &mut Lowering<'_>, fields: &Fields<'_>) {
    let conversation = conversation(lowering, fields);
    let limit = lowering.number(fields.get("limit"), 0);
    let [after, before] = ["messageAfter", "messageBefore"].map(|key| lowering.id(fields.get(key)));
    let is_newest_first = lowering.reader.choice(fields.get("sortOrder"), "order", ORDERS);
    let variable = lowering.required(fields, &["messages"], "the variable for the messages");
    let variable = lowering.place(variable, Bare::Refused);
    let arguments =
        [conversation, limit, after, before, Operand::Bool(is_newest_first == Some(true))];
    lowering.assign(variable, Operand::result("find_messages", arguments, Ty::Dynamic));
}
