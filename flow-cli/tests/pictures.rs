//! `flow graph`. After a change to pictures, run with `UPDATE_EXPECTED=1`, and look at the result.

use std::path::Path;
use std::process::{Command, Output};
use std::{env, fs};

flow_runtime::include_workflow!("tests/workflows/pictures/actions.yaml");

const FOLDER: &str = env!("CARGO_MANIFEST_DIR");

fn graph(file: &str, format: &str) -> Output {
    let mut flow = Command::new(env!("CARGO_BIN_EXE_flow"));
    flow.args(["graph", file, "--format", format]).current_dir(FOLDER).output().unwrap()
}

fn picture(file: &str, format: &str) -> String {
    let output = graph(file, format);
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

fn assert_is_committed(actual: &str, file: &str) {
    let path = Path::new(FOLDER).join(file);
    if env::var_os("UPDATE_EXPECTED").is_some() {
        fs::write(&path, actual).unwrap();
    }
    assert_eq!(actual, fs::read_to_string(path).unwrap(), "UPDATE_EXPECTED=1 rewrites {file}");
}

#[test]
fn every_sort_of_node_and_arrow_is_as_committed() {
    for (name, format, extension) in [
        ("pictures/awkward", "mermaid", "mmd"),
        ("pictures/awkward", "dot", "dot"),
        ("pictures/actions", "mermaid", "mmd"),
        ("report/batch", "mermaid", "mmd"),
        ("report/poll", "mermaid", "mmd"),
    ] {
        let stem = format!("tests/workflows/{name}");
        assert_is_committed(
            &picture(&format!("{stem}.yaml"), format),
            &format!("{stem}.{extension}"),
        );
    }
}

#[test]
fn the_picture_in_the_docs_is_current() {
    assert_is_committed(
        &picture("../examples/workflows/approval.yaml", "svg"),
        "../docs/approval.svg",
    );
}

#[test]
fn a_generated_module_offers_the_same_mermaid_text() {
    assert_eq!(actions::MERMAID, picture("tests/workflows/pictures/actions.yaml", "mermaid"));
}

#[test]
fn the_files_words_stay_text_in_well_formed_svg() {
    let svg = picture("tests/workflows/pictures/awkward.yaml", "svg");
    let document = roxmltree::Document::parse(&svg).unwrap();
    let texts: Vec<_> = document.descendants().filter_map(|node| node.text()).collect();
    for text in
        ["</title><script>alert(1)</script>", "受付", r"1. *both* `at` _once_ | \N &amp; 🎉"]
    {
        assert!(texts.contains(&text), "{text} is not among {texts:?}");
    }
    assert!(
        !document.descendants().any(|node| node.has_tag_name("script") || node.has_tag_name("b"))
    );
}

#[test]
fn a_file_with_a_mistake_has_no_picture() {
    let output = graph("tests/workflows/absent.yaml", "svg");
    assert_eq!((output.status.code(), &*output.stdout), (Some(1), &b""[..]));
    assert!(String::from_utf8_lossy(&output.stderr).contains("there is no file"));
}
