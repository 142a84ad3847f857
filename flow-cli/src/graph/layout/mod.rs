//! Where the nodes, the labels and the arrows of a picture go, in time near its size.
//!
//! The picture is cut into rows. Nodes stand in the even ones and labels in the odd, and an arrow
//! has a slot of its own in each row that it crosses. It runs straight through a row and bends only
//! between rows, so it never passes over a node or a label.

mod order;
mod place;
mod rank;
mod route;
#[cfg(test)]
mod tests;

use flow_compiler::picture::{Picture, Role};

use super::label::Label;
use super::shape;

/// An arrow past more nodes than this could not be followed by eye, and many such would take room
/// and time with the square of the picture's size. It ends at a label that names its target.
const MAX_RANKS_CROSSED: usize = 60;

pub(super) struct Layout {
    pub(super) width: f64,
    pub(super) height: f64,
    /// One for each of the picture's nodes.
    pub(super) nodes: Vec<Placed>,
    /// One for each of its arrows.
    pub(super) arrows: Vec<Route>,
}

pub(super) struct Placed {
    pub(super) area: Area,
    pub(super) label: Label,
}

pub(super) struct Route {
    pub(super) label: Placed,
    /// The data of SVG paths.
    pub(super) line: String,
    pub(super) head: String,
}

/// A rectangle around its centre.
#[derive(Clone, Copy, Default)]
pub(super) struct Area {
    pub(super) x: f64,
    pub(super) y: f64,
    pub(super) width: f64,
    pub(super) height: f64,
}

/// A position in [`Grid::slots`]. The nodes come first, in the picture's order.
type SlotId = usize;

#[derive(Default)]
struct Slot {
    area: Area,
    row: usize,
    /// Its position in the row.
    column: usize,
    above: Vec<Link>,
    below: Vec<Link>,
}

/// A piece of an arrow, to a slot in the next row.
#[derive(Clone, Copy)]
struct Link {
    slot: SlotId,
    leads_back: bool,
}

struct Grid {
    slots: Vec<Slot>,
    rows: Vec<Vec<SlotId>>,
    nodes: usize,
}

impl Layout {
    pub(super) fn of(picture: &Picture) -> Self {
        let start = picture.nodes.iter().position(|node| node.role == Role::Start);
        let ranks = rank::ranks(picture, start);
        let mut grid = Grid { slots: Vec::new(), rows: Vec::new(), nodes: ranks.len() };
        let node_labels: Vec<_> = picture.nodes.iter().map(Label::of_node).collect();
        for ((node, label), rank) in picture.nodes.iter().zip(&node_labels).zip(&ranks) {
            grid.add(2 * rank, shape::size(node.role, label));
        }
        let threads: Vec<_> = (picture.arrows.iter())
            .map(|arrow| {
                let is_cut = ranks[arrow.from].abs_diff(ranks[arrow.to]) > MAX_RANKS_CROSSED;
                let mut label = Label::of_arrow(arrow);
                if is_cut {
                    label.point_to(&picture.nodes[arrow.to]);
                }
                (grid.thread(arrow.from, (!is_cut).then_some(arrow.to), &label), label)
            })
            .collect();

        order::arrange(&mut grid, start);
        let width = place::across(&mut grid);
        let (height, row_heights) = place::down(&mut grid);
        let router = route::Router::new(&grid, row_heights);
        let placed = |slot: SlotId, label| Placed { area: grid.slots[slot].area, label };
        let route = |(thread, label): (Vec<SlotId>, Label)| {
            let (line, head) = router.paths(&thread);
            Route { label: placed(thread[1], label), line, head }
        };
        Self {
            width,
            height,
            nodes: (0..).zip(node_labels).map(|(slot, label)| placed(slot, label)).collect(),
            arrows: threads.into_iter().map(route).collect(),
        }
    }
}

impl Grid {
    fn add(&mut self, row: usize, (width, height): (f64, f64)) -> SlotId {
        if self.rows.len() <= row {
            self.rows.resize_with(row + 1, Vec::new);
        }
        self.slots.push(Slot {
            row,
            area: Area { width, height, ..Area::default() },
            ..Slot::default()
        });
        self.slots.len() - 1
    }

    /// Adds the slots of an arrow, and returns all that it passes. The second holds its label.
    fn thread(&mut self, from: SlotId, to: Option<SlotId>, label: &Label) -> Vec<SlotId> {
        let first = self.slots[from].row;
        let rows: Vec<_> = match to.map(|to| self.slots[to].row) {
            Some(last) if last > first => (first + 1..last).collect(),
            Some(last) if last < first => (last + 1..first).rev().collect(),
            _ => vec![first + 1],
        };
        let leads_back = to.is_none_or(|to| self.slots[to].row <= first);
        let sizes = [shape::label_size(label)].into_iter().chain(std::iter::repeat((0.0, 0.0)));
        let mut thread = vec![from];
        thread.extend(rows.into_iter().zip(sizes).map(|(row, size)| self.add(row, size)));
        thread.extend(to);
        for pair in thread.windows(2) {
            let goes_down = self.slots[pair[0]].row < self.slots[pair[1]].row;
            let (upper, lower) = if goes_down { (pair[0], pair[1]) } else { (pair[1], pair[0]) };
            self.slots[upper].below.push(Link { slot: lower, leads_back });
            self.slots[lower].above.push(Link { slot: upper, leads_back });
        }
        thread
    }

    fn is_node(&self, slot: SlotId) -> bool {
        slot < self.nodes
    }
}
