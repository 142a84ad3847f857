//! What one invocation holds and leaves behind.

use crate::Graph;

/// Something that an invocation did, which takes effect when its superstep is committed.
pub(crate) enum Effect<G: Graph> {
    Send(G::Sent),
    Write(G::Write),
    /// Keeps the message until the host has answered a request in it.
    Park(G::Message),
}

/// Effects, each with the position of the executor that had it.
pub(crate) type Effects<G> = Vec<(usize, Effect<G>)>;

/// The part of a run that an invocation has to itself.
pub(crate) struct Frame<G: Graph> {
    pub(crate) executor: usize,
    pub(crate) private: Option<G::Private>,
    pub(crate) effects: Effects<G>,
}

impl<G: Graph> Frame<G> {
    #[inline]
    pub(crate) fn new() -> Self {
        Self { executor: 0, private: None, effects: Vec::new() }
    }

    #[inline]
    pub(crate) fn record(&mut self, effect: Effect<G>) {
        self.effects.push((self.executor, effect));
    }
}

/// The private states by executor position, lent to a [`Frame`] while its executor runs.
pub(super) struct PrivateStates<G: Graph>(Vec<Option<G::Private>>);

impl<G: Graph> PrivateStates<G> {
    pub(super) fn new() -> Self {
        Self(Vec::new())
    }

    #[inline]
    pub(super) fn lend(&mut self, executor: usize, frame: &mut Frame<G>) {
        frame.executor = executor;
        frame.private = self.0.get_mut(executor).and_then(Option::take);
    }

    #[inline]
    pub(super) fn take_back(&mut self, frame: &mut Frame<G>) {
        if let Some(private) = frame.private.take() {
            if self.0.len() <= frame.executor {
                self.0.resize_with(frame.executor + 1, || None);
            }
            self.0[frame.executor] = Some(private);
        }
    }
}
