//! Takes a run as far as it can go without its host.

use std::panic::resume_unwind;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::task::{Context, Poll, Wake, Waker};
use std::thread;
use std::time::SystemTime;

use futures_core::future::BoxFuture;

use super::link::Halt;
use super::snapshot::{self, Unlogged};
use super::{Answer, Command, Link, Remote, Reply, Snapshot, Ticket};
use crate::driver::Keeper;
use crate::durable::Storable;
use crate::durable::document::Document;
use crate::durable::journal::Journal;
use crate::durable::json::Fit;
use crate::{RunError, Workflow};

/// That of a main thread, on which the same run would work.
const STACK_BYTES: usize = 8 << 20;

/// Where a run stands after [`Engine::advance`].
pub enum Progress {
    /// It awaits the replies to its commands.
    Busy,
    /// It can go on once a request is answered, or at this time.
    Waiting(Option<SystemTime>),
    /// A formula reads this name under `Env`. Record what this process has for it, and
    /// [`pin`](Engine::pin) what is recorded.
    ReadsEnv(String, Option<String>),
    /// It is over.
    Completed,
    /// A step has failed.
    Failed(RunError),
    /// A reply does not fit the workflow as it is now, for this reason.
    Misfit(String),
}

/// One run, on the side that schedules it.
pub struct Engine<G: Storable, A> {
    workflow: Workflow<G, A>,
    link: Arc<Link>,
    journal: Arc<Journal>,
    /// `None` once the run is over.
    phase: Option<Phase<G>>,
    has_moved: bool,
}

enum Phase<G: Storable> {
    Resting(Box<Snapshot<G>>),
    Moving(BoxFuture<'static, Result<Snapshot<G>, RunError>>),
}

impl<G: Storable, A: Send + Sync + 'static> Engine<G, A> {
    /// Goes on from `document`, with random numbers that follow from `seed`. The error names the edit
    /// after which the run does not fit.
    pub fn load(mut workflow: Workflow<G, A>, document: &str, seed: u64) -> Fit<Self> {
        let (link, loaded) = (Arc::new(Link::new(seed)), resume(document)?);
        workflow.settings.host = Some(link.clone());
        workflow.settings.remote = Some(Remote::Scheduling(link.clone()));
        let journal = loaded.kept.home.journal.clone();
        let phase = Some(Phase::Resting(Box::new(loaded)));
        Ok(Self { workflow, link, journal, phase, has_moved: false })
    }

    /// The run as it would be resumed: at its last checkpoint, with the calls that have ended since.
    pub fn document(&self) -> String {
        self.journal.to_json()
    }

    /// Whether it has done more than wait since it was loaded.
    pub fn has_moved(&self) -> bool {
        self.has_moved
    }

    /// Keeps an answer that has been [checked](Snapshot::check).
    pub fn accept(&mut self, answer: Answer) {
        self.journal.save(|document| snapshot::accept(document, answer));
    }

    /// Takes the reply to a command.
    pub fn reply(&mut self, ticket: Ticket, reply: Reply) {
        let waiter = self.link.desk().take_reply(ticket, reply);
        waiter.into_iter().for_each(Waker::wake);
    }

    /// Sets what formulas read as `Env.name` from now on.
    pub fn pin(&mut self, name: String, value: Option<String>) {
        self.link.desk().env.insert(name, value);
    }

    /// Does all that can be done at the time `now`.
    pub fn advance(&mut self, now: SystemTime) -> (Progress, Vec<(Ticket, Command)>) {
        self.link.desk().now = now;
        // On a thread of tokio's, the driver's yields would hand the run to tokio's scheduler, and a
        // replay could not repeat when that gives it back. Anywhere else they wake it at once.
        let progress = thread::scope(|scope| {
            let thread = thread::Builder::new().stack_size(STACK_BYTES);
            let working = thread.spawn_scoped(scope, || self.work(now));
            working.expect("a thread can be started").join().unwrap_or_else(|it| resume_unwind(it))
        });
        match progress {
            Progress::ReadsEnv(..) | Progress::Misfit(_) => (progress, Vec::new()),
            _ => (progress, self.link.desk().take_commands()),
        }
    }

    fn work(&mut self, now: SystemTime) -> Progress {
        loop {
            let mut moving = match self.phase.take() {
                Some(Phase::Moving(moving)) => moving,
                Some(Phase::Resting(resting)) => {
                    let mut resting = wake(*resting, now);
                    if !resting.has_messages() && resting.run.is_waiting() {
                        let deadline = resting.run.deadline();
                        self.phase = Some(Phase::Resting(Box::new(resting)));
                        return Progress::Waiting(deadline);
                    }
                    self.has_moved = true;
                    Box::pin(drive(self.workflow.clone(), resting))
                }
                None => return Progress::Completed,
            };
            let polled = poll_until_stalled(&mut moving);
            let halt = self.link.desk().halt.take();
            match (halt, polled) {
                (Some(Halt::Misfit(problem)), _) => return Progress::Misfit(problem),
                (Some(Halt::Env { name, value, document }), _) => {
                    drop(moving);
                    return match self.go_back_to(&document) {
                        Ok(()) => Progress::ReadsEnv(name, value),
                        Err(problem) => Progress::Misfit(problem.to_string()),
                    };
                }
                (None, Poll::Pending) => {
                    self.phase = Some(Phase::Moving(moving));
                    return Progress::Busy;
                }
                (None, Poll::Ready(Ok(idle))) if idle.run.is_waiting() => {
                    self.phase = Some(Phase::Resting(Box::new(idle)));
                }
                (None, Poll::Ready(Ok(_))) => return Progress::Completed,
                (None, Poll::Ready(Err(error))) => return Progress::Failed(error),
            }
        }
    }

    /// Resumes the run as after a crash, except that its calls go on.
    fn go_back_to(&mut self, document: &str) -> Fit {
        let loaded = resume(document)?;
        self.link.desk().orphan_calls();
        self.journal = loaded.kept.home.journal.clone();
        self.phase = Some(Phase::Resting(Box::new(loaded)));
        Ok(())
    }
}

fn resume<G: Storable>(document: &str) -> Fit<Snapshot<G>> {
    let mut loaded = Snapshot::load(Document::parse(document)?)?;
    // They stay in the document, to which a checkpoint adds those that the run holds.
    loaded.run.outputs().clear();
    Ok(loaded)
}

/// A run takes answers only when it is idle, as it does in any process.
fn wake<G: Storable>(mut resting: Snapshot<G>, now: SystemTime) -> Snapshot<G> {
    if resting.has_messages() {
        return resting;
    }
    resting.take_answers();
    resting.run.expire_requests(&|| now);
    Snapshot { run: resting.run.wake(), ..resting }
}

async fn drive<G: Storable, A: Send + Sync + 'static>(
    workflow: Workflow<G, A>,
    Snapshot { mut run, kept }: Snapshot<G>,
) -> Result<Snapshot<G>, RunError> {
    kept.home.journal.own(Box::new(Unlogged)).await;
    kept.checkpoint(&mut run, false);
    let run = workflow.drive(run, None, Some(&kept)).await?;
    Ok(Snapshot { run, kept })
}

fn poll_until_stalled<T>(future: &mut BoxFuture<'_, T>) -> Poll<T> {
    struct Flag(AtomicBool);

    impl Wake for Flag {
        fn wake(self: Arc<Self>) {
            self.0.store(true, Ordering::Relaxed);
        }
    }

    let is_woken = Arc::new(Flag(AtomicBool::new(false)));
    let waker = Waker::from(is_woken.clone());
    loop {
        let poll = future.as_mut().poll(&mut Context::from_waker(&waker));
        if poll.is_ready() || !is_woken.0.swap(false, Ordering::Relaxed) {
            return poll;
        }
    }
}
