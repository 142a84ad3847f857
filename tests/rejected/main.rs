//! What a build says about a workflow or an application that is wrong.
//!
//! The compiler's own tests cover the wording of its errors. These show that they reach the user,
//! alone, and cover the errors that are rustc's. To accept a change, run with `TRYBUILD=overwrite`.

#[test]
fn mistakes_fail_the_build() {
    trybuild::TestCases::new().compile_fail("tests/rejected/cases/*.rs");
}
