//! A compiled workflow joined to its application.

use std::fmt::{self, Debug};
use std::sync::Arc;

use crate::driver::{self, Driving, Keeper, Surroundings, Watch};
use crate::settings::{Clock, Settings};
use crate::superstep::Run;
use crate::{Bind, Events, Graph, Outcome, RunError, Waiting};

/// Workflow `G` with the handlers of application `A`. Each generated module has an alias for it.
///
/// It is cheap to clone, and any number of runs can share it. A run does its work while its future
/// or stream is polled, on that task. Dropping the future or stream cancels the handlers in flight.
pub struct Workflow<G: Graph, A> {
    app: Arc<A>,
    pub(crate) settings: Settings,
    // Taken once in `new`, so that a missing handler is one error there and not one at every use.
    drive: for<'a> fn(&'a A, Run<G>, Surroundings<'a, G>) -> Driving<'a, G>,
}

impl<G: Graph, A: Send + Sync + 'static> Workflow<G, A> {
    /// Joins the workflow to `app`, which must implement all that the file names.
    pub fn new(app: A) -> Self
    where
        G: Bind<A>,
    {
        Self::shared(Arc::new(app))
    }

    /// As [`new`](Self::new), for an application that serves other workflows too.
    pub fn shared(app: Arc<A>) -> Self
    where
        G: Bind<A>,
    {
        let settings = Settings::new(app.clone());
        Self { app, settings, drive: driver::drive }
    }

    /// Sets the limit on a run's steps, in place of the file's `maxSteps`.
    #[must_use]
    pub fn with_max_steps(mut self, max_steps: u64) -> Self {
        self.settings.max_steps = Some(max_steps);
        self
    }

    /// Sets where formulas get the time and random numbers, in place of the system.
    #[must_use]
    pub fn with_host(mut self, host: impl flow_fx::Host + Send + Sync + 'static) -> Self {
        self.settings.host = Some(Arc::new(host));
        self
    }

    /// The application.
    pub fn app(&self) -> &A {
        &self.app
    }

    /// Runs until the workflow completes or can only wait for answers.
    ///
    /// # Errors
    /// If the run fails. To keep the outputs from before a failure, use [`stream`](Self::stream).
    pub async fn run(&self, input: G::Input) -> Result<Outcome<G>, RunError> {
        self.drive(Run::new(input), None, None).await.map(|run| self.outcome(run))
    }

    /// Goes on with the answers that `waiting` has been given.
    ///
    /// # Errors
    /// As for [`run`](Self::run).
    pub async fn resume(&self, waiting: Waiting<G>) -> Result<Outcome<G>, RunError> {
        self.drive(waiting.wake()?, None, None).await.map(|run| self.outcome(run))
    }

    /// The same run as [`run`](Self::run), as a stream of events.
    pub fn stream(&self, input: G::Input) -> Events<G> {
        self.watch(Ok(Run::new(input)))
    }

    /// The same run as [`resume`](Self::resume), as a stream of events.
    pub fn resume_stream(&self, waiting: Waiting<G>) -> Events<G> {
        self.watch(waiting.wake())
    }

    fn watch(&self, run: Result<Run<G>, RunError>) -> Events<G> {
        let workflow = self.clone();
        Events::new(
            self.clock(),
            |queue| async move { workflow.drive(run?, Some(&*queue), None).await },
        )
    }

    pub(crate) fn clock(&self) -> Clock {
        self.settings.clock()
    }

    #[inline]
    pub(crate) fn outcome(&self, idle: Run<G>) -> Outcome<G> {
        Outcome::of(idle, || self.clock())
    }

    #[inline]
    pub(crate) fn drive<'a>(
        &'a self,
        run: Run<G>,
        watch: Option<&'a dyn Watch<G>>,
        keeper: Option<&'a dyn Keeper<G>>,
    ) -> Driving<'a, G> {
        (self.drive)(&self.app, run, Surroundings::root(&self.settings, watch, keeper))
    }
}

impl<G: Graph, A> Clone for Workflow<G, A> {
    fn clone(&self) -> Self {
        Self { app: Arc::clone(&self.app), settings: self.settings.clone(), drive: self.drive }
    }
}

impl<G: Graph, A> Debug for Workflow<G, A> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Workflow").field(&G::NAME).finish()
    }
}
