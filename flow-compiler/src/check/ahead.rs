//! Which executors can take a message before its superstep, with no change to what a run commits.

use std::collections::BTreeSet;

use super::net::{Net, Pairs};
use crate::diagnostic::{Code, Diagnostic};
use crate::model::{Body, EdgeKind, ExecutorId, Graph, Program, Types};

/// An executor whose sender may have a sibling, which it waits for in lockstep.
struct Wait {
    executor: ExecutorId,
    sender: ExecutorId,
    /// Why it has to, if it does.
    hold: Option<String>,
}

struct Analysis<'a> {
    graph: &'a Graph,
    types: &'a Types,
    /// `None` in a graph too large for them.
    pairs: Option<Pairs>,
    /// For each executor, those that have an edge to it, and whether any of those edges waits.
    senders: Vec<(BTreeSet<ExecutorId>, bool)>,
    reads: Vec<BTreeSet<usize>>,
}

/// The executors that run ahead under `schedule: eager`.
pub(super) fn free_executors(graph: &Graph, types: &Types, children: &[Graph]) -> Vec<ExecutorId> {
    let waits = Analysis::new(graph, types, children).waits();
    waits.into_iter().filter(|wait| wait.hold.is_none()).map(|wait| wait.executor).collect()
}

impl Program {
    /// Where a branch waits for a sibling that it does not depend on. These are no mistakes.
    pub fn notes(&self) -> Vec<Diagnostic> {
        let notes = |graph: &Graph| Analysis::new(graph, &self.types, &self.graphs).notes();
        self.graphs.iter().filter(|graph| graph.actions.is_none()).flat_map(notes).collect()
    }
}

impl<'a> Analysis<'a> {
    fn new(graph: &'a Graph, types: &'a Types, children: &[Graph]) -> Self {
        let mut senders = vec![(BTreeSet::new(), false); graph.executors.len()];
        for edge in &graph.edges {
            for target in edge.targets() {
                senders[target].0.extend(&edge.from);
                senders[target].1 |= matches!(
                    edge.kind,
                    EdgeKind::Barrier | EdgeKind::Each { .. } | EdgeKind::Collect
                );
            }
        }
        let net = Net::new(graph);
        let pairs = Pairs::of(&net, &net.reach(graph.start));
        Self { graph, types, pairs, senders, reads: graph.keys_read(children) }
    }

    fn may_meet(&self, one: ExecutorId, other: ExecutorId) -> bool {
        self.pairs.as_ref().is_none_or(|pairs| pairs.has(one, other))
    }

    /// The executors that may share a superstep with `id`.
    fn siblings(&self, id: ExecutorId) -> impl Iterator<Item = ExecutorId> {
        (0..self.senders.len()).filter(move |&other| self.may_meet(id, other))
    }

    fn waits(&self) -> Vec<Wait> {
        let wait = |(executor, (senders, is_join)): (_, &(BTreeSet<_>, bool))| {
            let &sender =
                senders.iter().find(|&&it| !is_join && self.siblings(it).next().is_some())?;
            Some(Wait { executor, sender, hold: self.hold(executor, sender) })
        };
        self.senders.iter().enumerate().filter_map(wait).collect()
    }

    fn hold(&self, id: ExecutorId, sender: ExecutorId) -> Option<String> {
        let executor = &self.graph.executors[id];
        if self.senders[id].0.len() > 1 {
            return Some(
                "it has several senders, whose order must not depend on timing".to_owned(),
            );
        }
        if self.graph.each_of(sender).is_some() {
            return Some("its messages come from the items of an `each`".to_owned());
        }
        if matches!(executor.body, Body::Port) {
            return Some("a request is made when its superstep is committed".to_owned());
        }
        if executor.handler().is_some_and(|handler| handler.state.is_some()) {
            return Some("it has private state".to_owned());
        }
        self.reads[id].iter().find_map(|&key| {
            let (name, ty) = (&self.graph.state[key].name, &self.graph.state[key].ty);
            if !self.types.traits(ty).is_plain {
                return Some(format!("it reads `{name}`, which holds a Rust type"));
            }
            let writer = &self.graph.executors[self.uncommitted_writer(id, key)?].name;
            Some(format!("it reads `{name}`, which `{writer}` may yet write"))
        })
    }

    /// A writer of `key` whose superstep may not have been committed when `id` could start.
    fn uncommitted_writer(&self, id: ExecutorId, key: usize) -> Option<ExecutorId> {
        let writes = |&id: &ExecutorId| {
            self.graph.executors[id].handler().is_some_and(|handler| handler.writes.contains(&key))
        };
        // Its own branch, back to where that is alone or has to wait.
        let sender = |&id: &ExecutorId| match &self.senders[id] {
            (senders, false) if senders.len() == 1 => {
                senders.first().copied().filter(|&it| self.siblings(it).next().is_some())
            }
            _ => None,
        };
        let branch = std::iter::successors(sender(&id), sender).take(self.senders.len());
        self.siblings(id).chain(branch).find(writes)
    }

    /// One for each branch: at the first executor that is held.
    fn notes(&self) -> Vec<Diagnostic> {
        let (graph, mut waits) = (self.graph, self.waits());
        let takes_time =
            |id: ExecutorId| !matches!(graph.executors[id].body, Body::Value(_) | Body::Port);
        waits.retain(|wait| takes_time(wait.executor) && (wait.hold.is_some() || !graph.is_eager));
        let is_held: BTreeSet<_> = waits.iter().map(|wait| wait.executor).collect();
        let note = |Wait { executor, sender, hold }: &Wait| {
            self.pairs.as_ref().filter(|_| !is_held.contains(sender))?;
            let is_unrelated =
                |&id: &ExecutorId| id != *sender && id != *executor && takes_time(id);
            let sibling = self.siblings(*sender).find(is_unrelated)?;
            let [name, sender, sibling] =
                [*executor, *sender, sibling].map(|id| &graph.executors[id].name);
            let message = format!("`{name}` follows `{sender}`, but may wait for `{sibling}` too");
            let help = match hold {
                None => "with `schedule: eager` it starts at once, even if the other then fails"
                    .to_owned(),
                Some(why) if graph.is_eager => format!("it cannot run ahead, because {why}"),
                Some(why) => format!("`schedule: eager` would not free it, because {why}"),
            };
            let note = Diagnostic::new(Code::HeldBranch, name.span, message);
            Some(note.label(sibling.span, "in the superstep before it").help(help))
        };
        waits.iter().filter_map(note).collect()
    }
}
