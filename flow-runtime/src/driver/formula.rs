//! Invocations of the executors that need no handler: `value`, `agent` and `actions`.

use flow_fx::{Record, Text, Value};
use serde::de::DeserializeOwned;

use super::call::{Calls, HandingOver};
use crate::connect::find_json;
use crate::superstep::{Frame, Turn};
use crate::{Agent, Graph, HasAgent, Named, Prompt, Result, Scene};

impl<G: Graph> Calls<'_, G> {
    /// An executor with a `value`.
    #[inline]
    pub fn computing<A, I, O>(
        &mut self,
        app: &A,
        input: I,
        value: impl Fn(Scene<'_, G, A>, &I) -> flow_fx::Result<O>,
        edges: impl Fn(Scene<'_, G, A>, O, &mut Frame<G>),
    ) -> Result<()> {
        let scene = self.scene(app);
        edges(scene, value(scene, &input)?, &mut self.turn.frame);
        Ok(())
    }

    /// An executor with an `agent`. With a `schema` the reply is JSON; without, it is the result.
    pub async fn prompting<N: Named, A: HasAgent<N>, I, O: DeserializeOwned>(
        &mut self,
        app: &A,
        _agent: N,
        input: I,
        prompt: fn(Scene<'_, G, A>, &I) -> flow_fx::Result<Option<Text>>,
        schema: Option<&'static str>,
        edges: fn(Scene<'_, G, A>, O, &mut Frame<G>),
    ) -> Result<()> {
        let (scene, deltas) = (self.scene(app), self.deltas());
        let messages = &[flow_fx::message("user", prompt(scene, &input)?.unwrap_or_default())];
        let prompt = Prompt {
            agent: N::NAME,
            messages,
            arguments: &Record::default(),
            schema,
            key: self.turn.frame.idempotency_key(),
            deltas: &deltas,
        };
        let Turn { frame, queue, .. } = &mut *self.turn;
        let reply =
            HandingOver { work: app.agent().reply(prompt), queue, to: &self.handover }.await?;
        let output = match schema {
            None => flow_fx::from_value(reply.into()),
            // A model that is asked for one of some names may leave out the quotes.
            Some(_) => {
                flow_fx::from_value(find_json(&reply).unwrap_or_else(|| Value::from(reply.trim())))
            }
        };
        edges(
            scene,
            output.map_err(|error| {
                format!(
                    "the reply of agent `{}` does not fit the executor's `output`: {error}",
                    N::NAME
                )
            })?,
            frame,
        );
        Ok(())
    }
}
