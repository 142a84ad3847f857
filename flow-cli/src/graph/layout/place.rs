//! The coordinates of each slot, once the rows are in order.

use std::collections::BTreeMap;
use std::ops::Bound::{Excluded, Unbounded};

use super::{Grid, Link, SlotId};

const MARGIN: f64 = 16.0;
const NODE_GAP: f64 = 28.0;
const ARROW_GAP: f64 = 16.0;
/// Rows stand further apart where arrows have far to bend between them.
const MIN_ROW_GAP: f64 = 14.0;
const MAX_ROW_GAP: f64 = 80.0;
const ROW_GAP_PER_BEND: f64 = 0.14;
const ROUNDS: usize = 60;

/// Sets each slot's `x`, and returns the picture's width.
///
/// Slots that an arrow should run straight between form a stack, which moves as one. In each round
/// every stack goes toward its neighbours, and then overlapping ones make way for each other.
pub(super) fn across(grid: &mut Grid) -> f64 {
    let stack_of = stacks(grid);
    let spacings = spacings(grid, &stack_of);
    let pulls: Vec<_> = (grid.slots.iter().enumerate())
        .flat_map(|(id, slot)| slot.below.iter().map(move |link| (id, link)))
        .map(|(id, link)| {
            (stack_of[id], stack_of[link.slot], if link.leads_back { 0.2 } else { 1.0 })
        })
        .filter(|(upper, lower, _)| upper != lower)
        .collect();
    let mut xs = vec![0.0; grid.slots.len()];
    for _ in 0..ROUNDS {
        let mut sums: Vec<_> = xs.iter().map(|&x| (x, 1.0)).collect();
        for &(upper, lower, weight) in &pulls {
            for (stack, other) in [(upper, lower), (lower, upper)] {
                sums[stack].0 += weight * xs[other];
                sums[stack].1 += weight;
            }
        }
        let mut pushed_right: Vec<f64> = sums.iter().map(|(sum, weight)| sum / weight).collect();
        let mut pushed_left = pushed_right.clone();
        for &(left, right, distance) in &spacings {
            pushed_right[right] = pushed_right[right].max(pushed_right[left] + distance);
        }
        for &(left, right, distance) in spacings.iter().rev() {
            pushed_left[left] = pushed_left[left].min(pushed_left[right] - distance);
        }
        // Both keep every distance, and so does their mean.
        xs = pushed_right.iter().zip(pushed_left).map(|(a, b)| a.midpoint(b)).collect();
    }

    let edges = |side: f64| {
        let (xs, slots) = (&xs, grid.slots.iter().zip(&stack_of));
        slots.map(move |(slot, &stack)| xs[stack] + side * slot.area.width / 2.0)
    };
    let (left, right) = (edges(-1.0).fold(f64::MAX, f64::min), edges(1.0).fold(f64::MIN, f64::max));
    for (slot, stack) in grid.slots.iter_mut().zip(stack_of) {
        slot.area.x = (xs[stack] - left + MARGIN).round();
    }
    (right - left + 2.0 * MARGIN).ceil()
}

/// For each slot, the top slot of its stack. No two stacks cross.
fn stacks(grid: &Grid) -> Vec<SlotId> {
    let mut stack_of: Vec<_> = (0..grid.slots.len()).collect();
    let middle_above: Vec<_> =
        (0..).zip(&grid.slots).map(|(id, slot)| middle(grid, id, &slot.above)).collect();
    for row in &grid.rows {
        let straight_down = |&upper: &SlotId| {
            let lower = middle(grid, upper, &grid.slots[upper].below)?;
            (middle_above[lower]? == upper).then_some((upper, lower))
        };
        let mut links: Vec<_> = row.iter().filter_map(straight_down).collect();
        // Long arrows get the first claim to be straight.
        links.sort_by_key(|&(upper, lower)| grid.is_node(upper) || grid.is_node(lower));
        let mut joined = BTreeMap::new();
        for (upper, lower) in links {
            let (top, bottom) = (grid.slots[upper].column, grid.slots[lower].column);
            let before = joined.range(..top).next_back().is_none_or(|(_, &other)| other < bottom);
            let mut later = joined.range((Excluded(top), Unbounded));
            if before && later.next().is_none_or(|(_, &other)| other > bottom) {
                joined.insert(top, bottom);
                stack_of[lower] = stack_of[upper];
            }
        }
    }
    stack_of
}

/// The middle one of a slot's links on one side. An arrow that leads back keeps beside the nodes.
fn middle(grid: &Grid, slot: SlotId, links: &[Link]) -> Option<SlotId> {
    let links = links.iter().filter(|link| !(link.leads_back && grid.is_node(slot)));
    let mut slots: Vec<_> = links.map(|link| link.slot).collect();
    slots.sort_unstable_by_key(|&slot| grid.slots[slot].column);
    (slots.len() % 2 == 1).then(|| slots[slots.len() / 2])
}

/// Each pair of stacks that stand side by side, with the least distance between their centres. A
/// pair comes after all those that hold its left stack in place.
fn spacings(grid: &Grid, stack_of: &[SlotId]) -> Vec<(SlotId, SlotId, f64)> {
    let mut to_the_right = vec![Vec::new(); stack_of.len()];
    let mut to_the_left = vec![0_usize; stack_of.len()];
    for pair in grid.rows.iter().flat_map(|row| row.windows(2)) {
        let gap = if pair.iter().all(|&slot| grid.is_node(slot)) { NODE_GAP } else { ARROW_GAP };
        let widths: f64 = pair.iter().map(|&slot| grid.slots[slot].area.width).sum();
        to_the_right[stack_of[pair[0]]].push((stack_of[pair[1]], widths / 2.0 + gap));
        to_the_left[stack_of[pair[1]]] += 1;
    }
    let mut due: Vec<_> = (0..stack_of.len()).filter(|&stack| to_the_left[stack] == 0).collect();
    let mut spacings = Vec::new();
    while let Some(left) = due.pop() {
        for &(right, distance) in &to_the_right[left] {
            spacings.push((left, right, distance));
            to_the_left[right] -= 1;
            due.extend((to_the_left[right] == 0).then_some(right));
        }
    }
    spacings
}

/// Sets each slot's `y`, and returns the heights of the picture and of each row.
pub(super) fn down(grid: &mut Grid) -> (f64, Vec<f64>) {
    let mut top = MARGIN;
    let mut heights = Vec::new();
    for row in &grid.rows {
        let slots = || row.iter().map(|&id| &grid.slots[id]);
        let height = slots().map(|slot| slot.area.height).fold(0.0, f64::max);
        let bends = slots().flat_map(|slot| {
            slot.above.iter().map(|link| (grid.slots[link.slot].area.x - slot.area.x).abs())
        });
        if let Some(bend) = bends.reduce(f64::max) {
            top += (MIN_ROW_GAP + bend * ROW_GAP_PER_BEND).min(MAX_ROW_GAP).round();
        }
        row.iter().for_each(|&id| grid.slots[id].area.y = top + height / 2.0);
        top += height;
        heights.push(height);
    }
    (top + MARGIN, heights)
}
