//! `flow test` from outside. The tests that build a program share the cache of `flow run`'s.

use std::process::Command;

/// The exit code, standard output and standard error.
fn test(arguments: &str) -> (i32, String, String) {
    let output = Command::new(env!("CARGO_BIN_EXE_flow"))
        .arg("test")
        .args(arguments.split_whitespace())
        .current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/workflows/test"))
        .env("FLOW_CACHE_DIR", env!("CARGO_TARGET_TMPDIR"))
        .env_remove("CLICOLOR_FORCE")
        .output()
        .unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}

#[test]
fn what_cannot_be_tested_is_named_and_fails() {
    for (arguments, message) in [
        ("../run", "`../run` has no scenarios"),
        ("routes/untested.yaml", "`routes/untested.yaml` has no scenarios"),
        ("gone", "cannot read `gone`"),
        ("gone.test.yaml", "there is no file `gone.test.yaml`"),
        ("wrong/slip.test.yaml", "wrong/slip.test.yaml:2:1"),
        ("wrong/broken.test.yaml", "unknown executor `prase`"),
        ("wrong/own.test.yaml", "`include_scenarios!` runs its scenarios under `cargo test`"),
    ] {
        let (code, _, stderr) = test(arguments);
        assert!(code == 1 && stderr.contains(message), "{arguments}: {stderr}");
    }
}

#[test]
#[ignore = "builds a scratch crate"]
fn the_branches_that_no_scenario_took_are_listed() {
    let expected = r#"routes/routes.yaml
  ok      routes
routes/talk.yaml
  ok      a script may have every key

Branches that no scenario took
  routes/routes.yaml:12: `If`, when `=Message = 7`
  routes/routes.yaml:14: from `count` to nowhere, by default
  routes/routes.yaml:15: from `count` to `mail`, as `channels` selects
  routes/routes.yaml:16: from `size` to nowhere, on `large`
  routes/talk.yaml:2: `choose`, when `true`
  routes/talk.yaml:8: `Foreach`, for a row
  routes/talk.yaml:9: `SendActivity`, on an error

Workflows with no scenario
  routes/untested.yaml

2 passed, 0 failed; branches taken: 7 of 14
"#;
    let (code, stdout, stderr) = test("routes");
    assert_eq!((code, &*stdout), (0, expected), "{stderr}");
}

#[test]
#[ignore = "builds a scratch crate"]
fn a_workflow_stands_for_its_scenarios_and_none_is_played_twice() {
    let (code, stdout, _) = test("routes/talk.yaml ./routes/talk.test.yaml");
    assert!(
        code == 0 && stdout.ends_with("1 passed, 0 failed; branches taken: 1 of 5\n"),
        "{stdout}"
    );
}

#[test]
#[ignore = "builds a scratch crate"]
fn a_failure_shows_the_difference_and_a_broken_file_stops_no_other() {
    let expected = r#"wrong/../../run/refund.yaml
  ok      right
  FAILED  wrong (wrong/pay.test.yaml:10)
          outputs (- expected, + actual):
            "Refunding 0.1000000000000000000000000001 in eu"
          - "Thanks."
          + "Sorry."
          calls (- expected, + actual):
          - {"tool":"pay","arguments":{"amount":0.1000000000000000000000000002,"reason":"late"}}
          + {"tool":"pay","arguments":{"amount":0.1000000000000000000000000001,"reason":"late"}}
            {"agent":"Writer"}
          result (- expected, + actual):
          - receipt: {"fee":2}
          + receipt: {"fee":1}
  FAILED  unanswered (wrong/pay.test.yaml:18)
          the run should complete, but it is waiting for an answer
  FAILED  malformed (wrong/pay.test.yaml:19)
          it cannot be played: `tools.pay` must be a list, but is a number

1 passed, 3 failed, 3 files not run
"#;
    let (code, stdout, stderr) = test("wrong");
    assert_eq!((code, &*stdout), (1, expected), "{stderr}");
}
