//! Whether every stored value of an old type can be read as a new one.

use std::collections::{HashMap, HashSet};

use super::{Pair, renaming};
use crate::model::{Container, Member, Primitive, Shape, Type};

/// The pairs of types inside a pair, all of which must fit.
type Parts<'a> = Vec<(&'a Type, &'a Type)>;

impl Pair<'_> {
    /// Why some value of `old` is no value of `new`.
    pub(super) fn misfit(&self, old: &Type, new: &Type) -> Option<String> {
        let (mut due, mut seen) = (vec![(old, new)], HashSet::new());
        while let Some((old, new)) = due.pop() {
            if let (Type::Declared(old), Type::Declared(new)) = (old, new)
                && !seen.insert((*old, *new))
            {
                continue;
            }
            match self.parts(old, new) {
                Ok(parts) => due.extend(parts),
                Err(reason) => return Some(reason),
            }
        }
        None
    }

    fn parts<'a>(&'a self, old: &'a Type, new: &'a Type) -> Result<Parts<'a>, String> {
        use Container::{Box, Option};
        let (old_types, new_types) = (&self.programs.0.types, &self.programs.1.types);
        let side_by_side = || old.parts().iter().zip(new.parts()).collect();
        let is_list = |container: Container| container != Option && !container.is_map();
        Ok(match (old, new) {
            (Type::Container(Box, inner), _) => vec![(&inner[0], new)],
            (Type::Container(Option, _), Type::Container(Option, _)) => side_by_side(),
            (_, Type::Container(Option, _)) if old.is_unit() => Vec::new(),
            (_, Type::Container(Box | Option, inner)) => vec![(old, &inner[0])],
            (Type::Primitive(old), Type::Primitive(new)) if widens(*old, *new) => Vec::new(),
            (Type::Container(old, _), Type::Container(new, _))
                if is_list(*old) && is_list(*new) || old.is_map() && new.is_map() =>
            {
                side_by_side()
            }
            (Type::Tuple(old), Type::Tuple(new)) if old.len() == new.len() => side_by_side(),
            (Type::Tuple(items), Type::Container(list, item))
                if !old.is_unit() && is_list(*list) =>
            {
                items.iter().map(|old| (old, &item[0])).collect()
            }
            // What has become of the application's own type, the files do not say.
            (Type::Own(old, _), Type::Own(new, _)) if old == new => side_by_side(),
            (Type::Declared(id), Type::Primitive(Primitive::String))
                if let Shape::Enum(variants) = &old_types[*id].shape
                    && variants.iter().all(|variant| variant.ty.is_unit()) =>
            {
                Vec::new()
            }
            (Type::Declared(old), Type::Declared(new))
                if let (Shape::Struct(had), Shape::Struct(has)) =
                    (&old_types[*old].shape, &new_types[*new].shape) =>
            {
                fields(had, has).map_err(|change| format!("`{}` {change}", new_types[*new].name))?
            }
            (Type::Declared(old), Type::Declared(new))
                if let (Shape::Enum(had), Shape::Enum(has)) =
                    (&old_types[*old].shape, &new_types[*new].shape) =>
            {
                variants(had, has)
                    .map_err(|change| format!("`{}` {change}", new_types[*new].name))?
            }
            _ => {
                return Err(format!("`{}` is now `{}`", old_types.show(old), new_types.show(new)));
            }
        })
    }
}

fn widens(old: Primitive, new: Primitive) -> bool {
    match (old, new) {
        (
            Primitive::Integer { is_signed: was_signed, bits: had, .. },
            Primitive::Integer { is_signed, bits, .. },
        ) => {
            if was_signed == is_signed {
                had <= bits
            } else {
                is_signed && had < bits
            }
        }
        // A larger one is read as a number that no float takes.
        (Primitive::Integer { bits, .. }, Primitive::Float { .. }) => bits <= 64,
        (Primitive::Float { .. }, Primitive::Float { .. })
        | (Primitive::Char, Primitive::String) => true,
        _ => old == new,
    }
}

fn by_name(members: &[Member]) -> HashMap<&str, &Type> {
    members.iter().map(|member| (&*member.name.value, &member.ty)).collect()
}

fn fields<'a>(had: &'a [Member], has: &'a [Member]) -> Result<Parts<'a>, String> {
    let names = |members: &'a [Member]| members.iter().map(|member| &*member.name.value);
    if let Some((old, new)) = renaming(names(had), names(has)) {
        return Err(format!("had a field `{old}`, and now has `{new}`"));
    }
    let had = by_name(had);
    let part = |Member { name, ty }: &'a Member| match had.get(&*name.value) {
        Some(&old) => Some(Ok((old, ty))),
        None if matches!(ty, Type::Container(Container::Option, _)) => None,
        None => Some(Err(format!("has the new field `{name}`, which is no `Option`"))),
    };
    has.iter().filter_map(part).collect()
}

fn variants<'a>(had: &'a [Member], has: &'a [Member]) -> Result<Parts<'a>, String> {
    let has = by_name(has);
    let part = |Member { name, ty }: &'a Member| match has.get(&*name.value) {
        Some(&new) if ty.is_unit() == new.is_unit() => Ok((ty, new)),
        Some(_) => Err(format!("has gained or lost the payload of `{name}`")),
        None => Err(format!("no longer has `{name}`")),
    };
    had.iter().map(part).collect()
}
