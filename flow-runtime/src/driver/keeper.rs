//! What the driver needs of a store.

use crate::Graph;
use crate::durable::Reply;
use crate::durable::json::Fit;
#[cfg(feature = "remote")]
use crate::durable::remote::Courier;
use crate::durable::stored::Document;
use crate::superstep::{Frame, Identity, Run};

/// With every call made in this process, a keeper has nothing to send.
#[cfg(not(feature = "remote"))]
pub(crate) trait Courier<G> {}

#[cfg(not(feature = "remote"))]
impl<G, T> Courier<G> for T {}

/// Keeps one run, or one sub-workflow's run. It is a trait object, so that a program with no store
/// compiles none of the code behind it.
///
/// What is recorded reaches the store at the next [`flush`](Self::flush), all or nothing.
pub(crate) trait Keeper<G: Graph>: Courier<G> + Send + Sync {
    /// The name of the run among the parts of the outermost one.
    fn key(&self) -> &str;

    /// The name of an invocation: that of the `ordinal`th message to `executor` in `step`.
    fn path(&self, step: u64, executor: usize, ordinal: usize) -> String;

    /// What the invocation did, if it ended before the run was interrupted.
    fn recall(&self, path: &str) -> Option<Frame<G>>;

    /// Readies `message` for its invocation. A sub-workflow that was under way takes its place.
    fn begin(&self, path: &str, message: &mut G::Message) -> Identity;

    /// The keeper of a branch that `executor` begins in `step`, and that branch if it was under way.
    fn branch(
        &self,
        executor: usize,
        step: u64,
        position: usize,
    ) -> (Option<Run<G>>, Box<dyn Keeper<G>>);

    /// Throws away what the sub-workflow of a failed attempt has done.
    fn forget(&self, path: &str);

    /// Records what an invocation did. If it `is_lone`, the checkpoint that follows may stand for that.
    fn record(&self, path: String, frame: &mut Frame<G>, is_lone: bool);

    /// Notes what the commit of `frame` is about to change.
    fn note(&self, frame: &Frame<G>);

    /// Records the run between supersteps. With `takes_outputs`, those leave the run after this.
    fn checkpoint(&self, run: &mut Run<G>, takes_outputs: bool);

    fn flush(&self) -> Reply<'_, ()>;

    /// Notes that the run around a sub-workflow may have changed that.
    fn touch(&self);

    /// Saves a sub-workflow that has been [touched](Self::touch).
    fn save_if_stale(&self, run: &mut Run<G>, document: &mut Document) -> Fit;
}
