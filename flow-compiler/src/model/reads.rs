//! Which keys of the shared state each executor reads.

use std::collections::BTreeSet;

use super::{Body, Graph, Guard, Native, Operand};

impl Graph {
    /// For each executor, the positions of the keys that it or a formula on its edges reads.
    pub(crate) fn keys_read(&self, children: &[Graph]) -> Vec<BTreeSet<usize>> {
        let key = |native: &Native| {
            self.state.iter().position(|key| Some(&key.name.value) == native.state_key.as_ref())
        };
        let of_operand = |operand: &Operand, keys: &mut BTreeSet<usize>| {
            operand.walk(&self.formulas, &mut |part| {
                if let Operand::Native(native) = part {
                    keys.extend(key(native));
                }
            });
        };
        let mut all = vec![BTreeSet::new(); self.executors.len()];
        for (executor, keys) in self.executors.iter().zip(&mut all) {
            match &executor.body {
                Body::Handler(handler) => keys.extend(&handler.reads),
                Body::Value(operand) | Body::Agent { prompt: operand, .. } => {
                    of_operand(operand, keys)
                }
                Body::Workflow(child) => {
                    let embedding = children[*child].actions.iter().flat_map(|it| &it.embedding);
                    keys.extend(embedding.flat_map(|it| &it.captures).filter_map(key));
                }
                Body::Port | Body::Unknown => {}
            }
        }
        for edge in &self.edges {
            for branch in &edge.branches {
                if let (Guard::Formula(formula), [source]) = (branch.guard, &edge.from[..]) {
                    of_operand(&Operand::Formula(formula), &mut all[*source]);
                }
            }
        }
        all
    }
}
