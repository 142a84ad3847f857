//! Tells an editor what the names in formulas are.

use std::ops::Range;
use std::rc::Rc;

use super::Variables;
use super::names::Resolver;
use crate::diagnostic::Report;
use crate::fx::Ty;
use crate::model::{Block, Formulas, Native, Op, Operand, Place, Variable};

impl Resolver<'_, '_> {
    /// Notes that `path` reads the variable that is first set at the place of `id`.
    pub(super) fn mention_variable(&mut self, id: usize, path: &[(&str, Range<usize>)]) {
        let definition = self.scopes.variables.as_ref().map(|known| known.all[id].name.span);
        let part = (Rc::clone(&self.formula.scalar), self.range_of(path));
        self.report.symbols.mention_in_formula(part, definition, None);
    }

    /// Notes that `path` reads a graph's message or its state.
    pub(super) fn mention_native(&mut self, native: &Native, path: &[(&str, Range<usize>)]) {
        let Some(natives) = self.scopes.natives else { return };
        let key =
            natives.state.iter().find(|key| Some(&key.name.value) == native.state_key.as_ref());
        let names: Vec<_> = path.iter().map(|&(name, _)| name).collect();
        let description = format!("`{}`: `{}`", names.join("."), natives.types.show(&native.ty));
        let part = (Rc::clone(&self.formula.scalar), self.range_of(path));
        let definition = key.map(|key| key.name.span);
        self.report.symbols.mention_in_formula(part, definition, Some(description));
    }

    fn range_of(&self, path: &[(&str, Range<usize>)]) -> Range<usize> {
        self.formula.offset + path[0].1.start..self.formula.offset + path[path.len() - 1].1.end
    }
}

impl Variables {
    /// Declares each variable with its type, once that is settled.
    pub(super) fn describe(&self, report: &mut Report, formulas: &Formulas, blocks: &[Block]) {
        let assigned = self.assigned_types(formulas, blocks);
        for (Variable { scope, name, ty }, assigned) in self.all.iter().zip(assigned) {
            let ty = if assigned.is_empty() || assigned.contains(&Ty::Dynamic) {
                ty.to_string()
            } else {
                assigned.iter().map(Ty::to_string).collect::<Vec<_>>().join(", or ")
            };
            report.symbols.declare(name.span, format!("`{scope}.{name}`: {ty}"));
        }
        for &(span, id) in &self.writes {
            report.symbols.mention(span, self.all[id].name.span);
        }
    }

    /// What is put into each variable whose own type says no more than that it holds data.
    fn assigned_types(&self, formulas: &Formulas, blocks: &[Block]) -> Vec<Vec<Ty>> {
        const MAX_LISTED: usize = 4;
        let mut assigned = vec![Vec::new(); self.all.len()];
        for op in blocks.iter().flat_map(|block| &block.ops) {
            let (variable, ty) = match op {
                Op::Assign(Place { variable, fields }, value) if fields.is_empty() => {
                    let ty = match value {
                        Operand::Record(fields) => Ty::Record(
                            fields.iter().map(|(name, _)| (name.clone(), Ty::Dynamic)).collect(),
                        ),
                        _ => value.ty(formulas, |id| self.all[id].ty.clone()),
                    };
                    (*variable, ty)
                }
                Op::Assign(place, _) | Op::Edit(place, _) => (place.variable, Ty::Dynamic),
                _ => continue,
            };
            let known = &mut assigned[variable];
            let ty = if known.len() < MAX_LISTED || known.contains(&ty) { ty } else { Ty::Dynamic };
            if self.all[variable].ty == Ty::Dynamic && ty != Ty::Blank && !known.contains(&ty) {
                known.push(ty);
            }
        }
        assigned
    }
}
