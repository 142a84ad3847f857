//! The places at which a run can be stored, and the names by which it finds them again.

use super::lowering::Lowering;
use crate::model::{Exit, Operand, Point};
use crate::yaml::{Node, Value};

/// FNV-1a, which stored runs depend on staying as it is.
pub(super) struct Digest(u64);

impl Default for Digest {
    fn default() -> Self {
        Self(0xcbf2_9ce4_8422_2325)
    }
}

impl Digest {
    fn text(&mut self, text: &str) {
        // No text holds the byte 0xff.
        for byte in text.bytes().chain([0xff]) {
            self.0 = (self.0 ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
        }
    }

    /// What it says, whatever its layout, quotes and comments.
    pub(super) fn add(&mut self, node: &Node) {
        match &node.value {
            Value::Scalar { text, .. } => self.text(text),
            Value::List(items) => {
                self.text(&format!("[{}", items.len()));
                items.iter().for_each(|item| self.add(item));
            }
            Value::Map(entries) => {
                self.text(&format!("{{{}", entries.len()));
                for entry in entries.iter() {
                    self.text(&entry.key.value);
                    self.add(&entry.node);
                }
            }
        }
    }

    /// Stands in for the `id` of the action at `position`, until anything up to it is edited.
    pub(super) fn id(&self, position: usize) -> String {
        format!("#{:016x}.{position}", self.0)
    }
}

/// A callee as the name of a point has it.
pub(super) fn callee_name(noun: &str, name: &Operand) -> String {
    match name {
        Operand::Text(name) => format!("{noun} `{name}`"),
        _ => format!("a computed {noun}"),
    }
}

impl Lowering<'_> {
    /// Waits for the answer to the request that has been prepared.
    pub(super) fn wait(&mut self, point: impl Into<String>) {
        self.then(Exit::Ask);
        self.point(point.into());
    }

    /// Ends the superstep, so that the call which follows has one of its own.
    pub(super) fn rest(&mut self, point: impl Into<String>) {
        self.then(Exit::Rest);
        self.point(point.into());
    }

    pub(super) fn point(&mut self, name: String) {
        let (block, action, loops) = (self.current, self.action, self.surroundings.clone());
        self.actions.points.push(Point { block, action, name, loops });
    }
}
