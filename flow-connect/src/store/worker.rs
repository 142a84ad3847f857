//! The connection's thread, which commits together all the writes that are waiting.

use std::collections::HashSet;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};
use std::{iter, mem, slice, thread};

use flow_runtime::durable::Error;

use super::database::{Change, Database, Edit, Fault};
use super::queue::{Job, ReplyTo};

/// While jobs come one at a time and take less than this, both sides poll before they sleep.
pub(super) const QUICK: Duration = Duration::from_micros(500);
/// How long the worker then polls for the next job.
const LINGER: Duration = Duration::from_micros(50);
const MOST_JOBS_AT_ONCE: usize = 1024;

pub(super) struct Worker<D> {
    database: D,
    inbox: Receiver<Job>,
    is_quick: Arc<AtomicBool>,
    changes: Vec<Change>,
    replies: Vec<Option<ReplyTo<()>>>,
    /// The runs of `changes`.
    runs: HashSet<Arc<str>>,
    /// Releases that the database has failed. Their runs stay busy until they are tried again.
    unreleased: Vec<Change>,
}

impl<D: Database> Worker<D> {
    pub(super) fn new(database: D, inbox: Receiver<Job>, is_quick: Arc<AtomicBool>) -> Self {
        let (changes, replies, runs, unreleased) = Default::default();
        Self { database, inbox, is_quick, changes, replies, runs, unreleased }
    }

    /// Works until the queue is dropped and empty.
    pub(super) fn run(mut self, heartbeat: Duration) {
        let mut jobs = Vec::new();
        loop {
            let next = self.next_job(heartbeat);
            let releases = self.unreleased.drain(..);
            jobs.extend(releases.map(|release| Job::Write(release, None)));
            match next {
                Ok(job) => {
                    let waiting = iter::once(job).chain(self.inbox.try_iter());
                    jobs.extend(waiting.take(MOST_JOBS_AT_ONCE));
                }
                Err(RecvTimeoutError::Timeout) => self.database.idle(),
                Err(RecvTimeoutError::Disconnected) => return,
            }
            let (start, is_alone) = (Instant::now(), jobs.len() == 1);
            jobs.drain(..).for_each(|job| self.take(job));
            self.commit();
            self.is_quick.store(is_alone && start.elapsed() < QUICK, Relaxed);
        }
    }

    fn next_job(&self, heartbeat: Duration) -> Result<Job, RecvTimeoutError> {
        let start = Instant::now();
        while self.is_quick.load(Relaxed) && start.elapsed() < LINGER {
            match self.inbox.try_recv() {
                Ok(job) => return Ok(job),
                Err(_) => thread::yield_now(),
            }
        }
        self.inbox.recv_timeout(heartbeat)
    }

    /// A job that could see one of the gathered changes waits for their commit.
    fn take(&mut self, job: Job) {
        match job {
            Job::Write(change, reply) => {
                if self.runs.contains(&change.run) {
                    self.commit();
                }
                self.runs.insert(Arc::clone(&change.run));
                self.changes.push(change);
                self.replies.push(reply);
            }
            Job::Read { run, extent, reply } => {
                if self.runs.contains(run.as_str()) {
                    self.commit();
                }
                _ = reply.send(self.database.read(&run, extent));
            }
            Job::List { after, limit, reply } => {
                self.commit();
                _ = reply.send(self.database.list(&after, limit));
            }
        }
    }

    fn commit(&mut self) {
        if self.changes.is_empty() {
            return;
        }
        let mut changes = mem::take(&mut self.changes);
        let results = self.write(&changes);
        for ((change, reply), result) in changes.drain(..).zip(self.replies.drain(..)).zip(results)
        {
            if let (Edit::Release, Err(Error::Database(_))) = (&change.edit, &result) {
                self.unreleased.push(change);
            }
            if let Some(reply) = reply {
                _ = reply.send(result);
            }
        }
        self.changes = changes;
        self.runs.clear();
    }

    /// If one change fails the transaction, each gets a transaction of its own.
    fn write(&mut self, changes: &[Change]) -> Vec<Result<(), Error>> {
        match self.database.write(changes) {
            Ok(results) => results,
            Err(Fault { is_outage: false, .. }) if changes.len() > 1 => {
                changes.iter().flat_map(|change| self.write(slice::from_ref(change))).collect()
            }
            Err(Fault { error, .. }) => vec![Err(error); changes.len()],
        }
    }
}
