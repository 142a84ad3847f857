//! Tables: rows in order.

use std::fmt;
use std::sync::Arc;

use super::{Extent, VALUE_COLUMN};
use crate::{Result, Value, limits};

/// Rows in order. Clones share them until one is edited.
///
/// A row that is not a record stands for `{Value: row}`, so a JSON array is a table as it is.
#[derive(Clone, Default)]
pub struct Table(Arc<Rows>);

#[derive(Clone, Default)]
struct Rows {
    values: Vec<Value>,
    extent: Extent,
    /// Whether any row was ever an error, so that `CountRows` seldom has to look.
    has_failed_rows: bool,
}

fn is_failed(row: &Value) -> bool {
    matches!(row, Value::Error(_))
}

/// What a row holds if its only column is `Value`, and otherwise the row itself.
pub fn unwrap_row(row: &Value) -> Value {
    row.lone_value().unwrap_or(row).clone()
}

impl Value {
    /// What this row holds, unless it has any column but `Value`.
    pub(crate) fn lone_value(&self) -> Option<&Value> {
        match self {
            Self::Record(record) if record.values().len() == 1 => record.get(VALUE_COLUMN),
            Self::Record(_) => None,
            _ => Some(self),
        }
    }
}

impl Table {
    /// A table of these rows.
    ///
    /// # Errors
    /// If the table would be past the [limits](crate::limits).
    pub fn new(mut rows: Vec<Value>) -> Result<Self> {
        for index in 1..rows.len() {
            if let [Value::Record(above), Value::Record(row)] = &mut rows[index - 1..=index] {
                row.share_columns(above);
            }
        }
        Self::from_rows(rows)
    }

    /// As [`Table::new`], for rows that share their names already.
    pub(crate) fn from_rows(values: Vec<Value>) -> Result<Self> {
        limits::check_rows(values.len())?;
        let extent = Extent::of(&values).checked()?;
        let has_failed_rows = values.iter().any(is_failed);
        Ok(Self(Arc::new(Rows { values, extent, has_failed_rows })))
    }

    /// Stops at the first row that fails or passes a limit, before memory is spent on the rest.
    #[inline]
    pub(crate) fn try_collect(rows: impl IntoIterator<Item = Result<Value>>) -> Result<Self> {
        let rows = rows.into_iter();
        let mut values = Vec::with_capacity(rows.size_hint().0.min(limits::MAX_ROWS));
        let (mut extent, mut has_failed_rows) = (Extent::default(), false);
        for row in rows {
            let row = row?;
            limits::check_rows(values.len() + 1)?;
            extent = extent.beside(row.extent()).checked()?;
            has_failed_rows |= is_failed(&row);
            values.push(row);
        }
        Ok(Self(Arc::new(Rows { values, extent, has_failed_rows })))
    }

    /// The rows.
    #[inline]
    pub fn rows(&self) -> &[Value] {
        &self.0.values
    }

    /// Adds a last row.
    ///
    /// # Errors
    /// If the table would be past the [limits](crate::limits). It is then unchanged.
    pub fn push(&mut self, row: Value) -> Result<()> {
        self.insert(self.rows().len(), row)
    }

    /// Adds a row before the one at `index`, or last if there is none.
    ///
    /// # Errors
    /// If the table would be past the [limits](crate::limits). It is then unchanged.
    pub fn insert(&mut self, index: usize, mut row: Value) -> Result<()> {
        limits::check_rows(self.rows().len() + 1)?;
        let extent = self.0.extent.beside(row.extent()).checked()?;
        if let (Value::Record(row), Some(Value::Record(last))) = (&mut row, self.rows().last()) {
            row.share_columns(last);
        }
        let rows = Arc::make_mut(&mut self.0);
        rows.extent = extent;
        rows.has_failed_rows |= is_failed(&row);
        rows.values.insert(index.min(rows.values.len()), row);
        Ok(())
    }

    /// Puts `row` in the place of the one at `index`.
    ///
    /// # Errors
    /// If there is no such row, or the table would be past the [limits](crate::limits).
    pub fn replace(&mut self, index: usize, row: Value) -> Result<()> {
        if index >= self.rows().len() {
            return Err(crate::Error::invalid(format!("the table has no row at index {index}")));
        }
        let extent = self.extent_without(index).beside(row.extent()).checked()?;
        let rows = Arc::make_mut(&mut self.0);
        rows.extent = extent;
        rows.has_failed_rows |= is_failed(&row);
        rows.values[index] = row;
        Ok(())
    }

    /// Takes out the row at `index`. Gives blank if there is none.
    pub fn remove(&mut self, index: usize) -> Value {
        if index >= self.rows().len() {
            return Value::Blank;
        }
        let extent = self.extent_without(index);
        let rows = Arc::make_mut(&mut self.0);
        rows.extent = extent;
        rows.values.remove(index)
    }

    /// Keeps only the rows that `keep` is true of.
    pub fn retain(&mut self, keep: impl FnMut(&Value) -> bool) {
        let rows = Arc::make_mut(&mut self.0);
        rows.values.retain(keep);
        rows.extent = Extent::of(&rows.values);
    }

    pub(crate) fn has_failed_rows(&self) -> bool {
        self.0.has_failed_rows
    }

    /// The rows as they leave Power Fx: plain values if the only column is `Value`.
    pub(crate) fn items(&self) -> impl ExactSizeIterator<Item = &Value> {
        let is_plain = self.rows().iter().all(|row| row.lone_value().is_some());
        self.rows().iter().map(move |row| row.lone_value().filter(|_| is_plain).unwrap_or(row))
    }

    #[inline]
    pub(super) fn extent(&self) -> Extent {
        self.0.extent
    }

    fn extent_without(&self, index: usize) -> Extent {
        let Extent { bytes, depth: deepest } = self.0.extent;
        let (rows, mut depth) = (self.rows(), 0);
        // Rows are nearly always alike, so this seldom looks at more than one.
        for row in rows[..index].iter().chain(&rows[index + 1..]) {
            depth = depth.max(row.extent().depth);
            if depth == deepest {
                break;
            }
        }
        Extent { bytes: bytes - rows[index].extent().bytes, depth }
    }
}

impl PartialEq for Table {
    fn eq(&self, other: &Self) -> bool {
        self.items().eq(other.items())
    }
}

impl fmt::Debug for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.rows()).finish()
    }
}
