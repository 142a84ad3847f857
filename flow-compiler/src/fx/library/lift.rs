//! Maps a function of plain values over one-column tables: `Len(["ab", "c"])`.

use crate::fx::check::{Checker, mismatch};
use crate::fx::problem::Result;
use crate::fx::tree::{Argument, Call, Form, Local, Parameters, Typed};
use crate::fx::types::Ty;

/// `apply` lowers one call, and is given a row's value in the place of each table.
///
/// Data of unknown shape may be a table too, so it makes the result's type unknown.
pub(super) fn lift(
    checker: &mut Checker<'_>,
    values: Vec<Typed>,
    apply: impl FnOnce(Vec<Typed>) -> Result<Typed>,
) -> Result<Typed> {
    let has_table = values.iter().any(|value| matches!(value.ty, Ty::Table(_)));
    let has_dynamic = values.iter().any(|value| value.ty == Ty::Dynamic);
    if !has_table && !has_dynamic {
        return apply(values);
    }

    let (mut operands, mut slots, mut locals, mut cells) =
        (Vec::new(), Vec::new(), Vec::new(), Vec::new());
    for value in values {
        let is_mapped = matches!(value.ty, Ty::Table(_) | Ty::Dynamic);
        if value.is_trivial() && !is_mapped {
            cells.push(value);
            continue;
        }
        let ty = match &value.ty {
            Ty::Table(_) => {
                value.ty.only_column().ok_or_else(|| mismatch(&value, "a table with one column"))?
            }
            ty => ty,
        };
        let slot = checker.slot();
        cells.push(Typed { range: value.range.clone(), ..Typed::local(ty.clone(), slot) });
        if is_mapped {
            slots.push(slot);
            operands.push(value.borrowed());
        } else {
            // Worked out once, though its error belongs to each row.
            locals.push(Local { slot, value, defers_error: true });
        }
    }

    let result = apply(cells)?;
    let ty = if has_table { Ty::table_of(result.ty.clone()) } else { Ty::Dynamic };
    let function = Argument::Closure(Parameters::Array(slots), result.value().into());
    let call = Call::new(
        if has_dynamic { "lift" } else { "lift_tables" },
        [Argument::Array(operands), function],
    );
    Ok(call.giving(Form::Value, ty).after(locals))
}
