//! The points of an action list at which stored runs would be refused.

use std::collections::{HashMap, HashSet};

use super::{FindPoints, Pair, Refusal, renaming};
use crate::fx::Ty;
use crate::model::{Actions, BlockId, Exit, Graph, OUTPUTS, Variable, is_scalar};

/// What generated code tells the runtime about an action list.
pub struct ActionList {
    /// In the order of the file.
    pub points: Vec<Point>,
    /// Their full names.
    pub variables: Vec<String>,
}

/// A place at which a run of an [`ActionList`] is stored.
pub struct Point {
    /// The `id` of its action, or what stands in for that.
    pub id: String,
    /// Which of that action's points it is.
    pub name: String,
    /// The ids of the loops around it, outermost first.
    pub loops: Vec<String>,
    /// A bit for each variable that some way to it sets, from the lowest bit of the first byte.
    pub set: Vec<u8>,
    /// The same for those of them that are read after it.
    pub needed: Vec<u8>,
}

impl ActionList {
    pub(crate) fn of(graph: &Graph, actions: &Actions) -> Self {
        let points = actions.points.iter().zip(actions.set_and_needed(&graph.formulas));
        let points = points.map(|(point, (set, needed))| Point {
            id: actions.places[point.action].id.clone(),
            name: point.name.clone(),
            loops: point.loops.clone(),
            set: set.bytes(),
            needed: needed.bytes(),
        });
        let variables = actions.variables.iter().map(ToString::to_string).collect();
        Self { points: points.collect(), variables }
    }
}

pub(super) fn refusals(pair: &Pair<'_>, old: &Actions, find_points: FindPoints) -> Vec<Refusal> {
    let reasons = match (pair.wholesale_change(), &pair.new.actions) {
        (None, Some(new)) => reasons(pair, old, new, find_points),
        (reason, _) => vec![reason; old.points.len()],
    };
    let waits = waiting_blocks(old);
    let refusals = old.points.iter().zip(reasons).filter_map(|(point, reason)| {
        let place = &old.places[point.action];
        Some(pair.refusal(&place.name, place.line, waits.contains(&point.block), reason?))
    });
    refusals.collect()
}

/// The blocks of the points that a waiting run can be at. While one branch waits, so do the run
/// around it and the branches that have ended.
fn waiting_blocks(actions: &Actions) -> HashSet<BlockId> {
    let asks = |id: BlockId| matches!(actions.blocks[id].exit, Exit::Ask(_));
    let mut waits = HashSet::new();
    for (id, block) in actions.blocks.iter().enumerate() {
        match block.exit {
            Exit::Ask(next) => _ = waits.insert(next),
            Exit::Fork { fork, .. }
                if let blocks =
                    actions.forks[fork].strands.iter().flat_map(|it| it.blocks.clone())
                    && blocks.clone().any(asks) =>
            {
                let join = actions.forks[fork].join;
                let ends = |&id: &BlockId| matches!(actions.blocks[id].exit, Exit::Finish(to) if to == join);
                waits.extend(blocks.filter(ends).chain([id]));
            }
            _ => {}
        }
    }
    waits
}

/// For each point of `old`, why a run there is refused.
fn reasons(
    pair: &Pair<'_>,
    old: &Actions,
    new: &Actions,
    find_points: FindPoints,
) -> Vec<Option<String>> {
    let (old_list, new_list) = (ActionList::of(pair.old, old), ActionList::of(pair.new, new));
    let retyped = retyped(old, new);
    let everywhere = new_capture(old, new).or_else(|| renamed_output(old, new));
    let reason = |found: Result<usize, String>| {
        let needed = match found {
            Ok(position) => &new_list.points[position].needed,
            Err(reason) => return Some(reason),
        };
        let is_needed =
            |at: usize| needed.get(at / 8).is_some_and(|byte| byte >> (at % 8) & 1 == 1);
        let misfit = || retyped.iter().find(|(variable, _)| is_needed(*variable));
        everywhere.clone().or_else(|| misfit().map(|(_, reason)| reason.clone()))
    };
    find_points(&old_list, &new_list).into_iter().map(reason).collect()
}

/// The variables of `new` that take only one type, and may have held another.
fn retyped(old: &Actions, new: &Actions) -> Vec<(usize, String)> {
    let types: HashMap<_, _> = old.variables.iter().map(|it| (it.to_string(), &it.ty)).collect();
    let misfit = |(position, variable): (usize, &Variable)| {
        let (had, has) = (*types.get(&variable.to_string())?, &variable.ty);
        (is_scalar(has) && had != has && *had != Ty::Blank)
            .then(|| (position, format!("`{variable}` held {had}, and is now {has}")))
    };
    new.variables.iter().enumerate().filter_map(misfit).collect()
}

fn renamed_output(old: &Actions, new: &Actions) -> Option<String> {
    let [old, new] = [old, new].map(|actions| {
        actions.variables.iter().filter(|it| it.scope == OUTPUTS).map(|it| &*it.name.value)
    });
    renaming(old, new).map(|(old, new)| format!("`{OUTPUTS}` had `{old}`, and now has `{new}`"))
}

/// An executor's actions take what they read of its message and of the state when they begin.
fn new_capture(old: &Actions, new: &Actions) -> Option<String> {
    let [mut old, mut new] = [old, new].map(|actions| {
        actions.embedding.iter().flat_map(|it| &it.captures).map(ToString::to_string)
    });
    let had: HashSet<_> = old.by_ref().collect();
    let capture = new.find(|capture| !had.contains(capture))?;
    Some(format!("the actions now read `{capture}`, which a run that has begun them lacks"))
}
