//! The page that shows one run. It has no script, loads nothing, and escapes all that it is given.

mod chart;
mod path;
mod pending;
mod steps;

use std::collections::HashMap;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use flow_compiler::picture::{Node, Picture, Role, caption};
use flow_runtime::durable::timeline::{Superstep, Timeline, Trail};
use maud::{DOCTYPE, Markup, PreEscaped, html};

pub(crate) use self::pending::Pending;
use crate::graph::svg::{self, Mark};

/// Of a longer run, this many supersteps are shown from each end. The picture has them all.
const STEPS_FROM_EACH_END: usize = 150;

/// A run, beside the picture of its workflow.
struct Run<'a> {
    picture: &'a Picture,
    timeline: &'a Timeline,
    /// The node of each name that the run is stored by.
    nodes: HashMap<&'a str, usize>,
    /// The node that the run's error names.
    failed: Option<usize>,
}

/// `id` is that of a stored run.
pub(crate) fn write(
    file: &Path,
    picture: &Picture,
    id: Option<&str>,
    timeline: &Timeline,
) -> Result<()> {
    let page = Run::new(picture, timeline).page(id).into_string();
    fs::write(file, page).with_context(|| format!("cannot write `{}`", file.display()))
}

/// The actions of a trail, but for one that the superstep only came to, and the next will run.
fn actions_run<'a>(step: &Superstep, trail: &'a Trail) -> &'a [(usize, Vec<(String, String)>)] {
    let goes_on = step.invocations.iter().any(|invocation| !invocation.sent.is_empty());
    match &trail.actions[..] {
        [run @ .., (_, facts)] if goes_on && facts.is_empty() && !run.is_empty() => run,
        all => all,
    }
}

impl<'a> Run<'a> {
    fn new(picture: &'a Picture, timeline: &'a Timeline) -> Self {
        let ids =
            picture.nodes.iter().zip(0..).filter_map(|(node, at)| Some((node.id.as_deref()?, at)));
        let failed = timeline.error.as_deref().and_then(|error| {
            let place = |node: &Node| {
                error.find(&format!("`{}` ({}:{})", node.name, picture.file, node.line?))
            };
            let named =
                picture.nodes.iter().zip(0..).filter_map(|(node, at)| Some((place(node)?, at)));
            named.min().map(|(_, node)| node)
        });
        Self { picture, timeline, nodes: ids.collect(), failed }
    }

    fn node(&self, place: &str) -> Option<usize> {
        // A failure that is due is stored under its action's name, and not its id.
        let failed = self.failed.filter(|&failed| self.picture.nodes[failed].name == place);
        self.nodes.get(place).copied().or(failed)
    }

    /// What the page calls a place. One that the file no longer has keeps its stored name.
    fn title(&self, place: &str) -> String {
        self.node(place).map_or_else(|| caption(place), |node| self.title_of(node))
    }

    fn title_of(&self, node: usize) -> String {
        match &self.picture.nodes[node] {
            Node { role: Role::Barrier, name, .. } => caption(name),
            Node { is_named: false, title, line: Some(line), .. } => {
                format!("{}, line {line}", caption(title))
            }
            node => caption(&node.title),
        }
    }

    fn shown_steps(&self) -> impl Iterator<Item = &'a Superstep> + Clone {
        let steps = &self.timeline.steps;
        let (first, rest) = steps.split_at(steps.len().min(STEPS_FROM_EACH_END));
        first.iter().chain(&rest[rest.len().saturating_sub(STEPS_FROM_EACH_END)..])
    }

    fn is_last(&self, step: &Superstep) -> bool {
        self.timeline.steps.last().is_some_and(|last| last.number == step.number)
    }

    fn page(&self, id: Option<&str>) -> Markup {
        let Timeline { stage, error, steps, .. } = self.timeline;
        let (name, marks) = (caption(&self.picture.name), path::marks(self));
        let mut places = steps.iter().flat_map(|step| &step.invocations).map(|it| &it.place);
        let has_strays = places.any(|place| self.node(place).is_none());
        let left_out = steps.len() - self.shown_steps().count();
        html! {
            (DOCTYPE)
            html lang="en" {
                head {
                    meta charset="utf-8";
                    meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'";
                    meta name="viewport" content="width=device-width, initial-scale=1";
                    title { (name) ": " (stage) }
                    style { (PreEscaped(include_str!("page.css"))) }
                }
                body {
                    header {
                        h1 { (name) " " span.stage.(stage) { (stage) } }
                        p.aside {
                            (self.picture.file)
                            @if let Some(id) = id { ", run " code { (id) } }
                            ", " (steps.len()) @if steps.len() == 1 { " superstep" } @else { " supersteps" }
                            @if left_out > 0 { ", of which " (left_out) " in the middle are only in the picture" }
                        }
                        @if let Some(error) = error { pre.error { (error) } }
                        @if has_strays { p.notice { "The run has been to places that this file does not have." } }
                    }
                    main {
                        section #path {
                            input #zoom type="checkbox";
                            label for="zoom" { "Full size" }
                            h2 { "Path" }
                            (svg::draw(self.picture, Some(&marks)))
                            @if marks.arrows.contains(&Mark::Possible) {
                                p.aside { "What is neither bold nor faded may have been taken: the run's record does not say." }
                            }
                        }
                        div {
                            section #timeline { h2 { "Timeline" } (chart::draw(self)) }
                            section #steps { h2 { "Supersteps" } (steps::list(self)) }
                        }
                    }
                }
            }
        }
    }
}
