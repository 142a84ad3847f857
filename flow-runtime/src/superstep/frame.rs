//! Where invocations leave what they do, until their superstep is committed.

use std::iter;

use super::Tag;
use crate::{Graph, IdempotencyKey};

/// Something that an invocation does to the rest of the run, and that has to wait for the commit.
pub(crate) enum Effect<G: Graph> {
    /// A message to a barrier.
    Offer(G::Offer),
    /// With the position of the writer.
    Write(usize, G::Write),
    /// Keeps the message until the host has answered a request in it.
    Park(G::Message),
    /// A formula on an edge of the executor at this position gave an error.
    Fail(usize, flow_fx::Error),
}

/// What a row of invocations did, in order. Generated code sends along edges through it.
pub struct Frame<G: Graph> {
    /// The number of the superstep.
    pub(crate) step: u64,
    /// The private state of the executor that is running.
    pub(crate) private: Option<G::Private>,
    /// The messages for the next superstep.
    pub(crate) messages: Vec<G::Message>,
    pub(crate) outputs: Vec<G::Output>,
    pub(crate) effects: Vec<Effect<G>>,
    /// Copies of what the running executor has sent, if anyone watches.
    pub(crate) reports: Option<Vec<G::Sent>>,
    /// Present if the running invocation may be repeated.
    pub(crate) identity: Option<Box<Identity>>,
    /// Which item of an `each` the running invocation has.
    pub item: Tag,
}

/// What stays the same whenever one invocation is repeated.
#[derive(Clone, Copy)]
pub(crate) struct Identity {
    pub(crate) key: IdempotencyKey,
    /// That of its random numbers, in a stored run.
    pub(crate) seed: Option<(u64, u64)>,
}

impl<G: Graph> Frame<G> {
    /// With room for what `invocations` of them are likely to do.
    #[inline]
    pub(crate) fn new(step: u64, invocations: usize) -> Self {
        let (messages, effects) =
            (Vec::with_capacity(invocations), Vec::with_capacity(invocations));
        Self {
            step,
            private: None,
            messages,
            outputs: Vec::new(),
            effects,
            reports: None,
            identity: None,
            item: Tag::default(),
        }
    }

    /// That of the running invocation, or a new one if nothing will repeat that.
    pub(crate) fn idempotency_key(&self) -> IdempotencyKey {
        self.identity.as_ref().map_or_else(IdempotencyKey::random, |identity| identity.key)
    }

    /// Its message, if it has just one and nothing to commit.
    #[inline]
    pub(super) fn lone_message(&self) -> Option<&G::Message> {
        match (self.messages.as_slice(), self.effects.as_slice()) {
            ([only], []) => Some(only),
            _ => None,
        }
    }

    /// Sends `value` to the executor whose variant is `target`.
    #[inline]
    pub fn send<T>(&mut self, target: impl FnOnce(T) -> G::Message, value: T) {
        push_in_place(&mut self.messages, || target(value));
    }

    /// Makes room for a fan-out.
    #[inline]
    pub fn reserve(&mut self, targets: usize) {
        self.messages.reserve(targets);
    }

    /// Sends a message to a barrier.
    #[inline]
    pub fn offer<T>(&mut self, slot: impl FnOnce(T) -> G::Offer, value: T) {
        self.record(|| Effect::Offer(slot(value)));
    }

    /// Yields an output of the run.
    #[inline]
    pub fn output(&mut self, output: G::Output) {
        self.outputs.push(output);
    }

    /// Whether a `when` formula on an edge of `executor` is true. If it failed, so does the superstep.
    #[inline]
    pub fn holds(&mut self, executor: usize, condition: flow_fx::Result<Option<bool>>) -> bool {
        condition.map(|value| value == Some(true)).unwrap_or_else(|error| {
            self.fail(executor, error);
            false
        })
    }

    #[cold]
    pub(super) fn fail(&mut self, executor: usize, error: flow_fx::Error) {
        self.record(|| Effect::Fail(executor, error));
    }

    /// Whether its commit is sure to fail.
    pub(crate) fn is_failing(&self) -> bool {
        self.effects.iter().any(|effect| matches!(effect, Effect::Fail(..)))
    }

    /// Shows watchers what the executor sent.
    #[inline]
    pub fn report<T: Clone>(&mut self, sender: impl FnOnce(T) -> G::Sent, message: &T) {
        self.report_with(|| Some(sender(message.clone())));
    }

    /// As [`report`](Self::report), for a message that may not be `Clone`.
    #[inline]
    pub fn report_with(&mut self, copy: impl FnOnce() -> Option<G::Sent>) {
        if let Some(reports) = &mut self.reports {
            std::hint::cold_path();
            reports.extend(copy());
        }
    }

    #[inline]
    pub(crate) fn record(&mut self, effect: impl FnOnce() -> Effect<G>) {
        push_in_place(&mut self.effects, effect);
    }

    /// Adds what `later` holds.
    pub(crate) fn append(&mut self, later: Self) {
        join(&mut self.messages, later.messages);
        join(&mut self.outputs, later.outputs);
        join(&mut self.effects, later.effects);
    }
}

/// `push` builds an enum on the stack and then copies it with wider loads than it was stored with.
/// That stalls the processor for longer than the rest of a step takes.
#[inline]
fn push_in_place<T>(items: &mut Vec<T>, item: impl FnOnce() -> T) {
    items.extend(iter::once_with(item));
}

fn join<T>(items: &mut Vec<T>, mut later: Vec<T>) {
    if items.is_empty() && !later.is_empty() {
        *items = later;
    } else {
        items.append(&mut later);
    }
}
