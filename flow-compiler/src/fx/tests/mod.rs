//! Tests of formulas from their text to their results.

mod cases;
mod limits;
mod program;
mod random;
mod reference;

use std::ops::Range;

use proc_macro2::{Literal, TokenStream};
use quote::quote;

use super::{Binding, Checked, Names, Places, Problem, ProblemKind, Ty};

/// The variables under `Test`, each with its type and its value as JSON.
fn variables() -> Vec<(&'static str, Ty, &'static str)> {
    const ORDERS: &str = r#"[
        {"id": 1, "buyer": "Ash", "total": 12.5, "lines": [{"sku": "a", "n": 2}, {"sku": "b", "n": 1}]},
        {"id": 2, "buyer": "box", "total": 7, "note": "rush"},
        {"id": 3, "buyer": "Ash", "total": 30, "lines": []}
    ]"#;
    const DATA: &str = r#"{"n": 4, "word": "hi", "yes": true, "huge": 1e40, "day": "2024-03-09",
        "words": ["b", "a", null], "inner": {"x": 1}}"#;
    vec![
        ("count", Ty::Decimal, "3"),
        ("price", Ty::Decimal, "2.5"),
        ("ratio", Ty::Float, "0.5"),
        ("name", Ty::Text, r#""Ash""#),
        ("unset", Ty::Text, "null"),
        ("never", Ty::Blank, "null"),
        ("priority", priority(), r#""high""#),
        ("ticket", ticket(), r#"{"id": 7, "priority": "low", "tags": ["x"]}"#),
        ("orders", Ty::Dynamic, ORDERS),
        ("data", Ty::Dynamic, DATA),
    ]
}

fn priority() -> Ty {
    Ty::Choice(["low", "high"].map(str::to_owned).into())
}

fn ticket() -> Ty {
    let fields = [
        ("id", Ty::Decimal),
        ("priority", priority()),
        ("tags", Ty::table_of(Ty::Text)),
        ("extra", Ty::Dynamic),
    ];
    Ty::Record(fields.map(|(name, ty)| (name.to_owned(), ty)).into())
}

struct Variables;

impl Names for Variables {
    fn has_root(&self, name: &str) -> bool {
        name == "Test"
    }

    fn resolve(&mut self, path: &[(&str, Range<usize>)]) -> Result<Binding, Problem> {
        let found = variables().into_iter().enumerate().find_map(|(id, (name, ty, _))| {
            let is_it = matches!(path, [("Test", _), (second, _), ..] if *second == name);
            is_it.then_some(Binding { ty, id, used: 2, is_integer: name == "count" })
        });
        let (name, range) = &path[0];
        found.ok_or_else(|| Problem::new(ProblemKind::UnknownName, range, format!("no `{name}`")))
    }
}

impl Places for Variables {
    fn value(&self, id: usize) -> TokenStream {
        let (_, ty, json) = &variables()[id];
        let value = quote!(fx::Value::from_json(#json)?);
        match ty.backing() {
            Ty::Decimal => quote!(fx::rt::to::<fx::Decimal>(&#value)?),
            Ty::Float => quote!(fx::rt::to::<f64>(&#value)?),
            Ty::Text => quote!(fx::rt::to::<fx::Text>(&#value)?),
            _ => value,
        }
    }

    fn lent(&self, _: usize) -> Option<TokenStream> {
        None
    }

    fn integer(&self, id: usize) -> TokenStream {
        let number = Literal::u64_suffixed(variables()[id].2.parse().unwrap());
        quote!(i128::from(#number))
    }
}

fn compile(formula: &str, expected: Option<&Ty>) -> Result<Checked, Vec<Problem>> {
    super::check(&super::parse(formula).map_err(|problem| vec![problem])?, &mut Variables, expected)
}

fn code(formula: &str) -> String {
    compile(formula, None).unwrap().generate(&Variables).to_string().replace(' ', "")
}

#[test]
fn integers_are_compared_as_integers() {
    assert_eq!(code("Test.count < 1000"), "Some((i128::from(3u64))<1000)");
    assert_eq!(code("-2 <> Test.count"), "Some(-2!=(i128::from(3u64)))");
    assert!(code("Test.count < 2.5").contains("Decimal"));
}

#[test]
fn scalars_stay_native() {
    let code = code(r#"With({n: 1}, If(n + 1 < 5, "Item " & n))"#);
    assert!(!code.contains("Value"), "{code}");
}

#[test]
fn what_does_not_read_the_row_is_worked_out_once() {
    let remembers = |formula, function| {
        let code = code(formula);
        code.contains(&format!("&mutNone,||Ok(fx::Value::from(fx::rt::{function}("))
    };
    assert!(remembers("Filter(Test.orders, total > Average(Test.orders, total))", "average"));
    assert!(remembers("ForAll([1], Value + Sqrt(2))", "sqrt"));
    assert!(!remembers("ForAll([1], 1 + Sqrt(Value))", "sqrt"));
    assert!(!code("ForAll([1], Value + Sqrt(Rand()))").contains("remembered"));
}

#[test]
fn only_time_and_chance_need_the_host() {
    let needs_host = |formula| code(formula).contains("host");
    assert!(
        ["Now()", "Today()", "Rand()", "RandBetween(1, 2)", "GUID()"].into_iter().all(needs_host)
    );
    assert!(!needs_host(r#"GUID("a") & Date(2024, 1, 1)"#));
}

#[test]
fn a_hole_ends_at_its_own_brace() {
    let end = |text| super::parse_hole(text).map(|(_, end)| end).ok();
    assert_eq!(end(r#"a} and " more"#), Some(2));
    assert_eq!(end(r#" {a: "}"}.a }}"#), Some(13));
    assert_eq!(end(r#"$"{1}"}"#), Some(7));
    assert_eq!(end(r#""name": 1}"#), None);
    assert_eq!(end("a"), None);
}
