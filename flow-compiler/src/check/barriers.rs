//! Barriers that can never fill.
//!
//! A message waits in a *place*: before an executor, or in one source's slot of a barrier. The
//! check works out which pairs of places may hold messages at the same time, erring towards "may",
//! so a barrier that it refuses truly cannot fill. The runtime reports the ones that it lets pass.

use crate::diagnostic::{Code, Diagnostic, Report};
use crate::model::{Edge, EdgeKind, ExecutorId, Graph};

/// Pairs take the square of this in time and memory.
const MAX_PLACES_FOR_PAIRS: usize = 2048;

type Place = usize;

/// `is_whole` tells for each executor whether all the ways to it are known.
pub(super) fn check(report: &mut Report, graph: &Graph, is_whole: &[bool]) {
    let net = Net::new(graph);
    if net.barriers.is_empty() {
        return;
    }
    let is_reached = net.reach(graph.start);
    let has_choice = graph.edges.iter().any(|edge| edge.branches.len() > 1);
    let pairs =
        (has_choice && net.places() <= MAX_PLACES_FOR_PAIRS).then(|| Pairs::of(&net, &is_reached));
    let mut is_explained: Vec<_> = is_whole.iter().map(|is_whole| !is_whole).collect();

    // Those that wait on themselves come first, since they starve the barriers after them.
    for waits_on_itself in [true, false] {
        for barrier in &net.barriers {
            if is_explained[barrier.target] || !barrier.slots().any(|slot| is_reached[slot]) {
                continue;
            }
            let error = if waits_on_itself {
                deadlock(graph, &net, barrier, &is_reached)
            } else {
                pairs.as_ref().and_then(|pairs| exclusion(graph, barrier, pairs, &is_reached))
            };
            if let Some(error) = error {
                report.add(error);
                let downstream = net.downstream(barrier.target);
                is_explained
                    .iter_mut()
                    .zip(downstream)
                    .for_each(|(explained, is_after)| *explained |= is_after);
            }
        }
    }
}

fn never_fills(graph: &Graph, barrier: &Barrier<'_>, reason: String) -> Diagnostic {
    let message = format!(
        "the barrier before `{}` can never fill: {reason}",
        graph.executors[barrier.target].name
    );
    Diagnostic::new(Code::BarrierNeverFills, barrier.edge.span, message)
}

fn deadlock(
    graph: &Graph,
    net: &Net<'_>,
    barrier: &Barrier<'_>,
    is_reached: &[bool],
) -> Option<Diagnostic> {
    let mut starved = barrier.edge.from.iter().filter(|&&source| !is_reached[source]).peekable();
    starved.peek()?;
    let downstream = net.downstream(barrier.target);
    let source = &graph.executors[*starved.find(|&&source| downstream[source])?].name;
    let error = never_fills(graph, barrier, format!("`{source}` can only run after it has filled"));
    Some(
        error
            .label(source.span, "waits for the barrier")
            .help(format!("give `{source}` another way in, or take it out of the barrier")),
    )
}

fn exclusion(
    graph: &Graph,
    barrier: &Barrier<'_>,
    pairs: &Pairs,
    is_reached: &[bool],
) -> Option<Diagnostic> {
    let slots = || barrier.slots().zip(&barrier.edge.from).filter(|&(slot, _)| is_reached[slot]);
    let (one, other) = slots().find_map(|(slot, one)| {
        slots()
            .find(|&(later, _)| later > slot && !pairs.has(slot, later))
            .map(|(_, other)| (one, other))
    })?;
    let (one, other) = (&graph.executors[*one].name, &graph.executors[*other].name);
    let error = never_fills(
        graph,
        barrier,
        format!("a run takes the way to `{one}` or the way to `{other}`, never both"),
    );
    Some(error.help("a barrier waits for all its sources; to go on after whichever runs, write one edge for each"))
}

struct Barrier<'g> {
    edge: &'g Edge,
    target: ExecutorId,
    first_slot: Place,
}

impl Barrier<'_> {
    fn slots(&self) -> std::ops::Range<Place> {
        self.first_slot..self.first_slot + self.edge.from.len()
    }
}

/// The places of a graph. The first are the executors' own, and the slots follow.
struct Net<'g> {
    graph: &'g Graph,
    /// For each executor: the places that it can send to, each with its edge and branch.
    exits: Vec<Vec<(Place, usize, usize)>>,
    barriers: Vec<Barrier<'g>>,
    /// For each slot, a position in `barriers`.
    owners: Vec<usize>,
}

impl<'g> Net<'g> {
    fn new(graph: &'g Graph) -> Self {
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
    fn reach(&self, start: Option<ExecutorId>) -> Vec<bool> {
        self.flood(start, |barrier| barrier.edge.from.len())
    }

    /// The places that any path leads to from `executor`.
    fn downstream(&self, executor: ExecutorId) -> Vec<bool> {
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
struct Pairs {
    places: usize,
    matrix: Vec<bool>,
    /// Pairs whose first place has not been followed onward yet.
    due: Vec<(Place, Place)>,
}

impl Pairs {
    fn of(net: &Net<'_>, is_reached: &[bool]) -> Self {
        let places = net.places();
        let mut pairs = Self { places, matrix: vec![false; places * places], due: Vec::new() };
        for (id, exits) in net.exits.iter().enumerate().filter(|&(id, _)| is_reached[id]) {
            let multiplies = net.graph.executors[id].may_multiply();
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
        pairs
    }

    fn has(&self, one: Place, other: Place) -> bool {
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
