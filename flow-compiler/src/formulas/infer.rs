//! Checks formulas, and gives each variable the narrowest type that holds all it is assigned.

use std::collections::{BTreeMap, BTreeSet};

use super::names::{Resolver, Scopes};
use super::{Parsed, diagnostic};
use crate::diagnostic::Report;
use crate::fx::{self, Problem, ProblemKind, Ty};
use crate::model::{Block, Formulas, Op, Operand, Place, is_scalar};

impl Parsed {
    /// Checks the formulas that `formulas` does not hold yet. `blocks` are the actions around them.
    ///
    /// A variable starts as `Blank`, and can only widen: to one scalar type, then to `Dynamic`. So
    /// each formula is checked again at most twice for each variable that it reads.
    pub(crate) fn check(
        &self,
        report: &mut Report,
        formulas: &mut Formulas,
        scopes: &mut Scopes<'_>,
        blocks: &[Block],
    ) {
        let first = formulas.checked.len();
        formulas.checked.resize(self.0.len(), None);
        formulas.places_of.resize(self.0.len(), 0..0);
        let mut assigned = vec![Vec::new(); self.0.len() - first];
        for op in blocks.iter().flat_map(|block| &block.ops) {
            match op {
                Op::Assign(Place { variable, fields }, Operand::Formula(id))
                    if fields.is_empty() =>
                {
                    assigned[id - first].push(*variable)
                }
                Op::Assign(
                    Place { variable, fields },
                    Operand::Result(_, reply @ Ty::Record(_)),
                ) if fields.is_empty() => _ = hold(scopes, *variable, reply.clone()),
                Op::Assign(Place { variable, fields }, value) if fields.is_empty() => {
                    _ = widen(scopes, *variable, &value.ty(formulas, |_| Ty::Dynamic))
                }
                Op::Assign(place, _) | Op::Edit(place, _) => {
                    _ = widen(scopes, place.variable, &Ty::Dynamic)
                }
                _ => {}
            }
        }

        let mut readers = vec![
            BTreeSet::new();
            scopes.variables.as_ref().map_or(0, |variables| variables.all.len())
        ];
        let mut problems: Vec<Vec<Problem>> = vec![Vec::new(); assigned.len()];
        let mut field_reads = BTreeMap::new();
        // Assignments come first, so that the other formulas are checked just once.
        let mut due: BTreeSet<_> =
            (first..self.0.len()).map(|id| (assigned[id - first].is_empty(), id)).collect();
        while let Some((_, id)) = due.pop_first() {
            let (formula, first_place) = (&self.0[id], formulas.places.len());
            let mut resolver = Resolver {
                report,
                scopes,
                formulas,
                formula,
                reads: Vec::new(),
                field_reads: Vec::new(),
            };
            let checked = fx::check(&formula.expr, &mut resolver, formula.expected.as_ref());
            let has_unknown_name = checked.as_ref().is_err_and(|found| {
                found.iter().any(|problem| problem.kind == ProblemKind::Reported)
            });
            field_reads.insert(id, resolver.field_reads);
            for read in resolver.reads.into_iter().filter(|_| !has_unknown_name) {
                readers[read].insert(id);
            }
            formulas.places_of[id] = first_place..formulas.places.len();
            let ty = checked.as_ref().map_or(Ty::Dynamic, |checked| checked.ty().clone());
            (formulas.checked[id], problems[id - first]) =
                checked.map_or_else(|found| (None, found), |checked| (Some(checked), Vec::new()));
            for &variable in
                assigned[id - first].iter().filter(|&&variable| widen(scopes, variable, &ty))
            {
                due.extend(
                    readers[variable]
                        .iter()
                        .map(|&reader| (assigned[reader - first].is_empty(), reader)),
                );
            }
        }

        if let Some(variables) = &scopes.variables {
            let reads = field_reads
                .iter()
                .flat_map(|(&id, reads)| reads.iter().map(move |read| (id, read)));
            self.check_fields(report, formulas, (&variables.all, blocks), reads);
            variables.describe(report, formulas, blocks);
        }
        for (formula, found) in self.0[first..].iter().zip(problems) {
            for problem in found.into_iter().filter(|problem| problem.kind != ProblemKind::Reported)
            {
                report.add(diagnostic(report, &formula.scalar, formula.offset, problem));
            }
        }
    }
}

/// Makes the variable able to hold a `ty` too, and returns whether that changed its type.
fn widen(scopes: &mut Scopes<'_>, variable: usize, ty: &Ty) -> bool {
    let stored = match ty {
        Ty::Blank => return false,
        Ty::Choice(_) => Ty::Text,
        scalar if is_scalar(scalar) => scalar.clone(),
        _ => Ty::Dynamic,
    };
    hold(scopes, variable, stored)
}

/// As [`widen`], with the type as it is. Only a reply's schema makes that a record's.
fn hold(scopes: &mut Scopes<'_>, variable: usize, stored: Ty) -> bool {
    let Some(current) = scopes.variables.as_mut().map(|variables| &mut variables.all[variable].ty)
    else {
        return false;
    };
    let widened = if *current == Ty::Blank || *current == stored { stored } else { Ty::Dynamic };
    std::mem::replace(current, widened) != *current
}
