//! The timeline: a row for each place that the run has been to, and a column for each superstep.

use std::collections::{BTreeMap, HashMap};

use flow_runtime::durable::timeline::{Superstep, Wait};
use maud::{Markup, html};

use super::{Run, actions_run};

/// What a place did in a superstep. Where it did several things, the later here is shown.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Cell {
    Ran,
    Unfinished,
    Waits,
    Failed,
}

impl Cell {
    const ALL: [Self; 4] = [Self::Ran, Self::Waits, Self::Failed, Self::Unfinished];

    fn word(self) -> &'static str {
        match self {
            Self::Ran => "ran",
            Self::Unfinished => "unfinished",
            Self::Waits => "waits",
            Self::Failed => "failed",
        }
    }
}

pub(super) fn draw(run: &Run<'_>) -> Markup {
    // In the order in which the run first came to them.
    let (mut rows, mut positions) = (Vec::<(String, BTreeMap<_, Cell>)>::new(), HashMap::new());
    for (column, step) in run.shown_steps().enumerate() {
        for (node, title, cell) in cells(run, step) {
            let row = *positions.entry((node, title.clone())).or_insert_with(|| {
                rows.push((title, BTreeMap::new()));
                rows.len() - 1
            });
            let shown = rows[row].1.entry((column, step.number)).or_insert(cell);
            *shown = cell.max(*shown);
        }
    }
    html! {
        div.chart {
            @for (column, step) in run.shown_steps().enumerate() {
                span.number style=(area(0, column + 1)) { (step.number) }
            }
            @for (row, (title, cells)) in (1..).zip(&rows) {
                span.place style=(area(row, 0)) { (title) }
                @for (&(column, step), cell) in cells {
                    a.cell.(cell.word()) style=(area(row, column + 1)) href={ "#step-" (step) }
                        title={ (title) ": " (cell.word()) " in superstep " (step) } {}
                }
            }
        }
        p.legend { @for cell in Cell::ALL { span.cell.(cell.word()) {} " " (cell.word()) " " } }
    }
}

fn area(row: usize, column: usize) -> String {
    format!("grid-area:{}/{}", row + 1, column + 1)
}

fn cells(run: &Run<'_>, step: &Superstep) -> Vec<(Option<usize>, String, Cell)> {
    let at = |place: &str, cell| (run.node(place), run.title(place), cell);
    let of = |node, cell| (Some(node), run.title_of(node), cell);
    let mut cells: Vec<_> = match &step.trail {
        Some(trail) => {
            actions_run(step, trail).iter().map(|&(action, _)| of(action, Cell::Ran)).collect()
        }
        None => (step.invocations.iter())
            .map(|it| at(&it.place, if it.is_finished { Cell::Ran } else { Cell::Unfinished }))
            .collect(),
    };
    cells.extend(step.filled.iter().map(|barrier| at(barrier, Cell::Ran)));
    let waits =
        step.waits.iter().map(|(Wait::Request { place, .. } | Wait::Barrier { place, .. })| place);
    cells.extend(waits.map(|place| at(place, Cell::Waits)));
    cells.extend(run.failed.filter(|_| run.is_last(step)).map(|node| of(node, Cell::Failed)));
    cells
}
