//! The order within each row, chosen so that few arrows cross.

use super::{Grid, Link, Slot, SlotId};

const SWEEPS: usize = 12;

/// Starts from the order of the file, and leaves it only for one with fewer crossings.
pub(super) fn arrange(grid: &mut Grid, start: Option<SlotId>) {
    fill_rows(grid, start);
    let mut best = (crossings(grid), grid.rows.clone());
    for sweep in 0..SWEEPS {
        if best.0 == 0 {
            break;
        }
        let rows = 0..grid.rows.len();
        // Slots that tie swap places in every other pair of sweeps, which gets out of a deadlock.
        let swaps_ties = sweep % 4 >= 2;
        if sweep % 2 == 0 {
            rows.for_each(|row| sort(grid, row, |slot| &slot.above, swaps_ties));
        } else {
            rows.rev().for_each(|row| sort(grid, row, |slot| &slot.below, swaps_ties));
        }
        let count = crossings(grid);
        if count < best.0 {
            best = (count, grid.rows.clone());
        }
    }
    grid.rows = best.1;
    (0..grid.rows.len()).for_each(|row| number(grid, row));
}

/// Depth first, so that what belongs to one branch stands together.
fn fill_rows(grid: &mut Grid, start: Option<SlotId>) {
    let mut is_placed = vec![false; grid.slots.len()];
    let mut due: Vec<_> = (0..grid.slots.len()).rev().chain(start).collect();
    while let Some(id) = due.pop() {
        if !std::mem::replace(&mut is_placed[id], true) {
            let slot = &mut grid.slots[id];
            slot.column = grid.rows[slot.row].len();
            grid.rows[slot.row].push(id);
            due.extend(slot.below.iter().rev().map(|link| link.slot));
        }
    }
}

/// Sorts a row by the mean column of each slot's `links`. A slot without any stays where it is.
fn sort(grid: &mut Grid, row: usize, links: fn(&Slot) -> &[Link], swaps_ties: bool) {
    let slots = &grid.slots;
    let mean = |id: SlotId| {
        let links = links(&slots[id]);
        links.iter().map(|link| slots[link.slot].column as f64).sum::<f64>() / links.len() as f64
    };
    let is_linked = |id: SlotId| !links(&slots[id]).is_empty();
    let mut linked: Vec<_> =
        grid.rows[row].iter().filter(|&&id| is_linked(id)).map(|&id| (mean(id), id)).collect();
    if swaps_ties {
        linked.reverse();
    }
    linked.sort_by(|a, b| a.0.total_cmp(&b.0));
    let places = grid.rows[row].iter_mut().filter(|id| is_linked(**id));
    places.zip(linked).for_each(|(place, (_, id))| *place = id);
    number(grid, row);
}

fn number(grid: &mut Grid, row: usize) {
    for (column, &id) in grid.rows[row].iter().enumerate() {
        grid.slots[id].column = column;
    }
}

fn crossings(grid: &Grid) -> usize {
    let below = |row: &Vec<SlotId>| {
        let ends = |&id: &SlotId| {
            let links = grid.slots[id].below.iter();
            let mut columns: Vec<_> = links.map(|link| grid.slots[link.slot].column).collect();
            columns.sort_unstable();
            columns
        };
        inversions(&mut row.iter().flat_map(ends).collect::<Vec<_>>())
    };
    grid.rows.iter().map(below).sum()
}

/// Sorts `values`, and returns how many pairs of them were out of order.
fn inversions(values: &mut [usize]) -> usize {
    if values.is_sorted() {
        return 0;
    }
    let (left, right) = values.split_at_mut(values.len() / 2);
    let within = inversions(left) + inversions(right);
    let greater = |value: &usize| left.len() - left.partition_point(|other| other <= value);
    let between: usize = right.iter().map(greater).sum();
    values.sort_unstable();
    within + between
}
