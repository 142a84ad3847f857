//! Records: named fields in a fixed order.

use std::collections::HashMap;
use std::fmt;
use std::sync::Arc;

use super::Extent;
use crate::{Result, Text, Value};

/// Named fields, in the order in which they were first set. Clones share them until one is edited.
#[derive(Clone, Default)]
pub struct Record(Arc<Fields>);

#[derive(Clone, Default)]
struct Fields {
    columns: Columns,
    values: Vec<Value>,
    extent: Extent,
}

/// The names of a record's fields. The rows of a table share them, which keeps a scan in the cache.
#[derive(Clone)]
pub(crate) enum Columns {
    /// Those of a record that a formula spells out.
    Literal(&'static [&'static str]),
    Shared(Arc<Vec<Text>>),
}

impl Default for Columns {
    fn default() -> Self {
        Self::Literal(&[])
    }
}

impl Columns {
    #[inline(always)]
    pub(crate) fn position(&self, name: &str) -> Option<usize> {
        match self {
            Self::Literal(names) => names.iter().position(|&other| other == name),
            Self::Shared(names) => names.iter().position(|other| other.as_str() == name),
        }
    }

    pub(crate) fn iter(&self) -> impl ExactSizeIterator<Item = &str> {
        let count = match self {
            Self::Literal(names) => names.len(),
            Self::Shared(names) => names.len(),
        };
        (0..count).map(move |index| match self {
            Self::Literal(names) => names[index],
            Self::Shared(names) => names[index].as_str(),
        })
    }

    pub(crate) fn same_as(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Shared(left), Self::Shared(right)) if Arc::ptr_eq(left, right) => true,
            (Self::Literal(left), Self::Literal(right)) if std::ptr::eq(*left, *right) => true,
            _ => self.iter().eq(other.iter()),
        }
    }

    fn edit(&mut self, change: impl FnOnce(&mut Vec<Text>)) {
        let mut names = match std::mem::take(self) {
            Self::Literal(names) => {
                Arc::new(names.iter().copied().map(Text::from_static).collect())
            }
            Self::Shared(names) => names,
        };
        change(Arc::make_mut(&mut names));
        *self = Self::Shared(names);
    }
}

impl Record {
    /// A record of these fields. A name that comes twice keeps its first place and its last value.
    ///
    /// # Errors
    /// If the record would be past the [limits](crate::limits).
    pub fn new(fields: impl IntoIterator<Item = (impl Into<Text>, Value)>) -> Result<Self> {
        let (names, values) = fields.into_iter().map(|(name, value)| (name.into(), value)).unzip();
        Self::from_lists(names, values)
    }

    pub(crate) fn from_lists(names: Vec<Text>, values: Vec<Value>) -> Result<Self> {
        const MAX_SCANNED: usize = 16;
        let is_repeat = |index: usize| names[..index].contains(&names[index]);
        if names.len() <= MAX_SCANNED && !(0..names.len()).any(is_repeat) {
            return Self::from_columns(Columns::Shared(Arc::new(names)), values);
        }
        let mut places = HashMap::new();
        let (mut kept_names, mut kept_values) = (Vec::new(), Vec::new());
        for (name, value) in names.iter().zip(values) {
            let place = *places.entry(name).or_insert_with(|| {
                kept_names.push(name.clone());
                kept_values.push(Value::Blank);
                kept_values.len() - 1
            });
            kept_values[place] = value;
        }
        Self::from_columns(Columns::Shared(Arc::new(kept_names)), kept_values)
    }

    /// There must be one value for each column.
    pub(crate) fn from_columns(columns: Columns, values: Vec<Value>) -> Result<Self> {
        let names = Extent { bytes: columns.iter().map(str::len).sum(), depth: 0 };
        let extent = Extent::of(&values).beside(names).checked()?;
        Ok(Self(Arc::new(Fields { columns, values, extent })))
    }

    /// The field of this name, which is case-sensitive.
    // Inlined so that the comparisons with a literal name need no call.
    #[inline(always)]
    pub fn get(&self, name: &str) -> Option<&Value> {
        self.0.values.get(self.0.columns.position(name)?)
    }

    /// Sets a field, which goes last if it is new.
    ///
    /// # Errors
    /// If the record would be past the [limits](crate::limits). It is then unchanged.
    pub fn set(&mut self, name: &str, value: Value) -> Result<()> {
        let place = self.0.columns.position(name);
        let others = match place {
            Some(place) => self.extent_without(place),
            None => self.0.extent.beside(Extent { bytes: name.len(), depth: 0 }),
        };
        let extent = others.beside(value.extent()).checked()?;
        let fields = Arc::make_mut(&mut self.0);
        fields.extent = extent;
        match place {
            Some(place) => fields.values[place] = value,
            None => {
                fields.columns.edit(|names| names.push(name.into()));
                fields.values.push(value);
            }
        }
        Ok(())
    }

    /// Moves a field's value out and leaves it blank, so that the value can be edited unshared.
    pub fn take(&mut self, name: &str) -> Value {
        let Some(place) = self.0.columns.position(name) else { return Value::Blank };
        let extent = self.extent_without(place).beside(Value::Blank.extent());
        let fields = Arc::make_mut(&mut self.0);
        fields.extent = extent;
        std::mem::take(&mut fields.values[place])
    }

    /// The names and values of the fields, in order.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&str, &Value)> {
        self.0.columns.iter().zip(&self.0.values)
    }

    pub(crate) fn columns(&self) -> &Columns {
        &self.0.columns
    }

    pub(crate) fn values(&self) -> &[Value] {
        &self.0.values
    }

    /// Drops this record's own copy of its names if `other` has the same ones.
    pub(super) fn share_columns(&mut self, other: &Self) {
        if let Some(fields) = Arc::get_mut(&mut self.0)
            && fields.columns.same_as(&other.0.columns)
        {
            fields.columns = other.0.columns.clone();
        }
    }

    #[inline]
    pub(super) fn extent(&self) -> Extent {
        self.0.extent
    }

    fn extent_without(&self, place: usize) -> Extent {
        let values = &self.0.values;
        let depth = Extent::of(&values[..place]).beside(Extent::of(&values[place + 1..])).depth;
        Extent { bytes: self.0.extent.bytes - values[place].extent().bytes, depth }
    }
}

/// The order of the fields does not matter.
impl PartialEq for Record {
    fn eq(&self, other: &Self) -> bool {
        if self.columns().same_as(other.columns()) {
            return self.values() == other.values();
        }
        self.values().len() == other.values().len()
            && self.iter().all(|(name, value)| other.get(name) == Some(value))
    }
}

impl fmt::Debug for Record {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self.iter()).finish()
    }
}
