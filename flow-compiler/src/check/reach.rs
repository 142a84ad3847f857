//! Every executor can be reached, and every result goes somewhere.

use super::executors::Doubts;
use crate::diagnostic::{Code, Diagnostic, Report};
use crate::model::{Executor, ExecutorId, Graph, Type, Types};

/// Returns, for each executor, whether all the ways to it are known.
pub(super) fn check(
    report: &mut Report,
    types: &Types,
    graph: &Graph,
    doubts: &Doubts,
) -> Vec<bool> {
    let count = graph.executors.len();
    let spreader = Spreader { graph, edges_by_source: graph.edges_by_source() };
    let (mut is_reached, mut is_doubtful) = (vec![false; count], vec![false; count]);
    spreader.spread(&mut is_reached, graph.start);

    let doubtful_edges = graph.edges.iter().filter(|edge| edge.is_doubtful);
    let sourceless =
        doubtful_edges.clone().filter(|edge| edge.from.is_empty()).flat_map(|edge| edge.targets());
    let lost_messages = distinct_types(&doubts.lost_messages);
    let may_get_lost_message =
        |&id: &ExecutorId| lost_messages.iter().any(|ty| ty.fits(&graph.executors[id].input));
    let suspects: Vec<_> = sourceless
        .chain(doubts.maybe_reached.iter().copied())
        .chain((0..count).filter(may_get_lost_message))
        .collect();
    spreader.spread(&mut is_reached, suspects.iter().copied());
    spreader.spread(
        &mut is_doubtful,
        suspects.into_iter().chain(doubtful_edges.flat_map(|edge| edge.targets())),
    );

    let cut_off = cut_off_heads(graph, &spreader, &is_reached);
    let mut unused = unused_results(graph, doubts, &spreader, &is_reached);
    for &head in &cut_off {
        if report.is_full() {
            break;
        }
        // One forgotten edge leaves both a result unused and its taker unreached.
        let fits = |&id: &ExecutorId| graph.executors[id].message == graph.executors[head].input;
        let sender = unused.iter().position(fits).map(|position| unused.remove(position));
        report.add(unreachable(graph, head, sender));
    }
    unused.into_iter().for_each(|id| report.add(unused_result(types, &graph.executors[id])));
    spreader.spread(&mut is_doubtful, cut_off);
    is_doubtful.into_iter().map(|is_doubtful| !is_doubtful).collect()
}

/// The head of each part that is cut off.
fn cut_off_heads(graph: &Graph, spreader: &Spreader<'_>, is_reached: &[bool]) -> Vec<ExecutorId> {
    let mut has_edge_in = vec![false; is_reached.len()];
    graph
        .edges
        .iter()
        .flat_map(|edge| edge.targets())
        .for_each(|target| has_edge_in[target] = true);
    let mut candidates: Vec<_> = (0..is_reached.len()).collect();
    // A part that is a cycle has no head, so its first executor stands for it.
    candidates.sort_by_key(|&id| has_edge_in[id]);
    let mut is_explained = is_reached.to_vec();
    candidates.retain(|&id| {
        let is_head = !is_explained[id];
        spreader.spread(&mut is_explained, [id]);
        is_head
    });
    candidates
}

fn unreachable(graph: &Graph, id: ExecutorId, likely_sender: Option<ExecutorId>) -> Diagnostic {
    let name = &graph.executors[id].name;
    let message = format!("executor `{name}` is never reached from `start`");
    let error = Diagnostic::new(Code::UnreachableExecutor, name.span, message);
    match likely_sender.map(|sender| &graph.executors[sender].name) {
        Some(sender) => error
            .label(sender.span, "its result goes nowhere")
            .help(format!("is the edge `{{from: {sender}, to: {name}}}` missing?")),
        None => error.help(format!("add an edge to `{name}`, or remove it")),
    }
}

fn unused_results(
    graph: &Graph,
    doubts: &Doubts,
    spreader: &Spreader<'_>,
    is_reached: &[bool],
) -> Vec<ExecutorId> {
    let mut is_used: Vec<_> =
        spreader.edges_by_source.iter().map(|edges| !edges.is_empty()).collect();
    graph.outputs.iter().chain(&doubts.maybe_sending).for_each(|&id| is_used[id] = true);
    let lost_senders = distinct_types(&doubts.lost_senders);
    let is_excused =
        |result: &Type| result.fits(&Type::unit()) || lost_senders.iter().any(|ty| ty.fits(result));
    (0..is_used.len())
        .filter(|&id| is_reached[id] && !is_used[id] && !is_excused(&graph.executors[id].message))
        .collect()
}

fn unused_result(types: &Types, Executor { name, message: result, .. }: &Executor) -> Diagnostic {
    let message = format!("the `{}` from executor `{name}` goes nowhere", types.show(result));
    let help =
        format!("add an edge from `{name}`, list it under `outputs`, or make its result `()`");
    Diagnostic::new(Code::UnusedResult, name.span, message).help(help)
}

/// A short list that fits whatever `types` fits, since it is compared with every executor.
fn distinct_types(types: &[Type]) -> &[Type] {
    if types.len() > 100 { &[Type::Unknown] } else { types }
}

struct Spreader<'g> {
    graph: &'g Graph,
    edges_by_source: Vec<Vec<usize>>,
}

impl Spreader<'_> {
    /// Marks `seeds` and all that lies downstream of them.
    fn spread(&self, marks: &mut [bool], seeds: impl IntoIterator<Item = ExecutorId>) {
        let mut due: Vec<_> = seeds.into_iter().collect();
        while let Some(id) = due.pop() {
            if !std::mem::replace(&mut marks[id], true) {
                due.extend(
                    self.edges_by_source[id]
                        .iter()
                        .flat_map(|&edge| self.graph.edges[edge].targets()),
                );
            }
        }
    }
}
