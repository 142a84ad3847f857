//! Random formulas never panic the compiler, and what it accepts compiles and runs.
//!
//! `FORMULA_SEED` picks another run.

use std::collections::HashSet;
use std::env;

use super::program::Program;
use super::{Variables, compile, priority, ticket};
use crate::fx::library::{Function, GROUPS};
use crate::fx::{Ty, parse_hole};

/// How many accepted calls of each function go to rustc.
const CALLS_EACH: usize = 6;

const LEAVES: [&str; 44] = [
    "Blank()",
    "true",
    "0",
    "2",
    "-1.5",
    "7e28",
    "Float(3)",
    "Float(\"1e300\")",
    "\"\"",
    "\"2\"",
    "\"é😀 a\"",
    "\"0.0%\"",
    "\"d/m h:mm\"",
    "1 / 0",
    "Error(\"x\")",
    "Date(9999, 12, 31)",
    "Time(30, 0, 0)",
    "Now()",
    "GUID()",
    "[]",
    "[1, 2]",
    "[\"a\", Blank()]",
    "{a: 1}",
    "[{a: 1, b: \"x\"}, {a: 2}]",
    "a",
    "b",
    "c",
    "Value",
    "ThisRecord",
    "FirstError",
    "ThisGroup",
    "SortOrder.Descending",
    "TimeUnit.Months",
    "StartOfWeek.Monday",
    "ErrorKind.Div0",
    "Test.count",
    "Test.ratio",
    "Test.unset",
    "Test.never",
    "Test.priority",
    "Test.ticket",
    "Test.orders",
    "Test.data.n",
    "Test.data.words",
];

const OPERATORS: [&str; 14] =
    ["+", "-", "*", "/", "^", "&", "=", "<>", "<", ">=", "&&", "Or", "in", "exactin"];

/// SplitMix64.
struct Random(u64);

impl Random {
    fn new() -> Self {
        Self(env::var("FORMULA_SEED").map_or(1, |seed| seed.parse().unwrap()))
    }

    fn below(&mut self, bound: usize) -> usize {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let bits = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        ((bits ^ bits >> 31) % bound as u64) as usize
    }

    fn pick<'a, T>(&mut self, items: &'a [T]) -> &'a T {
        &items[self.below(items.len())]
    }

    fn call(&mut self, function: &Function, depth: usize) -> String {
        let (least, most) = function.arity();
        let count = least + self.below((most - least).min(3) + 1);
        let arguments: Vec<_> = (0..count).map(|_| self.formula(depth)).collect();
        format!("{}({})", function.name, arguments.join(", "))
    }

    fn formula(&mut self, depth: usize) -> String {
        let Some(depth) = depth.checked_sub(1) else { return self.pick(&LEAVES).to_string() };
        let inner = self.formula(depth);
        match self.below(20) {
            0..4 => format!("{inner} {} {}", self.pick(&OPERATORS), self.formula(depth)),
            4 => format!("{}({inner})", self.pick(&["-", "!", ""])),
            5 => format!("({inner}){}", self.pick(&["%", ".a", ".Value", " As c"])),
            6 => format!("[{inner}, {}]", self.formula(depth)),
            7 => format!("{{a: {inner}, b: {}}}", self.formula(depth)),
            8 => format!("$\"<{{ {inner} }}>\""),
            9 => format!("With({{a: {inner}}}, {})", self.formula(depth)),
            10 => format!("If({}, {inner})", self.pick(&["true", "false"])),
            11..15 => {
                let group = self.pick(GROUPS).1;
                let function = self.pick(group);
                self.call(function, depth)
            }
            _ => self.formula(0),
        }
    }
}

#[test]
fn what_is_accepted_compiles_and_runs() {
    let mut random = Random::new();
    let expectations =
        [None, None, None, Some(Ty::Dynamic), Some(Ty::Boolean), Some(Ty::Text), Some(Ty::Float)];
    let mut accepted = Vec::new();
    for function in GROUPS.iter().flat_map(|(_, functions)| functions.iter()) {
        let mut seen = HashSet::new();
        let attempts = (0..2000).filter_map(|attempt| {
            let formula = random.call(function, 3 - attempt % 4);
            let checked = compile(&formula, random.pick(&expectations).as_ref()).ok()?;
            seen.insert(formula).then_some(checked)
        });
        accepted.extend(attempts.take(CALLS_EACH));
    }
    assert!(accepted.len() > 100 * CALLS_EACH);
    let results = Program::build("random", &accepted.iter().collect::<Vec<_>>()).run();
    assert_eq!(results.len(), accepted.len());
}

#[test]
fn damaged_formulas_never_panic() {
    let mut random = Random::new();
    let marks: Vec<_> = "\"'(){}[].,:$/*%!=<e1 é😀\n".chars().collect();
    let expectations = [None, Some(priority()), Some(ticket()), Some(Ty::table_of(ticket()))];
    for _ in 0..20_000 {
        let mut characters: Vec<_> = random.formula(4).chars().collect();
        for _ in 0..random.below(3) {
            let at = random.below(characters.len() + 1);
            let end = characters.len().min(at + random.below(3));
            characters.splice(at..end, [*random.pick(&marks)]);
        }
        let formula = String::from_iter(characters);
        let mut problems = Vec::from_iter(parse_hole(&formula).err());
        match compile(&formula, random.pick(&expectations).as_ref()) {
            Ok(checked) => drop(checked.generate(&Variables)),
            Err(found) => problems.extend(found),
        }
        for problem in problems {
            assert!(formula.get(problem.range.clone()).is_some(), "{formula}: {problem:?}");
        }
    }
}
