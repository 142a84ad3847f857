//! The [`Keeper`] of a run, or of a sub-workflow's run inside it.

use std::collections::HashMap;
use std::hash::Hasher;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use flow_fx::Guid;
use siphasher::sip128::{Hasher128, SipHasher24};

use super::document::Document;
use super::journal::Journal;
use super::json::Fit;
use super::save::{self, Stale};
use super::storable::Tagged;
use super::summary::Details;
use super::{OpenRequest, Reply, Stage, Storable, keys};
use crate::IdempotencyKey;
use crate::driver::Keeper;
use crate::request::Pending;
use crate::superstep::{Effect, Frame, Identity, Marks, Run};

/// Where a run is kept.
#[derive(Clone)]
pub struct Home {
    pub(super) journal: Arc<Journal>,
    /// Keys and random numbers are worked out from it, so that a repeated invocation has the same.
    pub(super) seed: (u64, u64),
    pub(super) key: String,
    /// The executor whose sub-workflow it is.
    pub(super) executor: Option<String>,
}

impl Home {
    pub(super) fn nested(&self, key: String, executor: &str) -> Self {
        Self { key, executor: Some(executor.to_owned()), journal: self.journal.clone(), ..*self }
    }

    fn secret(&self, purpose: &str, path: &str) -> (u64, u64) {
        let mut hasher = SipHasher24::new_with_keys(self.seed.0, self.seed.1);
        [purpose, path].iter().for_each(|text| hasher.write(text.as_bytes()));
        hasher.finish128().as_u64()
    }
}

pub(super) struct Kept<G: Storable> {
    pub(super) home: Home,
    notes: Mutex<Notes<G>>,
}

pub(super) struct Notes<G: Storable> {
    /// What invocations did before the run was interrupted, by their keys.
    pub(super) done: HashMap<String, Frame<G>>,
    /// The sub-workflows that were under way then, by the keys of their invocations.
    pub(super) begun: HashMap<String, G::Message>,
    stale: Stale,
}

impl<G: Storable> Kept<G> {
    pub(super) fn new(home: Home) -> Self {
        let notes = Notes { done: HashMap::new(), begun: HashMap::new(), stale: Stale::all() };
        Self { home, notes: Mutex::new(notes) }
    }

    pub(super) fn notes(&self) -> MutexGuard<'_, Notes<G>> {
        self.notes.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn save(&self, run: &mut Run<G>, document: &mut Document) -> Fit {
        save::run(run, document, &self.home, &mut self.notes().stale)
    }

    /// Notes for the host's lists where the run stands.
    fn summarise(&self, run: &mut Run<G>) -> Fit {
        let stage = match run.pending(u64::MAX) {
            Ok(0) if run.is_waiting() => Stage::Waiting,
            Ok(0) => Stage::Completed,
            _ => Stage::Running,
        };
        let open = if stage == Stage::Waiting { run.open_requests() } else { Vec::new() };
        let listed = open.into_iter().map(|mut request| {
            let id = request.ticket().id.unwrap_or_default();
            let (from, message) = G::untyped(request).describe()?;
            Ok(OpenRequest { id, from: from.to_owned(), message: serde_json::from_str(&message)? })
        });
        let details = Details { requests: listed.collect::<Fit<_>>()?, error: None };
        self.home.journal.set_stage(stage, &details);
        Ok(())
    }
}

impl<G: Storable> Keeper<G> for Kept<G> {
    fn key(&self) -> &str {
        &self.home.key
    }

    fn path(&self, step: u64, executor: usize, ordinal: usize) -> String {
        keys::invocation(&self.home.key, step, G::EXECUTORS[executor].name, ordinal)
    }

    fn recall(&self, path: &str) -> Option<Frame<G>> {
        let frame = self.notes().done.remove(path)?;
        self.notes().stale.note(&frame.effects);
        Some(frame)
    }

    fn begin(&self, path: String, message: &mut G::Message) -> Identity {
        if let Some(begun) = self.notes().begun.remove(&path) {
            *message = begun;
        }
        let executor = G::EXECUTORS[G::target(message)].name;
        G::payload(message).adopt(&|| self.home.nested(path.clone(), executor));
        let (high, low) = self.home.secret("key", &path);
        let (key, seed) = (Guid::from_random(high, low), self.home.secret("random", &path));
        Identity { key: IdempotencyKey(key), stored: Some((path, seed)) }
    }

    fn record(&self, frame: &mut Frame<G>, from: Marks, is_alone: bool) {
        let effects = &frame.effects[from.effects..];
        self.notes().stale.note(effects);
        // A lone invocation is recorded by the checkpoint that follows, unless its commit fails.
        let may_fail = |effect: &Effect<G>| matches!(effect, Effect::Write(..) | Effect::Fail(..));
        let needs_record = !is_alone || G::COUNTS_SUPERSTEPS && effects.iter().any(may_fail);
        self.home.journal.save(|document| {
            if let Some(state) = &mut frame.private {
                let key = keys::private_prefix(&self.home.key) + state.tag();
                document.save_part(&key, |to| to.json(state.content()?))?;
            }
            match frame.identity.take().and_then(|identity| identity.stored) {
                Some((path, _)) if needs_record => {
                    document.save_part(&(path + keys::DONE), |to| save::frame(frame, from, to))
                }
                _ => Ok(()),
            }
        });
    }

    fn checkpoint(&self, run: &mut Run<G>, takes_outputs: bool) {
        let summarised = if self.home.executor.is_none() { self.summarise(run) } else { Ok(()) };
        self.home.journal.save(|document| summarised.and(self.save(run, document)));
        if takes_outputs {
            self.notes().stale.outputs_saved = 0;
        }
    }

    fn flush(&self) -> Reply<'_, ()> {
        Box::pin(self.home.journal.flush())
    }

    fn touch(&self) {
        self.notes().stale.touch();
    }

    fn save_if_stale(&self, run: &mut Run<G>, document: &mut Document) -> Fit {
        if self.notes().stale.is_touched { self.save(run, document) } else { Ok(()) }
    }
}
