//! The traits that an application implements, and those that describe what it implements them for.

use crate::{Context, Graph, Result};

/// The code of executor `E`. Implement it with an `async fn`.
///
/// `self` is shared by all runs, so it holds clients and settings. What belongs to one run goes
/// into messages, or into the state that the [`Context`] reaches.
pub trait Handle<E: Executor>: Sync {
    /// Handles one message. An error or a panic fails the run.
    fn handle(
        &self,
        input: E::Input,
        context: &mut Context<'_, E>,
    ) -> impl Future<Output = Result<E::Output>> + Send;
}

/// The code of a name given to `when`.
pub trait Predicate<C: Condition> {
    /// Whether `message` takes the edge.
    fn test(&self, message: &C::Message) -> bool;
}

/// The code of a name given to `select`. `S` has a variant for each target of the edge.
pub trait Select<S: Selection> {
    /// The targets that get `message`. Order and repeats make no difference.
    fn select(&self, message: &S::Message) -> Vec<S>;
}

/// The code of a name given to `merge`.
pub trait Merge<M: MergeRule> {
    /// Folds one write into the key's value. A step's writes come in declaration order.
    fn merge(&self, value: &mut M::Value, write: M::Value);
}

/// A generated struct that stands for an executor with a Rust handler.
pub trait Executor: 'static {
    /// The workflow that it belongs to.
    type Graph: Graph;
    /// Its `input`.
    type Input: Send;
    /// Its `output` or `sends`.
    type Message;
    /// What its handler returns: its `output`, or `()` if it has `sends`.
    type Output: Send;

    /// Its position in [`Graph::EXECUTORS`].
    const POSITION: usize;
}

/// An executor with `sends`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot send through its context",
    note = "return the message, or write `sends` in place of `output` in the workflow file"
)]
pub trait Sends: Executor {}

/// An executor with private `state`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` has no private state",
    note = "give the executor a `state` type in the workflow file"
)]
pub trait Stateful: Executor {
    /// The type of that state.
    type State;

    #[doc(hidden)]
    fn state(slot: &mut Option<<Self::Graph as Graph>::Private>) -> &mut Self::State;
}

/// A generated struct that stands for a key of the shared state.
pub trait Key {
    /// The workflow that it belongs to.
    type Graph: Graph;
    /// Its `type`.
    type Value;

    #[doc(hidden)]
    fn get(state: &<Self::Graph as Graph>::State) -> &Self::Value;
    #[doc(hidden)]
    fn write(value: Self::Value) -> <Self::Graph as Graph>::Write;
}

/// An executor that lists key `K` under `reads`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` may not read `{K}`",
    note = "list the key under the executor's `reads` in the workflow file"
)]
pub trait Reads<K> {}

/// An executor that lists key `K` under `writes`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` may not write `{K}`",
    note = "list the key under the executor's `writes` in the workflow file"
)]
pub trait Writes<K> {}

/// A generated struct that stands for a name given to `when`.
pub trait Condition {
    /// The message that it judges.
    type Message;

    /// Its name in the workflow file.
    const NAME: &'static str;
}

/// A generated enum that stands for a name given to `select`.
pub trait Selection: Copy + Ord + 'static {
    /// The message whose targets it picks.
    type Message;

    /// Its name in the workflow file.
    const NAME: &'static str;
    /// Each variant, with the name of its executor.
    const TARGETS: &'static [(&'static str, Self)];
}

/// A generated struct that stands for a name given to `merge`.
pub trait MergeRule {
    /// The type of the key.
    type Value;
}
