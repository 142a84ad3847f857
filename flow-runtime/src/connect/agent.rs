//! Agents, whoever provides them.

use std::fmt::{self, Debug};

use flow_fx::{Record, Value};

use super::Named;
use crate::{IdempotencyKey, Result};

/// Something that replies to a conversation.
///
/// A closure `|prompt: String| async { Ok(reply) }` is one; it is given [`Prompt::text`].
pub trait Agent: Sync {
    /// The whole reply. Pass its parts to [`Prompt::stream`] as they come, to make them events.
    fn reply(&self, prompt: Prompt<'_>) -> impl Future<Output = Result<String>> + Send;
}

impl<F, R> Agent for F
where
    F: Fn(String) -> R + Sync,
    R: Future<Output = Result<String>> + Send,
{
    async fn reply(&self, prompt: Prompt<'_>) -> Result<String> {
        self(prompt.text()).await
    }
}

/// Binds the agent that a workflow file calls `N`.
pub trait HasAgent<N: Named>: Sync {
    /// The agent.
    fn agent(&self) -> &impl Agent;
}

/// Finds the agents whose names a formula works out.
pub trait FindAgent: Sync {
    /// `None` fails the action. The name may come from a user or a model, so check it.
    fn find_agent(&self, name: &str) -> Option<&impl Agent>;
}

/// What an agent is asked.
#[derive(Clone, Copy)]
pub struct Prompt<'a> {
    pub(crate) agent: &'a str,
    pub(crate) messages: &'a [Value],
    pub(crate) arguments: &'a Record,
    pub(crate) schema: Option<&'a str>,
    pub(crate) key: IdempotencyKey,
    pub(crate) deltas: &'a (dyn Fn(&str) + Sync),
}

impl<'a> Prompt<'a> {
    /// The name under which the workflow calls the agent.
    pub fn agent(&self) -> &'a str {
        self.agent
    }

    /// The conversation, oldest first, with the new messages at its end.
    pub fn messages(
        &self,
    ) -> impl DoubleEndedIterator<Item = ChatMessage<'a>> + ExactSizeIterator + use<'a> {
        self.messages.iter().map(ChatMessage)
    }

    /// The action's `input.arguments`.
    pub fn arguments(&self) -> &'a Record {
        self.arguments
    }

    /// The JSON schema that the reply must fit, if it is to be JSON.
    pub fn schema(&self) -> Option<&'a str> {
        self.schema
    }

    /// The same whenever this call is repeated.
    pub fn idempotency_key(&self) -> IdempotencyKey {
        self.key
    }

    /// All of it as one text: a line for each argument, the messages, and the schema if there is one.
    /// Where there are several messages, each starts with its author or role.
    pub fn text(&self) -> String {
        let shown = |value: &Value| {
            value.as_str().map(str::to_owned).or_else(|| value.to_json().ok()).unwrap_or_default()
        };
        let arguments: Vec<_> = self
            .arguments
            .iter()
            .map(|(name, value)| format!("{name}: {}", shown(value)))
            .collect();
        let messages = self.messages().map(|message| match self.messages.len() {
            1 => message.text().to_owned(),
            _ => format!("{}: {}", message.author().unwrap_or(message.role()), message.text()),
        });
        let schema =
            self.schema.map(|schema| format!("Reply with JSON that fits this schema: {schema}"));
        let arguments = (!arguments.is_empty()).then(|| arguments.join("\n"));
        arguments.into_iter().chain(messages).chain(schema).collect::<Vec<_>>().join("\n\n")
    }

    /// Shows watchers a further part of the reply, as an [`Event::Delta`](crate::Event::Delta).
    pub fn stream(&self, part: &str) {
        (self.deltas)(part);
    }
}

impl Debug for Prompt<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { agent, messages, arguments, .. } = self;
        f.debug_struct("Prompt")
            .field("agent", agent)
            .field("messages", messages)
            .field("arguments", arguments)
            .finish_non_exhaustive()
    }
}

/// One message of a conversation.
#[derive(Clone, Copy, Debug)]
pub struct ChatMessage<'a>(pub(crate) &'a Value);

impl<'a> ChatMessage<'a> {
    /// `user`, `assistant` or `tool`.
    pub fn role(&self) -> &'a str {
        self.field("Role").unwrap_or("user")
    }

    /// The agent that wrote it, if one did.
    pub fn author(&self) -> Option<&'a str> {
        self.field("Author").filter(|author| !author.is_empty())
    }

    /// Its text.
    pub fn text(&self) -> &'a str {
        self.field("Text").unwrap_or_default()
    }

    /// The record that formulas see, whose `Content` lists images too.
    pub fn record(&self) -> &'a Value {
        self.0
    }

    pub(crate) fn field(&self, name: &str) -> Option<&'a str> {
        if let Value::Record(record) = self.0 { record.get(name)?.as_str() } else { None }
    }
}

/// The JSON in a reply: all of it, else its last fence marked `json` that parses, else its last
/// plain one, else the last outermost object or array in its prose.
pub(crate) fn find_json(reply: &str) -> Option<Value> {
    let parse = |text: &str| Value::from_json(text.trim()).ok();
    let fenced = |language: &str| {
        let fences: Vec<_> = reply.split("```").skip(1).step_by(2).collect();
        let marked = |fence: &&&str| {
            fence.get(..language.len()).is_some_and(|mark| mark.eq_ignore_ascii_case(language))
        };
        fences.iter().rev().filter(marked).find_map(|fence| parse(&fence[language.len()..]))
    };
    parse(reply)
        .or_else(|| fenced("json"))
        .or_else(|| fenced(""))
        .or_else(|| parse(last_in_prose(reply)?))
}

fn last_in_prose(reply: &str) -> Option<&str> {
    let (mut last, mut rest) = (None, reply);
    while let Some(start) = rest.find(['{', '[']) {
        rest = &rest[start..];
        // The parser's limit on nesting bounds how often one stretch of text is read again.
        let mut values = serde_json::Deserializer::from_str(rest).into_iter::<serde_json::Value>();
        let length = if let Some(Ok(_)) = values.next() {
            last = Some(&rest[..values.byte_offset()]);
            values.byte_offset()
        } else {
            1
        };
        rest = &rest[length..];
    }
    last
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn json_is_found_wherever_a_model_puts_it() {
        for (reply, json) in [
            (" {\"a\":1}\n", Some(r#"{"a":1}"#)),
            ("```JSON\n[1]\n``` or ```\n[2]\n``` or [3]", Some("[1]")),
            ("```json\n{oops\n``` so ```\n[2]\n``` or [3]", Some("[2]")),
            ("First {\"a\":[1]}, [then] {\"b\":{\"c\":\"}\"}}.", Some(r#"{"b":{"c":"}"}}"#)),
            ("No {json} here", None),
        ] {
            assert_eq!(
                find_json(reply).map(|value| value.to_json().unwrap()).as_deref(),
                json,
                "{reply}"
            );
        }
    }
}
