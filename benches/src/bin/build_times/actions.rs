//! An action file of any size, and a crate that uses it.

use std::fmt::Write;

/// The `name` in the file.
pub const NAME: &str = "rounds";

/// Groups of four: an addition, a text formula, a condition, and a message under that.
/// Each `edit` moves every action to another line and changes the formulas.
pub fn workflow(actions: usize, edit: usize) -> String {
    let mut yaml = format!("{}name: {NAME}\nactions:\n", "\n".repeat(edit));
    for group in 0..actions / 4 {
        let addend = group + edit;
        let count = if group == 0 { "0" } else { "Local.count" };
        _ = write!(
            yaml,
            "\
- kind: SetVariable
  variable: Local.count
  value: ={count} + {addend}
- kind: SetVariable
  variable: Local.label{group}
  value: =\"Round \" & Local.count
- kind: If
  condition: =Local.count >= {addend}
  then:
    - kind: SendActivity
      activity: =Local.label{group}
"
        );
    }
    yaml
}

pub fn program(_actions: usize) -> String {
    "flow_runtime::include_workflow!(\"workflow.yaml\");\n\
     fn main() { drop(workflow::Workflow::new(()).stream(\"\".into())); }\n"
        .to_owned()
}
