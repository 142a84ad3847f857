//! The invocations of the executor of an `each`, several at a time.

use std::collections::VecDeque;

use futures_util::stream::{FuturesUnordered, StreamExt};

use super::Pace;
use super::invocation::{Done, Stage};
use crate::Bind;

/// Handles `messages`, at most `limit` at a time, and gives each result to `take` in their order.
///
/// After a failure it starts no more. Since they start in order, the first failure that `take`
/// gets is the same however long each takes.
pub(super) async fn run<G: Bind<A>, A: Sync>(
    stage: &Stage<'_, G, A>,
    messages: Vec<G::Message>,
    limit: usize,
    mut take: impl FnMut(Done<G>),
) {
    let mut due = messages.into_iter().enumerate();
    let (mut running, mut pace) = (FuturesUnordered::new(), Pace::default());
    // From the first item that has not been taken on.
    let (mut ended, mut taken) = (VecDeque::new(), 0);
    let mut has_failed = false;
    loop {
        let room = if has_failed { 0 } else { limit - running.len() };
        for (ordinal, message) in due.by_ref().take(room) {
            running.push(async move { (ordinal, stage.invoke(message, None, ordinal).await) });
            ended.push_back(None);
        }
        let Some((ordinal, done)) = running.next().await else { return };
        has_failed |= done.ending.1.is_err();
        ended[ordinal - taken] = Some(done);
        while let Some(done) = ended.pop_front_if(|done| done.is_some()).flatten() {
            take(done);
            taken += 1;
        }
        pace.count(1);
        if pace.is_time_to_yield() {
            tokio::task::yield_now().await;
        }
    }
}
