//! Random graphs that the compiler accepts, as plain data.

use std::ops::Range;

use fastrand::Rng;

pub const SEEDS: Range<u64> = 0..15;
/// From this seed on, graphs have `schedule: eager`.
const FIRST_EAGER: u64 = 10;
pub const MAX_STEPS: u64 = 48;

/// An executor's position in declaration order.
pub type Id = usize;

#[derive(Default)]
pub struct Shape {
    pub nodes: Vec<Node>,
    pub edges: Vec<Edge>,
    pub start: Id,
    pub outputs: Vec<Id>,
    pub is_eager: bool,
}

pub struct Node {
    #[cfg_attr(test, expect(dead_code, reason = "to the model, every input is a list"))]
    pub input: Input,
    pub reply: Reply,
    /// It counts its messages in private state.
    pub counts: bool,
    /// It reads the shared state.
    pub reads: bool,
    pub writes: bool,
}

#[derive(Clone, Copy)]
pub enum Input {
    One,
    Pair,
    List,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Reply {
    One,
    /// An enum that says whether the value is even or odd.
    Side,
    Several,
}

pub enum Edge {
    FanOut {
        from: Id,
        to: Vec<Id>,
    },
    Chain(Vec<Id>),
    /// Taken by multiples of 3.
    When {
        from: Id,
        to: Id,
    },
    Select {
        from: Id,
        to: Vec<Id>,
    },
    /// A case is taken by the multiples of its number.
    Switch {
        from: Id,
        cases: Vec<(u64, Id)>,
        default: Id,
    },
    Match {
        from: Id,
        even: Id,
        odd: Id,
    },
    Barrier {
        from: Vec<Id>,
        to: Id,
    },
}

impl Shape {
    pub fn random(seed: u64) -> Self {
        let least_size = [8, 14, 20, 14, 65][seed as usize % 5];
        let shape = Self { is_eager: seed >= FIRST_EAGER, ..Self::default() };
        let mut builder = Builder { rng: Rng::with_seed(seed), shape };
        let mut tail = builder.node(Input::One, Reply::One);
        while builder.shape.nodes.len() < least_size {
            tail = builder.block(tail, 0, false);
        }
        builder.finish(tail)
    }

    /// Declares the executors in another order, so that it says nothing about the flow.
    fn shuffle(&mut self, rng: &mut Rng) {
        let mut places: Vec<_> = (0..self.nodes.len()).collect();
        rng.shuffle(&mut places);
        let mut placed: Vec<_> = places.iter().zip(self.nodes.drain(..)).collect();
        placed.sort_by_key(|&(place, _)| place);
        self.nodes = placed.into_iter().map(|(_, node)| node).collect();
        let ends = self.edges.iter_mut().flat_map(Edge::ends);
        ends.chain(&mut self.outputs).chain([&mut self.start]).for_each(|id| *id = places[*id]);
    }
}

impl Edge {
    fn ends(&mut self) -> Vec<&mut Id> {
        match self {
            Self::FanOut { from: one, to: many }
            | Self::Select { from: one, to: many }
            | Self::Barrier { from: many, to: one } => many.iter_mut().chain([one]).collect(),
            Self::Chain(links) => links.iter_mut().collect(),
            Self::When { from, to } => vec![from, to],
            Self::Switch { from, cases, default } => {
                cases.iter_mut().map(|(_, to)| to).chain([from, default]).collect()
            }
            Self::Match { from, even, odd } => vec![from, even, odd],
        }
    }
}

/// Grows a graph from blocks that each have one way in and one way out.
struct Builder {
    rng: Rng,
    shape: Shape,
}

impl Builder {
    fn finish(mut self, tail: Id) -> Shape {
        self.shape.outputs.push(tail);
        self.shape.shuffle(&mut self.rng);
        self.shape
    }

    fn node(&mut self, input: Input, reply: Reply) -> Id {
        let (counts, access) = (self.rng.u8(..3) == 0, self.rng.u8(..3));
        // Where every reader is a writer too, few could run ahead.
        let is_apart = self.shape.is_eager && self.rng.bool();
        let (reads, writes) =
            (access == 0, if is_apart { access == 1 && counts } else { access == 0 });
        self.shape.nodes.push(Node { input, reply, counts, reads, writes });
        self.shape.nodes.len() - 1
    }

    fn plain_nodes(&mut self, count: usize) -> Vec<Id> {
        (0..count).map(|_| self.node(Input::One, Reply::One)).collect()
    }

    fn after(&mut self, tail: Id, reply: Reply) -> Id {
        let next = self.node(Input::One, reply);
        self.shape.edges.push(Edge::Chain(vec![tail, next]));
        next
    }

    /// Adds a block after `from`, and returns its last executor.
    ///
    /// A block that `is_one_to_one` lets out as many messages as come in. Barriers fill only with
    /// those before them, and cycles die out only with those inside them.
    fn block(&mut self, from: Id, depth: usize, is_one_to_one: bool) -> Id {
        let width = self.rng.usize(2..=3);
        match self.rng.u8(..if is_one_to_one { 5 } else { 8 }) {
            0 => {
                let to = self.node(Input::One, Reply::One);
                self.shape.edges.push(Edge::When { from, to });
                self.shape.outputs.push(to);
                self.after(from, Reply::One)
            }
            1 => self.barrier(from, width, depth),
            2 => {
                let heads = self.plain_nodes(3);
                let cases = vec![(3, heads[0]), (2, heads[1])];
                self.shape.edges.push(Edge::Switch { from, cases, default: heads[2] });
                self.merge(heads, depth, is_one_to_one)
            }
            3 => {
                let (from, heads) = (self.after(from, Reply::Side), self.plain_nodes(2));
                self.shape.edges.push(Edge::Match { from, even: heads[0], odd: heads[1] });
                self.merge(heads, depth, is_one_to_one)
            }
            4 => self.cycle(from, depth),
            5 => self.after(from, Reply::Several),
            kind => {
                let heads = self.plain_nodes(width);
                let to = heads.clone();
                let edge =
                    if kind == 6 { Edge::FanOut { from, to } } else { Edge::Select { from, to } };
                self.shape.edges.push(edge);
                self.merge(heads, depth, false)
            }
        }
    }

    fn perhaps_block(&mut self, from: Id, depth: usize, is_one_to_one: bool) -> Id {
        let is_wanted = depth < 2 && self.rng.u8(..3) == 0;
        if is_wanted { self.block(from, depth + 1, is_one_to_one) } else { from }
    }

    fn merge(&mut self, heads: Vec<Id>, depth: usize, is_one_to_one: bool) -> Id {
        let merged = self.node(Input::One, Reply::One);
        for head in heads {
            let from = self.perhaps_block(head, depth, is_one_to_one);
            self.shape.edges.push(Edge::FanOut { from, to: vec![merged] });
        }
        merged
    }

    fn barrier(&mut self, from: Id, width: usize, depth: usize) -> Id {
        let heads = self.plain_nodes(width);
        self.shape.edges.push(Edge::FanOut { from, to: heads.clone() });
        let mut from: Vec<_> =
            heads.iter().map(|&head| self.perhaps_block(head, depth, true)).collect();
        // Now and then, one that may be left half filled.
        if depth == 0 && self.rng.u8(..4) == 0 {
            from[0] = self.after(from[0], Reply::Several);
        }
        let to = self.node(if width == 2 { Input::Pair } else { Input::List }, Reply::One);
        self.shape.edges.push(Edge::Barrier { from, to });
        to
    }

    fn cycle(&mut self, before: Id, depth: usize) -> Id {
        let head = self.after(before, Reply::One);
        let from = self.perhaps_block(head, depth, true);
        let exit = self.node(Input::One, Reply::One);
        self.shape.edges.push(Edge::Switch { from, cases: vec![(2, head)], default: exit });
        exit
    }
}
