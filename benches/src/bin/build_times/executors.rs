//! A graph file of any size, and a crate that uses it.

use std::fmt::Write;

/// A chain. Each `edit` moves every executor to another line and rewires the chain.
pub fn workflow(executors: usize, edit: usize) -> String {
    let mut names: Vec<_> = (0..executors).map(|n| format!("step{n}")).collect();
    let mut yaml = format!("{}executors:\n", "\n".repeat(edit));
    for name in &names {
        _ = writeln!(yaml, "  {name}: {{input: u64, output: u64}}");
    }
    names.rotate_left(edit);
    let (first, last) = (&names[0], &names[executors - 1]);
    yaml + &format!(
        "start: {first}\nedges:\n  - chain: [{}]\noutputs: [{last}]\n",
        names.join(", ")
    )
}

/// One handler for each executor, written out as an application would have them.
pub fn program(executors: usize) -> String {
    let mut rust = "use flow_runtime::{Context, Handle, Result, include_workflow};\n\
                    include_workflow!(\"workflow.yaml\");\n\
                    struct App;\n\
                    fn main() { drop(workflow::Workflow::new(App).stream(0)); }\n"
        .to_owned();
    for n in 0..executors {
        _ = writeln!(
            rust,
            "impl Handle<workflow::Step{n}> for App {{\n\
             async fn handle(&self, input: u64, _: &mut Context<'_, workflow::Step{n}>) -> Result<u64> {{\n\
             Ok(input + {n}) }} }}"
        );
    }
    rust
}
