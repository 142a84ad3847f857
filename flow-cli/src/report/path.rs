//! The nodes and the arrows that a run has taken.

use std::collections::{BTreeSet, HashSet};

use flow_compiler::picture::{Arrow, Role};
use flow_runtime::durable::Stage;
use flow_runtime::durable::timeline::{Invocation, Superstep, Wait};

use super::Run;
use crate::graph::svg::{Mark, Marks};

/// Where a run went from a node: to another, or with `None` to an end.
type Move = (usize, Option<usize>);

struct Marker<'a> {
    run: &'a Run<'a>,
    marks: Marks,
    /// The positions of the arrows from, and to, each node.
    out_of: Vec<Vec<usize>>,
    into: Vec<Vec<usize>>,
    /// Those along one arrow.
    steps: BTreeSet<Move>,
    /// Those from one point of a stored action list to the next, with no word of what lay between.
    leaps: BTreeSet<Move>,
}

pub(super) fn marks(run: &Run<'_>) -> Marks {
    let (nodes, arrows) = (run.picture.nodes.len(), &run.picture.arrows);
    let mut marker = Marker {
        run,
        marks: Marks {
            nodes: vec![Mark::Untaken; nodes],
            arrows: vec![Mark::Untaken; arrows.len()],
        },
        out_of: vec![Vec::new(); nodes],
        into: vec![Vec::new(); nodes],
        steps: BTreeSet::new(),
        leaps: BTreeSet::new(),
    };
    for (position, arrow) in arrows.iter().enumerate() {
        marker.out_of[arrow.from].push(position);
        marker.into[arrow.to].push(position);
    }
    let input = arrows.iter().filter(|arrow| run.picture.nodes[arrow.from].role == Role::Start);
    marker
        .steps
        .extend(input.filter(|_| !run.picture.is_action_list).map(|it| (it.from, Some(it.to))));
    run.timeline.steps.iter().for_each(|step| marker.gather(step));
    std::mem::take(&mut marker.steps).into_iter().for_each(|step| marker.step(step));
    std::mem::take(&mut marker.leaps).into_iter().for_each(|leap| marker.leap(leap));

    let last = run.timeline.steps.iter().rfind(|step| step.millis.is_some());
    for Wait::Request { place, .. } | Wait::Barrier { place, .. } in
        last.iter().flat_map(|it| &it.waits)
    {
        run.node(place).into_iter().for_each(|node| marker.marks.nodes[node] = Mark::Waiting);
    }
    run.failed.into_iter().for_each(|node| marker.marks.nodes[node] = Mark::Failed);
    marker.marks
}

impl Marker<'_> {
    fn gather(&mut self, step: &Superstep) {
        let run = self.run;
        let has_ended = run.is_last(step) && run.timeline.stage == Stage::Completed;
        if let Some(trail) = &step.trail {
            self.marks.nodes[trail.last] = Mark::Taken;
            self.steps.extend(trail.moves.iter().map(|&(from, to)| (from, Some(to))));
            return self.steps.extend(has_ended.then_some((trail.last, None)));
        }
        for Invocation { place, sent, outputs, is_finished, .. } in &step.invocations {
            let Some(node) = run.node(place) else { continue };
            self.marks.nodes[node] = Mark::Taken;
            if run.picture.is_action_list {
                let failed = run.failed.filter(|&failed| !is_finished && failed != node);
                let next = sent.iter().filter_map(|(to, _)| run.node(to)).chain(failed);
                self.leaps.extend(
                    next.map(|to| (node, Some(to))).chain(has_ended.then_some((node, None))),
                );
            } else {
                let targets = sent.iter().filter_map(|(to, _)| run.node(to));
                self.steps.extend(targets.map(|to| (node, Some(to))));
                self.steps.extend((!outputs.is_empty()).then_some((node, None)));
            }
        }
        for barrier in step.filled.iter().filter_map(|barrier| run.node(barrier)) {
            self.out_of[barrier]
                .clone()
                .into_iter()
                .for_each(|arrow| self.mark(arrow, Mark::Taken));
        }
    }

    fn arrow(&self, position: usize) -> &Arrow {
        &self.run.picture.arrows[position]
    }

    fn role(&self, node: usize) -> Role {
        self.run.picture.nodes[node].role
    }

    fn is_concurrent(&self, node: usize) -> bool {
        self.run.picture.nodes[node].is_concurrent
    }

    fn forks(&self, node: usize) -> bool {
        self.out_of[node].iter().any(|&arrow| self.is_concurrent(self.arrow(arrow).to))
    }

    fn arrives(&self, arrow: usize, target: Option<usize>) -> bool {
        let to = self.arrow(arrow).to;
        target.map_or(self.role(to) == Role::End, |target| to == target)
    }

    fn mark(&mut self, position: usize, mark: Mark) {
        let &Arrow { from, to, .. } = self.arrow(position);
        let Marks { nodes, arrows } = &mut self.marks;
        arrows[position] = arrows[position].max(mark);
        [from, to].into_iter().for_each(|node| nodes[node] = nodes[node].max(mark));
    }

    /// Of several arrows between the same two nodes, the record does not say which.
    fn step(&mut self, (from, to): Move) {
        let near = to.map(|to| &self.into[to]).filter(|into| into.len() < self.out_of[from].len());
        let arrows = near.unwrap_or(&self.out_of[from]).iter().copied();
        let arrows: Vec<_> =
            arrows.filter(|&it| self.arrow(it).from == from && self.arrives(it, to)).collect();
        let mark = if arrows.len() == 1 { Mark::Taken } else { Mark::Possible };
        arrows.into_iter().for_each(|arrow| self.mark(arrow, mark));
        [from].into_iter().chain(to).for_each(|node| self.marks.nodes[node] = Mark::Taken);
    }

    /// Every way between the two that passes no call is possible, and what they all share is certain.
    fn leap(&mut self, (from, to): Move) {
        // What happens in branches is not among the supersteps, so a run may have been anywhere there.
        let is_passable = |node| {
            self.is_concurrent(node)
                || !matches!(self.role(node), Role::Agent | Role::Tool) && !self.forks(node)
        };
        let ahead = flood(self.out_of[from].clone(), |arrow| {
            let node = self.arrow(arrow).to;
            if is_passable(node) { &self.out_of[node][..] } else { &[] }
        });
        let last: Vec<_> = ahead.iter().copied().filter(|&arrow| self.arrives(arrow, to)).collect();
        let mut possible = flood(last.clone(), |arrow| {
            let node = self.arrow(arrow).from;
            if is_passable(node) && ahead.contains(&arrow) { &self.into[node][..] } else { &[] }
        });
        possible.retain(|arrow| ahead.contains(arrow));
        let in_branches = flood(self.out_of[from].clone(), |arrow| match self.arrow(arrow).to {
            node if self.is_concurrent(node) => &self.out_of[node][..],
            _ => &[],
        });
        let begun =
            in_branches.into_iter().filter(|&arrow| self.is_concurrent(self.arrow(arrow).to));
        let doubtful: Vec<_> = begun.chain(possible.iter().copied()).collect();
        doubtful.into_iter().for_each(|arrow| self.mark(arrow, Mark::Possible));
        // From one point of an action to another, a run need not leave it.
        if to == Some(from) {
            return;
        }
        let only = |arrows: &[usize]| match Vec::from_iter(
            arrows.iter().filter(|it| possible.contains(it)),
        )[..]
        {
            [&only] => vec![only],
            _ => Vec::new(),
        };
        let mut certain = flood(only(&self.out_of[from]), |arrow| {
            if self.arrives(arrow, to) {
                Vec::new()
            } else {
                only(&self.out_of[self.arrow(arrow).to])
            }
        });
        certain.extend(flood(only(&last), |arrow| match self.arrow(arrow).from {
            node if node == from => Vec::new(),
            node => only(&self.into[node]),
        }));
        certain.into_iter().for_each(|arrow| self.mark(arrow, Mark::Taken));
    }
}

/// The arrows that are `due`, and all that `next` leads to from them.
fn flood<N: AsRef<[usize]>>(mut due: Vec<usize>, next: impl Fn(usize) -> N) -> HashSet<usize> {
    let mut found = HashSet::new();
    while let Some(arrow) = due.pop() {
        if found.insert(arrow) {
            due.extend(next(arrow).as_ref());
        }
    }
    found
}
