//! `flow diff`, and that it says of each edit what the runtime then does with a waiting run.

use std::process::Command;

use flow_runtime::durable::{Error, MemoryStore, Storable};
use flow_runtime::{Bind, Script, Workflow, include_workflow};

/// Its exit status, and what it prints.
fn diff(old: &str, new: &str) -> (i32, String) {
    let mut flow = Command::new(env!("CARGO_BIN_EXE_flow"));
    let output = flow.args(["diff", old, new]).current_dir(env!("CARGO_MANIFEST_DIR")).output();
    let output = output.unwrap();
    (output.status.code().unwrap(), String::from_utf8(output.stdout).unwrap())
}

async fn is_refused<Old, New>(input: Old::Input) -> bool
where
    Old: Storable + Bind<Script>,
    New: Storable + Bind<Script>,
{
    let (store, script) = (MemoryStore::new(), || Script::new().with_tool("hold", ["held"]));
    let old = Workflow::<Old, _>::new(script()).durable(store.clone());
    assert!(!old.run("run", input).await.unwrap().is_complete());
    match Workflow::<New, _>::new(script()).durable(store).open("run").await {
        Ok(_) => false,
        Err(Error::Edited { .. }) => true,
        Err(error) => panic!("{error}"),
    }
}

/// A test for each edit of `$old`, whose runs first wait at `$point`.
macro_rules! edits {
    ($old:tt, $input:expr, $point:literal: $($test:ident, $new:tt => $is_refused:literal;)*) => {$(
        mod $test {
            use super::*;

            include_workflow!(mod old = $old);
            include_workflow!(mod new = $new);

            #[tokio::test]
            async fn is_judged_as_the_runtime_judges_it() {
                assert_eq!(is_refused::<old::Graph, new::Graph>($input).await, $is_refused);
                let (status, text) = diff($old, $new);
                let (_, stranded) = text.split_once("could not resume:").unwrap_or_default();
                assert_eq!(stranded.contains(concat!("\n  `", $point, "` (")), $is_refused, "{text}");
                assert_eq!(status, i32::from(!stranded.is_empty()), "{text}");
            }
        }
    )*};
}

edits! {
    "tests/workflows/diff/claim.yaml", 7, "review":
    widened, "tests/workflows/diff/widened.yaml" => false;
    later_step, "tests/workflows/diff/later_step.yaml" => false;
    narrowed, "tests/workflows/diff/narrowed.yaml" => true;
    lost_variant, "tests/workflows/diff/lost_variant.yaml" => true;
    new_field, "tests/workflows/diff/new_field.yaml" => true;
    no_port, "tests/workflows/diff/no_port.yaml" => true;
    other_outputs, "tests/workflows/diff/other_outputs.yaml" => true;
}

edits! {
    "../tests/durable/workflows/edits/claim.yaml", 9, "review":
    extended, "../tests/durable/workflows/edits/claim_extended.yaml" => false;
    renamed_field, "../tests/durable/workflows/edits/claim_renamed_field.yaml" => true;
    renamed_names, "../tests/durable/workflows/edits/claim_renamed_names.yaml" => true;
}

edits! {
    "../tests/durable/workflows/edits/refund.yaml", "".into(), "ask":
    reworded, "../tests/durable/workflows/edits/reworded.yaml" => false;
    renamed_variable, "../tests/durable/workflows/edits/renamed_variable.yaml" => true;
    retyped, "../tests/durable/workflows/edits/retyped.yaml" => true;
    moved_call, "../tests/durable/workflows/edits/moved_call.yaml" => true;
    renamed_workflow, "../tests/durable/workflows/edits/nameless.yaml" => true;
}

#[test]
fn it_lists_the_changes_and_tells_interrupted_runs_from_waiting_ones() {
    let (old, new) = ("tests/workflows/diff/claim.yaml", "tests/workflows/diff/later_step.yaml");
    let expected = "\
Changes in `claim`:
  - settle (formula)
  + close (formula)
  - review -> settle [bool]
  - settle -> output [String]
  + review -> close [bool]
  + close -> output [String]

Runs that failed or were interrupted may be refused:
  `settle` (claim.yaml:12): executor `settle` is gone

Every waiting run can resume.
";
    assert_eq!(diff(old, new), (0, expected.to_owned()));
    assert_eq!(diff(old, old).1, "The graph has not changed.\n\nEvery waiting run can resume.\n");
    assert_eq!(diff(old, "absent.yaml"), (1, String::new()));
}

#[test]
fn files_without_a_name_are_one_workflow_and_an_ended_branch_waits_with_its_sibling() {
    let edit = |new| diff("tests/workflows/diff/fork.yaml", &format!("tests/workflows/diff/{new}"));
    assert_eq!(edit("fork_reworded.yaml").0, 0);
    let (status, text) = edit("fork_renamed.yaml");
    assert_eq!(status, 1, "{text}");
    assert!(text.contains("resume:\n  `both` (fork.yaml:3): `Local.cost` is set before"), "{text}");
}
