//! The activities and timers that a run has under way.

use std::collections::{BTreeMap, VecDeque};
use std::task::{Context, Poll};
use std::time::Duration;

use flow_runtime::durable::remote::{Call, Command, Fault, Reply, Ticket};
use flow_runtime::wiring::Policy;
use futures_util::FutureExt;
use futures_util::future::{LocalBoxFuture, ready};
use temporalio_common::error::IncomingError;
use temporalio_common::{RetryPolicy, UntypedActivity};
use temporalio_sdk::{
    ActivityExecutionError, ActivityOptions, TimeoutType, TimerOptions, WorkflowCancellationToken,
    WorkflowContext,
};

use super::wire;

/// Temporal fails a workflow task that leaves more than 2,000 activities pending, or that takes more
/// than 4 MiB to send. Calls beyond these bounds wait their turn.
const MAX_CALLS: usize = 500;
const MAX_BYTES: usize = 3 << 20;
/// Temporal requires a timeout. This is the longest that a file can give.
const NO_TIMEOUT: Duration = Duration::from_secs(3650 * 24 * 60 * 60);
/// Temporal takes a zero for "not set".
const INSTANT: Duration = Duration::from_millis(1);

pub(super) struct Flights<'a, W> {
    context: &'a WorkflowContext<W>,
    activity: &'static str,
    heartbeat_timeout: Duration,
    /// Polled in this order, which a replay repeats.
    flying: BTreeMap<Ticket, Flight<'a>>,
    held: VecDeque<(Ticket, Call)>,
    calls: usize,
    bytes: usize,
}

struct Flight<'a> {
    reply: LocalBoxFuture<'a, Reply>,
    token: WorkflowCancellationToken,
    /// Those of its job, if it is a call.
    bytes: Option<usize>,
}

impl<'a, W> Flights<'a, W> {
    pub(super) fn new(
        context: &'a WorkflowContext<W>,
        activity: &'static str,
        heartbeat_timeout: Duration,
    ) -> Self {
        let (flying, held) = Default::default();
        Self { context, activity, heartbeat_timeout, flying, held, calls: 0, bytes: 0 }
    }

    pub(super) fn has_calls(&self) -> bool {
        self.calls > 0
    }

    /// A call is held until [`launch`](Self::launch).
    pub(super) fn obey(&mut self, ticket: Ticket, command: Command) {
        match command {
            Command::Call(call) => self.held.push_back((ticket, call)),
            Command::Sleep(time) => {
                let token = self.context.cancellation_token().child_token();
                let timer =
                    TimerOptions::builder(time.max(INSTANT)).cancellation_token(token.clone());
                let reply = self.context.timer(timer.build()).map(|_| Reply::Nothing).boxed_local();
                self.flying.insert(ticket, Flight { reply, token, bytes: None });
            }
            Command::Cancel => match self.flying.get(&ticket) {
                Some(flight) => flight.token.cancel(),
                None => self.held.retain(|&(held, _)| held != ticket),
            },
        }
    }

    /// Schedules as many of the held calls as there is room for.
    pub(super) fn launch(&mut self) {
        while let Some((ticket, call)) = self.held.pop_front_if(|(_, call)| {
            self.calls == 0 || self.calls < MAX_CALLS && self.bytes + call.job.len() <= MAX_BYTES
        }) {
            let (token, bytes) = (self.context.cancellation_token().child_token(), call.job.len());
            let reply = match wire::check_size("its input", &call.job) {
                Ok(()) => self.schedule(ticket, call, token.clone()),
                Err(problem) => ready(Reply::Failed(Fault::permanent(problem, 0))).boxed_local(),
            };
            (self.calls, self.bytes) = (self.calls + 1, self.bytes + bytes);
            self.flying.insert(ticket, Flight { reply, token, bytes: Some(bytes) });
        }
    }

    fn schedule(
        &self,
        ticket: Ticket,
        Call { executor, path, policy, job }: Call,
        token: WorkflowCancellationToken,
    ) -> LocalBoxFuture<'a, Reply> {
        let policy = policy.unwrap_or(Policy::new(1, 0, 0, 0));
        let retry = RetryPolicy::builder()
            .maximum_attempts(policy.attempts)
            .initial_interval(policy.backoff.max(INSTANT))
            .maximum_interval(policy.max_backoff.max(policy.backoff).max(INSTANT));
        // A replay compares ids, so one that comes to another executor here fails, and names both.
        let options =
            ActivityOptions::with_start_to_close_timeout(policy.timeout.unwrap_or(NO_TIMEOUT))
                .activity_id(format!("{path}#{ticket}"))
                .summary(executor.name.to_owned())
                .heartbeat_timeout(self.heartbeat_timeout)
                .retry_policy(retry.build())
                .cancellation_token(token);
        let activity = UntypedActivity::new(self.activity);
        let ended = self.context.execute_activity(activity, wire::payload(job), options.build());
        let reply = move |ended| match ended {
            Ok(result) => Reply::Done(wire::json(result)),
            Err(error) => fault(&error, policy).map_or(Reply::Nothing, Reply::Failed),
        };
        ended.map(reply).boxed_local()
    }

    /// The replies that have come.
    pub(super) fn poll(&mut self, cx: &mut Context<'_>) -> Vec<(Ticket, Reply)> {
        let mut replies = Vec::new();
        self.flying.retain(|&ticket, flight| {
            let Poll::Ready(reply) = flight.reply.poll_unpin(cx) else { return true };
            if let Some(bytes) = flight.bytes {
                (self.calls, self.bytes) = (self.calls - 1, self.bytes - bytes);
            }
            replies.push((ticket, reply));
            false
        });
        replies
    }
}

/// `None` if the call itself is not to blame: its worker died, shut down or could not take it.
fn fault(error: &ActivityExecutionError, policy: Policy) -> Option<Fault> {
    match error.cause()? {
        IncomingError::Application(failure) => failure.details().ok()?,
        IncomingError::Timeout(timeout) if timeout.timeout_type() == TimeoutType::StartToClose => {
            Some(Fault::timed_out(policy.timeout?, policy.attempts))
        }
        _ => None,
    }
}
