//! The types of messages and state.

use std::fmt::{self, Display};
use std::ops::Index;
use std::sync::Arc;

use super::GraphId;
use crate::source::{Span, Text};

/// A type with its aliases written out, so that equal types compare equal.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) enum Type {
    /// Stands where a mistake was reported, and fits everything.
    #[default]
    Unknown,
    Primitive(Primitive),
    Container(Container, Arc<[Type]>),
    Tuple(Arc<[Type]>),
    Declared(TypeId),
    /// A path to one of the application's own types, with its generic arguments.
    Own(Arc<str>, Arc<[Type]>),
}

impl Type {
    pub(crate) fn unit() -> Self {
        Self::Tuple(Arc::new([]))
    }

    pub(crate) fn is_unit(&self) -> bool {
        matches!(self, Self::Tuple(members) if members.is_empty())
    }

    pub(crate) fn is_unknown(&self) -> bool {
        matches!(self, Self::Unknown)
    }

    pub(crate) fn fits(&self, other: &Self) -> bool {
        self == other || self.is_unknown() || other.is_unknown()
    }

    /// The types directly inside it, not looking into declarations.
    pub(crate) fn parts(&self) -> &[Type] {
        match self {
            Self::Container(_, parts) | Self::Tuple(parts) | Self::Own(_, parts) => parts,
            Self::Unknown | Self::Primitive(_) | Self::Declared(_) => &[],
        }
    }

    /// Visits it and every type inside it, not looking into declarations.
    pub(crate) fn walk(&self, visit: &mut impl FnMut(&Self)) {
        visit(self);
        self.parts().iter().for_each(|part| part.walk(visit));
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Primitive {
    Bool,
    Char,
    String,
    Integer { name: &'static str, is_signed: bool, bits: u32 },
    Float { name: &'static str },
}

impl Primitive {
    pub(crate) const ALL: [Self; 17] = [
        Self::String,
        Self::Bool,
        Self::Char,
        Self::Integer { name: "u64", is_signed: false, bits: 64 },
        Self::Integer { name: "i64", is_signed: true, bits: 64 },
        Self::Integer { name: "u32", is_signed: false, bits: 32 },
        Self::Integer { name: "i32", is_signed: true, bits: 32 },
        Self::Integer { name: "u16", is_signed: false, bits: 16 },
        Self::Integer { name: "i16", is_signed: true, bits: 16 },
        Self::Integer { name: "u8", is_signed: false, bits: 8 },
        Self::Integer { name: "i8", is_signed: true, bits: 8 },
        Self::Integer { name: "u128", is_signed: false, bits: 128 },
        Self::Integer { name: "i128", is_signed: true, bits: 128 },
        Self::Integer { name: "usize", is_signed: false, bits: 64 },
        Self::Integer { name: "isize", is_signed: true, bits: 64 },
        Self::Float { name: "f64" },
        Self::Float { name: "f32" },
    ];

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Bool => "bool",
            Self::Char => "char",
            Self::String => "String",
            Self::Integer { name, .. } | Self::Float { name } => name,
        }
    }

    pub(crate) fn is_number(self) -> bool {
        matches!(self, Self::Integer { .. } | Self::Float { .. })
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Container {
    Vec,
    Option,
    Box,
    HashMap,
    BTreeMap,
    HashSet,
    BTreeSet,
}

impl Container {
    pub(crate) const ALL: [Self; 7] = [
        Self::Vec,
        Self::Option,
        Self::Box,
        Self::HashMap,
        Self::BTreeMap,
        Self::HashSet,
        Self::BTreeSet,
    ];

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Vec => "Vec",
            Self::Option => "Option",
            Self::Box => "Box",
            Self::HashMap => "HashMap",
            Self::BTreeMap => "BTreeMap",
            Self::HashSet => "HashSet",
            Self::BTreeSet => "BTreeSet",
        }
    }

    /// Its module in `std`.
    pub(crate) fn module(self) -> &'static str {
        match self {
            Self::Vec => "vec",
            Self::Option => "option",
            Self::Box => "boxed",
            _ => "collections",
        }
    }

    pub(crate) fn is_map(self) -> bool {
        matches!(self, Self::HashMap | Self::BTreeMap)
    }

    /// Whether its first argument is hashed or ordered.
    pub(crate) fn has_keys(self) -> bool {
        self.module() == "collections"
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct TypeId(pub(crate) usize);

pub(crate) struct TypeDef {
    pub(crate) name: Text,
    /// The first file that declares it.
    pub(crate) home: GraphId,
    /// It is the enum of a workflow's outputs, and no file declares it.
    pub(crate) is_outputs: bool,
    pub(crate) shape: Shape,
    pub(crate) traits: Traits,
}

pub(crate) enum Shape {
    Alias(Type),
    Struct(Vec<Member>),
    Enum(Vec<Member>),
}

/// A field, or a variant. A variant without a payload has the type `()`.
#[derive(Clone)]
pub(crate) struct Member {
    pub(crate) name: Text,
    pub(crate) ty: Type,
}

impl Shape {
    pub(crate) fn members(&self) -> &[Member] {
        match self {
            Self::Alias(_) => &[],
            Self::Struct(members) | Self::Enum(members) => members,
        }
    }
}

/// What Rust will know of a type.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Traits {
    /// It holds none of the application's own types, so it is `Clone`, `Debug` and `PartialEq`.
    pub(crate) is_plain: bool,
    /// `Eq`, `Ord` and `Hash`.
    pub(crate) is_key: bool,
    /// `Default`, provided that the own types in it are.
    pub(crate) has_default: bool,
}

impl Traits {
    pub(crate) const ALL: Self = Self { is_plain: true, is_key: true, has_default: true };

    fn and(self, other: Self) -> Self {
        Self {
            is_plain: self.is_plain && other.is_plain,
            is_key: self.is_key && other.is_key,
            has_default: self.has_default && other.has_default,
        }
    }
}

/// The declared types of a workflow and all its sub-workflows.
#[derive(Default)]
pub(crate) struct Types(pub(crate) Vec<TypeDef>);

impl Index<TypeId> for Types {
    type Output = TypeDef;

    fn index(&self, id: TypeId) -> &TypeDef {
        &self.0[id.0]
    }
}

impl TypeDef {
    /// The `home` of `Failure`, which the runtime declares.
    pub(crate) const RUNTIME: GraphId = GraphId::MAX;
}

impl Types {
    /// What an `onError` is sent. It is entered where it is first needed.
    pub(crate) fn failure(&mut self, span: Span) -> Type {
        let known = self.0.iter().position(|def| def.home == TypeDef::RUNTIME);
        Type::Declared(TypeId(known.unwrap_or_else(|| {
            let text = |name: &str| Text { value: name.to_owned(), span };
            let count = Primitive::Integer { name: "u32", is_signed: false, bits: 32 };
            let fields = [
                ("executor", Primitive::String),
                ("message", Primitive::String),
                ("attempts", count),
                ("timed_out", Primitive::Bool),
            ];
            let fields =
                fields.map(|(name, ty)| Member { name: text(name), ty: Type::Primitive(ty) });
            let (name, shape) = (text("Failure"), Shape::Struct(fields.into()));
            self.0.push(TypeDef {
                name,
                home: TypeDef::RUNTIME,
                is_outputs: false,
                shape,
                traits: Traits::ALL,
            });
            self.0.len() - 1
        })))
    }

    pub(crate) fn traits(&self, ty: &Type) -> Traits {
        let parts = self.traits_of_all(ty.parts());
        match ty {
            Type::Primitive(Primitive::Float { .. }) => Traits { is_key: false, ..parts },
            Type::Unknown
            | Type::Primitive(_)
            | Type::Tuple(_)
            | Type::Container(Container::Box, _) => parts,
            Type::Container(Container::HashMap | Container::HashSet, _) => {
                Traits { is_key: false, has_default: true, ..parts }
            }
            Type::Container(..) => Traits { has_default: true, ..parts },
            Type::Declared(id) => self[*id].traits,
            Type::Own(..) => Traits { is_plain: false, is_key: false, has_default: true },
        }
    }

    pub(crate) fn traits_of_all<'t>(&self, types: impl IntoIterator<Item = &'t Type>) -> Traits {
        types.into_iter().map(|ty| self.traits(ty)).fold(Traits::ALL, Traits::and)
    }

    /// The variants that a `match` edge can tell apart, if `ty` has any.
    pub(crate) fn variants(&self, ty: &Type) -> Option<Vec<(&str, Type)>> {
        match ty {
            Type::Container(Container::Option, item) => {
                Some(vec![("some", item[0].clone()), ("none", Type::unit())])
            }
            Type::Declared(id) if let Shape::Enum(variants) = &self[*id].shape => Some(
                variants
                    .iter()
                    .map(|variant| (variant.name.value.as_str(), variant.ty.clone()))
                    .collect(),
            ),
            _ => None,
        }
    }

    /// `ty` as a file would spell it.
    pub(crate) fn show<'a>(&'a self, ty: &'a Type) -> impl Display + 'a {
        Shown(self, ty)
    }
}

struct Shown<'a>(&'a Types, &'a Type);

impl Display for Shown<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self(types, ty) = *self;
        let parts: Vec<_> = ty.parts().iter().map(|part| Shown(types, part).to_string()).collect();
        let name = match ty {
            Type::Tuple(_) if parts.len() == 1 => return write!(f, "({},)", parts[0]),
            Type::Tuple(_) => return write!(f, "({})", parts.join(", ")),
            Type::Unknown => "_",
            Type::Primitive(primitive) => primitive.name(),
            Type::Container(container, _) => container.name(),
            Type::Declared(id) => &types[*id].name.value,
            Type::Own(path, _) => path,
        };
        if parts.is_empty() { f.write_str(name) } else { write!(f, "{name}<{}>", parts.join(", ")) }
    }
}
