//! A prepared call, and making it through the application's traits.

use flow_fx::{Record, Value};

use super::fields::stored_fields;
use super::http;
use super::session::Session;
use super::values::{list, optional_text, record, text};
use crate::{
    Agent, FindAgent, HasAgent, Http, IdempotencyKey, Mcp, McpServer, Named, Prompt, Result, Tool,
    ToolByName,
};

/// What the running action has prepared.
#[derive(Default)]
pub(super) struct Call {
    /// Its position among the callees of the file.
    pub(super) callee: usize,
    /// Of the agent or the tool.
    pub(super) name: String,
    pub(super) arguments: Record,
    /// For HTTP and MCP.
    pub(super) options: Value,
    pub(super) headers: Value,
}

stored_fields!(Call { "name": name, "arguments": arguments, "options": options });

/// A call that is due. Generated code picks the method that fits its callee.
pub struct Task<'a> {
    /// The callee's position among those of the file.
    pub callee: usize,
    call: &'a Call,
    conversation: &'a [Value],
    key: IdempotencyKey,
    deltas: &'a (dyn Fn(&str) + Sync),
}

impl<'a> Task<'a> {
    pub(super) fn new(
        callee: usize,
        session: &'a Session,
        key: IdempotencyKey,
        deltas: &'a (dyn Fn(&str) + Sync),
    ) -> Self {
        Self {
            callee,
            call: &session.call,
            conversation: session.conversations.messages(&session.talk.conversation),
            key,
            deltas,
        }
    }

    /// An agent that the file names.
    pub async fn agent<N: Named>(self, app: &impl HasAgent<N>, _name: N) -> Result<Value> {
        self.prompt(app.agent()).await
    }

    /// An agent whose name was worked out.
    pub async fn found_agent(self, app: &impl FindAgent) -> Result<Value> {
        let name = &self.call.name;
        self.prompt(app.find_agent(name).ok_or_else(|| format!("there is no agent `{name}`"))?)
            .await
    }

    async fn prompt(&self, agent: &impl Agent) -> Result<Value> {
        let Self { call: Call { name, arguments, .. }, conversation, deltas, .. } = self;
        agent
            .reply(Prompt {
                agent: name,
                messages: conversation,
                arguments,
                schema: None,
                key: self.key,
                deltas,
            })
            .await
            .map(Value::from)
    }

    /// A function that the file names.
    pub async fn tool<N: Named>(self, app: &impl Tool<N>, _name: N) -> Result<Value> {
        let arguments = flow_fx::from_value(self.arguments()).or_else(|error| {
            let as_unit = self
                .call
                .arguments
                .iter()
                .next()
                .is_none()
                .then(|| flow_fx::from_value(Value::Blank).ok());
            as_unit
                .flatten()
                .ok_or_else(|| format!("the arguments do not fit the tool `{}`: {error}", N::NAME))
        })?;
        Ok(flow_fx::to_value(&app.call(arguments, self.key).await?)?)
    }

    /// A function whose name was worked out.
    pub async fn tool_by_name(self, app: &impl ToolByName) -> Result<Value> {
        app.call_by_name(&self.call.name, self.arguments(), self.key).await
    }

    /// An HTTP request.
    pub async fn http(self, app: &impl Http) -> Result<Value> {
        let request = http::request(&self.call.options, &self.call.headers, self.key)?;
        Ok(http::response(app.send(request).await?)?)
    }

    /// An MCP tool. The result is a table of its content items.
    pub async fn mcp(self, app: &impl Mcp) -> Result<Value> {
        let Call { name, options, headers, .. } = self.call;
        let server = McpServer {
            url: text(&options.field("url"))?,
            label: optional_text(&options.field("label"))?,
            headers: http::header_list(headers)?,
            connection: optional_text(&options.field("connection"))?,
        };
        let items = if name == "tools/list" {
            vec![record([("tools", list(app.list_tools(&server).await?)?)])?.to_json()?]
        } else {
            app.call_tool(&server, name, self.arguments()).await?
        };
        Ok(list(items.into_iter().map(Value::from))?)
    }

    fn arguments(&self) -> Value {
        self.call.arguments.clone().into()
    }
}
