//! A picture in Graphviz's language.

use flow_compiler::picture::{Passage, Picture, Role, caption};

use super::label::Label;

pub(super) fn write(picture: &Picture) -> String {
    let nodes = picture.nodes.iter().enumerate().map(|(id, node)| {
        format!("    n{id} [label={}, {}];\n", label(&Label::of_node(node)), shape(node.role))
    });
    let arrows = picture.arrows.iter().map(|arrow| {
        let style = match arrow.passage {
            Passage::Always => "",
            Passage::Sometimes => ", style=dashed",
            Passage::OnError => ", style=dotted, color=firebrick",
        };
        let label = label(&Label::of_arrow(arrow));
        format!("    n{} -> n{} [label={label}{style}];\n", arrow.from, arrow.to)
    });
    format!(
        "digraph \"{}\" {{\n    node [fontname=monospace, fontsize=12];\n    edge [fontname=monospace, fontsize=10];\n{}}}\n",
        escape(&caption(&picture.name)),
        nodes.chain(arrows).collect::<String>(),
    )
}

fn shape(role: Role) -> &'static str {
    match role {
        Role::Start | Role::End => "shape=oval, style=bold",
        Role::Jump => "shape=oval",
        Role::Step => "shape=box, style=rounded",
        Role::Agent => "shape=hexagon",
        Role::Tool => "shape=component",
        Role::Request => "shape=parallelogram",
        Role::Workflow => "shape=box, peripheries=2",
        Role::Barrier => "shape=invtrapezium",
        Role::Choice => "shape=diamond",
    }
}

fn label(label: &Label) -> String {
    let lines: Vec<_> = label.lines.iter().map(|(_, line)| escape(line)).collect();
    format!("\"{}\"", lines.join("\\n"))
}

/// Graphviz reads HTML's entities in any label.
fn escape(text: &str) -> String {
    text.replace('\\', "\\\\").replace('"', "\\\"").replace('&', "&amp;")
}
