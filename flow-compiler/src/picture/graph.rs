//! The picture of a graph file.

use std::sync::Arc;

use super::{Arrow, Node, Passage, Picture, Role, case, each_item, policy};
use crate::model::{
    Body, Branch, Callee, CalleeKind, Edge, EdgeKind, Executor, Graph, Program, Type,
};

pub(super) fn draw(picture: &mut Picture, program: &Program, graph: &Graph) {
    let carrying = |from, to, ty: &Type| Arrow {
        carries: Some(program.types.show(ty).to_string()),
        ..Arrow::new(from, to)
    };
    let from = |source: usize, to| carrying(source, to, &graph.executors[source].message);
    let to = |from, target: usize| carrying(from, target, &graph.executors[target].input);

    picture.nodes.extend(graph.executors.iter().map(|executor| node(program, graph, executor)));
    let start = picture.mark(Role::Start, "start");
    picture.arrows.extend(graph.start.map(|first| to(start, first)));
    for edge in &graph.edges {
        let source = if matches!(edge.kind, EdgeKind::Barrier | EdgeKind::Collect) {
            let barrier = picture.nodes.len();
            picture.nodes.push(barrier_node(graph, edge));
            picture.arrows.extend(edge.from.iter().map(|&source| from(source, barrier)));
            barrier
        } else {
            edge.from[0]
        };
        for (position, branch) in edge.branches.iter().enumerate() {
            let condition = condition(graph, edge, position, branch);
            let passage = match edge.kind {
                EdgeKind::Recover => Passage::OnError,
                EdgeKind::Each { .. } => Passage::Always,
                _ if condition.is_some() => Passage::Sometimes,
                _ => Passage::Always,
            };
            let notes: Arc<[_]> = edge.label.iter().cloned().chain(condition).collect();
            let arrow = |&target| Arrow { passage, notes: notes.clone(), ..to(source, target) };
            picture.arrows.extend(branch.to.iter().map(arrow));
        }
    }
    for &source in &graph.outputs {
        let output = picture.mark(Role::End, "output");
        picture.arrows.push(from(source, output));
    }
}

fn node(program: &Program, graph: &Graph, executor: &Executor) -> Node {
    let (role, detail) = match executor.body {
        Body::Handler(_) | Body::Unknown => (Role::Step, None),
        Body::Value(_) => (Role::Step, Some("formula".to_owned())),
        Body::Port => (Role::Request, Some("request".to_owned())),
        Body::Agent { hook, .. } => {
            (Role::Agent, Some(format!("agent {}", graph.hooks[hook].name)))
        }
        // An agent with tools is a list without actions, which makes the calls.
        Body::Workflow(child)
            if let Graph { actions: Some(list), hooks, .. } = &program.graphs[child]
                && let ([_], [Callee { kind: CalleeKind::Agent(hook), .. }]) =
                    (&*list.places, &*list.callees) =>
        {
            (Role::Agent, Some(format!("agent {}", hooks[*hook].name)))
        }
        Body::Workflow(child) => {
            let child = &program.graphs[child];
            let is_own = child.actions.as_ref().is_some_and(|list| list.embedding.is_some());
            (Role::Workflow, Some(if is_own { "actions" } else { &child.file_name }.to_owned()))
        }
    };
    Node {
        id: Some(executor.name.value.clone()),
        details: detail.into_iter().chain(policy(executor.policy)).collect(),
        line: Some(executor.line),
        ..Node::new(role, &executor.name.value)
    }
}

fn barrier_node(graph: &Graph, edge: &Edge) -> Node {
    let target: String = edge.targets().map(|id| &*graph.executors[id].name.value).collect();
    Node {
        id: Some(graph.barrier_name(edge)),
        ..Node::barrier(&format!("barrier before {target}"))
    }
}

fn condition(graph: &Graph, edge: &Edge, position: usize, branch: &Branch) -> Option<String> {
    let guard = branch.guard_text.as_deref();
    match edge.kind {
        EdgeKind::Each { limit } => Some(each_item(limit)),
        EdgeKind::Recover => Some("on error".to_owned()),
        EdgeKind::Match => guard.map(str::to_owned),
        EdgeKind::Switch if guard.is_none() => Some("else".to_owned()),
        EdgeKind::Select(hook) => {
            let selector = &graph.hooks[hook].name;
            let first = guard.map_or("if".to_owned(), |guard| case(0, guard) + " and");
            Some(format!("{first} picked by {selector}"))
        }
        _ => guard.map(|guard| case(position, guard)),
    }
}
