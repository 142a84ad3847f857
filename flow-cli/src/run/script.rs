//! Reads the file of `--script` as JSON. The runtime judges what it says.

use std::path::Path;
use std::{fmt, fs};

use anyhow::{Context, Result};
use serde::de::{self, DeserializeSeed, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::json;
use serde_yaml::Value;

#[derive(Serialize)]
pub(super) struct ScriptFile {
    name: String,
    json: String,
}

impl ScriptFile {
    pub(super) fn read(path: &Path) -> Result<Self> {
        let name = path.display().to_string();
        let text = fs::read_to_string(path).with_context(|| format!("cannot read `{name}`"))?;
        let text = text.trim_start_matches('\u{feff}');
        let json = match serde_json::from_str::<IgnoredAny>(text) {
            Ok(_) => Ok(text.to_owned()),
            Err(error) if path.extension().is_some_and(|it| it == "json") => Err(error.into()),
            Err(_) => yaml_to_json(text),
        };
        Ok(Self { json: json.with_context(|| name.clone())?, name })
    }
}

/// A YAML reader gives a decimal number as an `f64`, or as it is written if asked for a text. So
/// one pass finds where the numbers are, and a second asks for their digits.
fn yaml_to_json(yaml: &str) -> Result<String> {
    Ok(match serde_yaml::from_str(yaml)? {
        Value::Null => "{}".to_owned(),
        shape => AsJson(&shape).deserialize(serde_yaml::Deserializer::from_str(yaml))?,
    })
}

/// Reads a node again, given what the first pass made of it.
struct AsJson<'a>(&'a Value);

impl<'de> DeserializeSeed<'de> for AsJson<'_> {
    type Value = String;

    fn deserialize<D: Deserializer<'de>>(self, node: D) -> Result<String, D::Error> {
        match self.0 {
            Value::Sequence(_) | Value::Mapping(_) => node.deserialize_any(self),
            Value::Tagged(tagged) => Err(de::Error::custom(format_args!(
                "the tag `{}` means nothing in a script",
                tagged.tag
            ))),
            Value::Number(number) if !number.is_finite() => {
                Err(de::Error::custom(format_args!("`{number}` is not a number that JSON has")))
            }
            Value::Number(number) => {
                let digits = String::deserialize(node)?;
                let is_json = serde_json::from_str::<IgnoredAny>(&digits).is_ok();
                Ok(if is_json { digits } else { number.to_string() })
            }
            scalar => IgnoredAny::deserialize(node).map(|_| json!(scalar).to_string()),
        }
    }
}

impl<'de> Visitor<'de> for AsJson<'_> {
    type Value = String;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list or a map")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut nodes: A) -> Result<String, A::Error> {
        let mut items = Vec::new();
        for shape in self.0.as_sequence().into_iter().flatten() {
            items.extend(nodes.next_element_seed(AsJson(shape))?);
        }
        Ok(format!("[{}]", items.join(",")))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut nodes: A) -> Result<String, A::Error> {
        let mut entries = Vec::new();
        for (_, shape) in self.0.as_mapping().into_iter().flatten() {
            let key = nodes.next_key::<String>()?;
            if key.as_deref() == Some("<<") {
                return Err(de::Error::custom("a script cannot merge maps with `<<`"));
            }
            entries.push(format!("{}:{}", json!(key), nodes.next_value_seed(AsJson(shape))?));
        }
        Ok(format!("{{{}}}", entries.join(",")))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn yaml_becomes_json_with_every_digit() {
        let yaml = "a: &x [0.1234567890123456789012345678, 0x10, +1.5, '7', ~, yes]\n1: {b: *x}";
        let list = r#"[0.1234567890123456789012345678,16,1.5,"7",null,"yes"]"#;
        assert_eq!(yaml_to_json(yaml).unwrap(), format!(r#"{{"a":{list},"1":{{"b":{list}}}}}"#));
    }

    #[test]
    fn what_json_cannot_say_is_refused_with_its_place() {
        for yaml in ["a:\n  b: .nan", "a:\n  b: !x 1", "a:\n  <<: {c: 1}", "a:\n  [b]: 1"] {
            let error = yaml_to_json(yaml).unwrap_err().to_string();
            assert!(error.contains("line 2"), "{error}");
        }
    }
}
