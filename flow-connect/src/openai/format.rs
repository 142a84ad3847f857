//! A reply's schema, in the form that the chat API takes.

use flow_runtime::Result;
use flow_runtime::fx::{Record, Value};

/// The one field of the object around a reply that is no object, since the API takes only those.
const WRAPPER: &str = "value";

/// Formula values keep the order of their fields, in which a model then writes them.
pub(super) struct Format {
    pub(super) schema: Value,
    /// Whether the provider can hold the model to it. It refuses to try for some schemas.
    pub(super) is_strict: bool,
    is_wrapped: bool,
}

impl Format {
    pub(super) fn of(schema: &str) -> Result<Self> {
        let is_strict = can_be_strict(&serde_json::from_str(schema)?);
        let mut schema = Value::from_json(schema)?;
        let is_wrapped = schema.field("type").as_str() != Some("object");
        if is_wrapped && let Value::Record(inner) = &schema {
            let (definitions, own): (Vec<_>, Vec<_>) = inner
                .iter()
                .map(|(name, value)| (name, value.clone()))
                .partition(|(name, _)| *name == "$defs");
            let wrapper = [
                ("type", "object".into()),
                ("properties", Record::new([(WRAPPER, Record::new(own)?.into())])?.into()),
                ("required", flow_runtime::fx::to_value(&[WRAPPER])?),
                ("additionalProperties", false.into()),
            ];
            schema = Record::new(wrapper.into_iter().chain(definitions))?.into();
        }
        Ok(Self { schema, is_strict, is_wrapped })
    }

    /// What the workflow asked for. A server that ignores the format may not have wrapped it.
    pub(super) fn unwrap(&self, reply: &str) -> Result<String> {
        match &Value::from_json(reply) {
            Ok(Value::Record(it))
                if self.is_wrapped
                    && let Some(inner) = it.get(WRAPPER) =>
            {
                Ok(inner.to_json()?)
            }
            _ => Ok(reply.to_owned()),
        }
    }
}

/// Strict mode has no maps, tuples, lengths of text, or parts of any shape.
fn can_be_strict(schema: &serde_json::Value) -> bool {
    let has = |keyword| schema.get(keyword).is_some();
    let is_closed = match schema["type"].as_str() {
        Some("object") => schema["additionalProperties"] == false,
        Some("array") => has("items"),
        Some(_) => !has("minLength"),
        None => has("anyOf") || has("$ref"),
    };
    let named = ["properties", "$defs"].into_iter().filter_map(|key| schema[key].as_object());
    let options = schema["anyOf"].as_array().into_iter().flatten();
    let mut parts = named.flat_map(|it| it.values()).chain(options).chain(schema.get("items"));
    is_closed && parts.all(can_be_strict)
}
