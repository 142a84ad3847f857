//! A scripted run that is stopped, and loaded from its store, after every superstep.

use serde::de::DeserializeOwned;

use super::play::{Nobody, Parked, Transcript};
use super::{AnyRequest, Script};
use crate::durable::{OwnedRun, Storable};
use crate::{Durable, Event, Result, Status};

impl<G: Storable<Input: DeserializeOwned>> Durable<G, Script>
where
    for<'a> G::Request<'a>: Into<AnyRequest<'a>>,
{
    /// What [`Workflow::play`](crate::Workflow::play) gives, unless storing loses something.
    pub(crate) async fn play_restored(&self, id: &str) -> Transcript<G> {
        let mut outputs = Vec::new();
        let status = self.step_by_step(id, &mut outputs).await;
        self.app().transcript(outputs, status)
    }

    async fn step_by_step(&self, id: &str, outputs: &mut Vec<G::Output>) -> Result<Status<G>> {
        let mut run = self.start(id, self.app().first_message()?).await?;
        loop {
            let mut events = run.stream();
            let ended = loop {
                match events.next().await {
                    Some(Event::Output(output)) => outputs.push(output),
                    Some(Event::RunFinished(status)) => break Some(status?),
                    Some(Event::StepCompleted { .. }) | None => break None,
                    Some(_) => {}
                }
            };
            drop(events);
            run = self.open(id).await?;
            if let Some(status) = ended
                && !self.app().answer_all(&mut run, &mut Nobody)?
            {
                return Ok(status);
            }
        }
    }
}

impl<G: Storable> Parked<G> for OwnedRun<G, Script> {
    fn requests(&mut self) -> Vec<G::Request<'_>> {
        self.requests()
    }
}
