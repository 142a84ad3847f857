//! Formulas at and past the limits of depth and length, on a small stack.

use std::thread;

use super::program::Program;
use super::{Variables, compile};
use crate::fx::ProblemKind;

/// What goes before and after a formula to make it one step deeper.
const NESTINGS: [(&str, &str); 12] = [
    ("(", ")"),
    ("-", ""),
    ("", "%"),
    ("2 ^ ", ""),
    ("[", "]"),
    ("{a: ", "}.a"),
    ("$\"a{", "}\""),
    ("If(false, Blank(), ", ") & 1"),
    ("IfError(1 / 0, ", ")"),
    ("Mid(Test.data.word, Len(Test.name), ", ")"),
    ("Sum(FirstN(Test.orders, 1), total + ", ")"),
    ("With({a: Test.price}, ", ")"),
];

fn nested((before, after): (&str, &str), depth: usize) -> String {
    format!("{}1{}", before.repeat(depth), after.repeat(depth))
}

fn on_small_stack(test: fn()) {
    thread::Builder::new().stack_size(2 << 20).spawn(test).unwrap().join().unwrap();
}

fn is_past_a_limit(formula: &str) -> bool {
    compile(formula, None).is_err_and(|problems| problems[0].kind == ProblemKind::Limit)
}

#[test]
fn the_deepest_and_longest_formulas_compile() {
    on_small_stack(|| {
        let deepest =
            |nesting| (1..100).rev().find_map(|depth| compile(&nested(nesting, depth), None).ok());
        let chain = |term: &str, operator| compile(&[term; 1000].join(operator), None).unwrap();
        let mut formulas =
            vec![chain("1", " + "), chain("Len(\"a\")", " & "), chain("1 < 2", " && ")];
        formulas.push(compile(&format!("Switch(499{})", ", 1, 2".repeat(499)), None).unwrap());
        formulas.extend(NESTINGS.map(|nesting| deepest(nesting).unwrap()));
        formulas.iter().for_each(|formula| drop(formula.clone().generate(&Variables)));

        let results = Program::build("limits", &formulas.iter().collect::<Vec<_>>()).run();
        assert_eq!(results[..4], ["1000", &format!("\"{}\"", "1".repeat(1000)), "true", "null"]);
    });
}

#[test]
fn larger_ones_are_refused() {
    on_small_stack(|| {
        for nesting in NESTINGS {
            assert!(is_past_a_limit(&nested(nesting, 100_000)), "{nesting:?}");
        }
        assert!(is_past_a_limit(&format!("Test{}", ".a".repeat(10_000))));
        assert!(is_past_a_limit(&["1"; 1001].join("+")));
        assert!(is_past_a_limit(&format!("\"{}\"", "a".repeat(70_000))));
    });
}

#[test]
fn a_type_cannot_double_without_end() {
    let doubling = "With({a: {x: a, y: a}}, ".repeat(50);
    assert!(is_past_a_limit(&format!("With({{a: 1}}, {doubling}a{})", ")".repeat(50))));
}
