//! Knows the runtime as `engine`, and holds generated code to strict lints.

#![deny(warnings, missing_docs, unreachable_pub)]
#![forbid(unsafe_code)]

use engine::Graph;

engine::include_workflow!(pub mod outer = "outer.yaml");

fn main() {
    println!("{} {}", outer::Graph::NAME, outer::a::Graph::NAME);
}
