//! A run's log as what happened in each superstep, for the page that `flow` makes of a run.

mod each;
mod moment;
mod superstep;

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use self::moment::Moment;
use super::log::Replay;
use super::{Entry, Error, Extent, Stage, Store, Summary};

/// The most characters of one value that are shown.
const MAX_SHOWN_CHARS: usize = 4000;

/// What a run did. Executors, actions and barriers are known by the names that they are stored under.
#[derive(Debug, Serialize, Deserialize)]
pub struct Timeline {
    /// The name of its workflow.
    pub workflow: String,
    /// Where the run stands.
    pub stage: Stage,
    /// Why it failed.
    pub error: Option<String>,
    /// In order. The last may be unfinished.
    pub steps: Vec<Superstep>,
}

/// One superstep of a [`Timeline`].
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Superstep {
    /// From 1.
    pub number: u64,
    /// How long it took, if it finished.
    pub millis: Option<u64>,
    /// One for each message.
    pub invocations: Vec<Invocation>,
    /// The barriers that it filled.
    pub filled: Vec<String>,
    /// What was left waiting after it.
    pub waits: Vec<Wait>,
    /// The keys of the state, and the variables, that have new values after it.
    pub changes: Vec<(String, String)>,
    /// A store does not keep this.
    pub trail: Option<Trail>,
}

/// An executor handling a message, or an action list going on from one of its points.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Invocation {
    /// The executor or the action.
    pub place: String,
    /// Its message, or the question that it had asked.
    pub input: Option<String>,
    /// The answer to its request.
    pub answer: Option<String>,
    /// Each executor or barrier that it sent to, with the message; or the action that it came to.
    pub sent: Vec<(String, Option<String>)>,
    /// The outputs of the run that it made.
    pub outputs: Vec<String>,
    /// Otherwise it failed, was interrupted, or has not begun.
    pub is_finished: bool,
}

/// Something that cannot go on yet.
#[derive(Debug, Serialize, Deserialize)]
pub enum Wait {
    /// For the host's answer.
    Request {
        /// The executor or the action that asks.
        place: String,
        /// What it asks, if the log has that.
        question: Option<String>,
    },
    /// For more messages.
    Barrier {
        /// The barrier.
        place: String,
        /// The sources that it has none from.
        missing: Vec<String>,
    },
}

/// The way that an action list took within one superstep.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Trail {
    /// The first actions that ran, by their nodes in the picture, each with labelled values.
    pub actions: Vec<(usize, Vec<(String, String)>)>,
    /// How many more ran.
    pub omitted: u64,
    /// Each action that another came straight after, with that other.
    pub moves: BTreeSet<(usize, usize)>,
    /// The action that it stopped in.
    pub last: usize,
}

impl Timeline {
    /// That of the run `id` in `store`.
    pub async fn read(store: &impl Store, id: &str) -> Result<Self, Error> {
        let (summary, entries) = store.read(id, Extent::All).await?;
        Self::of(&summary, &entries)
    }

    fn of(summary: &Summary, entries: &[Entry]) -> Result<Self, Error> {
        let (mut replay, mut steps) = (Replay::new(&summary.run), Vec::new());
        let mut last: Option<Moment> = None;
        for entry in entries {
            replay.advance(entry)?;
            let ended =
                Moment::follow(&mut last, &mut replay).map_err(|problem| Error::Damaged {
                    run: summary.run.clone(),
                    problem: format!("entry {}: {problem}", entry.number),
                })?;
            steps.extend(ended.map(|before| superstep::between(before, last.as_ref())));
        }
        replay.check_end(summary)?;
        let unfinished = last.map(|before| superstep::between(before, None));
        steps.extend(unfinished.filter(|step| !step.invocations.is_empty()));
        Ok(Self {
            workflow: summary.workflow.clone(),
            stage: summary.stage,
            error: summary.error()?,
            steps,
        })
    }
}

/// A value for people: a text as it is, and anything else as its JSON.
pub(crate) fn shown(json: &str) -> String {
    let mut text = serde_json::from_str(json).unwrap_or_else(|_| json.to_owned());
    if let Some((end, _)) = text.char_indices().nth(MAX_SHOWN_CHARS) {
        text = format!("{}… ({} bytes more)", &text[..end], text.len() - end);
    }
    text
}
