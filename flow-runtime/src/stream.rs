//! A run as a stream of events.

use std::collections::VecDeque;
use std::fmt::{self, Debug};
use std::future::poll_fn;
use std::pin::Pin;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::task::{self, Poll, ready};

use futures_core::{FusedStream, Stream};
use tokio::task::coop;

use crate::driver::{Driving, Watch};
use crate::settings::Clock;
use crate::superstep::Run;
use crate::{Event, Graph, Outcome, RunError, Status};

/// The events of one run, ending with [`Event::RunFinished`].
///
/// The run advances only while this is polled, and starts no superstep before the events of the
/// last one have been read. Dropping it cancels the run.
#[must_use = "a run does nothing until its events are read"]
pub struct Events<G: Graph> {
    run: Option<Driving<'static, G>>,
    queue: Arc<Queue<G>>,
    clock: Clock,
    /// Events taken from the queue in one go, to spare a lock for each.
    taken: VecDeque<Event<G>>,
}

/// A whole run's events, kept to be read afterwards.
#[non_exhaustive]
pub struct Record<G: Graph> {
    /// Every event but the last, which is `status`.
    pub events: Vec<Event<G>>,
    /// How the run ended.
    pub status: Result<Status<G>, RunError>,
}

impl<G: Graph> Events<G> {
    pub(crate) fn new<F>(clock: Clock, run: impl FnOnce(Arc<Queue<G>>) -> F) -> Self
    where
        F: Future<Output = Result<Run<G>, RunError>> + Send + 'static,
    {
        let queue = Arc::new(Queue(Mutex::default()));
        let run = Box::pin(run(Arc::clone(&queue)));
        Self { run: Some(run), queue, clock, taken: VecDeque::from([Event::RunStarted]) }
    }

    /// The next event, or `None` after the last. It is safe to cancel, as in `tokio::select!`.
    pub async fn next(&mut self) -> Option<Event<G>> {
        poll_fn(|cx| Pin::new(&mut *self).poll_next(cx)).await
    }

    /// Runs to the end and keeps the events that have not been read.
    ///
    /// # Panics
    /// If the last event has already been read.
    pub async fn record(mut self) -> Record<G> {
        let mut events = Vec::new();
        loop {
            match self.next().await.expect("`record` needs a run that has not finished") {
                Event::RunFinished(status) => return Record { events, status },
                event => events.push(event),
            }
        }
    }
}

impl<G: Graph> Stream for Events<G> {
    type Item = Event<G>;

    fn poll_next(self: Pin<&mut Self>, cx: &mut task::Context<'_>) -> Poll<Option<Event<G>>> {
        let this = self.get_mut();
        // The run's own yields are lost whenever it has an event to show for the poll. One poll
        // can bring hundreds, so each event takes from the task's budget.
        let budget = ready!(coop::poll_proceed(cx));
        if this.taken.is_empty()
            && let Some(run) = &mut this.run
        {
            let end = run.as_mut().poll(cx);
            std::mem::swap(&mut this.taken, &mut this.queue.lock());
            if let Poll::Ready(end) = end {
                this.run = None;
                let status = end.map(|run| Outcome::of(run, || this.clock.clone()).status);
                this.taken.push_back(Event::RunFinished(status));
            } else if this.taken.is_empty() {
                return Poll::Pending;
            }
        }
        budget.made_progress();
        Poll::Ready(this.taken.pop_front())
    }
}

impl<G: Graph> FusedStream for Events<G> {
    fn is_terminated(&self) -> bool {
        self.run.is_none() && self.taken.is_empty()
    }
}

// Nothing in it is pinned but the boxed run.
impl<G: Graph> Unpin for Events<G> {}

impl<G: Graph> Debug for Events<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Events").field(&G::NAME).finish()
    }
}

impl<G: Graph> Record<G> {
    /// The outputs among the events, those from before a failure included.
    pub fn outputs(&self) -> impl Iterator<Item = &G::Output> {
        self.events.iter().filter_map(|event| match event {
            Event::Output(output) => Some(output),
            _ => None,
        })
    }
}

impl<G: Graph> Debug for Record<G>
where
    Event<G>: Debug,
{
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Record")
            .field("events", &self.events)
            .field("status", &self.status)
            .finish()
    }
}

/// Where a run leaves events for its stream.
pub(crate) struct Queue<G: Graph>(Mutex<VecDeque<Event<G>>>);

impl<G: Graph> Queue<G> {
    fn lock(&self) -> MutexGuard<'_, VecDeque<Event<G>>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl<G: Graph> Watch<G> for Queue<G> {
    fn emit(&self, event: Event<G>) {
        self.lock().push_back(event);
    }

    fn is_behind(&self) -> bool {
        !self.lock().is_empty()
    }
}
