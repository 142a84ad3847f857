//! Which variables a run has set when it comes to a point, and which of them it goes on to read.

use std::collections::BTreeSet;

use super::{Actions, Block, Exit, Formulas, OUTPUTS, Op, Operand};

/// A bit for each variable.
#[derive(Clone, PartialEq)]
pub(crate) struct Bits(Vec<u64>);

impl Bits {
    fn none(variables: usize) -> Self {
        Self(vec![0; variables.div_ceil(64)])
    }

    fn set(&mut self, variable: usize, is_in: bool) {
        let (word, bit) = (&mut self.0[variable / 64], 1 << (variable % 64));
        *word = if is_in { *word | bit } else { *word & !bit };
    }

    /// Says whether that added any.
    fn add(&mut self, other: &Self) -> bool {
        let words = self.0.iter_mut().zip(&other.0);
        words.fold(false, |has_grown, (word, more)| {
            has_grown | (std::mem::replace(word, *word | more) != *word)
        })
    }

    /// With the first variable in the lowest bit of the first byte.
    pub(crate) fn bytes(&self) -> Vec<u8> {
        let mut bytes: Vec<_> = self.0.iter().flat_map(|word| word.to_le_bytes()).collect();
        bytes.truncate(bytes.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1));
        bytes
    }
}

impl Operand {
    /// Visits the variables that it reads.
    pub(crate) fn reads(&self, formulas: &Formulas, visit: &mut impl FnMut(usize)) {
        match self {
            Self::Variable(variable) => visit(*variable),
            Self::Formula(id) => formulas.reads[*id].iter().copied().for_each(visit),
            Self::Template(parts) | Self::List(parts) => {
                parts.iter().for_each(|part| part.reads(formulas, visit));
            }
            Self::Record(fields) => fields.iter().for_each(|(_, it)| it.reads(formulas, visit)),
            Self::Result(call, _) => call.arguments.iter().for_each(|it| it.reads(formulas, visit)),
            _ => {}
        }
    }
}

impl Op {
    /// Visits the variables that it reads. A change to a part of one reads that too.
    pub(crate) fn reads(&self, formulas: &Formulas, visit: &mut impl FnMut(usize)) {
        let (changed, operands) = match self {
            Self::Assign(place, value) => {
                (Some(place).filter(|it| !it.fields.is_empty()), std::slice::from_ref(value))
            }
            Self::Edit(place, operation) => (Some(place), &operation.arguments[..]),
            Self::Do(operation) => (None, &operation.arguments[..]),
            Self::Open(_, source) => (None, std::slice::from_ref(source)),
            _ => (None, &[][..]),
        };
        changed.into_iter().for_each(|place| visit(place.variable));
        operands.iter().for_each(|operand| operand.reads(formulas, visit));
    }

    /// The variable that it changes.
    pub(crate) fn written(&self) -> Option<usize> {
        match self {
            Self::Assign(place, _) | Self::Edit(place, _) => Some(place.variable),
            _ => None,
        }
    }
}

impl Actions {
    /// For each point: the variables that some way to it sets, and those of them that some way from
    /// it reads before it sets them.
    pub(crate) fn set_and_needed(&self, formulas: &Formulas) -> Vec<(Bits, Bits)> {
        if self.points.is_empty() {
            return Vec::new();
        }
        let (set, live) = (self.set_on_entry(), self.live_on_entry(formulas));
        let of_block = |block: usize| {
            let both = set[block].0.iter().zip(&live[block].0).map(|(set, live)| set & live);
            (set[block].clone(), Bits(both.collect()))
        };
        self.points.iter().map(|point| of_block(point.block)).collect()
    }

    fn set_on_entry(&self) -> Vec<Bits> {
        let mut set = vec![Bits::none(self.variables.len()); self.blocks.len()];
        let (mut is_reached, mut due) = (vec![false; set.len()], BTreeSet::from([0]));
        while let Some(id) = due.pop_first() {
            let (block, mut after) = (&self.blocks[id], set[id].clone());
            block.ops.iter().filter_map(Op::written).for_each(|variable| after.set(variable, true));
            for next in block.successors() {
                if set[next].add(&after) | !std::mem::replace(&mut is_reached[next], true) {
                    due.insert(next);
                }
            }
        }
        set
    }

    fn live_on_entry(&self, formulas: &Formulas) -> Vec<Bits> {
        let mut live = vec![Bits::none(self.variables.len()); self.blocks.len()];
        let mut ways_in = vec![Vec::new(); live.len()];
        for (id, block) in self.blocks.iter().enumerate() {
            block.successors().for_each(|next| ways_in[next].push(id));
        }
        let mut due: BTreeSet<_> = (0..live.len()).collect();
        while let Some(id) = due.pop_last() {
            let before = self.live_before(&self.blocks[id], &live, formulas);
            if live[id].add(&before) {
                due.extend(&ways_in[id]);
            }
        }
        live
    }

    fn live_before(&self, block: &Block, live: &[Bits], formulas: &Formulas) -> Bits {
        let mut now = Bits::none(self.variables.len());
        block.successors().for_each(|next| _ = now.add(&live[next]));
        match &block.exit {
            Exit::Branch { condition, .. } => {
                condition.reads(formulas, &mut |it| now.set(it, true))
            }
            Exit::End => {
                let outputs =
                    self.variables.iter().enumerate().filter(|(_, it)| it.scope == OUTPUTS);
                outputs.for_each(|(variable, _)| now.set(variable, true));
            }
            _ => {}
        }
        for op in block.ops.iter().rev() {
            op.written().into_iter().for_each(|variable| now.set(variable, false));
            op.reads(formulas, &mut |variable| now.set(variable, true));
        }
        // An error may come before any assignment.
        block.on_error.into_iter().for_each(|handler| _ = now.add(&live[handler]));
        now
    }
}
