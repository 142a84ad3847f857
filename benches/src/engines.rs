//! The engines that are compared.

mod cognis_graph;
mod floor;
mod flow;
mod graph_flow;

use crate::runner::Runner;
use crate::workload::Workload;

/// Every engine, in the order of the table's columns.
pub const ALL: &[Engine] = &[floor::ENGINE, graph_flow::ENGINE, cognis_graph::ENGINE, flow::ENGINE];

pub struct Engine {
    pub name: &'static str,
    pub role: Role,
    /// Builds the workload's graph, or gives `None` if the engine cannot express it.
    pub prepare: fn(Workload) -> Option<Runner>,
}

/// An engine's part in the table's ratios.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// The same work with no engine at all.
    Floor,
    /// A library that a user might choose instead.
    Peer,
    /// The engine that is compared with the others.
    Product,
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::measure::runtime;

    #[test]
    fn every_engine_reaches_the_expected_results() {
        let runtime = runtime();
        for engine in ALL {
            for runner in Workload::ALL.into_iter().filter_map(engine.prepare) {
                // Twice, to catch state that is left over from one run to the next.
                runner.run(&runtime, 2);
            }
        }
    }
}
