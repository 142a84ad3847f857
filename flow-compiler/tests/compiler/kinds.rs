//! Finding the workflows among the YAML of a project.

use flow_compiler::{FileKind, Files, Search};

use crate::support::{Scratch, cases};

#[test]
fn no_broken_workflow_passes_for_other_yaml() {
    let mut others: Vec<_> = ["accepted", "one_mistake", "many_mistakes"].map(cases).concat();
    others.retain(|file| Files::default().kind(file) != FileKind::Workflow);
    let names: Vec<_> = others.iter().map(|file| file.file_name().unwrap()).collect();
    assert_eq!(names, ["agent_file.yaml"]);
}

#[test]
fn other_yaml_is_told_by_its_content_and_scenarios_by_their_name() {
    let scratch = Scratch::new("kinds");
    let kind = |name, content| Files::default().kind(&scratch.write(name, content));
    for other in [
        "",
        "services: {db: {image: postgres}}",
        "apiVersion: v1\nkind: Service\n---\napiVersion: v1\nkind: Pod",
        "image: {{ .Values.image }}\n{{- end }}",
        "inputs: {a: {}}\noutputs: {b: {}}\nruns: {using: node20}",
        "trigger: [main]\noptions: [fast]\nstart: 2020-01-01",
        "input: 1\nexecutors: {split: [[a, b]]}",
    ] {
        assert_eq!(kind("a.yaml", other), FileKind::Other, "{other}");
    }
    for broken in [
        "start: a\nexecuters: {}",
        "executors: {a: {input: u8}}",
        "actoins: [{kind: SendActivity}]",
        "- kind: SendActivity",
        "kind: Workflow",
        "{\"actions\": [",
        "actions\n  - kind SendActivity",
        "\0a\0:",
    ] {
        assert_eq!(kind("a.yaml", broken), FileKind::Workflow, "{broken}");
    }
    assert_eq!(kind("a.test.yml", "actions: []"), FileKind::Scenarios);
}

#[test]
fn a_search_passes_over_what_is_hidden_or_cached() {
    let scratch = Scratch::new("search");
    let found = ["a.yml", "b/c.yaml", "d.yaml"].map(|name| scratch.write(name, ""));
    for name in ["a.txt", ".ci/a.yaml", "node_modules/a.yaml", "out/a.yaml", "out/CACHEDIR.TAG"] {
        scratch.write(name, "");
    }
    let folder = found[0].parent().unwrap();
    #[cfg(unix)]
    for (link, target) in [("b/up", ".."), ("b/gone.txt", "nowhere")] {
        std::os::unix::fs::symlink(target, folder.join(link)).unwrap();
    }
    let search = Search::of(folder).unwrap();
    assert_eq!(search.files, found);
    assert_eq!(search.passed_over, [".ci", "node_modules", "out"].map(|it| folder.join(it)));
    assert!(Search::of(&folder.join("gone")).unwrap_err().to_string().contains("gone"));
}
