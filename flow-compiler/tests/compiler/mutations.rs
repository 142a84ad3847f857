//! Random edits of the cases. Whatever comes of them, the compiler must not panic.
//!
//! Set `MUTATIONS` to try more of them than the default.

use std::ops::Range;
use std::{env, fs, panic};

use fastrand::Rng;

use crate::support::{Scratch, cases, use_result};

const SPLINTERS: &[&str] = &[
    "", " ", "\n", "\t", ":", ": ", ",", "- ", "[", "]", "{", "}", "[]", "{}", "(", ")", "()", "<",
    ">", "'", "\"", "\\", "#", "&a ", "*a", "<<: ", "!!str ", "? ", "|\n", ">\n", "---\n", "~",
    "::", "_", "0", "-1", "self", "Self", "crate", "r#", "é", "確", "🚀", "\u{301}", "\u{202e}",
    "\u{feff}", "\u{2028}", "\u{85}", "\0",
];

#[test]
fn no_edit_makes_the_compiler_panic() {
    let scratch = Scratch::new("mutations");
    for part in cases("parts") {
        let name = part.file_name().unwrap().to_str().unwrap();
        scratch.write(&format!("parts/{name}"), fs::read(&part).unwrap());
    }
    let read = |folder| cases(folder).into_iter().map(|case| fs::read_to_string(case).unwrap());
    let sound: Vec<_> = read("accepted").collect();
    let broken: Vec<_> = read("one_mistake").collect();
    let count = env::var("MUTATIONS").map_or(1500, |count| count.parse().unwrap());

    let mut accepted = 0;
    for seed in 0..count {
        let mut rng = Rng::with_seed(seed);
        let originals = if rng.u8(..4) == 0 { &broken } else { &sound };
        let mut text = rng.choice(originals).unwrap().clone();
        (0..rng.u8(1..=3)).for_each(|_| edit(&mut rng, &mut text));
        let file = scratch.write("mutants/case.yaml", &text);
        let is_accepted = panic::catch_unwind(|| {
            let compilation = crate::support::compile(&file);
            use_result(&compilation);
            compilation.result().is_ok()
        });
        accepted += u64::from(is_accepted.unwrap_or_else(|_| panic!("seed {seed}:\n{text}")));
    }
    assert!((count / 50..count / 2).contains(&accepted), "{accepted} of {count} were accepted");
}

fn edit(rng: &mut Rng, text: &mut String) {
    let is_in_word = |c: char| c.is_alphanumeric() || c == '_';
    let is_in_line = |c: char| c != '\n';
    let splinter = *rng.choice(SPLINTERS).unwrap();
    let (place, replacement) = match rng.u8(..8) {
        0 => (run_of(rng, text, |_| false), splinter),
        1 => (run_of(rng, text, is_in_word), splinter),
        2 => (run_of(rng, text, is_in_line), ""),
        3 => (run_of(rng, text, is_in_line), &text[run_of(rng, text, is_in_line)]),
        // A word from elsewhere keeps the YAML sound, and so reaches the later phases.
        _ => (run_of(rng, text, is_in_word), &text[run_of(rng, text, is_in_word)]),
    };
    *text = [&text[..place.start], replacement, &text[place.end..]].concat();
}

/// The characters around a random place that all satisfy `belongs`.
fn run_of(rng: &mut Rng, text: &str, belongs: impl Fn(char) -> bool) -> Range<usize> {
    let (before, after) = text.split_at(text.floor_char_boundary(rng.usize(..=text.len())));
    before.trim_end_matches(&belongs).len()..text.len() - after.trim_start_matches(&belongs).len()
}
