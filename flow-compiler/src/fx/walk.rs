//! Visits the direct parts of a checked formula.

use super::tree::{Argument, Call, Guard, Node, Parameters, Slot, Typed};

pub(super) struct Part<'a> {
    pub(super) typed: &'a mut Typed,
    /// The slots that are declared around this part, and not around the whole.
    pub(super) bound: &'a [Slot],
    /// Whether the whole evaluates it once for each row of a table.
    pub(super) is_per_row: bool,
}

type Visit<'a> = &'a mut dyn FnMut(Part<'_>);

impl Typed {
    pub(super) fn parts(&mut self, visit: Visit<'_>) {
        let mut once =
            |typed: &mut Typed, bound: &[Slot]| visit(Part { typed, bound, is_per_row: false });
        match &mut self.node {
            Node::Blank
            | Node::Boolean(_)
            | Node::Decimal { .. }
            | Node::Float(_)
            | Node::Text(_)
            | Node::Place { .. }
            | Node::Local(_) => {}
            Node::Convert(operand) | Node::OrZero(operand) | Node::Not(operand) => {
                once(operand, &[]);
            }
            Node::All(operands) | Node::Any(operands) => {
                operands.iter_mut().for_each(|operand| once(operand, &[]));
            }
            Node::Compare(_, operands) => operands.iter_mut().for_each(|it| once(it, &[])),
            Node::Column { row, outer, .. } => {
                once(row, &[]);
                outer.iter_mut().for_each(|column| once(column, &[]));
            }
            Node::Choose(arms, otherwise) => {
                for (guard, result) in arms {
                    let (tested, failure) = match guard {
                        Guard::IsTrue(condition) => (condition, None),
                        Guard::Fails(value, slot) => (value, Some(*slot)),
                    };
                    once(tested, &[]);
                    once(result, failure.as_slice());
                }
                once(otherwise, &[]);
            }
            Node::Let(locals, body) => {
                let slots: Vec<_> = locals.iter().map(|local| local.slot).collect();
                locals.iter_mut().for_each(|local| once(&mut local.value, &slots));
                once(body, &slots);
            }
            Node::Call(call, _) => call.parts(&[], false, visit),
        }
    }

    pub(super) fn any_part(&mut self, test: &mut dyn FnMut(Part<'_>) -> bool) -> bool {
        let mut is_found = false;
        self.parts(&mut |part| is_found = is_found || test(part));
        is_found
    }
}

impl Call {
    fn parts(&mut self, bound: &[Slot], is_per_row: bool, visit: Visit<'_>) {
        self.arguments.iter_mut().for_each(|argument| argument.parts(bound, is_per_row, visit));
    }
}

impl Argument {
    fn parts(&mut self, bound: &[Slot], is_per_row: bool, visit: Visit<'_>) {
        match self {
            Self::In(_, typed)
            | Self::Str(typed)
            | Self::Owned(typed)
            | Self::Piece(typed)
            | Self::Caught(typed) => visit(Part { typed, bound, is_per_row }),
            Self::Optional(Some(inner)) | Self::Reference(inner) => {
                inner.parts(bound, is_per_row, visit);
            }
            Self::Array(items) | Self::Vec(items) => {
                items.iter_mut().for_each(|item| item.parts(bound, is_per_row, visit));
            }
            Self::Closure(parameters, body) => {
                let is_loop = matches!(parameters, Parameters::Row(_) | Parameters::Writer(_));
                body.parts(&[bound, parameters.slots()].concat(), is_per_row || is_loop, visit);
            }
            Self::Call(call) => call.parts(bound, is_per_row, visit),
            Self::Optional(None)
            | Self::Static(..)
            | Self::Shape(_)
            | Self::Host
            | Self::Output
            | Self::Spare => {}
        }
    }
}
