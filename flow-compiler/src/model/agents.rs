//! The agents that a file declares.

use crate::fx::Ty;
use crate::source::{Span, Text};

/// A text that is settled before a run begins. It is empty if the file leaves it out.
pub(crate) type Setting = Vec<Piece>;

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Piece {
    Text(String),
    /// A name under `Env`, and what stands for it when it is not set.
    Env(String, Option<String>),
}

pub(crate) struct Agent {
    /// Its key under `agents`.
    pub(crate) name: Text,
    /// Its `name` and its `description`, for doc comments.
    pub(crate) description: Option<String>,
    pub(crate) instructions: Setting,
    pub(crate) model: AgentModel,
    /// With the place of the key `outputSchema`.
    pub(crate) output: Option<(Schema, Span)>,
    pub(crate) functions: Vec<Function>,
    pub(crate) servers: Vec<Server>,
    pub(crate) max_turns: Option<u64>,
}

impl Agent {
    pub(crate) fn has_tools(&self) -> bool {
        !self.functions.is_empty() || !self.servers.is_empty()
    }

    pub(crate) fn asks_for_approval(&self) -> bool {
        self.functions.iter().any(|function| function.needs_approval)
            || self.servers.iter().any(|server| server.unattended.is_some())
    }

    pub(crate) fn reads_env(&self) -> bool {
        let AgentModel { id, endpoint, key, reference, .. } = &self.model;
        let of_servers = self.servers.iter().flat_map(|server| {
            server.headers.iter().map(|(_, value)| value).chain([&server.url, &server.connection])
        });
        let all = [&self.instructions, id, endpoint, key, reference].into_iter().chain(of_servers);
        all.flatten().any(|piece| matches!(piece, Piece::Env(..)))
    }
}

#[derive(Default)]
pub(crate) struct AgentModel {
    pub(crate) id: Setting,
    /// A variant of `flow_runtime::Provider`.
    pub(crate) provider: Option<&'static str>,
    pub(crate) endpoint: Setting,
    pub(crate) key: Setting,
    pub(crate) reference: Setting,
    pub(crate) is_anonymous: bool,
    /// By their keys, which in snake case are the fields of `flow_runtime::ModelOptions`.
    pub(crate) options: Vec<(&'static str, ModelOption)>,
}

pub(crate) enum ModelOption {
    Float(f64),
    Integer(i64),
    Flag(bool),
    Texts(Vec<String>),
    /// A variant of `flow_runtime::ToolMode`.
    Mode(&'static str),
}

pub(crate) struct Function {
    /// What the model calls it.
    pub(crate) name: Text,
    /// What the application calls it.
    pub(crate) binding: Text,
    pub(crate) description: String,
    pub(crate) parameters: Schema,
    pub(crate) needs_approval: bool,
}

pub(crate) struct Server {
    pub(crate) name: Text,
    pub(crate) url: Setting,
    pub(crate) headers: Vec<(String, Setting)>,
    pub(crate) connection: Setting,
    /// `None` allows all its tools.
    pub(crate) allowed: Option<Vec<String>>,
    /// The tools that need no approval. `None` stands for all.
    pub(crate) unattended: Option<Vec<String>>,
}

/// The shape of a reply, or of a function's arguments.
pub(crate) enum Schema {
    /// With its JSON type, and its `enum` if that is a text.
    Scalar(&'static str, Vec<String>),
    Array(Option<Box<Property>>),
    /// `None` if it may have any fields.
    Object(Option<Vec<(String, Property)>>),
}

pub(crate) struct Property {
    pub(crate) schema: Schema,
    pub(crate) description: Option<String>,
    pub(crate) is_required: bool,
}

impl Schema {
    /// How formulas see a value that fits.
    pub(crate) fn ty(&self) -> Ty {
        match self {
            Self::Scalar("boolean", _) => Ty::Boolean,
            Self::Scalar("string", choices) if choices.is_empty() => Ty::Text,
            Self::Scalar("string", choices) => Ty::Choice(choices.as_slice().into()),
            Self::Scalar(..) => Ty::Decimal,
            Self::Array(Some(item)) => item.schema.ty().collected(),
            Self::Object(Some(fields)) => {
                Ty::Record(fields.iter().map(|(name, it)| (name.clone(), it.schema.ty())).collect())
            }
            Self::Array(None) | Self::Object(None) => Ty::Dynamic,
        }
    }
}
