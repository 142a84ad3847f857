//! Copies of a message that goes to several places.

use std::iter;

use crate::{Select, Selection};

/// `Clone`, with an error that says why a workflow needs it.
#[diagnostic::on_unimplemented(
    message = "`{Self}` must be `Clone`, because the workflow copies one",
    label = "in this workflow",
    note = "a fan-out copies its message, as does an executor with more than one edge or with an edge and a place in `outputs`; `retry` copies its input, `retry` and `onError` private state, and `spawn` the keys that it reads"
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
