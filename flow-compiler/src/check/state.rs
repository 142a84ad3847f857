//! The section `state`.

use super::hooks::Hooks;
use super::literal;
use super::resolve::TypeScope;
use crate::diagnostic::{Code, Diagnostic, Report};
use crate::model::{Container, HookKind, Literal, Merge, Primitive, StateKey, Type, Types};
use crate::source::Text;
use crate::spec::{KeySpec, Spec};
use crate::suggest;

pub(super) fn keys(
    report: &mut Report,
    scope: &mut TypeScope<'_>,
    hooks: &mut Hooks,
    spec: &Spec,
) -> Vec<StateKey> {
    let key = |spec: &KeySpec| {
        let ty = scope.resolve(report, spec.ty.as_ref());
        let merge = spec.merge.as_ref().map(|name| merge(report, scope.types, hooks, name, &ty));
        let initial = initial(report, scope.types, spec, &ty, merge).unwrap_or(Literal::Default);
        StateKey {
            name: spec.name.clone(),
            description: spec.description.clone(),
            ty,
            initial,
            merge,
        }
    };
    spec.state.iter().map(key).collect()
}

fn merge(report: &mut Report, types: &Types, hooks: &mut Hooks, name: &Text, ty: &Type) -> Merge {
    let is_number = matches!(ty, Type::Primitive(primitive) if primitive.is_number());
    let is_ordered = is_number || types.traits(ty).is_key;
    let is_collection = match ty {
        Type::Container(container, _) => !matches!(container, Container::Option | Container::Box),
        _ => *ty == Type::Primitive(Primitive::String),
    };
    let (merge, fits, needs) = match name.value.as_str() {
        "sum" => (Merge::Sum, is_number, "a number"),
        "append" => (Merge::Append, is_collection, "a `String`, a `Vec`, a set or a map"),
        "min" => (Merge::Min, is_ordered, "a type with an order"),
        "max" => (Merge::Max, is_ordered, "a type with an order"),
        "last" => return Merge::Last,
        other
            if let Some(near) =
                suggest::nearest(other, ["sum", "append", "min", "max", "last"]) =>
        {
            let help =
                format!("did you mean `{near}`? A merge written in Rust needs a less similar name");
            report.add(
                Diagnostic::new(Code::InvalidValue, name.span, format!("unknown merge `{name}`"))
                    .help(help),
            );
            return Merge::Last;
        }
        _ => return Merge::Hook(hooks.enter(report, types, name, HookKind::Merge, ty)),
    };
    if !fits && !ty.is_unknown() {
        let message = format!("`{name}` needs {needs}, but the key's type is `{}`", types.show(ty));
        let help = "use `last`, or a name of your own for a merge written in Rust";
        report.add(Diagnostic::new(Code::TypeMismatch, name.span, message).help(help));
    }
    merge
}

fn initial(
    report: &mut Report,
    types: &Types,
    spec: &KeySpec,
    ty: &Type,
    merge: Option<Merge>,
) -> Option<Literal> {
    if let Some(node) = &spec.initial {
        return literal::read(report, types, node, ty);
    }
    let reason = if !types.traits(ty).has_default {
        format!("`{}` has no default", types.show(ty))
    } else if matches!(merge, Some(Merge::Min | Merge::Max)) && !ty.is_unknown() {
        "the type's default would take part in the comparison".to_owned()
    } else {
        return None;
    };
    let message = format!("state key `{}` has no `initial`, and {reason}", spec.name);
    report.add(
        Diagnostic::new(Code::MissingKey, spec.name.span, message)
            .help("give the value that each run starts with"),
    );
    None
}
