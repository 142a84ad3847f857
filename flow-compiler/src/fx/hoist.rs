//! Finds the parts of a row's formula that do not read the row, and has each worked out once.
//!
//! That keeps `Filter(t, price > Average(t, price))` linear. A part is still evaluated only when a
//! row first needs it, so its errors come where they would have.

use super::tree::{Argument, Call, Form, Local, Node, Slot, Typed};
use super::types::Ty;

/// `slots` is the number of the last slot in use, and `is_lent` tells which places cost nothing
/// to read.
pub(super) fn hoist(root: &mut Typed, slots: usize, is_lent: &dyn Fn(usize) -> bool) {
    Hoister { slots, is_lent }.loops(root);
}

struct Hoister<'a> {
    slots: usize,
    is_lent: &'a dyn Fn(usize) -> bool,
}

impl Hoister<'_> {
    /// Outer loops come first, so that a part leaves as many of them as it can.
    fn loops(&mut self, typed: &mut Typed) {
        let mut memos = Vec::new();
        typed.parts(&mut |part| {
            if part.is_per_row {
                self.parts(part.typed, part.bound, &mut memos);
            }
        });
        typed.parts(&mut |part| self.loops(part.typed));
        if !memos.is_empty() {
            *typed = take(typed).after(memos);
        }
    }

    /// Gives a memo to each of the largest parts that need none of the `varying` slots.
    fn parts(&mut self, typed: &mut Typed, varying: &[Slot], memos: &mut Vec<Local>) {
        if !self.is_work(typed) {
            return;
        }
        if is_steady(typed, varying, &[]) {
            self.slots += 1;
            return memos.push(remember(typed, Slot(self.slots), varying));
        }
        typed.parts(&mut |part| self.parts(part.typed, &[varying, part.bound].concat(), memos));
    }

    /// Whether it costs more than reading a memo.
    fn is_work(&self, typed: &mut Typed) -> bool {
        match &typed.node {
            &Node::Place { id, .. } => {
                (typed.ty.is_text() || !typed.ty.is_native()) && !(self.is_lent)(id)
            }
            Node::Call(_, form) if *form != Form::Borrowed => true,
            _ => typed.any_part(&mut |part| part.is_per_row || self.is_work(part.typed)),
        }
    }
}

/// Whether it is free of time, chance and the `varying` slots, but for those reads of a row that
/// happen only if one of the `inner` rows lacks a column.
fn is_steady(typed: &mut Typed, varying: &[Slot], inner: &[Slot]) -> bool {
    let is_inner = |row: &Typed| matches!(row.node, Node::Local(slot) if inner.contains(&slot));
    match &typed.node {
        Node::Local(slot) => !varying.contains(slot),
        Node::Column { row, .. } if is_inner(row) => true,
        Node::Call(call, _) if call.arguments.iter().any(|it| matches!(it, Argument::Host)) => {
            false
        }
        _ => !typed
            .any_part(&mut |part| !is_steady(part.typed, varying, &[inner, part.bound].concat())),
    }
}

/// Makes a part go through the memo in `slot`, and gives the local that declares that.
fn remember(typed: &mut Typed, slot: Slot, varying: &[Slot]) -> Local {
    note_reads(typed, slot, varying);
    let ty = typed.ty.clone();
    let arguments = [memo(slot), Argument::Spare, take(typed).value().deferred()];
    *typed = Call::new("remembered", arguments).giving(Form::Borrowed, ty);
    let value = Call::infallible("memo", []).giving(Form::Value, Ty::Dynamic);
    Local { slot, value, defers_error: false }
}

fn note_reads(typed: &mut Typed, slot: Slot, varying: &[Slot]) {
    match typed.node {
        Node::Local(row) if varying.contains(&row) => {
            let arguments = [memo(slot), take(typed).borrowed()];
            *typed = Call::infallible("noted", arguments).giving(Form::Borrowed, Ty::Dynamic);
        }
        _ => typed.parts(&mut |part| note_reads(part.typed, slot, varying)),
    }
}

fn memo(slot: Slot) -> Argument {
    Typed::local(Ty::Dynamic, slot).borrowed()
}

fn take(typed: &mut Typed) -> Typed {
    std::mem::replace(typed, Typed::blank(Ty::Blank))
}
