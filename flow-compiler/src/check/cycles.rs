//! Cycles that no message can leave.

use std::collections::{BTreeSet, HashMap};

use crate::diagnostic::{Code, Diagnostic, Report};
use crate::model::{Edge, ExecutorId, Graph};
use crate::suggest;

/// Returns whether there is no such cycle.
///
/// An executor is *trapped* if running it is sure to make a trapped executor run. A handler with
/// `sends` and a sub-workflow may send nothing, and a port may never be answered, so none of those
/// is trapped.
pub(super) fn check(report: &mut Report, graph: &Graph) -> bool {
    let edges_by_source = graph.edges_by_source();
    let trap = |id: ExecutorId, is_trapped: &[bool]| {
        let mut edges = edges_by_source[id].iter().map(|&edge| &graph.edges[edge]);
        edges.find(|edge| {
            edge.is_total()
                && edge.branches.iter().all(|branch| branch.to.iter().any(|&to| is_trapped[to]))
        })
    };
    let mut senders = vec![Vec::new(); graph.executors.len()];
    for edge in &graph.edges {
        edge.targets().for_each(|target| senders[target].extend(&edge.from));
    }

    let mut is_trapped: Vec<_> =
        graph.executors.iter().map(|executor| executor.always_replies()).collect();
    let mut due: BTreeSet<ExecutorId> = (0..is_trapped.len()).collect();
    while let Some(id) = due.pop_last() {
        if is_trapped[id] && trap(id, &is_trapped).is_none() {
            is_trapped[id] = false;
            due.extend(&senders[id]);
        }
    }

    // Following trapped executors always ends in a cycle: a new one, or one that is reported.
    let mut walk_of = HashMap::new();
    for first in (0..is_trapped.len()).filter(|&id| is_trapped[id]) {
        let (mut path, mut at, mut last_edge) = (Vec::new(), first, None);
        while !walk_of.contains_key(&at)
            && let Some(edge) = trap(at, &is_trapped)
            && let Some(next) = edge.targets().find(|&to| is_trapped[to])
        {
            walk_of.insert(at, (first, path.len()));
            path.push(at);
            (at, last_edge) = (next, Some(edge));
        }
        if let (Some(&(walk, position)), Some(edge)) = (walk_of.get(&at), last_edge)
            && walk == first
        {
            report.add(endless(graph, &path[position..], edge));
        }
    }
    walk_of.is_empty()
}

fn endless(graph: &Graph, cycle: &[ExecutorId], closing: &Edge) -> Diagnostic {
    let names = suggest::list(cycle.iter().map(|&id| &graph.executors[id].name), "and");
    Diagnostic::new(Code::EndlessCycle, closing.span, format!("the cycle through {names} has no way out"))
        .help("make one of its edges conditional with `when`, `switch` or `match`, so that a message can leave it")
}
