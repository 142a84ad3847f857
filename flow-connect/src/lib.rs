//! The outside world for Flow's workflows. Each module is a cargo feature, and none is on by default.

#[cfg(feature = "_command")]
#[doc(hidden)]
pub mod command;
#[cfg(feature = "http")]
mod http;
#[cfg(feature = "mcp")]
mod mcp;
#[cfg(feature = "_net")]
mod net;
#[cfg(feature = "openai")]
mod openai;
#[cfg(any(feature = "postgres", feature = "sqlite"))]
pub mod store;
#[cfg(feature = "temporal")]
pub mod temporal;
#[cfg(any(feature = "_net", feature = "postgres"))]
mod tls;

#[cfg(feature = "http")]
pub use http::HttpClient;
#[cfg(feature = "mcp")]
pub use mcp::McpClient;
#[cfg(any(feature = "http", feature = "mcp"))]
pub use net::access::Access;
#[cfg(feature = "openai")]
pub use openai::{ChatError, Endpoint, OpenAi};
