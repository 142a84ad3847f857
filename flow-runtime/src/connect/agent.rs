//! Agents, whoever provides them.

use super::Named;
use crate::{Prompt, Result, Turn};

/// Something that replies to a conversation.
///
/// A closure `|prompt: String| async { Ok(reply) }` is one; it is given [`Prompt::text`].
pub trait Agent: Sync {
    /// The whole reply. Pass its parts to [`Prompt::stream`] as they come, to make them events.
    fn reply(&self, prompt: Prompt<'_>) -> impl Future<Output = Result<String>> + Send;

    /// One turn: the reply, or calls of some of [`Prompt::tools`]. The workflow makes those calls,
    /// and asks again with their results in [`Prompt::rounds`].
    ///
    /// This is what a workflow calls. By default it gives [`reply`](Self::reply), and uses no tools.
    fn take_turn(&self, prompt: Prompt<'_>) -> impl Future<Output = Result<Turn>> + Send {
        async move { self.reply(prompt).await.map(Turn::from) }
    }
}

impl<F, R> Agent for F
where
    F: Fn(String) -> R + Sync,
    R: Future<Output = Result<String>> + Send,
{
    async fn reply(&self, prompt: Prompt<'_>) -> Result<String> {
        self(prompt.text()).await
    }
}

/// Binds the agent that a workflow file calls `N`.
pub trait HasAgent<N: Named>: Sync {
    /// The agent.
    fn agent(&self) -> &impl Agent;
}

/// Finds the agents whose names a formula works out.
pub trait FindAgent: Sync {
    /// `None` fails the action. The name may come from a user or a model, so check it.
    fn find_agent(&self, name: &str) -> Option<&impl Agent>;
}
