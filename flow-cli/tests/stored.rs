//! `flow run --store` and `flow runs` from outside.

use std::fs;
use std::process::{Command, Output};

use flow_connect::store::SqlStore;
use flow_runtime::durable::Store;
use flow_runtime::{Script, include_workflow};
use serde_json::{Value, json};
use tempfile::TempDir;

include_workflow!("tests/workflows/run/refund.yaml");

const REFUND: &str = include_str!("workflows/run/refund.yaml");

/// A folder with `refund.yaml` in it, and a store.
struct Desk {
    folder: TempDir,
    store: String,
}

impl Desk {
    fn new() -> Self {
        let folder = TempDir::new().unwrap();
        fs::write(folder.path().join("refund.yaml"), REFUND).unwrap();
        Self { store: folder.path().join("runs.db").display().to_string(), folder }
    }

    /// With the run `done`, and `open`, which waits for its approval.
    async fn with_runs() -> Self {
        let desk = Self::new();
        let store = SqlStore::open(&desk.store).await.unwrap();
        for (run, answers) in
            [("open", &[json!("late")][..]), ("done", &[json!("late"), json!(false)])]
        {
            let script = Script::new().with_agent("Writer", ["Sorry."]);
            let workflow = refund::Workflow::new(script).durable(store.clone());
            workflow.run(run, "".into()).await.unwrap();
            for (request, answer) in (1..).map(flow_runtime::RequestId).zip(answers) {
                workflow.answer(run, request, answer).await.unwrap();
            }
        }
        desk
    }

    fn flow(&self, arguments: &str) -> Output {
        Command::new(env!("CARGO_BIN_EXE_flow"))
            .args(arguments.split_whitespace().map(|it| it.replace("$DB", &self.store)))
            .current_dir(&self.folder)
            .env("FLOW_CACHE_DIR", env!("CARGO_TARGET_TMPDIR"))
            .output()
            .unwrap()
    }

    fn printed(&self, arguments: &str) -> String {
        let output = self.flow(arguments);
        assert!(output.status.success(), "{output:?}");
        String::from_utf8(output.stdout).unwrap()
    }

    fn json(&self, arguments: &str) -> Value {
        serde_json::from_str(&self.printed(&format!("{arguments} --json"))).unwrap()
    }

    fn refusal(&self, arguments: &str) -> String {
        let output = self.flow(arguments);
        assert_eq!(output.status.code(), Some(1), "{output:?}");
        String::from_utf8([output.stdout, output.stderr].concat()).unwrap()
    }

    /// The arguments that run the refund with these answers.
    fn run(&self, id: &str, answers: Value) -> String {
        let script = json!({
            "input": {"amount": 3}, "env": {"REGION": "eu"}, "answers": answers,
            "tools": {"pay": ["r1"]}, "agents": {"Writer": ["Sorry."]},
        });
        fs::write(self.folder.path().join("script.json"), script.to_string()).unwrap();
        format!("run refund.yaml --script script.json --store $DB --run {id}")
    }
}

#[test]
fn a_store_and_an_id_go_together() {
    let desk = Desk::new();
    for arguments in
        ["run refund.yaml --store $DB", "run refund.yaml --run a", "runs show --store $DB"]
    {
        assert_eq!(desk.flow(arguments).status.code(), Some(2), "{arguments}");
    }
}

#[test]
fn a_wrong_location_makes_no_store_and_is_not_repeated() {
    let desk = Desk::new();
    assert!(desk.refusal("runs list --store runs.db").contains("cannot open `runs.db`"));
    let refusal = desk.refusal("run refund.yaml --store mysql://app:hush@localhost --run a --json");
    assert!(refusal.contains("neither a file's path") && !refusal.contains("hush"), "{refusal}");
    assert_eq!(fs::read_dir(&desk.folder).unwrap().count(), 1);
}

#[tokio::test]
async fn runs_are_listed_and_shown() {
    let desk = Desk::with_runs().await;
    let table = desk.printed("runs list --store $DB");
    let rows: Vec<Vec<_>> = table.lines().map(|line| line.split_whitespace().collect()).collect();
    assert_eq!(rows[0], ["RUN", "WORKFLOW", "STAGE", "SINCE", "REQUESTS"]);
    assert_eq!(rows[1][..3], ["done", "refund", "completed"]);
    assert_eq!(
        [&rows[2][..3], &rows[2][4..]].concat(),
        ["open", "refund", "waiting", "pay", "(2)"]
    );

    let waiting = desk.json("runs list --store $DB --stage waiting");
    assert_eq!((&waiting["run"], &waiting["requests"][0]["id"]), (&json!("open"), &json!(2)));

    let shown = desk.printed("runs show --store $DB open");
    assert!(shown.contains("Request 2 from `pay`") && shown.contains("pay (waits)"), "{shown}");
    let history = desk.json("runs show --store $DB --run done")["history"].take();
    assert_eq!(history.as_array().unwrap().last().unwrap()["outputs"], json!(["Sorry."]));
    assert_eq!(desk.refusal("runs show --store $DB gone"), "error: there is no run `gone`\n");
}

#[tokio::test]
async fn runs_are_deleted_and_pruned_unless_they_have_an_owner() {
    let desk = Desk::with_runs().await;
    assert_eq!(
        desk.printed("runs prune --store $DB --older-than 1d"),
        "Deleted 0 completed runs\n"
    );
    assert_eq!(desk.printed("runs prune --store $DB --older-than 0s"), "Deleted 1 completed run\n");

    let lease = SqlStore::open(&desk.store).await.unwrap().acquire("open").await.unwrap();
    assert!(desk.refusal("runs delete --store $DB open").contains("run `open` is busy"));
    lease.release().await.unwrap();
    desk.printed("runs delete --store $DB open");
    assert_eq!(desk.printed("runs list --store $DB"), "");
}

fn each_command_reports_what_it_did(desk: &Desk) {
    let report = |answers| {
        let mut report = desk.json(&desk.run("a", answers));
        json!(["status", "outputs", "calls"].map(|key| report[key].take()))
    };
    assert_eq!(report(json!([])), json!(["waiting", ["Refunding 3 in eu"], []]));
    assert_eq!(report(json!(["late"])), json!(["waiting", [], []]));
    assert!(desk.refusal(&desk.run("a", json!([7]))).contains("answer 1 does not fit"));
    let paid = json!({"tool": "pay", "arguments": {"amount": 3, "reason": "late"}});
    assert_eq!(
        report(json!([true])),
        json!(["completed", ["Sorry."], [paid, {"agent": "Writer"}]])
    );
    assert_eq!(report(json!([true])), json!(["completed", [], []]));
    assert_eq!(desk.json(&desk.run("a", json!([])))["result"], json!({"receipt": "r1"}));
}

#[test]
#[ignore = "builds a scratch crate"]
fn a_run_is_resumed_from_a_file() {
    each_command_reports_what_it_did(&Desk::new());
}

#[test]
#[ignore = "needs `.ci/postgres`"]
fn a_run_is_resumed_from_postgres() {
    let store = format!("{}/postgres", std::env::var("FLOW_TEST_POSTGRES").unwrap());
    let desk = Desk { store, ..Desk::new() };
    each_command_reports_what_it_did(&desk);
    desk.printed("runs delete --store $DB a");
}

#[tokio::test]
#[ignore = "builds a scratch crate"]
async fn a_fork_goes_its_own_way() {
    let desk = Desk::with_runs().await;
    let history = desk.json("runs show --store $DB done")["history"].take();
    let asks = |moment: &&Value| moment["messages"][0]["waits"] == true;
    let entry = &history.as_array().unwrap().iter().find(asks).unwrap()["entry"];
    desk.printed(&format!("runs fork --store $DB done --entry {entry} --to again"));
    let report = desk.json(&desk.run("again", json!(["broken", true])));
    assert_eq!(report["calls"][0]["arguments"]["reason"], "broken");
}

#[tokio::test]
#[ignore = "builds a scratch crate"]
async fn a_refused_resume_exits_with_1_and_changes_nothing() {
    let desk = Desk::with_runs().await;
    let (before, approve) =
        (desk.json("runs show --store $DB open"), desk.run("open", json!([true])));

    let lease = SqlStore::open(&desk.store).await.unwrap().acquire("open").await.unwrap();
    let refusal = desk.refusal(&format!("{approve} --json"));
    assert!(
        refusal.starts_with(r#"{"status":"failed""#) && refusal.contains("is busy"),
        "{refusal}"
    );
    lease.release().await.unwrap();

    fs::write(desk.folder.path().join("refund.yaml"), REFUND.replace("id: pay", "id: send"))
        .unwrap();
    assert!(desk.refusal(&approve).contains("does not fit the workflow as it is now"));
    assert_eq!(desk.json("runs show --store $DB open"), before);
}
