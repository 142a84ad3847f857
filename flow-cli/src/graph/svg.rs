//! A picture as SVG.

use flow_compiler::picture::{Passage, Picture, Role, caption};
use maud::{Markup, PreEscaped, html};

use super::label::Voice;
use super::layout::{Area, Layout, Placed};
use super::shape;

/// Where a line's baseline is, below its middle, as a part of the font's size.
const BASELINE: f64 = 0.35;

/// What a run did with each node and each arrow of a picture. The page around it styles them.
pub(crate) struct Marks {
    pub(crate) nodes: Vec<Mark>,
    pub(crate) arrows: Vec<Mark>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Mark {
    Untaken,
    Possible,
    Taken,
    Waiting,
    Failed,
}

pub(crate) fn draw(picture: &Picture, marks: Option<&Marks>) -> Markup {
    let Layout { width, height, nodes, arrows } = Layout::of(picture);
    html! {
        svg.flow xmlns="http://www.w3.org/2000/svg" width=(width) height=(height)
            viewBox={ "0 0 " (width) " " (height) } role="img" {
            title { (caption(&picture.name)) }
            style { (PreEscaped(include_str!("svg.css"))) }
            rect.paper width=(width) height=(height) rx="8" {}
            @for (position, (arrow, route)) in picture.arrows.iter().zip(&arrows).enumerate() {
                "\n"
                g.arrow.{ (passage_class(arrow.passage)) (mark_class(marks.map(|it| it.arrows[position]))) } {
                    path.line d=(route.line) {}
                    path.head d=(route.head) {}
                    @if !route.label.label.lines.is_empty() {
                        @let Area { x, y, width, height } = route.label.area;
                        rect.paper x=(x - width / 2.0) y=(y - height / 2.0) width=(width) height=(height) {}
                        (text(&route.label))
                    }
                }
            }
            @for (position, (node, placed)) in picture.nodes.iter().zip(&nodes).enumerate() {
                "\n"
                g.node.{ (role_class(node.role)) (mark_class(marks.map(|it| it.nodes[position]))) } {
                    path d=(shape::outline(node.role, placed.area)) {}
                    (text(placed))
                }
            }
        }
    }
}

fn text(Placed { area, label }: &Placed) -> Markup {
    let baselines = label.lines.iter().scan(area.y - label.height() / 2.0, |top, (voice, _)| {
        *top += voice.line_height();
        Some((*top - voice.line_height() / 2.0 + voice.font_size() * BASELINE).round())
    });
    html! {
        @for ((voice, line), y) in label.lines.iter().zip(baselines) {
            text.(voice_class(*voice)) x=(area.x) y=(y) font-size=(voice.font_size()) { (line) }
        }
    }
}

fn mark_class(mark: Option<Mark>) -> &'static str {
    match mark {
        None => "",
        Some(Mark::Untaken) => " untaken",
        Some(Mark::Possible) => " possible",
        Some(Mark::Taken) => " taken",
        Some(Mark::Waiting) => " waiting",
        Some(Mark::Failed) => " failed",
    }
}

fn role_class(role: Role) -> &'static str {
    match role {
        Role::Start => "start",
        Role::End => "end",
        Role::Step => "step",
        Role::Agent => "agent",
        Role::Tool => "tool",
        Role::Request => "request",
        Role::Workflow => "workflow",
        Role::Barrier => "barrier",
        Role::Choice => "choice",
        Role::Jump => "jump",
    }
}

fn passage_class(passage: Passage) -> &'static str {
    match passage {
        Passage::Always => "always",
        Passage::Sometimes => "sometimes",
        Passage::OnError => "on-error",
    }
}

fn voice_class(voice: Voice) -> &'static str {
    match voice {
        Voice::Title => "title",
        Voice::Detail => "detail",
        Voice::Note => "note",
        Voice::Type => "type",
    }
}
