use flow_compiler::picture::{Arrow, Node, Passage, Picture, Role};

use super::{Area, Layout};

fn picture(titles: Vec<String>, ends: impl Iterator<Item = (usize, usize, String)>) -> Picture {
    let node = |title: String| Node::new(Role::Step, &title);
    let arrow = |(from, to, note)| Arrow {
        from,
        to,
        passage: Passage::Always,
        notes: [note].into(),
        carries: None,
    };
    let (nodes, arrows) = (titles.into_iter().map(node).collect(), ends.map(arrow).collect());
    Picture { name: String::new(), file: String::new(), is_action_list: false, nodes, arrows }
}

fn overlap(a: &Area, b: &Area) -> bool {
    (a.x - b.x).abs() < a.width.midpoint(b.width) && (a.y - b.y).abs() < a.height.midpoint(b.height)
}

#[test]
fn nothing_overlaps_or_leaves_the_picture_in_random_graphs() {
    for seed in 0..200 {
        let mut random = fastrand::Rng::with_seed(seed);
        let count = random.usize(1..25);
        let titles = (0..count).map(|_| "n".repeat(random.usize(1..90))).collect();
        let ends = (0..random.usize(..3 * count)).map(|_| {
            (random.usize(..count), random.usize(..count), "注".repeat(random.usize(..30)))
        });
        let layout = Layout::of(&picture(titles, ends));

        let labels = layout.arrows.iter().map(|route| &route.label);
        let areas: Vec<_> = layout.nodes.iter().chain(labels).map(|placed| placed.area).collect();
        for (position, area) in areas.iter().enumerate() {
            assert!(!areas[..position].iter().any(|other| overlap(area, other)), "seed {seed}");
            for (centre, size, room) in
                [(area.x, area.width, layout.width), (area.y, area.height, layout.height)]
            {
                assert!(size / 2.0 <= centre && centre + size / 2.0 <= room, "seed {seed}");
            }
        }
    }
}

#[test]
fn arrows_that_the_files_order_would_cross_are_untangled() {
    let ends = [(0, 1), (0, 2), (0, 3), (1, 4), (3, 4), (2, 5)];
    let ends = ends.into_iter().map(|(from, to)| (from, to, String::new()));
    let layout = Layout::of(&picture(vec!["n".to_owned(); 6], ends));
    let [first, second, third] = [1, 2, 3].map(|node| layout.nodes[node].area.x);
    assert_eq!(second < first, second < third, "the node with a target of its own is at one side");
}

#[test]
fn a_chain_is_straight_and_an_arrow_too_long_to_follow_names_its_target() {
    let titles = (0..100).map(|number| format!("n{number}")).collect();
    let ends = (0..100).map(|from| (from, (from + 1) % 100, String::new()));
    let layout = Layout::of(&picture(titles, ends));
    assert!(layout.nodes.iter().all(|node| node.area.x == layout.nodes[0].area.x));
    let lines = layout.arrows.iter().flat_map(|route| &route.label.label.lines);
    assert_eq!(lines.map(|(_, line)| line).collect::<Vec<_>>(), ["to n0"]);
}
