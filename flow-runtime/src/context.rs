//! What a handler can reach while it runs.

use crate::driver::Call;
use crate::superstep::Effect;
use crate::{Executor, ExecutorInfo, Graph, Key, Reads, Sends, Stateful, Writes};

/// The run as one invocation of executor `E` sees it.
///
/// It offers only what the workflow file grants that executor. Sends and writes take effect when
/// the superstep ends, and not at all if it fails.
pub struct Context<'a, E: Executor>(pub(crate) Call<'a, E::Graph>);

impl<'a, E: Executor> Context<'a, E> {
    /// The executor's name and place.
    pub fn executor(&self) -> &'static ExecutorInfo {
        &E::Graph::EXECUTORS[self.0.frame.executor]
    }

    /// The number of this superstep, from 1.
    pub fn step(&self) -> u64 {
        self.0.scope.step
    }

    /// Sends a message along the executor's edges.
    pub fn send(&mut self, message: E::Message)
    where
        E: Sends,
    {
        self.0.frame.record(Effect::Send(E::sent(message)));
    }

    /// The executor's private state. Each run starts with the type's default.
    pub fn state(&mut self) -> &mut E::State
    where
        E: Stateful,
    {
        E::state(&mut self.0.frame.private)
    }

    /// A key of the shared state, as it stood when this superstep began.
    pub fn read<K: Key<Graph = E::Graph>>(&self, _key: K) -> &'a K::Value
    where
        E: Reads<K>,
    {
        K::get(self.0.scope.state)
    }

    /// Replaces a key of the shared state, or adds to it if the key has a `merge`.
    pub fn write<K: Key<Graph = E::Graph>>(&mut self, _key: K, value: K::Value)
    where
        E: Writes<K>,
    {
        self.0.frame.record(Effect::Write(K::write(value)));
    }
}
