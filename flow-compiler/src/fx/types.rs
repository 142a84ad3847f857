//! The types of formulas, and which convert to which.

use std::fmt;
use std::rc::Rc;

use super::enums::Enumeration;
use crate::suggest;

/// The name of the one column of a table of plain values.
pub(super) const VALUE_COLUMN: &str = "Value";

pub(super) type Fields = Rc<[(String, Ty)]>;

/// A formula's type. A value of any type may be blank.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Ty {
    /// The type of `Blank()` and `Error(...)`, which converts to every other.
    Blank,
    Boolean,
    Decimal,
    Float,
    Text,
    Date,
    Time,
    DateTime,
    Guid,
    /// Text that is one of the names of a graph file's enum.
    Choice(Rc<[String]>),
    /// One of Power Fx's own enums, such as `SortOrder`.
    Enum(&'static Enumeration),
    Record(Fields),
    Table(Fields),
    /// Data of unknown shape, to which the rules apply at run time.
    Dynamic,
}

impl Ty {
    pub(super) fn table_of(item: Ty) -> Self {
        Self::Table([(VALUE_COLUMN.to_owned(), item)].into())
    }

    /// The table whose rows are, or hold, values of this type.
    pub(crate) fn collected(self) -> Self {
        match self {
            Self::Record(fields) => Self::Table(fields),
            Self::Blank => Self::Table([].into()),
            // Only the run shows whether these are records.
            Self::Dynamic => Self::Dynamic,
            item => Self::table_of(item),
        }
    }

    /// The type of this table's rows.
    pub(super) fn row(&self) -> Self {
        match self {
            Self::Table(fields) => Self::Record(fields.clone()),
            other => other.clone(),
        }
    }

    pub(super) fn fields(&self) -> Option<&Fields> {
        match self {
            Self::Record(fields) | Self::Table(fields) => Some(fields),
            _ => None,
        }
    }

    /// The type of a one-column table's column.
    pub(super) fn only_column(&self) -> Option<&Self> {
        match self {
            Self::Table(fields) if fields.len() == 1 => Some(&fields[0].1),
            _ => None,
        }
    }

    /// The plain type that holds a value of this one at run time.
    pub(super) fn backing(&self) -> &Self {
        match self {
            Self::Enum(enumeration) if enumeration.is_numeric() => &Self::Decimal,
            Self::Enum(_) | Self::Choice(_) => &Self::Text,
            other => other,
        }
    }

    pub(super) fn is_text(&self) -> bool {
        matches!(self, Self::Text | Self::Choice(_))
    }

    pub(super) fn is_number(&self) -> bool {
        matches!(self, Self::Decimal | Self::Float)
    }

    pub(super) fn is_moment(&self) -> bool {
        matches!(self, Self::Date | Self::Time | Self::DateTime)
    }

    /// Whether its Rust form is a native type, and not `Value`.
    pub(super) fn is_native(&self) -> bool {
        !matches!(self, Self::Blank | Self::Record(_) | Self::Table(_) | Self::Dynamic)
    }

    /// Whether Power Fx coerces this type to `target`. Doing so may still fail at run time.
    pub(super) fn converts_to(&self, target: &Self) -> bool {
        match (self, target) {
            (Self::Blank | Self::Dynamic, _) | (_, Self::Dynamic) => true,
            (Self::Record(fields), Self::Record(wider))
            | (Self::Table(fields), Self::Table(wider)) => fields
                .iter()
                .all(|(name, ty)| field(wider, name).is_some_and(|to| ty.converts_to(to))),
            (_, Self::Text | Self::Choice(_)) => self.is_native(),
            (_, Self::Decimal | Self::Float) => {
                let is_quantity = self.backing().is_number() || self.is_moment();
                is_quantity || self.is_text() || *self == Self::Boolean
            }
            (_, Self::Date | Self::Time | Self::DateTime) => {
                self.is_moment() || self.is_number() || self.is_text()
            }
            (Self::Decimal | Self::Float, Self::Boolean) => true,
            (Self::Text | Self::Choice(_), Self::Boolean | Self::Guid) => true,
            _ => self == target,
        }
    }

    /// The type of two branches or rows: the first one's, with the fields of both.
    pub(super) fn union(&self, next: &Self) -> Option<Self> {
        match (self, next) {
            _ if self == next => Some(self.clone()),
            (Self::Blank, other) | (other, Self::Blank) => Some(other.clone()),
            (Self::Dynamic, _) | (_, Self::Dynamic) => Some(Self::Dynamic),
            (Self::Record(first), Self::Record(next)) => merge(first, next).map(Self::Record),
            (Self::Table(first), Self::Table(next)) => merge(first, next).map(Self::Table),
            (Self::Choice(_), _) => Self::Text.union(next),
            _ => next.converts_to(self).then(|| self.clone()),
        }
    }

    /// Whether it has at most `budget` parts and `depth` levels. It looks no further than that.
    pub(super) fn is_within(&self, budget: &mut usize, depth: usize) -> bool {
        let Some(fields) = self.fields() else { return true };
        if depth == 0 || fields.len() > *budget {
            return false;
        }
        *budget -= fields.len();
        fields.iter().all(|(_, ty)| ty.is_within(budget, depth - 1))
    }

    /// The type of `FirstError`.
    pub(super) fn error_record() -> Self {
        let fields = [
            ("Kind", Self::Decimal),
            ("Message", Self::Text),
            ("Source", Self::Text),
            ("Observed", Self::Text),
            ("Details", error_details()),
        ];
        Self::Record(fields.map(|(name, ty)| (name.to_owned(), ty)).into())
    }
}

fn error_details() -> Ty {
    let fields = [("HttpStatusCode", Ty::Decimal), ("HttpResponse", Ty::Text)];
    Ty::Record(fields.map(|(name, ty)| (name.to_owned(), ty)).into())
}

/// Power Fx keeps room to add to the record of an error, so formulas may not.
pub(super) fn is_sealed(fields: &[(String, Ty)]) -> bool {
    field(fields, "Details").is_some_and(|details| *details == error_details())
}

pub(super) fn field<'a>(fields: &'a [(String, Ty)], name: &str) -> Option<&'a Ty> {
    fields.iter().find(|(other, _)| other == name).map(|(_, ty)| ty)
}

pub(super) fn field_names(fields: &[(String, Ty)]) -> impl Iterator<Item = &str> + Clone {
    fields.iter().map(|(name, _)| name.as_str())
}

fn merge(first: &Fields, next: &Fields) -> Option<Fields> {
    if is_sealed(first) != is_sealed(next) {
        return None;
    }
    let mut merged = first.to_vec();
    for (name, ty) in next.iter() {
        match merged.iter_mut().find(|(other, _)| other == name) {
            Some((_, known)) => *known = known.union(ty)?,
            None => merged.push((name.clone(), ty.clone())),
        }
    }
    Some(merged.into())
}

/// As it reads in a sentence.
impl fmt::Display for Ty {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let listed = |fields| suggest::list(field_names(fields), "and");
        f.write_str(&match self {
            Self::Blank => "blank".into(),
            Self::Boolean => "a boolean".into(),
            Self::Decimal => "a number".into(),
            Self::Float => "a floating-point number".into(),
            Self::Text => "text".into(),
            Self::Date => "a date".into(),
            Self::Time => "a time".into(),
            Self::DateTime => "a date and time".into(),
            Self::Guid => "a GUID".into(),
            Self::Choice(names) => format!("one of {}", suggest::list(names.iter(), "and")),
            Self::Enum(enumeration) => format!("a member of `{}`", enumeration.name),
            Self::Record(fields) if fields.is_empty() => "a record with no fields".into(),
            Self::Record(fields) => format!("a record of {}", listed(fields)),
            Self::Table(fields) if fields.is_empty() => "a table with no columns".into(),
            Self::Table(fields) => format!("a table of {}", listed(fields)),
            Self::Dynamic => "data of any shape".into(),
        })
    }
}
