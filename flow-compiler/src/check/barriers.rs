//! Barriers that can never fill.
//!
//! A barrier that is refused truly cannot fill. The runtime reports the ones that are let pass.

use super::net::{Barrier, Net, Pairs};
use crate::diagnostic::{Code, Diagnostic, Report};
use crate::model::Graph;

/// `is_whole` tells for each executor whether all the ways to it are known.
pub(super) fn check(report: &mut Report, graph: &Graph, is_whole: &[bool]) {
    let net = Net::new(graph);
    if net.barriers.is_empty() {
        return;
    }
    let is_reached = net.reach(graph.start);
    let has_choice = graph.edges.iter().any(|edge| edge.branches.len() > 1);
    let pairs = has_choice.then(|| Pairs::of(&net, &is_reached)).flatten();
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
