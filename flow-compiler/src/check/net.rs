//! Where a graph's messages can be, and which of those places can hold messages at the same time.
//!
//! A message waits in a *place*: before an executor, or in one source's slot of a barrier. The pairs
//! err towards "may".

use crate::model::{Edge, EdgeKind, ExecutorId, Graph};

/// Pairs take the square of this in time and memory.
const MAX_PLACES_FOR_PAIRS: usize = 2048;

type Place = usize;

pub(super) struct Barrier<'g> {
    pub(super) edge: &'g Edge,
    pub(super) target: ExecutorId,
    first_slot: Place,
}

impl Barrier<'_> {
    pub(super) fn slots(&self) -> std::ops::Range<Place> {
        self.first_slot..self.first_slot + self.edge.from.len()
    }
}

/// The places of a graph. The first are the executors' own, and the slots follow.
pub(super) struct Net<'g> {
    graph: &'g Graph,
    /// For each executor: the places that it can send to, each with its edge and branch.
    exits: Vec<Vec<(Place, usize, usize)>>,
    pub(super) barriers: Vec<Barrier<'g>>,
    /// For each slot, a position in `barriers`.
    owners: Vec<usize>,
}

impl<'g> Net<'g> {
    pub(super) fn new(graph: &'g Graph) -> Self {
        let mut net = Self {
            graph,
            exits: vec![Vec::new(); graph.executors.len()],
            barriers: Vec::new(),
            owners: Vec::new(),
        };
        for (index, edge) in graph.edges.iter().enumerate() {
            if let (EdgeKind::Barrier, Some(target)) = (edge.kind, edge.targets().next()) {
                let barrier = Barrier { edge, target, first_slot: net.places() };
                for (slot, &source) in barrier.slots().zip(&edge.from) {
                    net.exits[source].push((slot, index, 0));
                    net.owners.push(net.barriers.len());
                }
                net.barriers.push(barrier);
            } else if let Some(&source) = edge.from.first() {
                for (position, branch) in edge.branches.iter().enumerate() {
                    net.exits[source]
                        .extend(branch.to.iter().map(|&target| (target, index, position)));
                }
            }
        }
        net
    }

    fn places(&self) -> usize {
        self.exits.len() + self.owners.len()
    }

    fn barrier_of(&self, place: Place) -> Option<usize> {
        place.checked_sub(self.exits.len()).map(|slot| self.owners[slot])
    }

    /// The places that can get a message, given that a barrier needs all its slots.
    pub(super) fn reach(&self, start: Option<ExecutorId>) -> Vec<bool> {
        self.flood(start, |barrier| barrier.edge.from.len())
    }

    /// The places that any path leads to from `executor`.
    pub(super) fn downstream(&self, executor: ExecutorId) -> Vec<bool> {
        self.flood(Some(executor), |_| 1)
    }

    fn flood(
        &self,
        start: Option<Place>,
        slots_needed: impl Fn(&Barrier<'_>) -> usize,
    ) -> Vec<bool> {
        let mut is_reached = vec![false; self.places()];
        let mut filled = vec![0; self.barriers.len()];
        let mut due = Vec::from_iter(start);
        while let Some(place) = due.pop() {
            if std::mem::replace(&mut is_reached[place], true) {
                continue;
            }
            match self.barrier_of(place) {
                None => due.extend(self.exits[place].iter().map(|&(next, ..)| next)),
                Some(index) => {
                    filled[index] += 1;
                    let barrier = &self.barriers[index];
                    due.extend((filled[index] == slots_needed(barrier)).then_some(barrier.target));
                }
            }
        }
        is_reached
    }
}

/// The pairs of places that may hold messages at once. A place pairs with itself if it may hold two.
pub(super) struct Pairs {
    places: usize,
    matrix: Vec<bool>,
    /// Pairs whose first place has not been followed onward yet.
    due: Vec<(Place, Place)>,
}

impl Pairs {
    /// `None` for a graph that is too large.
    pub(super) fn of(net: &Net<'_>, is_reached: &[bool]) -> Option<Self> {
        let places = Some(net.places()).filter(|&places| places <= MAX_PLACES_FOR_PAIRS)?;
        let mut pairs = Self { places, matrix: vec![false; places * places], due: Vec::new() };
        for (id, exits) in net.exits.iter().enumerate().filter(|&(id, _)| is_reached[id]) {
            let multiplies = net.graph.executors[id].may_multiply();
            // Each item may fail by itself.
            if net.graph.each_of(id).is_some() {
                let failures =
                    exits.iter().filter(|exit| net.graph.edges[exit.1].kind == EdgeKind::Recover);
                failures.for_each(|&(place, ..)| pairs.add(place, place));
            }
            for (position, &(one, edge, branch)) in exits.iter().enumerate() {
                for &(other, other_edge, other_branch) in
                    &exits[position + usize::from(!multiplies)..]
                {
                    if multiplies || edge != other_edge || branch == other_branch {
                        pairs.add(one, other);
                    }
                }
            }
        }
        // For each barrier and place: how many of the barrier's slots pair with that place.
        let mut paired_slots = vec![0_u16; net.barriers.len() * places];
        while let Some((moving, staying)) = pairs.due.pop() {
            let Some(index) = net.barrier_of(moving) else {
                net.exits[moving].iter().for_each(|&(next, ..)| pairs.add(next, staying));
                continue;
            };
            let paired = &mut paired_slots[index * places + staying];
            *paired += 1;
            if usize::from(*paired) == net.barriers[index].edge.from.len() {
                pairs.add(net.barriers[index].target, staying);
            }
        }
        Some(pairs)
    }

    pub(super) fn has(&self, one: Place, other: Place) -> bool {
        self.matrix[one * self.places + other]
    }

    fn add(&mut self, one: Place, other: Place) {
        for (first, second) in [(one, other), (other, one)] {
            if !std::mem::replace(&mut self.matrix[first * self.places + second], true) {
                self.due.push((first, second));
            }
        }
    }
}
