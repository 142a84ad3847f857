//! All that passes between a run and the host of its [`Engine`](super::Engine).

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::future::{pending, poll_fn};
use std::hash::Hasher;
use std::mem;
use std::pin::pin;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::task::{Poll, Waker};
use std::time::{Duration, SystemTime};

use flow_fx::{DateTime, Host};
use futures_util::future::{Either, select};
use siphasher::sip::SipHasher24;

use super::Fault;
use crate::policy::Policy;
use crate::{ExecutorInfo, TimedOut};

/// The shortest and the longest wait before a call that was lost is made again.
const PAUSES: [Duration; 2] = [Duration::from_secs(1), Duration::from_secs(60)];

/// Pairs a [`Command`] with its [`Reply`].
pub type Ticket = u64;

/// What a run wants of its host.
pub enum Command {
    /// Have it [served](super::serve), with its attempts.
    Call(Call),
    /// Reply once this long has passed.
    Sleep(Duration),
    /// What had this ticket is no longer wanted.
    Cancel,
}

/// A call of a handler, an agent, a tool or a server.
#[derive(Clone)]
pub struct Call {
    /// The executor or the action.
    pub executor: &'static ExecutorInfo,
    /// Names the invocation within its run.
    pub path: String,
    /// Its `retry` and `timeout`.
    pub policy: Option<Policy>,
    /// What to [`serve`](super::serve), as JSON.
    pub job: String,
}

/// How a command has ended.
#[derive(Clone)]
pub enum Reply {
    /// With what the job gave.
    Done(String),
    /// With its last attempt.
    Failed(Fault),
    /// The time has passed, or the call came to no end and has to be made again.
    Nothing,
}

/// Why the run cannot go on as it is.
pub(super) enum Halt {
    /// A formula has read this name, and a replay would have to read the same. All that the run has
    /// done since it was `document` is void.
    Env { name: String, value: Option<String>, document: String },
    /// A reply does not fit the workflow.
    Misfit(String),
}

pub(crate) struct Link(Mutex<Desk>);

pub(super) struct Desk {
    pub(super) now: SystemTime,
    pub(super) env: HashMap<String, Option<String>>,
    pub(super) halt: Option<Halt>,
    seed: u64,
    draws: u64,
    last_ticket: Ticket,
    orders: BTreeMap<Ticket, Order>,
    /// The commands that the host has yet to take.
    unsent: Vec<(Ticket, Command)>,
    /// The orders that nothing awaits any more.
    released: BTreeSet<Ticket>,
    /// By their paths, the calls of a run that was thrown away, for the one that takes its place.
    orphans: HashMap<String, Ticket>,
}

struct Order {
    path: Option<String>,
    reply: Option<Reply>,
    waker: Option<Waker>,
}

impl Link {
    pub(super) fn new(seed: u64) -> Self {
        let (env, orders, unsent, released, orphans) = Default::default();
        let (now, halt) = (SystemTime::UNIX_EPOCH, None);
        let (draws, last_ticket) = (0, 0);
        let desk =
            Desk { now, env, halt, seed, draws, last_ticket, orders, unsent, released, orphans };
        Self(Mutex::new(desk))
    }

    pub(super) fn desk(&self) -> MutexGuard<'_, Desk> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The JSON that the job gives.
    pub(crate) async fn call(&self, call: Call) -> Result<String, Fault> {
        let [mut pause, longest] = PAUSES;
        loop {
            match self.order(Command::Call(call.clone())).await {
                Reply::Done(result) => return Ok(result),
                Reply::Failed(fault) => return Err(fault),
                Reply::Nothing => self.sleep(pause).await,
            }
            pause = longest.min(pause * 2);
        }
    }

    pub(crate) async fn sleep(&self, time: Duration) {
        self.order(Command::Sleep(time)).await;
    }

    pub(crate) async fn limit<T>(
        &self,
        after: Duration,
        work: impl Future<Output = T> + Unpin,
    ) -> Result<T, TimedOut> {
        match select(work, pin!(self.sleep(after))).await {
            Either::Left((done, _)) => Ok(done),
            Either::Right(_) => Err(TimedOut { after }),
        }
    }

    /// Stops the run for good, with no effect on its record.
    pub(crate) async fn refuse<T>(&self, problem: String) -> T {
        self.desk().halt.get_or_insert(Halt::Misfit(problem));
        pending().await
    }

    /// `Env.name`. `read` gives what this process has for it, and the run's document.
    pub(crate) fn env(
        &self,
        name: &str,
        read: impl FnOnce() -> (Option<String>, String),
    ) -> Option<String> {
        let mut desk = self.desk();
        if let Some(pinned) = desk.env.get(name) {
            return pinned.clone();
        }
        desk.halt.get_or_insert_with(|| {
            let (value, document) = read();
            Halt::Env { name: name.to_owned(), value, document }
        });
        None
    }

    async fn order(&self, command: Command) -> Reply {
        struct Claim<'a>(&'a Link, Ticket);

        impl Drop for Claim<'_> {
            fn drop(&mut self) {
                self.0.desk().released.insert(self.1);
            }
        }

        let claim = Claim(self, self.desk().place(command));
        poll_fn(|cx| {
            let mut desk = self.desk();
            let Some(order) = desk.orders.get_mut(&claim.1) else { return Poll::Pending };
            order.waker = Some(cx.waker().clone());
            // A copy, since the run may be thrown away and ask for it again.
            order.reply.clone().map_or(Poll::Pending, Poll::Ready)
        })
        .await
    }
}

impl Desk {
    fn place(&mut self, command: Command) -> Ticket {
        let path = if let Command::Call(call) = &command { Some(call.path.clone()) } else { None };
        if let Some(ticket) = path.as_ref().and_then(|path| self.orphans.remove(path)) {
            self.released.remove(&ticket);
            return ticket;
        }
        self.last_ticket += 1;
        self.orders.insert(self.last_ticket, Order { path, reply: None, waker: None });
        self.unsent.push((self.last_ticket, command));
        self.last_ticket
    }

    /// Returns who awaits the reply.
    pub(super) fn take_reply(&mut self, ticket: Ticket, reply: Reply) -> Option<Waker> {
        let order = self.orders.get_mut(&ticket)?;
        order.reply = Some(reply);
        order.waker.take()
    }

    /// Keeps the calls of a run that has been thrown away, as far as they have been sent.
    pub(super) fn orphan_calls(&mut self) {
        for (ticket, _) in self.unsent.drain(..) {
            self.orders.remove(&ticket);
        }
        let calls = self.orders.iter().filter_map(|(&ticket, it)| Some((it.path.clone()?, ticket)));
        self.orphans = calls.collect();
    }

    pub(super) fn take_commands(&mut self) -> Vec<(Ticket, Command)> {
        self.orphans.clear();
        let (mut unsent, released) = (mem::take(&mut self.unsent), mem::take(&mut self.released));
        let first_unsent = unsent.first().map_or(Ticket::MAX, |&(ticket, _)| ticket);
        unsent.retain(|(ticket, _)| !released.contains(ticket));
        let cancelled = released.into_iter().filter(|ticket| {
            self.orders.remove(ticket).is_some_and(|it| it.reply.is_none())
                && *ticket < first_unsent
        });
        cancelled.map(|ticket| (ticket, Command::Cancel)).chain(unsent).collect()
    }
}

impl Host for Link {
    fn now(&self) -> DateTime {
        self.desk().now.into()
    }

    fn random(&self) -> u64 {
        let mut desk = self.desk();
        desk.draws += 1;
        let mut hasher = SipHasher24::new_with_keys(desk.seed, 0);
        hasher.write(&desk.draws.to_le_bytes());
        hasher.finish()
    }
}
