//! The choices that a workflow makes, marked so that a test run tells which way each one went.

use crate::actions::can_run;
use crate::model::{Actions, EdgeKind, Graph, Guard, Op, Operand, Operation, Program, Reason};
use crate::picture::caption;
use crate::source::Span;
use crate::suggest;

/// One way that a run can go, where it has a choice.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Branch {
    /// The edge or the action that chooses.
    pub span: Span,
    /// Which way it is, as a phrase.
    pub description: String,
}

/// A run reports each branch by its position in the list that this returns.
pub(crate) fn mark(program: &mut Program) -> Vec<Branch> {
    let mut branches = Vec::new();
    let mut add = |span, description| {
        branches.push(Branch { span, description });
        branches.len() - 1
    };
    for graph in &mut program.graphs {
        mark_edges(graph, &mut add);
        graph.actions.iter_mut().for_each(|actions| mark_actions(actions, &mut add));
    }
    branches
}

fn mark_edges(graph: &mut Graph, add: &mut impl FnMut(Span, String) -> usize) {
    let Graph { edges, executors, hooks, .. } = graph;
    for edge in edges {
        let mut add = |to: &[usize], why: String| {
            let targets = to.iter().map(|&target| &executors[target].name);
            let to = if to.is_empty() { "nowhere".into() } else { suggest::list(targets, "and") };
            let from = &executors[edge.from[0]].name;
            add(edge.span, format!("from `{from}` to {to}, {why}"))
        };
        for branch in &mut edge.branches {
            let guard = caption(branch.guard_text.as_deref().unwrap_or_default());
            branch.marks = match (edge.kind, branch.guard) {
                (EdgeKind::Select(hook), _) => {
                    let why = format!("as `{}` selects", hooks[hook].name);
                    branch.to.iter().map(|&target| add(&[target], why.clone())).collect()
                }
                (EdgeKind::Switch, Guard::Otherwise) => vec![add(&branch.to, "by default".into())],
                (EdgeKind::Recover, _) => vec![add(&branch.to, "on an error".into())],
                (_, Guard::Otherwise) => Vec::new(),
                (_, Guard::Variant(_)) => vec![add(&branch.to, format!("on `{guard}`"))],
                (_, Guard::When(_) | Guard::Formula(_)) => {
                    vec![add(&branch.to, format!("when `{guard}`"))]
                }
            };
        }
    }
}

fn mark_actions(actions: &mut Actions, add: &mut impl FnMut(Span, String) -> usize) {
    let can_run = can_run(actions);
    for action in &actions.places {
        let name = &action.name;
        for way in action.ways.iter().filter(|way| can_run[way.block]) {
            let description = match &way.reason {
                Reason::If(condition) => format!("`{name}`, when `{}`", caption(condition)),
                Reason::Else => format!("`{name}`, when no condition holds"),
                Reason::Each => format!("`{name}`, for a row"),
                Reason::Disabled => format!("`{name}`, when it is disabled"),
                Reason::Error => format!("`{name}`, on an error"),
                // A loop that always breaks is no less tested.
                Reason::Done | Reason::Branch => continue,
            };
            let arguments = vec![Operand::Number(add(action.span, description) as u64)];
            actions.blocks[way.block].ops.insert(0, Op::Do(Operation { name: "took", arguments }));
        }
    }
}
