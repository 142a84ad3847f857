//! `flow schema`: the compiler's grammar as a JSON Schema, in draft 7, which editors know best.

use std::io::{self, Write};

use flow_compiler::Code;
use flow_compiler::grammar::{FILES, Form, Key, Kind, OWN_KEY_PREFIX};
use serde_json::{Map, Value, json};

pub(crate) fn run() -> io::Result<bool> {
    writeln!(io::stdout(), "{:#}", schema())?;
    Ok(true)
}

fn schema() -> Value {
    let mut writer = Writer::default();
    let mut files: Vec<_> = FILES.into_iter().map(|file| writer.form(file)).collect();
    let check = json!({ "const": Code::UnknownKey.to_string() });
    files.push(json!({
        "description": "A file that allows unknown keys, and so can have any.",
        "type": "object",
        "required": ["allow"],
        "properties": { "allow": { "anyOf": [check, { "type": "array", "contains": check }] } },
    }));
    json!({
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": "Flow workflow",
        "description": "A graph file or an action file.",
        "anyOf": files,
        "definitions": writer.definitions,
    })
}

#[derive(Default)]
struct Writer {
    definitions: Map<String, Value>,
    /// The keys that pass in any mapping of the form that is being written.
    remarks: &'static [Key],
}

impl Writer {
    /// The compiler takes a key without a value for an empty text, list or mapping, so `null` fits.
    fn form(&mut self, form: Form) -> Value {
        match form {
            Form::Any => json!({}),
            Form::Nothing => json!({ "type": "null" }),
            Form::Text => json!({ "type": ["string", "number", "boolean", "null"] }),
            Form::Count => json!({ "type": ["integer", "string"] }),
            Form::Flag => json!({ "type": ["boolean", "string", "number"] }),
            Form::Choice(words) => {
                let words = words();
                json!({ "anyOf": [{ "enum": words }, in_any_case(&words)] })
            }
            Form::List(item) => json!({ "type": ["array", "null"], "items": self.form(*item) }),
            Form::Map(value) => {
                json!({ "type": ["object", "null"], "additionalProperties": self.form(*value) })
            }
            Form::Keys(keys) => self.keys(keys),
            Form::Kinds(kinds) => self.kinds(&kinds()),
            Form::Either(forms) => {
                json!({ "anyOf": forms.iter().map(|&form| self.form(form)).collect::<Vec<_>>() })
            }
            Form::Named(name, form) => {
                if !self.definitions.contains_key(name) {
                    // Entered first, so that a form can hold itself.
                    self.definitions.insert(name.to_owned(), Value::Null);
                    self.definitions[name] = self.form(form());
                }
                // Draft 7 ignores a description beside `$ref`.
                json!({ "allOf": [{ "$ref": format!("#/definitions/{name}") }] })
            }
            Form::Remarked(remarks, form) => {
                let outer = std::mem::replace(&mut self.remarks, remarks);
                let schema = self.form(*form);
                self.remarks = outer;
                schema
            }
        }
    }

    fn keys(&mut self, keys: &[Key]) -> Value {
        // A key of the mapping's own comes later, and replaces a remark of its name.
        let properties: Map<_, _> = (self.remarks.iter().chain(keys))
            .map(|key| {
                let mut schema = self.form(key.form);
                schema["description"] = key.about.into();
                (key.name.to_owned(), schema)
            })
            .collect();
        let required: Vec<_> =
            keys.iter().filter(|key| key.is_required).map(|key| key.name).collect();
        json!({
            "type": if required.is_empty() { json!(["object", "null"]) } else { json!("object") },
            "properties": properties,
            "patternProperties": { format!("^{OWN_KEY_PREFIX}"): {} },
            "additionalProperties": false,
            "required": required,
        })
    }

    fn kinds(&mut self, kinds: &[Kind]) -> Value {
        let names: Vec<_> = kinds.iter().map(|kind| kind.name).collect();
        let offered =
            kinds.iter().map(|kind| json!({ "const": kind.name, "description": kind.about }));
        let accepted: Vec<_> = offered.chain([in_any_case(&names)]).collect();
        let keys_by_kind = kinds.iter().map(|kind| {
            json!({
                "if": { "required": ["kind"], "properties": { "kind": in_any_case(&[kind.name]) } },
                "then": self.keys(&kind.keys),
            })
        });
        json!({
            "type": "object",
            "required": ["kind"],
            "properties": { "kind": { "anyOf": accepted } },
            "allOf": keys_by_kind.collect::<Vec<_>>(),
        })
    }
}

/// A schema's patterns have no flag for this.
fn in_any_case(words: &[impl AsRef<str>]) -> Value {
    let either_case = |c: char| format!("[{}{}]", c.to_ascii_uppercase(), c.to_ascii_lowercase());
    let words: Vec<String> =
        words.iter().map(|word| word.as_ref().chars().map(either_case).collect()).collect();
    json!({ "type": "string", "pattern": format!("^({})$", words.join("|")) })
}
