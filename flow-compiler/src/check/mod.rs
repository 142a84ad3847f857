//! Turns a spec into a graph, and reports all that is wrong with it.

mod barriers;
mod cycles;
mod declarations;
mod edges;
mod executors;
mod hooks;
mod literal;
mod reach;
mod resolve;
mod rust_names;
mod state;
mod type_syntax;
mod writes;

use std::collections::{BTreeMap, HashMap};

use self::executors::Executors;
use self::hooks::Hooks;
use self::resolve::TypeScope;
use crate::diagnostic::Report;
use crate::model::{Graph, GraphId, Program, TypeId, Types};
use crate::spec::Spec;

/// Checks the files of one workflow, each after its sub-workflows.
#[derive(Default)]
pub(crate) struct Checker {
    types: Types,
    /// All the files share one namespace of types, so that messages can pass between them.
    type_names: HashMap<String, TypeId>,
    graphs: Vec<Graph>,
    /// For each graph, the types that it and its sub-workflows declare.
    visible_types: Vec<BTreeMap<String, TypeId>>,
}

impl Checker {
    /// `children` are the graphs of [`Spec::sub_workflows`].
    pub(crate) fn check(
        &mut self,
        report: &mut Report,
        spec: &Spec,
        children: Vec<Option<GraphId>>,
    ) -> GraphId {
        let id = self.graphs.len();
        let mut scope = TypeScope::new(&mut self.types, spec, children.contains(&None));
        for &child in children.iter().flatten() {
            scope.visible.extend(self.visible_types[child].clone());
        }
        let declared = declarations::declare(report, &mut scope, &mut self.type_names, spec, id);
        let mut hooks = Hooks::default();
        let state = state::keys(report, &mut scope, &mut hooks, spec);
        let mut executors = Executors::new(report, &mut scope, spec, &self.graphs, children);
        scope.check_keys(report);
        self.visible_types.push(scope.visible);

        let start = executors.start(report);
        let outputs = executors.outputs(report);
        let edges =
            edges::resolve(report, &self.types, &mut executors, &mut hooks, spec, &self.graphs);
        let source = report.sources.get(spec.span);
        let file_stem = source.path().file_stem().unwrap_or_default().to_string_lossy();
        let name = spec.name.clone().unwrap_or_else(|| file_stem.into_owned());
        let output_type = executors.output_type(&mut self.types, &outputs, &name, id);
        let (executors, doubts) = executors.finish();
        let graph = Graph {
            name,
            description: spec.description.clone(),
            file_name: source.file_name(),
            max_steps: spec.max_steps,
            declared,
            state,
            executors,
            start,
            edges,
            outputs,
            output_type,
            hooks: hooks.finish(),
        };

        rust_names::check(report, &self.types, &graph);
        let is_whole = reach::check(report, &self.types, &graph, &doubts);
        let is_finite = cycles::check(report, &graph);
        barriers::check(report, &graph, &is_whole);
        if is_finite {
            writes::check(report, &graph);
        }
        self.graphs.push(graph);
        id
    }

    pub(crate) fn finish(self) -> Program {
        Program { types: self.types, graphs: self.graphs }
    }
}
