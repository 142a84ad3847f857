//! How far down each node stands.

use flow_compiler::picture::Picture;

/// For each node, the length of the longest way to it that closes no cycle.
pub(super) fn ranks(picture: &Picture, start: Option<usize>) -> Vec<usize> {
    let mut targets = vec![Vec::new(); picture.nodes.len()];
    picture.arrows.iter().for_each(|arrow| targets[arrow.from].push(arrow.to));
    let mut ranks = vec![0; targets.len()];
    let mut is_ranked = vec![false; targets.len()];
    for node in finishing_order(&targets, start).into_iter().rev() {
        is_ranked[node] = true;
        for &target in targets[node].iter().filter(|&&target| !is_ranked[target]) {
            ranks[target] = ranks[target].max(ranks[node] + 1);
        }
    }
    ranks
}

/// The nodes as a depth-first search leaves them: each after its targets, except in a cycle.
fn finishing_order(targets: &[Vec<usize>], start: Option<usize>) -> Vec<usize> {
    let mut is_seen = vec![false; targets.len()];
    let mut is_new = |node: &usize| !std::mem::replace(&mut is_seen[*node], true);
    let mut finished = Vec::new();
    for root in start.into_iter().chain(0..targets.len()) {
        let mut path = Vec::from_iter(is_new(&root).then(|| (root, targets[root].iter().copied())));
        while let Some((node, rest)) = path.last_mut() {
            if let Some(next) = rest.find(&mut is_new) {
                path.push((next, targets[next].iter().copied()));
            } else {
                finished.push(*node);
                path.pop();
            }
        }
    }
    finished
}
