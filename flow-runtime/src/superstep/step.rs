//! The invocations of one superstep: which may start, and the order in which they count.

use std::collections::{BTreeMap, VecDeque};
use std::vec;

use super::frame::{Effect, Effects, Frame, PrivateStates};
use crate::{Graph, RunError};

/// Hands out a superstep's messages, one at a time for each executor, and gathers the results.
pub(crate) struct Step<'a, G: Graph> {
    /// In declaration order of their targets, so one executor's messages are neighbours.
    messages: vec::Drain<'a, G::Message>,
    private: &'a mut PrivateStates<G>,
    /// The target of the last message out of `messages`, until it is ready for another.
    busy: Option<usize>,
    /// The messages that came up while their target was busy.
    held: BTreeMap<usize, VecDeque<G::Message>>,
    /// Held messages whose turn has come.
    released: Vec<G::Message>,
    effects: Effects<G>,
    /// The failure of the executor that is declared first.
    failure: Option<(usize, RunError)>,
}

impl<'a, G: Graph> Step<'a, G> {
    pub(super) fn new(inbox: &'a mut Vec<G::Message>, private: &'a mut PrivateStates<G>) -> Self {
        sort_by_executor(inbox, G::target);
        Self {
            effects: Vec::with_capacity(inbox.len()),
            messages: inbox.drain(..),
            private,
            busy: None,
            held: BTreeMap::new(),
            released: Vec::new(),
            failure: None,
        }
    }

    /// A message that can be handled now, with `frame` made ready for it. After `None`, there are
    /// more only once an invocation has succeeded.
    #[inline]
    pub(crate) fn next_invocation(&mut self, frame: &mut Frame<G>) -> Option<G::Message> {
        let message = self.released.pop().or_else(|| self.next_for_idle_executor())?;
        self.private.lend(G::target(&message), frame);
        Some(message)
    }

    #[inline]
    fn next_for_idle_executor(&mut self) -> Option<G::Message> {
        loop {
            let message = self.messages.next()?;
            let executor = G::target(&message);
            if self.busy.replace(executor) != Some(executor) {
                return Some(message);
            }
            self.held.entry(executor).or_default().push_back(message);
        }
    }

    /// Takes in a finished invocation, and leaves `frame` empty for another.
    #[inline]
    pub(crate) fn succeed(&mut self, frame: &mut Frame<G>, returned: Option<G::Sent>) {
        let executor = frame.executor;
        self.private.take_back(frame);
        if !frame.effects.is_empty() {
            self.effects.append(&mut frame.effects);
        }
        if let Some(sent) = returned {
            self.effects.push((executor, Effect::Send(sent)));
        }
        if let Some(next) = self.held.get_mut(&executor).and_then(VecDeque::pop_front) {
            self.released.push(next);
        } else if self.busy == Some(executor) {
            self.busy = None;
        }
    }

    /// Takes in a failed invocation. Its executor stays busy, and so gets no further message.
    pub(crate) fn fail(&mut self, frame: &mut Frame<G>, error: RunError) {
        frame.effects.clear();
        if self.failure.as_ref().is_none_or(|&(first, _)| frame.executor < first) {
            self.failure = Some((frame.executor, error));
        }
    }

    /// What to commit, once every invocation is in.
    pub(crate) fn finish(mut self) -> Result<Effects<G>, RunError> {
        if let Some((_, error)) = self.failure {
            return Err(error);
        }
        sort_by_executor(&mut self.effects, |&(executor, _)| executor);
        Ok(self.effects)
    }
}

/// Stable, so that each executor's items keep their order.
#[inline]
fn sort_by_executor<T>(items: &mut [T], executor: impl Fn(&T) -> usize) {
    if !items.is_sorted_by_key(&executor) {
        items.sort_by_key(executor);
    }
}
