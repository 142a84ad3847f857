//! Runs the files in `cases/`, where each line is `formula ⇒ outcome`.
//!
//! A line may start with `as Name:` to hold the formula to one of the types below. To add a case,
//! write its formula, run with `UPDATE_EXPECTED=1` and read the diff. `FORMULA_CASES` names another
//! folder of such files.

use std::path::{Path, PathBuf};
use std::{env, fs};

use super::program::Program;
use super::{compile, priority, ticket};
use crate::fx::library::GROUPS;
use crate::fx::{Checked, Problem, Ty};

const ARROW: &str = " ⇒ ";

fn own_folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("src/fx/tests/cases")
}

fn files(folder: &Path) -> Vec<(PathBuf, String)> {
    let mut paths: Vec<_> =
        fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    paths.into_iter().map(|path| (path.clone(), fs::read_to_string(path).unwrap())).collect()
}

fn question(line: &str) -> Option<&str> {
    let is_case = !line.is_empty() && !line.starts_with('#');
    is_case.then(|| line.split_once(ARROW).map_or(line, |(question, _)| question))
}

fn check(question: &str) -> Result<Checked, String> {
    let typed = question.strip_prefix("as ").and_then(|rest| rest.split_once(": "));
    let expected = typed.map(|(name, _)| match name {
        "Boolean" => Ty::Boolean,
        "Number" => Ty::Decimal,
        "Text" => Ty::Text,
        "Priority" => priority(),
        "Priorities" => Ty::table_of(priority()),
        "Ticket" => ticket(),
        "List" => Ty::table_of(Ty::Dynamic),
        _ => panic!("no type `{name}`"),
    });
    let formula = typed.map_or(question, |(_, formula)| formula).replace('⏎', "\n");
    let describe = |Problem { range, kind, message, help }: Problem| {
        let help = help.map(|help| format!(" ({help})")).unwrap_or_default();
        format!("refused: {kind:?} at «{}»: {message}{help}", &formula[range]).replace('\n', "⏎")
    };
    compile(&formula, expected.as_ref())
        .map_err(|problems| problems.into_iter().map(describe).collect::<Vec<_>>().join("; "))
}

#[test]
fn formulas_have_their_outcomes() {
    let other_folder = env::var_os("FORMULA_CASES").map(PathBuf::from);
    let name = if other_folder.is_some() { "other" } else { "cases" };
    let files = files(&other_folder.unwrap_or_else(own_folder));
    let checked: Vec<_> =
        files.iter().flat_map(|(_, text)| text.lines()).filter_map(question).map(check).collect();
    let accepted: Vec<_> = checked.iter().flatten().collect();
    let mut results = Program::build(name, &accepted).run().into_iter();
    let mut outcomes =
        checked.into_iter().map(|case| case.err().or_else(|| results.next()).unwrap());

    let mut wrong = Vec::new();
    for (path, text) in &files {
        let answer = |line: &str| match question(line) {
            Some(question) => format!("{question}{ARROW}{}", outcomes.next().unwrap()),
            None => line.to_owned(),
        };
        let actual: Vec<_> = text.lines().map(answer).collect();
        if env::var_os("UPDATE_EXPECTED").is_some() {
            fs::write(path, actual.join("\n") + "\n").unwrap();
        } else {
            let changed = text.lines().zip(actual).filter(|(expected, actual)| expected != actual);
            wrong.extend(changed.map(|(expected, actual)| format!("- {expected}\n+ {actual}\n")));
        }
    }
    assert!(wrong.is_empty(), "UPDATE_EXPECTED=1 accepts these changes:\n{}", wrong.concat());
}

#[test]
fn every_function_has_a_case() {
    let text: String = files(&own_folder()).into_iter().map(|(_, text)| text).collect();
    let is_called = |name: &str| {
        let call = format!("{name}(");
        let mut cases = text.lines().filter(|line| !line.contains("refused: "));
        cases.any(|line| {
            line.match_indices(&call).any(|(at, _)| !line[..at].ends_with(char::is_alphabetic))
        })
    };
    let functions = GROUPS.iter().flat_map(|(_, functions)| functions.iter());
    let untested: Vec<_> =
        functions.map(|function| function.name).filter(|name| !is_called(name)).collect();
    assert!(untested.is_empty(), "{untested:?}");
}

#[test]
fn a_program_links_only_the_functions_that_it_uses() {
    let formula =
        compile(r#"Left(Trim(" ab "), Len(First(Split("x,y", ",")).Value))"#, None).unwrap();
    let program = Program::build("linking", &[&formula]);
    assert_eq!(program.run(), [r#""a""#]);

    // Each is a message that only one function, or the `regex` crate, has in it.
    let bytes = program.bytes();
    let has = |text: &str| bytes.windows(text.len()).any(|window| window == text.as_bytes());
    assert!(has("a count cannot be negative"));
    for unused in [
        "positions start at 1",
        "only a positive number has a logarithm",
        "a key like the first",
        "the format is not valid",
        "expected a member of `StartOfWeek`",
        "unclosed character class",
    ] {
        assert!(!has(unused), "{unused}");
    }
}
