//! Where messages go when a superstep is committed.

use std::iter;

use crate::{Graph, Select, Selection};

/// The far ends of a graph's edges.
pub struct Router<G: Graph> {
    /// The messages of the next superstep.
    pub(super) inbox: Vec<G::Message>,
    pub(super) outputs: Vec<G::Output>,
    /// The messages that wait for others.
    pub barriers: G::Barriers,
}

impl<G: Graph> Router<G> {
    #[inline]
    pub(super) fn new(first: G::Message) -> Self {
        Self { inbox: vec![first], outputs: Vec::new(), barriers: G::Barriers::default() }
    }

    /// Queues a message for the next superstep.
    #[inline]
    pub fn send(&mut self, message: G::Message) {
        self.inbox.push(message);
    }

    /// Makes room for a fan-out.
    #[inline]
    pub fn reserve(&mut self, targets: usize) {
        self.inbox.reserve(targets);
    }

    /// Yields an output of the run.
    #[inline]
    pub fn output(&mut self, output: G::Output) {
        self.outputs.push(output);
    }
}

/// `Clone`, with an error that says why a workflow needs it.
#[diagnostic::on_unimplemented(
    message = "`{Self}` must be `Clone`, because the workflow sends one such message to several places",
    label = "in this workflow",
    note = "a fan-out copies its message, as does an executor with more than one edge or with an edge and a place in `outputs`"
)]
pub trait Copied: Sized {
    fn copy(&self) -> Self;
}

#[diagnostic::do_not_recommend]
impl<T: Clone> Copied for T {
    #[inline]
    fn copy(&self) -> Self {
        self.clone()
    }
}

/// A copy of a message that has further to go.
#[inline]
pub fn copy<T: Copied>(message: &T) -> T {
    message.copy()
}

/// The targets that `app` picks, each once and with its own copy of `message`.
pub fn select<S: Selection<Message: Copied>>(
    app: &impl Select<S>,
    message: S::Message,
) -> impl Iterator<Item = (S, S::Message)> {
    let mut targets = app.select(&message);
    targets.sort_unstable();
    targets.dedup();
    let (mut targets, mut message) = (targets.into_iter(), Some(message));
    iter::from_fn(move || {
        let target = targets.next()?;
        let is_last = targets.len() == 0;
        Some((target, if is_last { message.take()? } else { message.as_ref()?.copy() }))
    })
}
