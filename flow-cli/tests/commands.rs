//! The `flow` command as a script sees it: exit codes, and what goes to which stream.

use std::process::Command;

use serde_json::{Value, json};

struct Ran {
    code: i32,
    stdout: String,
    stderr: String,
}

fn flow(arguments: &str) -> Ran {
    let output = Command::new(env!("CARGO_BIN_EXE_flow"))
        .args(arguments.split_whitespace())
        .current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/workflows"))
        .env_remove("CLICOLOR_FORCE")
        .output()
        .unwrap();
    Ran {
        code: output.status.code().unwrap(),
        stdout: String::from_utf8(output.stdout).unwrap(),
        stderr: String::from_utf8(output.stderr).unwrap(),
    }
}

fn json_lines(ran: &Ran) -> Vec<Value> {
    ran.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn a_sound_file_passes_in_silence() {
    for arguments in ["check sound.yaml", "check --json sound.yaml"] {
        let ran = flow(arguments);
        assert_eq!((ran.code, &*ran.stdout, &*ran.stderr), (0, "", ""));
    }
}

#[test]
fn mistakes_go_to_standard_error_with_a_snippet_and_no_colour() {
    for arguments in ["check sound.yaml broken.yaml", "expand broken.yaml"] {
        let ran = flow(arguments);
        assert_eq!((ran.code, &*ran.stdout), (1, ""));
        let first = "\
error[unknown_executor]: unknown executor `prase`
 --> broken.yaml:1:8
  |
1 | start: prase
  |        ^^^^^
  |
  = help: did you mean `parse`?
";
        assert!(ran.stderr.starts_with(first), "{}", ran.stderr);
        assert_eq!(ran.stderr.matches("error[").count(), 2);
    }
}

#[test]
fn json_has_one_object_for_each_mistake() {
    let ran = flow("check broken.yaml --json");
    assert_eq!((ran.code, &*ran.stderr), (1, ""));
    let [first, second] = &json_lines(&ran)[..] else { panic!("{}", ran.stdout) };
    let expected = json!({
        "file": "broken.yaml",
        "line": 1,
        "column": 8,
        "level": "error",
        "code": "unknown_executor",
        "message": "unknown executor `prase`",
        "help": "did you mean `parse`?",
    });
    assert_eq!(*first, expected);
    assert_eq!(second["code"], "unknown_type");
}

#[test]
fn a_file_that_is_reached_twice_is_reported_once() {
    let ran = flow("check --json parent.yaml ./broken.yaml");
    assert_eq!(json_lines(&ran), json_lines(&flow("check --json broken.yaml")));
}

#[test]
fn a_missing_file_is_a_mistake_and_the_others_are_still_checked() {
    let ran = flow("check --json suond.yaml broken.yaml");
    let lines = json_lines(&ran);
    assert_eq!((ran.code, lines.len()), (1, 3));
    assert_eq!(lines[0]["code"], "unreadable_file");
    assert_eq!(lines[0]["help"], "did you mean `sound.yaml`?");
}

#[test]
fn bad_usage_exits_with_two() {
    for arguments in ["", "check", "check --yaml sound.yaml", "expand a.yaml b.yaml", "chekc"] {
        let ran = flow(arguments);
        assert_eq!((ran.code, &*ran.stdout), (2, ""), "flow {arguments}");
        assert!(ran.stderr.contains("Usage: flow"), "{}", ran.stderr);
    }
}

#[test]
fn expand_prints_a_module_named_after_the_file() {
    let ran = flow("expand sound.yaml");
    assert_eq!((ran.code, &*ran.stderr), (0, ""));
    assert!(ran.stdout.contains("\nmod sound {\n"), "{}", ran.stdout);
}

#[test]
fn a_folder_stands_for_its_workflows_and_what_is_skipped_is_named() {
    let ran = flow("check --json mixed");
    assert_eq!(json_lines(&ran), json_lines(&flow("check --json mixed/below/cut.yml")));
    assert_eq!((ran.code, &*ran.stderr), (1, "Skipped mixed/compose.yaml: not a workflow\n"));
    assert_eq!(flow("check test/routes").code, 0);

    let ran = flow("check test/wrong");
    assert_eq!((ran.code, &*ran.stderr), (1, "error: there are no workflows in `test/wrong`\n"));
}

#[test]
fn scenarios_that_are_named_are_checked_as_scenarios() {
    let ran = flow("check --json test/routes/talk.test.yaml test/wrong/slip.test.yaml");
    let [slip] = &json_lines(&ran)[..] else { panic!("{}", ran.stdout) };
    assert_eq!(slip["help"], "did you mean `expect`?");
}

#[test]
fn completions_know_the_commands_and_their_options() {
    for shell in ["bash", "zsh", "fish", "elvish", "powershell"] {
        let ran = flow(&format!("completions {shell}"));
        assert!(ran.code == 0 && ran.stdout.contains("input-json"), "{shell}: {}", ran.stderr);
    }
}
