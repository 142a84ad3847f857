//! What a graph file says, before any name in it is looked up.
//!
//! A `None` where something is required stands for a mistake that has been reported.

mod edge;
mod executor;
pub(crate) mod policy;
mod root;
mod types;

use std::collections::HashSet;

pub(crate) use root::{ALLOW, DEFAULT_MAX_STEPS, FILE, decode, limit, optional_text, read_allow};

use crate::agents::Declared;
use crate::diagnostic::Code;
use crate::model::Policy;
use crate::source::{Span, Text};
use crate::yaml::Node;

pub(crate) struct Spec {
    /// Where the document starts.
    pub(crate) span: Span,
    pub(crate) name: Option<String>,
    pub(crate) description: Option<String>,
    pub(crate) max_steps: u64,
    pub(crate) is_eager: bool,
    pub(crate) allowed: Vec<Code>,
    pub(crate) types: Vec<TypeSpec>,
    pub(crate) state: Vec<KeySpec>,
    pub(crate) agents: Declared,
    pub(crate) start: Option<Text>,
    pub(crate) executors: Vec<ExecutorSpec>,
    pub(crate) edges: Vec<EdgeSpec>,
    pub(crate) outputs: Vec<Text>,
    /// The words in parts that could not be read, which may declare or connect anything so named.
    pub(crate) unread_words: HashSet<String>,
}

impl Spec {
    /// How many executors are a run of their own: those with `actions`, or an agent with tools.
    pub(crate) fn action_lists(&self) -> usize {
        let is_run = |executor: &&ExecutorSpec| match &executor.body {
            BodySpec::Computed(computed) => match &computed.body {
                ComputedBody::Actions { .. } => true,
                ComputedBody::Agent { name, .. } => self.has_tools(name),
                ComputedBody::Value(_) => false,
            },
            _ => false,
        };
        self.executors.iter().filter(is_run).count()
    }

    pub(crate) fn has_tools(&self, agent: &Text) -> bool {
        self.agents.iter().any(|it| it.name.value == agent.value && it.has_tools())
    }

    /// The paths under `workflow`, in the order of their executors.
    pub(crate) fn sub_workflows(&self) -> impl Iterator<Item = &Text> {
        self.executors.iter().filter_map(|executor| match &executor.body {
            BodySpec::Workflow(path) => Some(path),
            _ => None,
        })
    }
}

pub(crate) struct TypeSpec {
    pub(crate) name: Text,
    pub(crate) shape: ShapeSpec,
}

pub(crate) enum ShapeSpec {
    Alias(Option<Text>),
    Struct(Vec<(Text, Option<Text>)>),
    /// Variants without a payload have `None`.
    Enum(Vec<(Text, Option<Text>)>),
}

pub(crate) struct KeySpec {
    pub(crate) name: Text,
    pub(crate) description: Option<String>,
    pub(crate) ty: Option<Text>,
    pub(crate) initial: Option<Node>,
    pub(crate) merge: Option<Text>,
}

pub(crate) struct ExecutorSpec {
    pub(crate) name: Text,
    pub(crate) description: Option<String>,
    pub(crate) body: BodySpec,
    pub(crate) policy: Policy,
    /// Where its `retry` is.
    pub(crate) retry_key: Option<Span>,
    pub(crate) on_error: Option<Text>,
    pub(crate) is_spawned: bool,
}

pub(crate) enum BodySpec {
    Handler(HandlerSpec),
    Port { request: Option<Text>, response: Option<Text> },
    Workflow(Text),
    Computed(ComputedSpec),
    Unreadable,
}

/// An executor that needs no Rust.
pub(crate) struct ComputedSpec {
    pub(crate) input: Option<Text>,
    pub(crate) output: Option<Text>,
    /// Without it, formulas may read every key.
    pub(crate) reads: Option<Vec<Text>>,
    pub(crate) body: ComputedBody,
    pub(crate) is_doubtful: bool,
}

pub(crate) enum ComputedBody {
    Value(Node),
    Agent { name: Text, prompt: Option<Node> },
    Actions { list: Node, value: Option<Node> },
}

pub(crate) struct HandlerSpec {
    pub(crate) input: Option<Text>,
    /// The type under `output` or `sends`.
    pub(crate) message: Option<Text>,
    pub(crate) sends: bool,
    pub(crate) state: Option<Text>,
    pub(crate) reads: Vec<Text>,
    pub(crate) writes: Vec<Text>,
}

/// A `chain` is an edge for each link, and a barrier with several targets an edge for each.
/// An `each` is two edges, and an executor's `onError` is one.
pub(crate) struct EdgeSpec {
    pub(crate) span: Span,
    pub(crate) label: Option<String>,
    pub(crate) from: Vec<Text>,
    pub(crate) kind: EdgeKindSpec,
    pub(crate) branches: Vec<BranchSpec>,
    /// Part of it could not be read.
    pub(crate) is_doubtful: bool,
}

pub(crate) enum EdgeKindSpec {
    Direct,
    Select(Text),
    Barrier,
    Switch,
    Match,
    Each { limit: Option<u64> },
    Collect,
    Recover,
}

pub(crate) struct BranchSpec {
    /// The `when`, or in a `match` the variant.
    pub(crate) guard: Option<Text>,
    pub(crate) to: Vec<Text>,
}
