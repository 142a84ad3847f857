//! The outside world, as traits for the application to implement.

mod agent;
mod http;
mod mcp;
mod tool;

pub(crate) use agent::find_json;
pub use agent::{Agent, ChatMessage, FindAgent, HasAgent, Prompt};
pub use http::{Http, HttpBody, HttpRequest, HttpResponse};
pub use mcp::{Mcp, McpServer};
pub use tool::{Tool, ToolByName};

/// A generated struct that stands for an agent or a tool.
pub trait Named {
    /// Its name in the workflow file.
    const NAME: &'static str;
}

/// The values that formulas read as `Env.NAME`.
///
/// A workflow sees the process's environment only if this is implemented with [`std::env::var`].
pub trait Env {
    /// `None` reads as blank.
    fn var(&self, name: &str) -> Option<String>;
}
