//! The body of a request for a chat completion.

use flow_runtime::fx::{self, unwrap_row};
use flow_runtime::{ChatMessage, ModelOptions, Prompt, Result, Round, ToolMode, ToolOffer};
use serde::Serialize;
use serde_json::{Map, Value, json};

use super::format::Format;

#[derive(Serialize)]
pub(super) struct Request<'a> {
    pub(super) model: &'a str,
    pub(super) messages: Vec<Value>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    tools: Vec<Tool<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    response_format: Option<ResponseFormat<'a>>,
    #[serde(flatten)]
    options: Map<String, Value>,
}

#[derive(Serialize)]
#[serde(tag = "type", content = "function")]
enum Tool<'a> {
    #[serde(rename = "function")]
    Function { name: &'a str, description: &'a str, parameters: fx::Value },
}

#[derive(Serialize)]
#[serde(tag = "type", content = "json_schema")]
enum ResponseFormat<'a> {
    #[serde(rename = "json_schema")]
    Schema { name: &'static str, strict: bool, schema: &'a fx::Value },
}

impl<'a> Request<'a> {
    pub(super) fn new(
        prompt: &Prompt<'a>,
        model: &'a str,
        options: &ModelOptions,
        format: Option<&'a Format>,
    ) -> Result<Self> {
        let tool = |ToolOffer { name, description, parameters, .. }: &'a ToolOffer| {
            Ok(Tool::Function { name, description, parameters: fx::Value::from_json(parameters)? })
        };
        Ok(Self {
            model,
            messages: messages(prompt, format)?,
            tools: prompt.tools().iter().map(tool).collect::<Result<_>>()?,
            response_format: format.map(|format| ResponseFormat::Schema {
                name: "reply",
                strict: format.is_strict,
                schema: &format.schema,
            }),
            options: wire_options(prompt, options),
        })
    }

    /// Shows the model a reply of its own, and what is wrong with that.
    pub(super) fn ask_to_repair(&mut self, reply: &str, misfit: &str) {
        let plea =
            format!("That does not fit the schema: {misfit}. Reply with the mended JSON only.");
        self.messages.extend([said("assistant", reply), said("user", &plea)]);
    }
}

fn wire_options(prompt: &Prompt<'_>, options: &ModelOptions) -> Map<String, Value> {
    let has_tools = !prompt.tools().is_empty();
    let tool_choice = options.chat_tool_mode.map(|mode| match mode {
        ToolMode::None => "none",
        // Required on every turn, the model could never reply.
        ToolMode::Required if prompt.rounds().is_empty() => "required",
        ToolMode::Required | ToolMode::Auto => "auto",
    });
    let all = [
        ("stream", json!(true)),
        ("stream_options", json!({"include_usage": true})),
        ("temperature", json!(options.temperature)),
        ("top_p", json!(options.top_p)),
        ("frequency_penalty", json!(options.frequency_penalty)),
        ("presence_penalty", json!(options.presence_penalty)),
        ("max_completion_tokens", json!(options.max_output_tokens)),
        ("seed", json!(options.seed)),
        ("stop", json!(options.stop_sequences)),
        ("tool_choice", json!(tool_choice.filter(|_| has_tools))),
        ("parallel_tool_calls", json!(options.allow_multiple_tool_calls.filter(|_| has_tools))),
    ];
    let given = all.into_iter().filter(|(_, value)| !value.is_null());
    given.map(|(name, value)| (name.to_owned(), value)).collect()
}

fn said(role: &str, text: &str) -> Value {
    json!({"role": role, "content": text})
}

fn messages(prompt: &Prompt<'_>, format: Option<&Format>) -> Result<Vec<Value>> {
    // Local servers hold a model to `response_format` without showing it the schema, or ignore it.
    let schema = format.map(|format| format.schema.to_json()).transpose()?;
    let shape = schema.map(|schema| format!("Reply with JSON that fits this schema: {schema}"));
    let system: Vec<_> = prompt.instructions().into_iter().chain(shape.as_deref()).collect();

    let mut all =
        Vec::from_iter((!system.is_empty()).then(|| said("system", &system.join("\n\n"))));
    all.extend(prompt.argument_lines().map(|lines| said("user", &lines)));
    for message in prompt.messages() {
        all.push(wire_message(prompt.agent(), message)?);
    }
    // Local servers take a last message of the assistant's for the start of the reply.
    if all.last().is_some_and(|last| last["role"] == "assistant") {
        all.push(said("user", "Go on."));
    }
    all.extend(prompt.rounds().iter().flat_map(wire_round));
    if all.is_empty() {
        return Err(format!("agent `{}` has no instructions and no input", prompt.agent()).into());
    }
    Ok(all)
}

/// A model takes every assistant's message for its own, so those of others come as the user's,
/// under their names. So does a tool's, which answers no call of this model.
fn wire_message(agent: &str, message: ChatMessage<'_>) -> Result<Value> {
    let other = message.author().filter(|author| *author != agent);
    if message.role() == "assistant" && other.is_none() {
        return Ok(said("assistant", message.text()));
    }
    let text = other.map(|author| format!("{author}: ")).unwrap_or_default() + message.text();
    let images = images(message)?;
    if images.is_empty() {
        return Ok(said("user", &text));
    }
    let text = (!text.is_empty()).then(|| json!({"type": "text", "text": text}));
    Ok(json!({"role": "user", "content": Vec::from_iter(text.into_iter().chain(images))}))
}

fn images(message: ChatMessage<'_>) -> Result<Vec<Value>> {
    let fx::Value::Table(content) = message.record().field("Content") else {
        return Ok(Vec::new());
    };
    let image = |item: fx::Value| match item.field("Type").as_str()? {
        "ImageUrl" => {
            Some(Ok(json!({"type": "image_url", "image_url": {"url": item.field("Value")}})))
        }
        "ImageFile" => Some(Err("the chat API takes an `ImageUrl`, but no `ImageFile`".into())),
        _ => None,
    };
    content.rows().iter().map(unwrap_row).filter_map(image).collect()
}

fn wire_round(Round { turn, results, .. }: &Round) -> Vec<Value> {
    let calls = turn.calls.iter().map(|call| {
        // Servers parse these, and refuse the request if the model had written them badly.
        let is_object = serde_json::from_str::<Map<_, _>>(&call.arguments).is_ok();
        let arguments = if is_object { &call.arguments } else { "{}" };
        json!({"id": call.id, "type": "function", "function": {"name": call.name, "arguments": arguments}})
    });
    let text = Some(&turn.text).filter(|text| !text.is_empty());
    let asked = json!({"role": "assistant", "content": text, "tool_calls": Vec::from_iter(calls)});
    let answers =
        turn.calls.iter().zip(results).map(
            |(call, result)| json!({"role": "tool", "tool_call_id": call.id, "content": result}),
        );
    [asked].into_iter().chain(answers).collect()
}
