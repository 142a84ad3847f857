//! Keys without a `merge` whose writers are sure to run in the same superstep.

use std::collections::{BTreeMap, HashMap, HashSet};

use crate::diagnostic::{Code, Diagnostic, Report};
use crate::model::{Edge, EdgeKind, ExecutorId, Graph};

/// How many invocations to follow in all. The runtime reports the conflicts beyond them.
const MAX_INVOCATIONS: usize = 200_000;

/// The executors of one superstep, each with whether it gets more than one message.
type Superstep = BTreeMap<ExecutorId, bool>;

pub(super) fn check(report: &mut Report, graph: &Graph) {
    let exclusive_keys = |id: ExecutorId| {
        let writes = graph.executors[id].handler().map_or(&[][..], |handler| &handler.writes);
        writes.iter().copied().filter(|&key| graph.state[key].merge.is_none())
    };
    if !(0..graph.executors.len()).any(|id| exclusive_keys(id).next().is_some()) {
        return;
    }
    let is_sure = |edge: &&Edge| edge.kind == EdgeKind::Direct && edge.is_total();
    let mut sure_targets = vec![Vec::new(); graph.executors.len()];
    graph
        .edges
        .iter()
        .filter(is_sure)
        .for_each(|edge| sure_targets[edge.from[0]].extend(edge.targets()));

    // A message that takes a branch also takes its sender's unconditional edges.
    let choices = graph.edges.iter().filter(|edge| {
        !edge.is_doubtful
            && !is_sure(edge)
            && matches!(edge.kind, EdgeKind::Direct | EdgeKind::Switch | EdgeKind::Match)
    });
    let chosen = choices
        .flat_map(|edge| edge.branches.iter().map(|branch| (edge.from[0], branch.to.as_slice())));
    let forks = (0..sure_targets.len()).map(|id| (id, &[][..])).chain(chosen);

    let (mut seen, mut reported, mut followed) = (HashSet::new(), HashSet::new(), 0);
    for (source, chosen) in forks {
        let mut step =
            superstep(sure_targets[source].iter().chain(chosen).map(|&target| (target, false)));
        while step.len() > 1 || step.values().any(|&is_repeated| is_repeated) {
            followed += step.len();
            if followed > MAX_INVOCATIONS {
                return;
            }
            if !seen.insert(step.clone()) {
                break;
            }
            let mut writers = HashMap::new();
            for (&id, &is_repeated) in &step {
                for key in exclusive_keys(id) {
                    let first = writers.insert(key, id).or(is_repeated.then_some(id));
                    if let Some(first) = first.filter(|_| reported.insert(key)) {
                        report.add(conflict(graph, key, first, id));
                    }
                }
            }
            let repliers = step.iter().filter(|&(&id, _)| graph.executors[id].always_replies());
            step = superstep(repliers.flat_map(|(&id, &is_repeated)| {
                sure_targets[id].iter().map(move |&to| (to, is_repeated))
            }));
        }
    }
}

fn superstep(messages: impl Iterator<Item = (ExecutorId, bool)>) -> Superstep {
    let mut step = Superstep::new();
    for (target, is_repeated) in messages {
        step.entry(target).and_modify(|repeated| *repeated = true).or_insert(is_repeated);
    }
    step
}

fn conflict(graph: &Graph, key: usize, first: ExecutorId, second: ExecutorId) -> Diagnostic {
    let (key, one, other) =
        (&graph.state[key].name, &graph.executors[first].name, &graph.executors[second].name);
    let error = if first == second {
        Diagnostic::new(
            Code::WriteConflict,
            other.span,
            format!("`{one}` gets two messages in one superstep, and writes `{key}` for each"),
        )
    } else {
        Diagnostic::new(
            Code::WriteConflict,
            other.span,
            format!("`{one}` and `{other}` both write `{key}` in the same superstep"),
        )
        .label(one.span, "the other writer")
    };
    error.label(key.span, "has no `merge`").help(
        "give the key a `merge`: `sum`, `append`, `min`, `max`, `last`, or one written in Rust",
    )
}
