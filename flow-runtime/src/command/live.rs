//! Sets up the real services of a run that has no script.

use std::env;

use serde::Deserialize;

use crate::Result;
use crate::connect::Declaration;
use crate::script::outside::Outside;

/// What a program knows of the services that its workflow needs.
pub struct Live {
    /// Each agent that the workflow names.
    pub agents: &'static [(&'static str, &'static Declaration)],
    /// Makes the clients that the program was built with.
    pub open: fn(&Grants) -> Result<Outside>,
}

/// What the user allows a run.
#[derive(Deserialize)]
pub struct Grants {
    /// From `--allow`.
    pub origins: Vec<String>,
    /// From `--mcp`: each name, with its program and that program's arguments.
    pub processes: Vec<(String, String, Vec<String>)>,
}

impl Live {
    /// For a program without clients.
    pub const NONE: Self = Self { agents: &[], open: |_| Ok(Outside::default()) };

    /// Fails for a key that is missing, so that a run does not find out half way.
    pub(super) fn connect(&self, grants: &Grants) -> Result<Outside> {
        let outside = (self.open)(grants)?;
        let Some(client) = &outside.model else { return Ok(outside) };
        let env = |name: &str| env::var(name).ok();
        for (name, agent) in self.agents {
            agent.resolve(agent.instructions, &env)?;
            for server in agent.servers {
                agent.address(server, &env)?;
            }
            client.check(&agent.model(&env)?).map_err(|why| format!("agent `{name}`: {why}"))?;
        }
        Ok(outside)
    }
}
