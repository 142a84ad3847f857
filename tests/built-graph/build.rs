//! A graph with a branch for each divisor.

use flow_compiler::{BuildError, Builder};

fn main() -> Result<(), BuildError> {
    let mut graph = Builder::new("remainders");
    graph.start("parse").handler("parse", "String", "u64");
    let branches = [2, 3, 5].map(|divisor| {
        let name = format!("by_{divisor}");
        let body = format!("{{input: u64, output: u64, value: '=Mod(Message, {divisor})'}}");
        graph.executor(&name, &body);
        name
    });
    graph.handler("sum", "Vec<u64>", "u64").workflow("spell", "spell.yaml");
    graph.executor("none", "{input: u64, output: String, value: no remainder}");
    graph.fan_out("parse", &branches).barrier(&branches, "sum");
    graph.switch("sum", [("=Message = 0", "none")], "spell").outputs(["none", "spell"]).build()
}
