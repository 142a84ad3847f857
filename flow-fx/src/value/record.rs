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
    Shared(Arc<Names>),
}

#[derive(Clone, Default)]
pub(crate) struct Names {
    texts: Vec<Text>,
    /// The [`key`] of each.
    keys: Vec<u64>,
}

/// A name up to this long is all in its key.
const KEY_BYTES: usize = 7;

/// The start and the length of a name, in one word. For a literal name it is a constant, so finding
/// a column takes one comparison for each column before it.
#[inline(always)]
fn key(name: &str) -> u64 {
    let (mut bytes, start) = ([0; KEY_BYTES + 1], name.len().min(KEY_BYTES));
    bytes[..start].copy_from_slice(&name.as_bytes()[..start]);
    bytes[KEY_BYTES] = name.len().min(u8::MAX.into()) as u8;
    u64::from_le_bytes(bytes)
}

impl Default for Columns {
    fn default() -> Self {
        Self::Literal(&[])
    }
}

impl Columns {
    pub(crate) fn shared(texts: Vec<Text>) -> Self {
        Self::Shared(Arc::new(Names { keys: texts.iter().map(|name| key(name)).collect(), texts }))
    }

    #[inline(always)]
    pub(crate) fn position(&self, name: &str) -> Option<usize> {
        match self {
            Self::Literal(names) => names.iter().position(|&other| other == name),
            Self::Shared(names) => {
                let (wanted, is_whole) = (key(name), name.len() <= KEY_BYTES);
                let is_at = |place: usize| is_whole || names.texts[place].as_str() == name;
                names
                    .keys
                    .iter()
                    .enumerate()
                    .position(|(place, &key)| key == wanted && is_at(place))
            }
        }
    }

    pub(crate) fn iter(&self) -> impl ExactSizeIterator<Item = &str> {
        let count = match self {
            Self::Literal(names) => names.len(),
            Self::Shared(names) => names.texts.len(),
        };
        (0..count).map(move |index| match self {
            Self::Literal(names) => names[index],
            Self::Shared(names) => names.texts[index].as_str(),
        })
    }

    pub(crate) fn same_as(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Shared(left), Self::Shared(right)) if Arc::ptr_eq(left, right) => true,
            (Self::Literal(left), Self::Literal(right)) if std::ptr::eq(*left, *right) => true,
            _ => self.iter().eq(other.iter()),
        }
    }

    fn push(&mut self, name: &str) {
        if let Self::Literal(names) = *self {
            *self = Self::shared(names.iter().copied().map(Text::from_static).collect());
        }
        if let Self::Shared(names) = self {
            let Names { texts, keys } = Arc::make_mut(names);
            texts.push(name.into());
            keys.push(key(name));
        }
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
            return Self::from_columns(Columns::shared(names), values);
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
        Self::from_columns(Columns::shared(kept_names), kept_values)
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
                fields.columns.push(name);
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
