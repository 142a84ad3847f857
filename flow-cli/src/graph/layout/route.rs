//! The line that an arrow takes through its slots.

use super::{Grid, SlotId};

const HEAD_LENGTH: f64 = 7.0;
const HEAD_HALF_WIDTH: f64 = 4.0;
/// The part of a node's width, to each side of its centre, at which arrows can meet it.
const PORT_SPREAD: f64 = 0.3;
/// An arrow from this far to one side meets a node halfway out.
const PORT_REACH: f64 = 70.0;
/// How far the two halves of an arrow from a node to itself keep from the middle of its label.
const LOOP_HALF_WIDTH: f64 = 7.0;

/// The data of SVG paths for the line and the head of the arrow through the slots of `thread`.
pub(super) fn paths(grid: &Grid, row_heights: &[f64], thread: &[SlotId]) -> (String, String) {
    let is_loop = thread.first() == thread.last();
    let mut line = String::new();
    let mut tip = (0.0, 0.0, 0.0);
    for (position, pair) in thread.windows(2).enumerate() {
        let (from, to) = (&grid.slots[pair[0]], &grid.slots[pair[1]]);
        let down = if from.row < to.row { 1.0 } else { -1.0 };
        let aside = if is_loop { -down * LOOP_HALF_WIDTH } else { 0.0 };
        let (x0, x1) = (port(grid, pair[0], pair[1]) + aside, port(grid, pair[1], pair[0]) + aside);
        let y0 = from.area.y + down * row_heights[from.row] / 2.0;
        let edge = to.area.y - down * to.area.height / 2.0;
        let is_last = position + 2 == thread.len();
        let end = if is_last { edge - down * HEAD_LENGTH } else { to.area.y };
        let row_edge = to.area.y - down * row_heights[to.row] / 2.0;
        let y1 = if down > 0.0 { row_edge.min(end) } else { row_edge.max(end) };
        if position == 0 {
            line += &format!("M{x0} {}", from.area.y + down * from.area.height / 2.0);
        } else if is_loop {
            line += &format!("H{x0}");
        }
        if x0 != x1 {
            let middle = y0.midpoint(y1);
            line += &format!("V{y0}C{x0} {middle} {x1} {middle} {x1} {y1}");
        }
        if is_last || is_loop {
            line += &format!("V{end}");
        }
        tip = (x1, edge, end);
    }
    let (x, point, base) = tip;
    (line, format!("M{x} {point}L{} {base}H{}Z", x - HEAD_HALF_WIDTH, x + HEAD_HALF_WIDTH))
}

/// Where the line toward `other` meets `slot`. At a node, lines keep the order that they come in.
fn port(grid: &Grid, slot: SlotId, other: SlotId) -> f64 {
    let area = grid.slots[slot].area;
    let aside = if grid.is_node(slot) { grid.slots[other].area.x - area.x } else { 0.0 };
    area.x + (area.width * PORT_SPREAD * aside / (aside.abs() + PORT_REACH)).round()
}
