//! Looks up the names in a type.

use std::collections::{BTreeMap, HashMap};
use std::ops::Range;

use super::type_syntax::{self, MAX_DEPTH, TypeExpr};
use crate::diagnostic::{Code, Diagnostic, Report};
use crate::model::{Container, Primitive, Shape, Type, TypeId, Types};
use crate::names::{PATH_KEYWORDS, is_identifier};
use crate::source::{Span, Text};
use crate::spec::Spec;

/// The standard library implements its traits for tuples up to this length.
pub(super) const MAX_TUPLE: usize = 12;
/// Aliases of aliases could otherwise double a type's size with each line.
const MAX_PARTS: usize = 128;

/// What other languages call our types.
const FOREIGN_NAMES: &[(&[&str], &str)] = &[
    (&["str", "text"], "String"),
    (&["int", "integer", "long"], "i64"),
    (&["float", "double", "number", "decimal"], "f64"),
    (&["boolean"], "bool"),
    (&["list", "array"], "Vec<T>"),
    (&["map", "dict"], "HashMap<K, V>"),
    (&["null", "none", "void", "unit"], "()"),
];

/// The types that one file can name.
pub(super) struct TypeScope<'a> {
    pub(super) types: &'a mut Types,
    pub(super) visible: BTreeMap<String, TypeId>,
    /// The aliases that have not been looked into yet. `None` while that is going on.
    pub(super) pending_aliases: HashMap<TypeId, Option<&'a Text>>,
    aliases_open: usize,
    /// Map and set keys, to be checked once all declarations are known.
    keys: Vec<(Type, Span)>,
    spec: &'a Spec,
    /// A sub-workflow that could not be read may declare any type.
    is_incomplete: bool,
}

pub(super) fn builtin_names() -> impl Iterator<Item = &'static str> + Clone {
    Primitive::ALL.into_iter().map(Primitive::name).chain(Container::ALL.map(Container::name))
}

impl<'a> TypeScope<'a> {
    pub(super) fn new(types: &'a mut Types, spec: &'a Spec, is_incomplete: bool) -> Self {
        let (visible, pending_aliases, keys) = Default::default();
        Self { types, visible, pending_aliases, aliases_open: 0, keys, spec, is_incomplete }
    }

    /// [`Type::Unknown`] if any part of it is wrong, or if it is missing.
    pub(super) fn resolve(&mut self, report: &mut Report, text: Option<&Text>) -> Type {
        let Some(text) = text else { return Type::Unknown };
        let ty = match type_syntax::parse(&text.value) {
            Ok(expr) => self.expression(report, text, &expr),
            Err(_) if report.is_full() || self.holds_refused_name(text) => Type::Unknown,
            Err(error) => {
                let span = report.sources.locate(text, error.range);
                invalid(report, span, format!("invalid type: {}", error.problem), error.help)
            }
        };
        let mut parts = 0;
        ty.walk(&mut |_| parts += 1);
        if parts > MAX_PARTS || depth(&ty) > MAX_DEPTH {
            let message =
                format!("this type has more than {MAX_PARTS} parts or {MAX_DEPTH} levels");
            report.add(
                Diagnostic::new(Code::Limit, text.span, message)
                    .help("declare a struct for part of it"),
            );
            return Type::Unknown;
        }
        ty
    }

    /// Whether `text` uses a declared name that has been reported as no identifier.
    fn holds_refused_name(&self, text: &Text) -> bool {
        let mut names = self.spec.types.iter().map(|declaration| &declaration.name.value);
        names.any(|name| !is_identifier(name) && text.value.contains(name))
    }

    fn expression(&mut self, report: &mut Report, text: &Text, expr: &TypeExpr<'_>) -> Type {
        let (TypeExpr::Tuple(inner) | TypeExpr::Path { arguments: inner, .. }) = expr;
        let parts: Vec<_> = inner.iter().map(|part| self.expression(report, text, part)).collect();
        let is_broken = parts.iter().any(Type::is_unknown);
        let ty = match expr {
            TypeExpr::Tuple(_) if parts.len() > MAX_TUPLE => invalid(
                report,
                text.span,
                format!("a tuple has at most {MAX_TUPLE} members"),
                "declare a struct",
            ),
            TypeExpr::Tuple(_) => Type::Tuple(parts.into()),
            TypeExpr::Path { segments, range, .. } => {
                self.path(report, text, segments, range, parts)
            }
        };
        if is_broken { Type::Unknown } else { ty }
    }

    fn path(
        &mut self,
        report: &mut Report,
        text: &Text,
        segments: &[&str],
        range: &Range<usize>,
        arguments: Vec<Type>,
    ) -> Type {
        let place = |report: &Report| report.sources.locate(text, range.clone());
        let name = match *segments {
            [name] => name,
            ["std" | "alloc" | "core", _, name]
                if builtin_names().any(|builtin| builtin == name) =>
            {
                name
            }
            [first, ref rest @ ..]
                if first != "crate" && PATH_KEYWORDS.contains(&first)
                    || rest.iter().any(|s| PATH_KEYWORDS.contains(s)) =>
            {
                let message =
                    format!("the path `{}` depends on where it stands", segments.join("::"));
                return invalid(
                    report,
                    place(report),
                    message,
                    "start it with `crate::` or with the name of a crate",
                );
            }
            _ => return Type::Own(segments.join("::").into(), arguments.into()),
        };
        let (ty, wanted) =
            if let Some(primitive) = Primitive::ALL.into_iter().find(|p| p.name() == name) {
                (Type::Primitive(primitive), "")
            } else if let Some(container) = Container::ALL.into_iter().find(|c| c.name() == name) {
                if let Some(key) = arguments.first().filter(|_| container.has_keys()) {
                    self.keys.push((key.clone(), text.span));
                }
                (
                    Type::Container(container, arguments.as_slice().into()),
                    if container.is_map() { "<K, V>" } else { "<T>" },
                )
            } else if let Some(&id) = self.visible.get(name) {
                (self.declared(report, id, text.span), "")
            } else if name == "Failure" {
                (self.types.failure(place(report)), "")
            } else {
                return self.unknown(report, &Text { value: name.to_owned(), span: place(report) });
            };
        if arguments.len() != wanted.matches(char::is_alphabetic).count() {
            let message = format!("wrong number of type arguments for `{name}`");
            return invalid(
                report,
                place(report),
                message,
                &format!("it is written `{name}{wanted}`"),
            );
        }
        ty
    }

    /// The type that a declared name stands for.
    pub(super) fn declared(&mut self, report: &mut Report, id: TypeId, used_at: Span) -> Type {
        if let Some(pending) = self.pending_aliases.get_mut(&id) {
            let name = &self.types[id].name;
            let Some(text) = pending.take() else {
                let message = format!("the alias `{name}` is defined by itself");
                return invalid(
                    report,
                    used_at,
                    message,
                    "only a struct or a `oneOf` can hold its own type",
                );
            };
            self.aliases_open += 1;
            let ty = if self.aliases_open > MAX_DEPTH {
                let message = format!("`{name}` is reached through more than {MAX_DEPTH} aliases");
                let error = Diagnostic::new(Code::Limit, used_at, message);
                report.add(error.help("name the type more directly"));
                Type::Unknown
            } else {
                self.resolve(report, Some(text))
            };
            self.aliases_open -= 1;
            self.pending_aliases.remove(&id);
            self.types.0[id.0].shape = Shape::Alias(ty);
        }
        match &self.types[id].shape {
            Shape::Alias(ty) => ty.clone(),
            _ => Type::Declared(id),
        }
    }

    fn unknown(&self, report: &mut Report, name: &Text) -> Type {
        if self.is_incomplete || self.spec.unread_words.contains(&name.value) {
            return Type::Unknown;
        }
        let lowercase = name.value.to_lowercase();
        let foreign = FOREIGN_NAMES.iter().find(|(names, _)| names.contains(&lowercase.as_str()));
        let known = self
            .visible
            .keys()
            .map(String::as_str)
            .chain(builtin_names().map(|name| -> &str { name }));
        let help = || match foreign {
            Some((_, ours)) => format!("did you mean `{ours}`?"),
            None => format!(
                "declare it under `types`, or give the path of a Rust type, as in `crate::{name}`"
            ),
        };
        let message = format!("unknown type `{name}`");
        report.unknown_name(
            Code::UnknownType,
            message,
            name,
            known.filter(|_| foreign.is_none()),
            help,
        );
        Type::Unknown
    }

    pub(super) fn check_keys(&self, report: &mut Report) {
        // Whether an own type can be a key is for rustc to say.
        for (key, span) in self.keys.iter().filter(|(key, _)| !matches!(key, Type::Own(..))) {
            if !self.types.traits(key).is_key {
                let message =
                    format!("`{}` cannot be the key of a map or a set", self.types.show(key));
                invalid(
                    report,
                    *span,
                    message,
                    "a key holds no float, `HashMap`, `HashSet` or Rust type of your own",
                );
            }
        }
    }
}

fn depth(ty: &Type) -> usize {
    ty.parts().iter().map(|part| depth(part) + 1).max().unwrap_or(0)
}

fn invalid(report: &mut Report, span: Span, message: String, help: &str) -> Type {
    report.add(Diagnostic::new(Code::InvalidType, span, message).help(help));
    Type::Unknown
}
