//! Storing a message: plain data, a request, or a sub-workflow's run.

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::document::{Document, Fields};
use super::json::{Fit, Object, misfit, within};
use super::kept::{Home, Kept};
use super::{Storable, load};
use crate::driver::{Nested, SubRun};
use crate::request::{Port, Ticket};

/// What a variant of a generated `Message` holds.
pub trait Payload {
    /// Adds its fields to the message's object.
    fn save(&mut self, to: &mut Fields<'_>) -> Fit;

    /// The reverse of [`save`](Self::save).
    fn load(from: &StoredMessage<'_>) -> Fit<Self>
    where
        Self: Sized;

    /// Gives a sub-workflow that has not begun its place in the store.
    fn adopt(&mut self, _home: &dyn Fn() -> Home) {}

    /// The key of a sub-workflow's run.
    fn nested_key(&self) -> Option<&str> {
        None
    }
}

/// A message as it was stored.
pub struct StoredMessage<'a> {
    /// The name of the executor that it is for.
    pub to: String,
    pub(crate) fields: Object<'a>,
    pub(super) document: &'a Document,
    /// That of the run which holds it.
    pub(super) home: &'a Home,
}

impl StoredMessage<'_> {
    /// It, as the `variant` of its executor.
    pub fn load<P: Payload, M>(&self, variant: fn(P) -> M) -> Fit<M> {
        within(P::load(self), || format!("a message for executor `{}`", self.to)).map(variant)
    }

    /// The problem with it if its executor is not there.
    pub fn homeless<M>(&self) -> Fit<M> {
        misfit(format_args!("it has a message for executor `{}`, which is gone", self.to))
    }

    fn refuse(&self, field: &str, what: &str) -> Fit {
        match self.fields.get(field) {
            Some(_) => misfit(format_args!("that was {what}, and is no longer")),
            None => Ok(()),
        }
    }

    fn refuse_request(&self) -> Fit {
        self.refuse("request", "a request port")
    }

    fn refuse_run(&self) -> Fit {
        self.refuse("run", "a sub-workflow")
    }
}

impl<T: Serialize + DeserializeOwned> Payload for T {
    fn save(&mut self, to: &mut Fields<'_>) -> Fit {
        to.data("message", self)
    }

    fn load(from: &StoredMessage<'_>) -> Fit<Self> {
        from.refuse_request().and(from.refuse_run())?;
        from.fields.data("message")
    }
}

impl<Q, R: Serialize + DeserializeOwned> Port<Q, R> {
    /// All but the question.
    pub(crate) fn save_ticket(&self, to: &mut Fields<'_>) -> Fit {
        // A request has no id until its superstep is committed.
        to.data("request", &self.ticket.id)?;
        self.answer.as_ref().map_or(Ok(()), |answer| to.data("answer", answer))
    }

    pub(crate) fn load_ticket(question: Q, from: &Object<'_>) -> Fit<Self> {
        let answer = within(from.optional::<R>("answer"), || "its answer".to_owned())?;
        let ticket =
            Ticket { id: from.optional("request")?.flatten(), is_answered: answer.is_some() };
        Ok(Self { ticket, question, answer })
    }
}

impl<Q: Serialize + DeserializeOwned, R: Serialize + DeserializeOwned> Payload for Port<Q, R> {
    fn save(&mut self, to: &mut Fields<'_>) -> Fit {
        to.data("message", &self.question)?;
        self.save_ticket(to)
    }

    fn load(from: &StoredMessage<'_>) -> Fit<Self> {
        from.refuse_run()?;
        Self::load_ticket(from.fields.data("message")?, &from.fields)
    }
}

impl<I: Serialize + DeserializeOwned, C: Storable> Payload for SubRun<I, C> {
    fn save(&mut self, to: &mut Fields<'_>) -> Fit {
        match (&mut self.stage, &self.keeper) {
            (Nested::New(message), _) => message.save(to),
            (Nested::Begun(run), Some(keeper)) => {
                keeper.save_if_stale(run, to.document)?;
                to.data("run", keeper.key())
            }
            (Nested::Begun(_), None) => misfit("a sub-workflow began outside the store"),
        }
    }

    fn load(from: &StoredMessage<'_>) -> Fit<Self> {
        let Some(key) = from.fields.optional::<String>("run")? else {
            return I::load(from).map(Self::new);
        };
        let (run, kept) = load::run::<C>(from.document, from.home.nested(key, &from.to))?;
        Ok(Self { stage: Nested::Begun(Box::new(run)), keeper: Some(Box::new(kept)) })
    }

    fn adopt(&mut self, home: &dyn Fn() -> Home) {
        self.keeper.get_or_insert_with(|| Box::new(Kept::<C>::new(home())));
    }

    fn nested_key(&self) -> Option<&str> {
        self.keeper.as_ref().map(|keeper| keeper.key())
    }
}
