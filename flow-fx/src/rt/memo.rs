//! Parts of a row's formula that are the same for every row, and so are worked out once.

use std::cell::{Cell, OnceCell};

use crate::{Error, Result, Value};

/// The result of one such part, for one pass over a table.
#[derive(Default)]
pub struct Memo {
    result: OnceCell<Result<Value>>,
    has_read_row: Cell<bool>,
}

#[inline]
pub fn memo() -> Memo {
    Memo::default()
}

/// Evaluates `part` when the first row needs it. A result that turns out to rest on the row is
/// lent from `spare`, and not kept.
#[inline(always)]
pub fn remembered<'a>(
    memo: &'a Memo,
    spare: &'a mut Option<Result<Value>>,
    part: impl FnOnce() -> Result<Value>,
) -> Result<&'a Value> {
    let result = match memo.result.get() {
        Some(result) => result,
        None => evaluate(memo, spare, part),
    };
    result.as_ref().map_err(Error::clone)
}

#[inline(never)]
fn evaluate<'a>(
    memo: &'a Memo,
    spare: &'a mut Option<Result<Value>>,
    part: impl FnOnce() -> Result<Value>,
) -> &'a Result<Value> {
    let result = part();
    if memo.has_read_row.take() { spare.insert(result) } else { memo.result.get_or_init(|| result) }
}

/// The row, for a part that reads it only where an inner row lacks a column.
#[inline]
pub fn noted<'a>(memo: &Memo, row: &'a Value) -> &'a Value {
    memo.has_read_row.set(true);
    row
}
