//! The JSON schema of a type, as serde reads it.

use std::collections::BTreeSet;

use crate::model::{Container, Member, Primitive, Shape, Type, TypeId, Types};

pub(super) fn of(types: &Types, ty: &Type) -> String {
    let mut writer = Writer { types, referenced: BTreeSet::new() };
    let root = match ty {
        Type::Declared(id) => writer.declared(*id),
        _ => writer.keywords(ty),
    };
    let (mut defined, mut definitions) = (BTreeSet::new(), Vec::new());
    while let Some(id) = writer.referenced.pop_first() {
        if defined.insert(id) {
            definitions.push(format!(
                "{}:{{{}}}",
                quoted(&types[id].name.value),
                writer.declared(id)
            ));
        }
    }
    if definitions.is_empty() {
        format!("{{{root}}}")
    } else {
        format!(r#"{{{root},"$defs":{{{}}}}}"#, definitions.join(","))
    }
}

/// Its methods give the members of a schema, without the braces around them.
struct Writer<'a> {
    types: &'a Types,
    referenced: BTreeSet<TypeId>,
}

impl Writer<'_> {
    fn keywords(&mut self, ty: &Type) -> String {
        let parts: Vec<_> =
            ty.parts().iter().map(|part| format!("{{{}}}", self.keywords(part))).collect();
        match ty {
            Type::Primitive(Primitive::Bool) => r#""type":"boolean""#.to_owned(),
            Type::Primitive(Primitive::String) => r#""type":"string""#.to_owned(),
            Type::Primitive(Primitive::Char) => {
                r#""type":"string","minLength":1,"maxLength":1"#.to_owned()
            }
            Type::Primitive(Primitive::Integer { is_signed: true, .. }) => {
                r#""type":"integer""#.to_owned()
            }
            Type::Primitive(Primitive::Integer { .. }) => {
                r#""type":"integer","minimum":0"#.to_owned()
            }
            Type::Primitive(Primitive::Float { .. }) => r#""type":"number""#.to_owned(),
            Type::Container(Container::Box, inner) => self.keywords(&inner[0]),
            Type::Container(Container::Option, _) => {
                format!(r#""anyOf":[{},{{"type":"null"}}]"#, parts[0])
            }
            Type::Container(map, _) if map.is_map() => {
                format!(r#""type":"object","additionalProperties":{}"#, parts[1])
            }
            Type::Container(..) => format!(r#""type":"array","items":{}"#, parts[0]),
            Type::Tuple(_) if !parts.is_empty() => {
                format!(
                    r#""type":"array","prefixItems":[{}],"minItems":{1},"maxItems":{1}"#,
                    parts.join(","),
                    parts.len()
                )
            }
            Type::Declared(id) => {
                self.referenced.insert(*id);
                format!(r#""$ref":{}"#, quoted(&format!("#/$defs/{}", self.types[*id].name)))
            }
            Type::Tuple(_) | Type::Unknown | Type::Own(..) => r#""type":"null""#.to_owned(),
        }
    }

    fn declared(&mut self, id: TypeId) -> String {
        let Shape::Enum(variants) = &self.types[id].shape else {
            return self.object(self.types[id].shape.members());
        };
        let names: Vec<_> = variants
            .iter()
            .filter(|variant| variant.ty.is_unit())
            .map(|variant| quoted(&variant.name.value))
            .collect();
        let mut options = Vec::from_iter(
            (!names.is_empty()).then(|| format!(r#""type":"string","enum":[{}]"#, names.join(","))),
        );
        options.extend(
            variants
                .iter()
                .filter(|variant| !variant.ty.is_unit())
                .map(|variant| self.object(std::slice::from_ref(variant))),
        );
        if options.len() == 1 {
            options.remove(0)
        } else {
            format!(r#""anyOf":[{{{}}}]"#, options.join("},{"))
        }
    }

    fn object(&mut self, members: &[Member]) -> String {
        let names: Vec<_> = members.iter().map(|member| quoted(&member.name.value)).collect();
        let properties: Vec<_> = names
            .iter()
            .zip(members)
            .map(|(name, member)| format!("{name}:{{{}}}", self.keywords(&member.ty)))
            .collect();
        format!(
            r#""type":"object","properties":{{{}}},"required":[{}],"additionalProperties":false"#,
            properties.join(","),
            names.join(",")
        )
    }
}

fn quoted(text: &str) -> String {
    let escaped = text.chars().map(|c| {
        if c < ' ' || matches!(c, '"' | '\\') {
            format!("\\u{:04x}", u32::from(c))
        } else {
            c.to_string()
        }
    });
    format!("\"{}\"", escaped.collect::<String>())
}
