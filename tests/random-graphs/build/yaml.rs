//! A shape as a workflow file.

use crate::shape::{Edge, Input, MAX_STEPS, Node, Reply, Shape};

const DECLARATIONS: &str = "\
types:
  Side: {oneOf: {even: u64, odd: u64}}
state:
  total: {type: u64, merge: sum}
  log: {type: Vec<u64>, merge: append}
";

pub fn of(shape: &Shape) -> String {
    let executors: String = shape.nodes.iter().enumerate().map(executor).collect();
    let edges: String = shape.edges.iter().map(|e| format!("  - {{{}}}\n", edge(e))).collect();
    let (start, outputs) = (shape.start, names(&shape.outputs));
    let schedule = if shape.is_eager { "eager" } else { "lockstep" };
    format!(
        "{DECLARATIONS}schedule: {schedule}\nmaxSteps: {MAX_STEPS}\nstart: e{start}\n\
         executors:\n{executors}edges:\n{edges}outputs: {outputs}\n"
    )
}

fn executor((id, node): (usize, &Node)) -> String {
    let input = match node.input {
        Input::One => "u64",
        Input::Pair => "(u64, u64)",
        Input::List => "Vec<u64>",
    };
    let reply = match node.reply {
        Reply::One => "output: u64",
        Reply::Side => "output: Side",
        Reply::Several => "sends: u64",
    };
    let private = if node.counts { ", state: u64" } else { "" };
    let reads = if node.reads { ", reads: [total]" } else { "" };
    let writes = if node.writes { ", writes: [total, log]" } else { "" };
    format!("  e{id}: {{input: '{input}', {reply}{private}{reads}{writes}}}\n")
}

fn edge(edge: &Edge) -> String {
    match edge {
        Edge::FanOut { from, to } => format!("from: e{from}, to: {}", names(to)),
        Edge::Chain(links) => format!("chain: {}", names(links)),
        Edge::When { from, to } => format!("from: e{from}, to: e{to}, when: by_3"),
        Edge::Select { from, to } => {
            format!("from: e{from}, to: {}, select: pick{from}", names(to))
        }
        Edge::Switch { from, cases, default } => {
            let cases =
                cases.iter().map(|(divisor, to)| format!("{{when: by_{divisor}, to: e{to}}}"));
            let cases = cases.collect::<Vec<_>>().join(", ");
            format!("from: e{from}, switch: [{cases}], default: e{default}")
        }
        Edge::Match { from, even, odd } => {
            format!("from: e{from}, match: {{even: e{even}, odd: e{odd}}}")
        }
        Edge::Barrier { from, to } => format!("from: {}, to: e{to}", names(from)),
    }
}

fn names(ids: &[usize]) -> String {
    format!("[{}]", ids.iter().map(|id| format!("e{id}")).collect::<Vec<_>>().join(", "))
}
