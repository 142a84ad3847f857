//! What a file says of an agent, as generated code spells it.

use super::setting::{Setting, resolve};
use crate::{Credential, Model, ModelOptions, Provider, Result};

/// An entry under `agents`.
#[derive(Debug)]
pub struct Declaration {
    /// Its key there.
    pub name: &'static str,
    /// `instructions`.
    pub instructions: Setting,
    /// `model.id`.
    pub model: Setting,
    /// `model.provider`.
    pub provider: Option<Provider>,
    /// `model.connection.endpoint`.
    pub endpoint: Setting,
    /// `model.connection.key`.
    pub key: Setting,
    /// `model.connection.name`.
    pub reference: Setting,
    /// Whether `model.connection.kind` is `anonymous`.
    pub is_anonymous: bool,
    /// `model.options`.
    pub options: ModelOptions,
    /// `outputSchema`, as a JSON schema.
    pub schema: Option<&'static str>,
    /// Its tools of the kind `function`.
    pub functions: &'static [Function],
    /// Its tools of the kind `mcp`.
    pub servers: &'static [Server],
    /// `maxTurns`.
    pub max_turns: u64,
}

/// A tool that the application implements.
#[derive(Debug)]
pub struct Function {
    /// What the model calls it.
    pub name: &'static str,
    /// What the model is told of it.
    pub description: &'static str,
    /// The JSON schema of its arguments.
    pub parameters: &'static str,
    /// Whether the host approves each call.
    pub needs_approval: bool,
}

/// An MCP server whose tools an agent may call.
#[derive(Debug)]
pub struct Server {
    /// Unique among the agent's tools.
    pub name: &'static str,
    /// `url`.
    pub url: Setting,
    /// `headers`.
    pub headers: &'static [(&'static str, Setting)],
    /// `connection.name`.
    pub connection: Setting,
    /// `allowedTools`. `None` allows all.
    pub allowed: Option<&'static [&'static str]>,
    /// The tools that need no approval. `None` stands for all.
    pub unattended: Option<&'static [&'static str]>,
}

/// A [`Server`]'s settings, with the values of `Env` filled in.
pub(crate) struct Address {
    pub(crate) url: String,
    pub(crate) headers: Vec<(&'static str, String)>,
    pub(crate) connection: Option<String>,
}

impl Server {
    pub(crate) fn allows(&self, tool: &str) -> bool {
        self.allowed.is_none_or(|allowed| allowed.contains(&tool))
    }
}

impl Declaration {
    /// An agent of which the file says nothing.
    pub const PLAIN: Self = Self {
        name: "",
        instructions: &[],
        model: &[],
        provider: None,
        endpoint: &[],
        key: &[],
        reference: &[],
        is_anonymous: false,
        options: ModelOptions::NONE,
        schema: None,
        functions: &[],
        servers: &[],
        max_turns: 20,
    };

    pub(crate) fn resolve(
        &self,
        setting: Setting,
        env: &dyn Fn(&str) -> Option<String>,
    ) -> Result<Option<String>> {
        resolve(setting, env)
            .map_err(|error| format!("{error}, and agent `{}` needs it", self.name).into())
    }

    pub(crate) fn address(
        &self,
        server: &Server,
        env: &dyn Fn(&str) -> Option<String>,
    ) -> Result<Address> {
        let text = |setting| self.resolve(setting, env).map(Option::unwrap_or_default);
        let headers = server.headers.iter().map(|&(name, value)| Ok((name, text(value)?)));
        Ok(Address {
            url: text(server.url)?,
            headers: headers.collect::<Result<_>>()?,
            connection: self.resolve(server.connection, env)?,
        })
    }

    pub(crate) fn model(&self, env: &dyn Fn(&str) -> Option<String>) -> Result<Model> {
        let credential = match (self.resolve(self.key, env)?, self.resolve(self.reference, env)?) {
            (Some(key), _) => Credential::Key(key),
            (None, Some(name)) => Credential::Reference(name),
            (None, None) if self.is_anonymous => Credential::Anonymous,
            (None, None) => Credential::Host,
        };
        Ok(Model {
            id: self.resolve(self.model, env)?,
            provider: self.provider,
            endpoint: self.resolve(self.endpoint, env)?,
            credential,
            options: self.options,
        })
    }
}
