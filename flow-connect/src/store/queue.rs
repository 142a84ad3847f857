//! Hands jobs from tasks to the connection's thread, in order.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicI64};
use std::sync::{Arc, Mutex, mpsc};
use std::thread;
use std::time::{Duration, Instant};

use flow_runtime::durable::{Entry, Error, Extent, Summary};
use tokio::sync::oneshot;

use super::database::{Change, Database};
use super::worker::{QUICK, Worker};

const CLOSING_TIME: Duration = Duration::from_secs(1);

pub(super) type ReplyTo<T> = oneshot::Sender<Result<T, Error>>;

pub(super) enum Job {
    Write(Change, Option<ReplyTo<()>>),
    Read { run: String, extent: Extent, reply: ReplyTo<(Summary, Vec<Entry>)> },
    List { after: String, limit: i64, reply: ReplyTo<Vec<Summary>> },
}

pub(super) struct Queue {
    place: String,
    jobs: mpsc::Sender<Job>,
    leases: AtomicI64,
    is_quick: Arc<AtomicBool>,
    /// Dropped after `jobs`, whose end is what stops the worker.
    _closing: Closing,
}

impl Queue {
    /// Starts the thread, on which `open` makes the connection.
    pub(super) async fn start<D: Database>(
        heartbeat: Duration,
        open: impl FnOnce() -> Result<D, Error> + Send + 'static,
    ) -> Result<Self, Error> {
        let (jobs, inbox) = mpsc::channel();
        let (running, closed) = mpsc::channel();
        let (reply, opened) = oneshot::channel();
        let is_quick = Arc::<AtomicBool>::default();
        let shared = Arc::clone(&is_quick);
        let work = move || {
            let _running = running;
            match open() {
                Ok(database) => {
                    _ = reply.send(Ok(database.place().to_owned()));
                    Worker::new(database, inbox, shared).run(heartbeat);
                }
                Err(error) => _ = reply.send(Err(error)),
            }
        };
        thread::Builder::new().name("flow-store".into()).spawn(work).map_err(Error::database)?;
        let place = opened.await.map_err(stopped)??;
        Ok(Self { place, jobs, leases: 0.into(), is_quick, _closing: Closing(closed.into()) })
    }

    pub(super) fn place(&self) -> &str {
        &self.place
    }

    pub(super) fn next_lease(&self) -> i64 {
        self.leases.fetch_add(1, Relaxed)
    }

    pub(super) fn send(&self, job: Job) {
        // If the worker is gone, the job's reply is dropped, which tells whoever waits for it.
        _ = self.jobs.send(job);
    }

    pub(super) async fn ask<T>(&self, job: impl FnOnce(ReplyTo<T>) -> Job) -> Result<T, Error> {
        let (reply, answer) = oneshot::channel();
        self.send(job(reply));
        // Waking a sleeping thread takes longer than a quick commit. Other tasks run meanwhile.
        let start = Instant::now();
        while answer.is_empty() && self.is_quick.load(Relaxed) && start.elapsed() < QUICK {
            tokio::task::yield_now().await;
            thread::yield_now();
        }
        answer.await.map_err(stopped)?
    }
}

fn stopped(_: oneshot::error::RecvError) -> Error {
    Error::database("its thread has panicked")
}

/// Waits for the worker to end, so that the store can be reopened, or the process end, at once.
struct Closing(Mutex<mpsc::Receiver<()>>);

impl Drop for Closing {
    fn drop(&mut self) {
        if let Ok(closed) = self.0.get_mut() {
            _ = closed.recv_timeout(CLOSING_TIME);
        }
    }
}
