//! A shape's test, with the handlers that tie its generated module to the common rules.

use std::collections::BTreeSet;
use std::path::Path;

use crate::shape::{Edge, Input, Node, Reply, Shape};

pub fn of(shape: &Shape, seed: u64, file: &Path) -> String {
    let handlers: String = shape.nodes.iter().enumerate().map(handler).collect();
    let divisors = shape.edges.iter().flat_map(|edge| match edge {
        Edge::When { .. } => vec![3],
        Edge::Switch { cases, .. } => cases.iter().map(|&(divisor, _)| divisor).collect(),
        _ => Vec::new(),
    });
    let predicates: String = BTreeSet::from_iter(divisors).into_iter().map(predicate).collect();
    let selectors: String = shape.edges.iter().filter_map(selector).collect();
    format!(
        "mod seed_{seed} {{
            use crate::{{app::App, rules}};

            flow_runtime::include_workflow!(mod g = {file:?});
            {handlers}{predicates}{selectors}
            #[tokio::test(start_paused = true)]
            async fn runs_as_the_model_does() {{
                crate::compare::with_model::<g::Graph>({seed}).await;
            }}
        }}\n"
    )
}

fn handler((id, node): (usize, &Node)) -> String {
    let (ty, inputs) = match node.input {
        Input::One => ("u64", "[input]"),
        Input::Pair => ("(u64, u64)", "[input.0, input.1]"),
        Input::List => ("Vec<u64>", "input"),
    };
    let count = if node.counts { "{ *context.state() += 1; *context.state() }" } else { "0" };
    let total = if node.reads { "*context.read(g::state::Total)" } else { "0" };
    let writes = if node.writes {
        "context.write(g::state::Total, value % 100); context.write(g::state::Log, vec![value]);"
    } else {
        ""
    };
    let (output, reply) = match node.reply {
        Reply::One => ("u64", "Ok(value)"),
        Reply::Side => ("g::Side", "Ok([g::Side::Even, g::Side::Odd][value as usize % 2](value))"),
        Reply::Several => ("()", "rules::several(value).for_each(|n| context.send(n)); Ok(())"),
    };
    format!(
        "impl flow_runtime::Handle<g::E{id}> for App {{
            async fn handle(
                &self,
                input: {ty},
                context: &mut flow_runtime::Context<'_, g::E{id}>,
            ) -> flow_runtime::Result<{output}> {{
                let count = {count};
                self.dawdle().await;
                let value = rules::compute({id}, context.step(), &{inputs}, count, {total})?;
                {writes}
                {reply}
            }}
        }}\n"
    )
}

fn predicate(divisor: u64) -> String {
    format!(
        "impl flow_runtime::Predicate<g::By{divisor}> for App {{
            fn test(&self, value: &u64) -> bool {{ value.is_multiple_of({divisor}) }}
        }}\n"
    )
}

fn selector(edge: &Edge) -> Option<String> {
    let Edge::Select { from, to } = edge else { return None };
    let variants: String = to.iter().map(|id| format!("g::Pick{from}::E{id}, ")).collect();
    Some(format!(
        "impl flow_runtime::Select<g::Pick{from}> for App {{
            fn select(&self, value: &u64) -> Vec<g::Pick{from}> {{ rules::pick(*value, &[{variants}]) }}
        }}\n"
    ))
}
