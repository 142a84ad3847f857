//! What a run has around it: the host's settings, and whoever takes its events and spans.

use std::future::poll_fn;
use std::task::Poll;

use tracing::Span;

use super::Keeper;
use crate::settings::Settings;
use crate::superstep::Turn;
use crate::{Cause, Event, ExecutorInfo, Graph, RunError};

/// Takes a run's events.
pub(crate) trait Watch<G: Graph>: Sync {
    fn emit(&self, event: Event<G>);

    /// Whether some events have not reached the reader.
    fn is_behind(&self) -> bool;
}

/// Passes a sub-workflow's events to the run around it.
pub(super) struct Forward<'a, G: Graph, C: Graph> {
    pub(super) outer: &'a dyn Watch<G>,
    pub(super) event: fn(Event<C>) -> G::SubEvent,
}

impl<G: Graph, C: Graph> Watch<C> for Forward<'_, G, C> {
    fn emit(&self, event: Event<C>) {
        self.outer.emit(Event::SubWorkflow((self.event)(event)));
    }

    fn is_behind(&self) -> bool {
        self.outer.is_behind()
    }
}

pub(crate) struct Surroundings<'a, G: Graph> {
    pub(crate) settings: &'a Settings,
    pub(super) watch: Option<&'a dyn Watch<G>>,
    pub(crate) keeper: Option<&'a dyn Keeper<G>>,
    pub(super) is_traced: bool,
    /// The outputs and requests of a sub-workflow go to the run around it, not to the host.
    pub(super) is_root: bool,
}

impl<'a, G: Graph> Surroundings<'a, G> {
    pub(crate) fn root(
        settings: &'a Settings,
        watch: Option<&'a dyn Watch<G>>,
        keeper: Option<&'a dyn Keeper<G>>,
    ) -> Self {
        Self { settings, watch, keeper, is_traced: false, is_root: true }
    }

    pub(super) fn nested(
        settings: &'a Settings,
        watch: Option<&'a dyn Watch<G>>,
        keeper: Option<&'a dyn Keeper<G>>,
    ) -> Self {
        Self { settings, watch, keeper, is_traced: false, is_root: false }
    }

    /// The host's limit holds for the workflow that it runs, and each sub-workflow has its own.
    #[inline]
    pub(crate) fn max_steps(&self) -> u64 {
        self.settings.max_steps.filter(|_| self.is_root).unwrap_or(G::MAX_STEPS)
    }

    #[inline]
    pub(super) fn is_observed(&self) -> bool {
        self.watch.is_some() || self.keeper.is_some() || self.is_traced
    }

    #[inline]
    pub(super) fn emit(&self, event: impl FnOnce() -> Event<G>) {
        if let Some(watch) = self.watch {
            watch.emit(event());
        }
    }

    pub(super) fn step_started(&self, step: u64) -> Span {
        self.emit(|| Event::StepStarted { step });
        if self.is_traced { tracing::debug_span!("step", step) } else { Span::none() }
    }

    /// Returns the invocation's span.
    pub(super) fn invoked(&self, executor: usize, step: u64) -> Span {
        let executor @ &ExecutorInfo { name, file, line, .. } = &G::EXECUTORS[executor];
        self.emit(|| Event::ExecutorInvoked { executor });
        if self.is_traced {
            tracing::info_span!("executor", executor = name, file, line, step)
        } else {
            Span::none()
        }
    }

    /// Hands control to the stream, which polls the run again once its events have been read.
    pub(super) fn reader_caught_up(&self) -> impl Future<Output = ()> {
        poll_fn(|cx| {
            if !self.watch.is_some_and(Watch::is_behind) {
                return Poll::Ready(());
            }
            // Among concurrent siblings, a sub-workflow is polled again only if it asks to be.
            cx.waker().wake_by_ref();
            Poll::Pending
        })
    }
}

/// The event for how an invocation ended, if anyone watches or it failed, and its error.
pub(super) type Ending<G> = (Option<Event<G>>, Result<(), RunError>);

/// That of the last invocation of `turn`.
#[inline]
pub(super) fn ending<G: Graph>(turn: &mut Turn<G>, result: Result<(), Cause>) -> Ending<G> {
    let (executor, sent) = (&G::EXECUTORS[turn.queue.executor], turn.frame.reports.take());
    match result.map_err(|cause| RunError::new(executor, turn.frame.step, cause)) {
        Ok(()) => (sent.map(|sent| Event::ExecutorCompleted { executor, sent }), Ok(())),
        Err(error) => (Some(Event::ExecutorFailed(error.clone())), Err(error)),
    }
}
