//! What each superstep took in and gave out.

use flow_runtime::durable::timeline::{Invocation, Superstep, Trail, Wait};
use maud::{Markup, html};

use super::{Run, actions_run};

pub(super) fn list(run: &Run<'_>) -> Markup {
    html! {
        @for step in run.shown_steps() {
            article #{ "step-" (step.number) } {
                h3 {
                    "Superstep " (step.number)
                    @if let Some(millis) = step.millis { " " span.aside { (millis) " ms" } }
                }
                (cards(run, step))
            }
        }
    }
}

fn cards(run: &Run<'_>, step: &Superstep) -> Markup {
    let error = run.timeline.error.as_deref().filter(|_| run.is_last(step));
    html! {
        @match &step.trail {
            Some(trail) => (actions(run, step, trail)),
            None => {
                @for invocation in &step.invocations { (invoked(run, invocation)) }
                @if !step.changes.is_empty() {
                    (card("changed", "New values", facts(&step.changes)))
                }
            }
        }
        @for barrier in &step.filled { (card("ran", &run.title(barrier), html! { dt { "is full" } dd {} })) }
        @for wait in &step.waits {
            @match wait {
                Wait::Request { place, question } => {
                    (card("waits", &run.title(place), fact("asks", question.as_deref().unwrap_or("the host"))))
                }
                Wait::Barrier { place, missing } => {
                    (card("waits", &run.title(place), fact("waits for", &missing.join(", "))))
                }
            }
        }
        @if let Some(error) = error {
            @let title = run.failed.map_or_else(|| "The run".to_owned(), |node| run.title_of(node));
            (card("failed", &title, fact("error", error)))
        }
    }
}

fn invoked(run: &Run<'_>, invocation: &Invocation) -> Markup {
    let Invocation { place, input, answer, sent, outputs, is_finished } = invocation;
    let list = html! {
        @if let Some(input) = input { (fact("input", input)) }
        @if let Some(answer) = answer { (fact("answer", answer)) }
        @for (to, message) in sent {
            @match message {
                Some(message) => (fact(&format!("to {}", run.title(to)), message)),
                None => (fact("goes on to", &run.title(to))),
            }
        }
        @for output in outputs { (fact("output", output)) }
    };
    card(if *is_finished { "ran" } else { "unfinished" }, &run.title(place), list)
}

fn actions(run: &Run<'_>, step: &Superstep, trail: &Trail) -> Markup {
    let resumed = step.invocations.first();
    html! {
        @for (position, (action, noted)) in actions_run(step, trail).iter().enumerate() {
            @let list = html! {
                @if let Some(Invocation { input, answer, .. }) = resumed.filter(|_| position == 0) {
                    @if let Some(answer) = answer { (fact("answer", answer)) }
                    @else if let Some(input) = input { (fact("input", input)) }
                }
                (facts(noted))
            };
            (card("ran", &run.title_of(*action), list))
        }
        @if trail.omitted > 0 { p.aside { "and " (trail.omitted) " more actions" } }
    }
}

fn card(class: &str, title: &str, list: Markup) -> Markup {
    html! { div.card.(class) { h4 { (title) } dl { (list) } } }
}

fn facts(all: &[(String, String)]) -> Markup {
    html! { @for (label, value) in all { (fact(label, value)) } }
}

fn fact(label: &str, value: &str) -> Markup {
    html! { dt.error[label == "error"] { (label) } dd { (value) } }
}
