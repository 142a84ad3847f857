//! The superstep rules, written as plainly as possible: no concurrency and no fast paths.

use std::collections::{BTreeMap, VecDeque};
use std::mem;

use crate::rules;
use crate::shape::{Edge, Id, MAX_STEPS, Reply, Shape};

/// A committed event.
#[derive(Debug, PartialEq)]
pub enum Fact {
    StepStarted(u64),
    /// With what it sent, as `Debug` shows it.
    Completed(Id, String),
    Failed(Id),
    Output(u64),
    StepCompleted(u64),
}

#[derive(Debug, PartialEq)]
pub enum Ending {
    /// With the final state, as `Debug` shows it.
    Complete(String),
    Failed {
        executor: Id,
        step: u64,
    },
    StepLimit {
        executor: Id,
    },
    Unfilled {
        executor: Id,
        missing: Vec<Id>,
    },
}

#[derive(Clone, Debug, Default)]
struct State {
    total: u64,
    log: Vec<u64>,
}

pub fn run(shape: &Shape, input: u64) -> (Vec<Fact>, Ending) {
    let mut model = Model::default();
    model.deliver(shape.start, input);
    let ending = model.run(shape);
    (model.facts, ending)
}

#[derive(Default)]
struct Model {
    facts: Vec<Fact>,
    /// The messages for the next step. One from a barrier has several values.
    inboxes: BTreeMap<Id, Vec<Vec<u64>>>,
    /// What waits at barriers, by target and source.
    waiting: BTreeMap<(Id, Id), VecDeque<u64>>,
    counts: BTreeMap<Id, u64>,
    state: State,
}

impl Model {
    fn run(&mut self, shape: &Shape) -> Ending {
        let mut step = 0;
        while let Some(&executor) = self.inboxes.keys().next() {
            if step == MAX_STEPS {
                return Ending::StepLimit { executor };
            }
            step += 1;
            if let Err(executor) = self.step(shape, step) {
                return Ending::Failed { executor, step };
            }
        }
        self.unfilled(shape).unwrap_or_else(|| Ending::Complete(format!("{:?}", self.state)))
    }

    /// The error is the first executor that failed.
    fn step(&mut self, shape: &Shape, step: u64) -> Result<(), Id> {
        self.facts.push(Fact::StepStarted(step));
        let (before, mut outputs, mut failed) = (self.state.clone(), Vec::new(), None);
        for (id, messages) in mem::take(&mut self.inboxes) {
            for inputs in messages {
                let Some(sent) = self.invoke(shape, id, step, &inputs, &before) else {
                    self.facts.push(Fact::Failed(id));
                    failed.get_or_insert(id);
                    break;
                };
                self.facts.push(Fact::Completed(id, show(shape, id, &sent)));
                for value in sent {
                    shape.edges.iter().for_each(|edge| self.follow(edge, id, value));
                    outputs.extend(shape.outputs.contains(&id).then_some(Fact::Output(value)));
                }
            }
        }
        failed.map_or(Ok(()), Err)?;
        self.release_barriers(shape);
        self.facts.extend(outputs);
        self.facts.push(Fact::StepCompleted(step));
        Ok(())
    }

    fn invoke(
        &mut self,
        shape: &Shape,
        id: Id,
        step: u64,
        inputs: &[u64],
        before: &State,
    ) -> Option<Vec<u64>> {
        let node = &shape.nodes[id];
        let count = self.counts.entry(id).or_default();
        *count += u64::from(node.counts);
        let total = if node.reads { before.total } else { 0 };
        let value = rules::compute(id, step, inputs, *count, total).ok()?;
        if node.writes {
            self.state.total += value % 100;
            self.state.log.push(value);
        }
        Some(if node.reply == Reply::Several {
            rules::several(value).collect()
        } else {
            vec![value]
        })
    }

    fn follow(&mut self, edge: &Edge, sender: Id, value: u64) {
        let targets = match edge {
            Edge::FanOut { from, to } if *from == sender => to.clone(),
            Edge::Chain(links) => {
                links.windows(2).filter(|link| link[0] == sender).map(|link| link[1]).collect()
            }
            Edge::When { from, to } if *from == sender && value.is_multiple_of(3) => vec![*to],
            Edge::Select { from, to } if *from == sender => rules::pick(value, to),
            Edge::Switch { from, cases, default } if *from == sender => {
                let case = cases.iter().find(|&&(divisor, _)| value.is_multiple_of(divisor));
                vec![case.map_or(*default, |&(_, to)| to)]
            }
            Edge::Match { from, even, odd } if *from == sender => {
                vec![if value.is_multiple_of(2) { *even } else { *odd }]
            }
            Edge::Barrier { from, to } if from.contains(&sender) => {
                return self.waiting.entry((*to, sender)).or_default().push_back(value);
            }
            _ => return,
        };
        targets.into_iter().for_each(|target| self.deliver(target, value));
    }

    fn deliver(&mut self, target: Id, value: u64) {
        self.inboxes.entry(target).or_default().push(vec![value]);
    }

    fn release_barriers(&mut self, shape: &Shape) {
        for (sources, target) in barriers(shape) {
            while self.missing(sources, target).is_empty() {
                let oldest = |&source: &Id| self.waiting.get_mut(&(target, source))?.pop_front();
                let round = sources.iter().filter_map(oldest).collect();
                self.inboxes.entry(target).or_default().push(round);
            }
        }
    }

    fn unfilled(&self, shape: &Shape) -> Option<Ending> {
        barriers(shape).find_map(|(sources, executor)| {
            let missing = self.missing(sources, executor);
            (missing.len() < sources.len()).then_some(Ending::Unfilled { executor, missing })
        })
    }

    fn missing(&self, sources: &[Id], target: Id) -> Vec<Id> {
        let is_missing =
            |&source: &Id| self.waiting.get(&(target, source)).is_none_or(VecDeque::is_empty);
        sources.iter().copied().filter(is_missing).collect()
    }
}

fn barriers(shape: &Shape) -> impl Iterator<Item = (&[Id], Id)> {
    shape.edges.iter().filter_map(|edge| match edge {
        Edge::Barrier { from, to } => Some((from.as_slice(), *to)),
        _ => None,
    })
}

fn show(shape: &Shape, id: Id, sent: &[u64]) -> String {
    let message = |value: &u64| match (shape.nodes[id].reply, value % 2) {
        (Reply::Side, 0) => format!("E{id}(Even({value}))"),
        (Reply::Side, _) => format!("E{id}(Odd({value}))"),
        _ => format!("E{id}({value})"),
    };
    format!("[{}]", sent.iter().map(message).collect::<Vec<_>>().join(", "))
}
