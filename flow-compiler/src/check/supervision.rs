//! What `each`, `retry` and `onError` ask of the executors that have them.

use crate::diagnostic::{Code, Diagnostic, Report};
use crate::model::{Body, Edge, EdgeKind, ExecutorId, Graph};
use crate::spec::Spec;

/// `children` are the graphs before this one.
pub(super) fn check(report: &mut Report, graph: &Graph, spec: &Spec, children: &[Graph]) {
    let asks = Graph::which_ask(children);
    for (executor, spec) in graph.executors.iter().zip(&spec.executors) {
        if let (Body::Workflow(child), Some(key)) = (&executor.body, spec.retry_key)
            && asks[*child]
        {
            let message =
                format!("`{}` may wait for an answer, so it cannot start over", executor.name);
            let help = "put `retry` on the executors or the actions inside it";
            report.add(Diagnostic::new(Code::ConflictingKeys, key, message).help(help));
        }
    }
    for edge in graph.edges.iter().filter(|edge| !edge.is_doubtful) {
        if let EdgeKind::Each { limit } = edge.kind
            && let Some(error) = each(graph, edge, edge.branches[0].to[0], limit)
        {
            report.add(error);
        }
    }
}

fn each(graph: &Graph, edge: &Edge, id: ExecutorId, limit: Option<u64>) -> Option<Diagnostic> {
    let executor = &graph.executors[id];
    let (name, handler) = (&executor.name, executor.handler());
    let refuse = |code, problem: &str, help: &str| {
        let error =
            Diagnostic::new(code, edge.span, format!("`{name}` runs for each item, {problem}"));
        Some(error.label(name.span, "declared here").help(help))
    };
    let is_other = |other: &&Edge| {
        let sends = other.from.contains(&id) && other.kind != EdgeKind::Recover;
        other.span != edge.span && (sends || other.targets().any(|target| target == id))
    };
    let exclusive =
        handler.and_then(|it| it.writes.iter().find(|&&key| graph.state[key].merge.is_none()));
    if let Some(other) = graph.edges.iter().find(is_other) {
        // Two `each` edges are one mistake, which is reported at the later.
        if matches!(other.kind, EdgeKind::Each { .. }) && other.span > edge.span {
            return None;
        }
        let help = "give the other edge an executor of its own; for several steps an item, use a sub-workflow";
        let error = refuse(Code::ConflictingKeys, "so it can have no other edge", help)?;
        Some(error.label(other.span, "the other edge"))
    } else if graph.start == Some(id) {
        refuse(Code::ConflictingKeys, "so it cannot be `start`", "start with what sends the list")
    } else if handler.is_some_and(|handler| handler.sends) {
        let help = "write `output` in place of `sends`, with a `Vec` or an `Option` if need be";
        refuse(Code::ConflictingKeys, "so it must give one result for each", help)
    } else if handler.is_some_and(|handler| handler.state.is_some()) {
        let help = "several items run at once; use a key of the shared state with a `merge`";
        refuse(Code::ConflictingKeys, "so it can have no private `state`", help)
    } else if let Some(&key) = exclusive {
        let problem = format!("and each would write `{}`", graph.state[key].name);
        refuse(Code::WriteConflict, &problem, "give the key a `merge`")
    } else if limit.is_some() && matches!(executor.body, Body::Port) {
        refuse(Code::ConflictingKeys, "and asks about all of them at once", "remove `limit`")
    } else {
        None
    }
}
