//! The conversations of a run, and what a branch adds to them.

use std::collections::BTreeMap;
use std::mem;

use flow_fx::{Guid, Host, Result, Table, Value};

use super::agent::PRIVATE;
use super::fields::stored_fields;
use super::values::fields;
use crate::durable::json::{Fit, Object, value_to_json};
use crate::durable::stored::{Field, Slot};

#[derive(Default)]
pub(super) struct Conversations {
    /// The id of the workflow's own conversation.
    pub(super) main: String,
    threads: Threads,
    /// Keeps the ids that a branch makes apart from those of all others. Empty outside one.
    prefix: String,
    conversations_made: u64,
    messages_made: u64,
    forks_made: u64,
}

stored_fields!(Conversations {
    "main": main,
    "byId": threads,
    "prefix": prefix,
    "conversationsMade": conversations_made,
    "messagesMade": messages_made,
    "forksMade": forks_made,
});

#[derive(Default)]
struct Threads(BTreeMap<String, Thread>);

#[derive(Default)]
struct Thread {
    messages: Table,
    /// How many it had when this branch began. `None` if it is new.
    inherited: Option<usize>,
}

impl Threads {
    /// Those that are new or have grown, each with how many of its messages are not.
    fn own(&self) -> impl Iterator<Item = (&String, &Table, usize)> {
        let changed =
            self.0.iter().filter(|(_, it)| it.inherited != Some(it.messages.rows().len()));
        changed.map(|(id, thread)| (id, &thread.messages, thread.inherited.unwrap_or(0)))
    }

    fn for_branch(&self) -> Self {
        let shared =
            self.0.iter().filter(|(id, _)| *id != PRIVATE).map(|(id, Thread { messages, .. })| {
                (
                    id.clone(),
                    Thread { messages: messages.clone(), inherited: Some(messages.rows().len()) },
                )
            });
        Self(shared.collect())
    }

    fn add(&mut self, branch: &Self) -> Result<()> {
        branch.own().try_for_each(|(id, messages, first)| {
            let table = &mut self.0.entry(id.clone()).or_default().messages;
            messages.rows()[first..].iter().try_for_each(|message| table.push(message.clone()))
        })
    }
}

impl Field for Threads {
    fn is_blank(&self) -> bool {
        self.0.is_empty()
    }

    fn save(&mut self, to: Slot<'_>) -> Fit {
        to.object(|to| {
            self.own().try_for_each(|(id, messages, first)| {
                let own = &messages.rows()[first..];
                to.field(id, |to| to.growing(messages.lineage(), own, |it| Ok(value_to_json(it))))
            })
        })
    }

    fn load(&mut self, json: &str) -> Fit {
        let mut stored = Object::parse(json)?.0.into_iter();
        stored.try_for_each(|(id, json)| self.0.entry(id).or_default().messages.load(json))
    }
}

impl Conversations {
    pub(super) fn open(&mut self, host: &dyn Host) {
        self.main = Guid::from_random(host.random(), host.random()).to_string();
        self.threads.0.insert(self.main.clone(), Thread::default());
    }

    /// Starts a conversation. The count keeps ids apart under a host whose randomness is fixed.
    pub(super) fn create(&mut self) -> String {
        self.conversations_made += 1;
        let id = format!("{}-{}{}", self.main, self.prefix, self.conversations_made);
        self.threads.0.insert(id.clone(), Thread::default());
        id
    }

    pub(super) fn ids(&self) -> impl Iterator<Item = &String> {
        self.threads.0.keys()
    }

    pub(super) fn messages(&self, id: &str) -> &[Value] {
        self.threads.0.get(id).map_or(&[], |thread| thread.messages.rows())
    }

    pub(super) fn table(&self, id: &str) -> Value {
        self.threads.0.get(id).map(|thread| thread.messages.clone()).unwrap_or_default().into()
    }

    /// Gives the message an id of its own, and returns it with that. An id that is new to the run
    /// starts a conversation.
    pub(super) fn append(&mut self, id: &str, message: Value) -> Result<Value> {
        self.messages_made += 1;
        let mut message = fields(message, "message")?;
        message.set("Id", format!("msg_{}{}", self.prefix, self.messages_made).into())?;
        self.threads.0.entry(id.to_owned()).or_default().messages.push(message.clone().into())?;
        Ok(message.into())
    }

    pub(super) fn forget(&mut self, id: &str) {
        self.threads.0.remove(id);
    }

    pub(super) fn is_branch(&self) -> bool {
        !self.prefix.is_empty()
    }

    pub(super) fn for_branch(&self, position: usize) -> Self {
        let prefix = format!("{}{}.{}.", self.prefix, self.forks_made + 1, position + 1);
        Self {
            main: self.main.clone(),
            threads: self.threads.for_branch(),
            prefix,
            ..Self::default()
        }
    }

    /// A copy that is no branch's, and so is stored with all that it has inherited.
    #[cfg(feature = "remote")]
    pub(super) fn standalone(&self) -> Self {
        let own = |(id, thread): (&String, &Thread)| {
            (id.clone(), Thread { messages: thread.messages.clone(), inherited: None })
        };
        let threads = Threads(self.threads.0.iter().map(own).collect());
        Self { main: self.main.clone(), threads, prefix: String::new(), ..*self }
    }

    /// Puts the messages of the run `around` a branch that has been loaded ahead of its own.
    pub(super) fn inherit(&mut self, around: &Self) -> Result<()> {
        let own = mem::replace(&mut self.threads, around.threads.for_branch());
        self.threads.add(&own)
    }

    pub(super) fn join(&mut self, branch: &mut Self) -> Result<()> {
        branch.forget(PRIVATE);
        self.threads.add(&branch.threads)
    }

    pub(super) fn end_fork(&mut self) {
        self.forks_made += 1;
    }
}
