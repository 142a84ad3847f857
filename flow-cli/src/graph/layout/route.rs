//! The line that an arrow takes through its slots.

use std::collections::HashMap;

use super::{Grid, Link, SlotId};

const HEAD_LENGTH: f64 = 7.0;
const HEAD_HALF_WIDTH: f64 = 4.0;
/// The part of a node's width, to each side of its centre, at which arrows can meet it.
const PORT_SPREAD: f64 = 0.3;
const MAX_PORT_GAP: f64 = 24.0;
const MIN_LOOP_HALF_WIDTH: f64 = 6.0;

pub(super) struct Router<'a> {
    grid: &'a Grid,
    row_heights: Vec<f64>,
    /// For a node and a slot next to it, how far from the node's centre their line meets it.
    ports: HashMap<(SlotId, SlotId), f64>,
}

impl<'a> Router<'a> {
    pub(super) fn new(grid: &'a Grid, row_heights: Vec<f64>) -> Self {
        let mut router = Self { grid, row_heights, ports: HashMap::new() };
        for (node, slot) in grid.slots[..grid.nodes].iter().enumerate() {
            for side in [-1.0, 1.0] {
                router.spread(node, &slot.above, side);
                router.spread(node, &slot.below, side);
            }
        }
        router
    }

    /// Gives ports to those of `links` that lead to one `side`, in the order that they come in.
    fn spread(&mut self, node: SlotId, links: &[Link], side: f64) {
        let area = self.grid.slots[node].area;
        let aside = |link: &Link| (side * (self.grid.slots[link.slot].area.x - area.x), link.slot);
        let mut others: Vec<_> = links.iter().map(aside).filter(|other| other.0 > 0.0).collect();
        others.sort_by(|a, b| a.0.total_cmp(&b.0));
        let gap = (area.width * PORT_SPREAD / others.len() as f64).min(MAX_PORT_GAP);
        for ((distance, other), place) in others.into_iter().zip(1_u32..) {
            self.ports.insert((node, other), side * (gap * f64::from(place)).min(distance).round());
        }
    }

    fn port(&self, slot: SlotId, other: SlotId) -> f64 {
        self.grid.slots[slot].area.x + self.ports.get(&(slot, other)).unwrap_or(&0.0)
    }

    /// How far each half of an arrow from a node to itself keeps from its port at `slot`.
    fn loop_half_width(&self, slot: SlotId) -> f64 {
        let label_width =
            if self.grid.is_node(slot) { 0.0 } else { self.grid.slots[slot].area.width };
        (label_width / 4.0).max(MIN_LOOP_HALF_WIDTH).round()
    }

    /// The data of SVG paths for the line and the head of the arrow through the slots of `thread`.
    pub(super) fn paths(&self, thread: &[SlotId]) -> (String, String) {
        let is_loop = thread.first() == thread.last();
        let (mut line, mut head) = (String::new(), String::new());
        for (position, pair) in thread.windows(2).enumerate() {
            let (from, to) = (&self.grid.slots[pair[0]], &self.grid.slots[pair[1]]);
            let is_last = position + 2 == thread.len();
            let down = if from.row < to.row { 1.0 } else { -1.0 };
            let end = |slot, other| {
                let aside = if is_loop { self.loop_half_width(slot) } else { 0.0 };
                self.port(slot, other) - down * aside
            };
            let (x0, x1) = (end(pair[0], pair[1]), end(pair[1], pair[0]));
            // The line bends between these two heights.
            let y0 = from.area.y + down * self.row_heights[from.row] / 2.0;
            let clearance = to.area.height / 2.0 + if is_last { HEAD_LENGTH } else { 0.0 };
            let y1 = to.area.y - down * clearance.max(self.row_heights[to.row] / 2.0);

            if position == 0 {
                line += &format!("M{x0} {}", from.area.y + down * from.area.height / 2.0);
            } else if is_loop {
                line += &format!("V{}H{x0}", from.area.y);
            }
            if x0 != x1 {
                let middle = y0.midpoint(y1);
                line += &format!("V{y0}C{x0} {middle} {x1} {middle} {x1} {y1}");
            }
            if is_last {
                let base = to.area.y - down * clearance;
                let (left, right) = (x1 - HEAD_HALF_WIDTH, x1 + HEAD_HALF_WIDTH);
                line += &format!("V{base}");
                head = format!("M{x1} {}L{left} {base}H{right}Z", base + down * HEAD_LENGTH);
            }
        }
        (line, head)
    }
}
