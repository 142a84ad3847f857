//! The picture of an action file. Its arrows are found in the blocks that a run goes through, so
//! they show what the generated code does.

use std::collections::{BTreeSet, HashMap, HashSet};

use super::{Arrow, Node, Passage, Picture, Role, case, each_item, formula, policy};
use crate::model::{Actions, BlockId, Exit, Leads, Op, Operation, Reason};

pub(super) fn draw(picture: &mut Picture, actions: &Actions) {
    let end = join_node(actions, actions.forks.len());
    let mut is_concurrent = vec![false; actions.blocks.len()];
    actions.strands().for_each(|strand| is_concurrent[strand.blocks.clone()].fill(true));
    let forks: HashMap<_, _> =
        actions.forks.iter().map(|it| (actions.blocks[it.join].action, it)).collect();
    for (action, start) in starts(actions).into_iter().enumerate() {
        let ways = &actions.places[action].ways;
        let own = Walk::from(actions, start, Some(action));
        let role = role(actions, action, &own);
        let is_concurrent = is_concurrent[start.0];
        picture.nodes.push(Node { is_concurrent, ..node(actions, action, role, &own) });
        let onward = own.next.iter().filter(|&&next| role != Role::End || next != end);
        picture.arrows.extend(onward.map(|&next| Arrow::new(action, next)));

        let (mut cases, fork) = (0.., forks.get(&action));
        for way in ways {
            let (passage, note) = match &way.reason {
                Reason::If(condition) => {
                    (Passage::Sometimes, case(cases.next().unwrap_or_default(), condition))
                }
                Reason::Else => (Passage::Sometimes, "else".to_owned()),
                Reason::Each => (Passage::Sometimes, each_item(fork.and_then(|fork| fork.limit))),
                // That way leads on from where the rows join.
                Reason::Done if fork.is_some() => continue,
                Reason::Done => (Passage::Sometimes, "done".to_owned()),
                Reason::Branch => (Passage::Always, "in parallel".to_owned()),
                Reason::Disabled => (Passage::Sometimes, "if disabled".to_owned()),
                Reason::Error => (Passage::OnError, "on error".to_owned()),
            };
            let arrow =
                |next| Arrow { passage, notes: [note.clone()].into(), ..Arrow::new(action, next) };
            picture
                .arrows
                .extend(Walk::from(actions, (way.block, 0), None).next.into_iter().map(arrow));
        }
    }
    for fork in &actions.forks {
        let (join, name) =
            (picture.nodes.len(), &actions.places[actions.blocks[fork.join].action].name);
        let is_concurrent = is_concurrent[fork.join];
        picture.nodes.push(Node { is_concurrent, ..Node::barrier(&format!("end of {name}")) });
        let onward = Walk::from(actions, (fork.join, 0), None).next;
        picture.arrows.extend(onward.into_iter().map(|next| Arrow::new(join, next)));
    }
    if picture.arrows.iter().any(|arrow| arrow.to == end) {
        picture.mark(Role::End, "end");
    }
}

/// The node at which the branches of a fork join. Those nodes follow the actions, and the end
/// follows them.
pub(super) fn join_node(actions: &Actions, fork: usize) -> usize {
    actions.places.len() + fork
}

/// The same, for the fork that goes on with the block `join`.
pub(super) fn join_node_at(actions: &Actions, join: BlockId) -> Option<usize> {
    actions.forks.iter().position(|fork| fork.join == join).map(|fork| join_node(actions, fork))
}

/// A block, and a position among its operations.
type Point = (BlockId, usize);

/// For each action, the point just after it is entered.
fn starts(actions: &Actions) -> Vec<Point> {
    let mut starts = vec![(0, 0); actions.places.len()];
    for (id, block) in actions.blocks.iter().enumerate() {
        for (position, op) in block.ops.iter().enumerate() {
            if let Op::Enter(action) = *op {
                starts[action] = (id, position + 1);
            }
        }
    }
    starts
}

/// What a run meets from some point of an action up to the next action.
#[derive(Default)]
struct Walk {
    /// The nodes that can come next.
    next: BTreeSet<usize>,
    asks: bool,
    calls: bool,
    calls_agent: bool,
    takes_turns: bool,
}

impl Walk {
    /// `owner` is the action that begins at `start`. Its ways are left for walks of their own.
    fn from(actions: &Actions, start: Point, owner: Option<usize>) -> Self {
        let mut walk = Self::default();
        let ways = owner.iter().flat_map(|&owner| &actions.places[owner].ways);
        let mut seen: HashSet<_> = ways.map(|way| way.block).collect();
        let mut due = vec![start];
        while let Some((id, position)) = due.pop() {
            let block = &actions.blocks[id];
            if let Some(next) = block.ops[position..].iter().find_map(|op| walk.pass(op)) {
                walk.next.insert(next);
                continue;
            }
            match block.exit {
                Exit::End => _ = walk.next.insert(join_node(actions, actions.forks.len())),
                Exit::Finish(join) => {
                    walk.next.extend(join_node_at(actions, join));
                    continue;
                }
                Exit::Ask(_) => walk.asks = true,
                Exit::Call(_) => walk.calls = true,
                // The body of a loop leads back to its head.
                Exit::Advance { cursor, .. } if Some(actions.cursors[cursor]) != owner => {
                    walk.next.insert(actions.cursors[cursor]);
                    continue;
                }
                _ => {}
            }
            let onward = block.successors().filter(|&next| Some(next) != block.on_error);
            due.extend(onward.filter(|&next| seen.insert(next)).map(|next| (next, 0)));
        }
        walk
    }

    /// The action that `op` enters, if any.
    fn pass(&mut self, op: &Op) -> Option<usize> {
        match op {
            Op::Enter(next) => return Some(*next),
            Op::Do(Operation { name: "call_agent", .. }) => self.calls_agent = true,
            Op::Do(Operation { name: "hear_in_loop", .. }) => self.takes_turns = true,
            _ => {}
        }
        None
    }
}

fn role(actions: &Actions, action: usize, walk: &Walk) -> Role {
    let place = &actions.places[action];
    let chooses = place
        .ways
        .iter()
        .any(|way| matches!(way.reason, Reason::Else | Reason::Each | Reason::Branch));
    match place.caption.leads {
        _ if action == 0 => Role::Start,
        Leads::Out => Role::End,
        Leads::Elsewhere => Role::Jump,
        Leads::On if chooses => Role::Choice,
        Leads::On if walk.calls_agent => Role::Agent,
        Leads::On if walk.calls => Role::Tool,
        Leads::On if walk.asks => Role::Request,
        Leads::On => Role::Step,
    }
}

fn node(actions: &Actions, action: usize, role: Role, walk: &Walk) -> Node {
    let place = &actions.places[action];
    let kind = if action == 0 { "start" } else { place.caption.kind };
    // The arrows already show a condition, and where a goto leads.
    let is_told =
        role == Role::Jump || place.ways.iter().any(|way| matches!(way.reason, Reason::Else));
    let subject = place.caption.subject.as_deref().filter(|_| !is_told).map(formula);
    let request = match role {
        Role::Agent if walk.takes_turns => Some("takes turns with the user"),
        Role::Tool if walk.asks => Some("asks for approval"),
        _ => None,
    };
    let mut texts =
        place.caption.title.as_deref().into_iter().chain([kind]).chain(subject).chain(request);
    let title = texts.next().unwrap_or_default().to_owned();
    let is_named = action == 0 || place.id == place.name;
    let id = Some(if action == 0 { &place.name } else { &place.id }.clone());
    Node {
        role,
        name: place.name.clone(),
        is_named,
        id,
        title,
        details: texts.map(str::to_owned).chain(policy(place.policy)).collect(),
        is_concurrent: false,
        line: Some(place.line),
    }
}
