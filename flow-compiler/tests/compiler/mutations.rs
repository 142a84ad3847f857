//! Random edits of the cases. Whatever comes of them, the compiler must not panic.
//!
//! Set `MUTATIONS` to try more of them than the default.

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::{env, fs, panic};

use fastrand::Rng;

use crate::support::{Scratch, cases, files_in, use_result};

const SPLINTERS: &[&str] = &[
    "", " ", "\n", "\t", ":", ": ", ",", "- ", "[", "]", "{", "}", "[]", "{}", "(", ")", "()", "<",
    ">", "'", "\"", "\\", "#", "&a ", "*a", "<<: ", "!!str ", "? ", "|\n", ">\n", "---\n", "~",
    "::", "_", "0", "-1", "self", "Self", "crate", "r#", "é", "確", "🚀", "\u{301}", "\u{202e}",
    "\u{feff}", "\u{2028}", "\u{85}", "\0",
];

const FORMULA_SPLINTERS: &[&str] = &[
    "=",
    "==",
    ".",
    "${",
    "$",
    " #",
    "&",
    "%",
    "1e999",
    "Local",
    "Local.",
    "System",
    "Message",
    "Blank()",
    "true",
    "null",
    "onError",
    "BreakLoop",
    "EndWorkflow",
];

#[test]
fn no_edit_of_a_case_makes_the_compiler_panic() {
    mutate("mutations", &cases("accepted"), SPLINTERS);
}

#[test]
fn no_edit_of_an_action_file_makes_the_compiler_panic() {
    let tests = Path::new(env!("CARGO_MANIFEST_DIR")).join("../tests");
    let mut sound = files_in(&tests.join("actions/transcripts"));
    sound.extend(files_in(&tests.join("actions/workflows")));
    sound.extend(["acting", "computed"].map(|n| tests.join(format!("graphs/workflows/{n}.yaml"))));
    mutate("action_mutations", &sound, &[SPLINTERS, FORMULA_SPLINTERS].concat());
}

fn mutate(name: &str, sound: &[PathBuf], splinters: &[&str]) {
    let scratch = Scratch::new(name);
    for part in cases("parts") {
        let name = part.file_name().unwrap().to_str().unwrap();
        scratch.write(&format!("parts/{name}"), fs::read(&part).unwrap());
    }
    let read = |file: &PathBuf| fs::read_to_string(file).unwrap();
    let sound: Vec<_> = sound.iter().map(read).collect();
    let broken: Vec<_> = cases("one_mistake").iter().map(read).collect();
    let count = env::var("MUTATIONS").map_or(1500, |count| count.parse().unwrap());

    let mut accepted = 0;
    for seed in 0..count {
        let mut rng = Rng::with_seed(seed);
        let originals = if rng.u8(..4) == 0 { &broken } else { &sound };
        let mut text = rng.choice(originals).unwrap().clone();
        (0..rng.u8(1..=3)).for_each(|_| edit(&mut rng, &mut text, splinters));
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

fn edit(rng: &mut Rng, text: &mut String, splinters: &[&str]) {
    let is_in_word = |c: char| c.is_alphanumeric() || c == '_';
    let is_in_line = |c: char| c != '\n';
    let splinter = *rng.choice(splinters).unwrap();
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
