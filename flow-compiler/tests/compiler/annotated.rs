//! Files whose comments say exactly which errors they get, and where.
//!
//! ```yaml
//! start: prase
//! #      ^^^^^ unknown_executor: unknown executor `prase`
//! #= did you mean `parse`?
//! ```
//!
//! `#<` marks an error in the first column. Warnings are marked as errors are. To rewrite the
//! comments, run the tests with `UPDATE_EXPECTED=1` and read the diff.

use std::collections::HashSet;
use std::path::Path;
use std::{env, fs};

use flow_compiler::{Code, Compilation, Diagnostic, Source, Style};

use crate::support::{cases, compile, errors, use_result};

#[test]
fn sound_files_are_accepted() {
    check_folder("accepted", |count| count == 0);
}

#[test]
fn one_mistake_gives_one_error() {
    check_folder("one_mistake", |count| count == 1);
}

#[test]
fn all_mistakes_are_found_in_one_pass() {
    check_folder("many_mistakes", |count| count > 1);
}

#[test]
fn every_code_has_a_case() {
    let mut seen = HashSet::new();
    for case in [cases("one_mistake"), cases("accepted")].concat() {
        seen.extend(remarks(&compile(&case).with_notes()).map(|remark| remark.code));
    }
    let missing: Vec<_> = Code::ALL.iter().filter(|code| !seen.contains(code)).collect();
    assert!(missing.is_empty(), "no case for {missing:?}");
}

#[test]
fn a_type_mismatch_shows_both_ends() {
    let file = cases("one_mistake").into_iter().find(|case| case.ends_with("edge_mismatch.yaml"));
    let compilation = compile(&file.unwrap());
    let text = compilation.render(&errors(&compilation)[0], Style::Macro);
    for part in ["--> edge_mismatch.yaml:6:5", "- sends `String`", "- takes `u64`", "= help: "] {
        assert!(text.contains(part), "no {part:?} in\n{text}");
    }
}

fn check_folder(folder: &str, is_right_count: fn(usize) -> bool) {
    let mut failures = Vec::new();
    for case in cases(folder) {
        let count = check_case(&case, &mut failures);
        if !is_right_count(count) {
            failures.push(format!("{} has {count} errors", case.display()));
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

/// Returns the number of errors.
fn check_case(case: &Path, failures: &mut Vec<String>) -> usize {
    let compilation = compile(case).with_notes();
    use_result(&compilation);
    for source in compilation.sources() {
        let is_here = |error: &&Diagnostic| compilation.source(error.span).path() == source.path();
        let actual = annotate(source, remarks(&compilation).filter(is_here).collect());
        if actual == source.text() {
            continue;
        }
        let location = source.location().unwrap();
        if env::var_os("UPDATE_EXPECTED").is_some() {
            fs::write(location, actual).unwrap();
        } else {
            failures.push(format!("{} gets these errors:\n{actual}", location.display()));
        }
    }
    errors(&compilation).len()
}

fn remarks(compilation: &Compilation) -> impl Iterator<Item = &Diagnostic> {
    errors(compilation).iter().chain(compilation.warnings())
}

/// The file's text, with `errors` in the place of the annotations that it has.
fn annotate(source: &Source, errors: Vec<&Diagnostic>) -> String {
    let mut text = String::new();
    for (line, number) in source.text().split('\n').zip(1..) {
        if !is_annotation(line) {
            text.extend([line, "\n"]);
        }
        let here = errors.iter().filter(|error| source.position(error.span).line == number);
        text.extend(here.map(|error| annotation(source, error)));
    }
    text.pop();
    text
}

fn is_annotation(line: &str) -> bool {
    line.strip_prefix('#').is_some_and(|rest| rest.trim_start().starts_with(['^', '<', '=']))
}

fn annotation(source: &Source, error: &Diagnostic) -> String {
    let width = source.text()[error.span.range()].chars().take_while(|&c| c != '\n').count();
    let marks = match source.position(error.span).column {
        1 => "<".to_owned(),
        column => " ".repeat(column - 2) + &"^".repeat(width.max(1)),
    };
    // In a formula, "expected this, found that" can say all there is to say.
    let needs_help = !matches!(error.code, Code::FormulaSyntax | Code::TypeMismatch);
    assert!(error.help.is_some() || !needs_help, "{error:?} does not say how to mend it");
    let help = error.help.as_ref().map(|help| format!("#= {help}\n")).unwrap_or_default();
    format!("#{marks} {}: {}\n{help}", error.code, error.message)
}
