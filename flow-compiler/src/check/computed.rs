//! The parts of a graph that need no Rust: `when` formulas, and `value`, `agent` and `actions` executors.

use std::collections::HashMap;

use super::hooks::Hooks;
use crate::actions;
use crate::diagnostic::{Code, Diagnostic, Report};
use crate::formulas::{Natives, Parsed, Scopes, braced_text};
use crate::fx::Ty;
use crate::model::{
    Body, Executor, Formulas, Graph, HookKind, Operand, Primitive, Schema, Shape, StateKey, Type,
    Types,
};
use crate::source::{Span, Text};
use crate::spec::{ComputedBody, ComputedSpec, Spec};

/// The formulas of a graph, each checked as it is added.
pub(super) struct Computed<'a> {
    state: &'a [StateKey],
    parsed: Parsed,
    formulas: Formulas,
    /// By text and message type, so that a repeated condition is known to be one.
    conditions: HashMap<[String; 2], Option<usize>>,
}

impl<'a> Computed<'a> {
    pub(super) fn new(state: &'a [StateKey]) -> Self {
        Self {
            state,
            parsed: Parsed::default(),
            formulas: Formulas::default(),
            conditions: HashMap::new(),
        }
    }

    /// The position of a `when` formula, unless it does not parse.
    pub(super) fn condition(
        &mut self,
        report: &mut Report,
        types: &Types,
        text: &Text,
        message: &Type,
    ) -> Option<usize> {
        let key = [text.value.clone(), types.show(message).to_string()];
        if let Some(&known) = self.conditions.get(&key) {
            return known;
        }
        let position =
            if let Operand::Formula(id) = self.parsed.formula(report, text, Some(Ty::Boolean)) {
                Some(id)
            } else {
                None
            };
        self.check(report, Natives { types, state: self.state, readable: None, message });
        *self.conditions.entry(key).or_insert(position)
    }

    fn check(&mut self, report: &mut Report, natives: Natives<'_>) {
        self.parsed.check(
            report,
            &mut self.formulas,
            &mut Scopes { variables: None, natives: Some(natives) },
            &[],
        );
    }

    /// `actions`, and an agent with tools, become a graph of their own, which is added to `graphs`.
    pub(super) fn body(
        &mut self,
        report: &mut Report,
        (types, spec): (&Types, &Spec),
        (executor, computed): (&Executor, &ComputedSpec),
        readable: Option<&[usize]>,
        hooks: &mut Hooks,
        graphs: &mut Vec<Graph>,
    ) -> Body {
        let natives = Natives { types, state: self.state, readable, message: &executor.input };
        let result = &producible(report, types, executor, computed);
        let body =
            match &computed.body {
                ComputedBody::Value(node) => {
                    Body::Value(natives.value(report, &mut self.parsed, node, result))
                }
                ComputedBody::Agent { name, prompt } => {
                    let written = prompt.as_ref().and_then(|node| {
                        braced_text(report, node).or(node
                            .as_str()
                            .map(|text| Text { value: text.to_owned(), span: node.span }))
                    });
                    let prompt = written
                        .unwrap_or_else(|| Text { value: "=Message".to_owned(), span: name.span });
                    let hook = hooks.enter_name(report, name, HookKind::Agent);
                    let declared = hooks.declaration(hook).and_then(|it| it.output.as_ref());
                    if let Some(declared) = declared {
                        check_reply(report, types, (name, declared), computed, result);
                    }
                    if spec.has_tools(name) {
                        let turns = (&executor.name, name, &prompt);
                        nest(
                            actions::consultation(report, turns, natives, result, spec),
                            report,
                            hooks,
                            graphs,
                        )
                    } else {
                        Body::Agent { hook, prompt: self.parsed.prompt(report, &prompt) }
                    }
                }
                ComputedBody::Actions { list, value } => {
                    if value.is_none() && !result.fits(&Type::unit()) && !computed.is_doubtful {
                        let error = Diagnostic::new(
                            Code::MissingKey,
                            executor.name.span,
                            format!("executor `{}` has no `value`", executor.name),
                        );
                        report.add(error.help(
                            "give its result after the actions, as in `value: =Local.answer`",
                        ));
                    }
                    let graph = actions::embedded(
                        report,
                        &executor.name,
                        list,
                        value.as_ref(),
                        natives,
                        result,
                        spec,
                    );
                    nest(graph, report, hooks, graphs)
                }
            };
        self.check(report, natives);
        body
    }

    pub(super) fn finish(self) -> Formulas {
        self.formulas
    }
}

fn nest(mut graph: Graph, report: &mut Report, hooks: &mut Hooks, graphs: &mut Vec<Graph>) -> Body {
    hooks.adopt(report, &mut graph.hooks);
    graphs.push(graph);
    Body::Workflow(graphs.len() - 1)
}

/// An agent's `outputSchema` must have every field of the executor's `output`, unless that is text.
fn check_reply(
    report: &mut Report,
    types: &Types,
    (agent, (schema, declared_at)): (&Text, &(Schema, Span)),
    computed: &ComputedSpec,
    result: &Type,
) {
    let (Some(output), Schema::Object(Some(properties))) = (&computed.output, schema) else {
        return;
    };
    let problem = match result {
        Type::Unknown | Type::Primitive(Primitive::String) => return,
        Type::Declared(id) if let Shape::Struct(fields) = &types[*id].shape => {
            let mut names = fields.iter().map(|field| &field.name.value);
            let lacking = names.find(|name| properties.iter().all(|(given, _)| given != *name));
            let Some(name) = lacking else { return };
            format!("the `outputSchema` of agent `{agent}` lacks the field `{name}` of `{output}`")
        }
        _ => format!("agent `{agent}` has an `outputSchema`, which cannot make a `{output}`"),
    };
    let error = Diagnostic::new(Code::TypeMismatch, output.span, problem);
    report.add(
        error
            .label(*declared_at, "declared here")
            .help("make the two agree, or remove `outputSchema`: `output` is a schema too"),
    );
}

/// The executor's `output`, if a formula or an agent can make one.
fn producible(
    report: &mut Report,
    types: &Types,
    executor: &Executor,
    computed: &ComputedSpec,
) -> Type {
    let Some(output) =
        computed.output.as_ref().filter(|_| !types.traits(&executor.message).is_plain)
    else {
        return executor.message.clone();
    };
    let message = format!("only Rust can make a `{output}`, which is or holds a Rust type");
    report.add(
        Diagnostic::new(Code::InvalidType, output.span, message)
            .help("declare the type under `types`, or give the executor a handler"),
    );
    Type::Unknown
}
