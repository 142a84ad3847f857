//! An agent's `model`.

use std::ops::RangeInclusive;

use super::{flag, setting, supported, texts};
use crate::diagnostic::{Code, Diagnostic};
use crate::grammar::{Form, Key, key, words};
use crate::model::{AgentModel, ModelOption, Piece};
use crate::yaml::{Fields, Node, Reader};

#[rustfmt::skip]
pub(super) const KEYS: &[Key] = &[
    key("id", Form::Text, "The model's id, or on Azure its deployment. By default, the host's."),
    key("provider", Form::Choice(|| words(PROVIDERS)), "Who serves it. `OpenAI` stands for any server with that API."),
    key("apiType", Form::Choice(|| words(APIS)), "The API through which it is asked."),
    key("options", Form::Keys(OPTION_KEYS), "How it is to write."),
    key("connection", Form::Keys(CONNECTION_KEYS), "Where it is, and how a call is authorised."),
];
#[rustfmt::skip]
const OPTION_KEYS: &[Key] = &[
    key("temperature", Form::Text, "From 0 to 2. The higher, the more varied."),
    key("topP", Form::Text, "From 0 to 1: the share of the likeliest tokens to choose among."),
    key("frequencyPenalty", Form::Text, "From -2 to 2. It weighs against a token by how often that has come."),
    key("presencePenalty", Form::Text, "From -2 to 2. It weighs against a token that has come at all."),
    key("maxOutputTokens", Form::Count, "The limit on a reply. One that reaches it is an error."),
    key("seed", Form::Text, "A whole number that makes sampling repeatable, where the provider can."),
    key("stopSequences", Form::Either(&[Form::Text, Form::List(&Form::Text)]), "Texts at which the reply ends."),
    key("allowMultipleToolCalls", Form::Flag, "Whether one turn may call several tools."),
    key("chatToolMode", Form::Choice(|| words(TOOL_MODES)), "Whether the model may, must or must not call a tool."),
];
const CONNECTION_KEYS: &[Key] = &[
    key("kind", Form::Choice(|| words(CONNECTIONS)), "How a call is authorised."),
    key("endpoint", Form::Text, "The base URL. By default, the host's."),
    KEY,
    KEY.spelt("apiKey"),
    key("name", Form::Text, "For the kind `reference`, the name that the host knows it by."),
];
const KEY: Key = key("key", Form::Text, "The API key, as `=Env.NAME`.");

const PROVIDERS: &[(&str, &str)] =
    &[("OpenAI", "OpenAi"), ("AzureOpenAI", "Azure"), ("Foundry", "Azure")];
const APIS: &[(&str, ())] = &[("Chat", ())];
const TOOL_MODES: &[(&str, &str)] = &[("auto", "Auto"), ("none", "None"), ("required", "Required")];
const CONNECTIONS: &[(&str, Connection)] = &[
    ("key", Connection::Key),
    ("ApiKey", Connection::Key),
    ("remote", Connection::Remote),
    ("reference", Connection::Reference),
    ("anonymous", Connection::Anonymous),
];

#[derive(Clone, Copy, PartialEq)]
enum Connection {
    Key,
    Remote,
    Reference,
    Anonymous,
}

const OWN_AGENT: &str = "remove the key, implement `flow_runtime::Agent`, and bind that with \
                         `HasAgent`: its prompt has the instructions, model and tools";

pub(super) fn read(reader: &mut Reader<'_>, agent: &Fields<'_>) -> AgentModel {
    if let Some(id) = agent.get("model").filter(|node| node.as_str().is_some() && !node.is_null()) {
        return AgentModel { id: setting(reader, Some(id)), ..AgentModel::default() };
    }
    let fields = reader.section(agent, "model");
    supported(reader, fields.get("apiType"), ("API", APIS), OWN_AGENT);
    let options = reader.section(&fields, "options");
    let option = |key: &Key| Some((key.name, option(reader, key.name, options.get(key.name)?)?));
    AgentModel {
        options: OPTION_KEYS.iter().filter_map(option).collect(),
        id: setting(reader, fields.get("id")),
        provider: supported(reader, fields.get("provider"), ("provider", PROVIDERS), OWN_AGENT),
        ..connection(reader, &fields)
    }
}

fn option(reader: &mut Reader<'_>, key: &str, node: &Node) -> Option<ModelOption> {
    let text = node.as_str().unwrap_or_default().trim();
    let mut float = |range: RangeInclusive<f64>| {
        let what = format!("a number from {} to {}", range.start(), range.end());
        let number = text.parse().ok().filter(|number| range.contains(number));
        number.or_else(|| reader.expected(&what, node, "0.5")).map(ModelOption::Float)
    };
    match key {
        "temperature" => float(0.0..=2.0),
        "topP" => float(0.0..=1.0),
        "frequencyPenalty" | "presencePenalty" => float(-2.0..=2.0),
        "stopSequences" => Some(ModelOption::Texts(texts(reader, node))),
        "allowMultipleToolCalls" => flag(reader, node).map(ModelOption::Flag),
        "chatToolMode" => reader.choice(Some(node), "mode", TOOL_MODES).map(ModelOption::Mode),
        _ => {
            let what = if key == "seed" { "a whole number" } else { "a whole number above 0" };
            let number = text.parse().ok().filter(|&number| key == "seed" || number > 0);
            number.or_else(|| reader.expected(what, node, "100")).map(ModelOption::Integer)
        }
    }
}

fn connection(reader: &mut Reader<'_>, model: &Fields<'_>) -> AgentModel {
    let fields = reader.section(model, "connection");
    let kind =
        supported(reader, fields.get("kind"), ("kind of connection", CONNECTIONS), OWN_AGENT);
    let key_node = reader.either_entry(&fields, &["key", "apiKey"]).map(|entry| &entry.node);
    match kind {
        Some(Connection::Reference) => {
            reader.require(&fields, "name", "give the name that the host knows the connection by");
            reader.refuse(&fields, &["endpoint", "key", "apiKey"], "in a `reference`");
        }
        Some(Connection::Key) if key_node.is_none() => {
            reader.require(
                &fields,
                "key",
                "take it from the environment, as in `key: =Env.MY_KEY`",
            );
        }
        Some(Connection::Remote | Connection::Anonymous) => {
            reader.refuse(&fields, &["key", "apiKey", "name"], "in this kind of connection");
        }
        _ if fields.has("kind") && kind.is_none() => {}
        _ => reader.refuse(&fields, &["name"], "without `kind: reference`"),
    }
    let key = setting(reader, key_node);
    if let (Some(node), [Piece::Text(_)]) = (key_node, &key[..]) {
        let message = "a key that is spelt out would be compiled into the program";
        let help = "write `=Env.NAME`, or `kind: anonymous` for a server that needs none";
        reader.report.add(Diagnostic::new(Code::InvalidValue, node.span, message).help(help));
    }
    AgentModel {
        endpoint: setting(reader, fields.get("endpoint")),
        reference: setting(reader, fields.get("name")),
        is_anonymous: kind == Some(Connection::Anonymous),
        key,
        ..AgentModel::default()
    }
}
