//! The nodes and the arrows that only one of two pictures has.

use std::collections::HashMap;

use flow_compiler::picture::{Arrow, Node, Picture, Role, caption};

/// Lines that start with `-` or `+`: those of the nodes, then those of the arrows.
pub(super) fn between(old: &Picture, new: &Picture) -> Vec<String> {
    let mut lines = Vec::new();
    for list in [nodes, arrows] {
        let (old, new) = (list(old), list(new));
        lines.extend(only_in(&old, &new).map(|item| format!("- {}", item.shown)));
        lines.extend(only_in(&new, &old).map(|item| format!("+ {}", item.shown)));
    }
    lines
}

struct Item<'a> {
    shown: String,
    /// What `shown` may have cut short.
    whole: &'a [String],
}

fn nodes(picture: &Picture) -> Vec<Item<'_>> {
    let steps = picture.nodes.iter().filter(|node| node.line.is_some());
    Vec::from_iter(steps.map(|node| Item { shown: described(node), whole: &node.details }))
}

fn arrows(picture: &Picture) -> Vec<Item<'_>> {
    // An action without an id is known only by what it does.
    let name = |node: &Node| match node.role {
        Role::Start => node.title.clone(),
        _ if node.is_named => caption(&node.name),
        _ => described(node),
    };
    let names: Vec<_> = picture.nodes.iter().map(name).collect();
    let shown = |Arrow { from, to, notes, carries, .. }: &Arrow| {
        format!("{} -> {}{}", names[*from], names[*to], aside(notes.iter().chain(carries), "[]"))
    };
    Vec::from_iter(
        picture.arrows.iter().map(|arrow| Item { shown: shown(arrow), whole: &arrow.notes }),
    )
}

fn described(node: &Node) -> String {
    caption(&node.title) + &aside(node.details.iter(), "()")
}

fn aside<'a>(texts: impl Iterator<Item = &'a String>, brackets: &str) -> String {
    let texts: Vec<_> = texts.map(|text| caption(text)).collect();
    let (open, close) = brackets.split_at(1);
    if texts.is_empty() { String::new() } else { format!(" {open}{}{close}", texts.join(", ")) }
}

/// The items that `other` has not, or has fewer times.
fn only_in<'a>(items: &'a [Item<'a>], other: &'a [Item<'a>]) -> impl Iterator<Item = &'a Item<'a>> {
    let mut counts = HashMap::<_, usize>::new();
    other.iter().for_each(|item| *counts.entry((&item.shown, item.whole)).or_default() += 1);
    items.iter().filter(move |item| {
        let left = counts.get_mut(&(&item.shown, item.whole)).filter(|count| **count > 0);
        left.map(|count| *count -= 1).is_none()
    })
}
