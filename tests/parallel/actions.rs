//! `Parallel`, `Foreach` with `parallel`, `retry` and `timeout` in action files.

use std::collections::{HashSet, VecDeque};
use std::sync::Mutex;

use flow_runtime::durable::{Error, MemoryStore, Storable};
use flow_runtime::fx::Value;
use flow_runtime::{
    Agent, Durable, HasAgent, Http, HttpRequest, HttpResponse, IdempotencyKey, Named, Outcome,
    Prompt, Request, RequestId, Result, Status, Tool, include_workflow,
};
use serde::Deserialize;
use tokio::time::{Duration, advance, timeout};

use crate::crashing::Crashing;
use crate::deadlines::DAY;
use crate::log::{Log, Paused};

include_workflow!("tests/parallel/workflows/branches.yaml");
include_workflow!("tests/parallel/workflows/rows.yaml");
include_workflow!("tests/parallel/workflows/survey.yaml");
include_workflow!("tests/parallel/workflows/patient.yaml");
include_workflow!("tests/parallel/workflows/repeated.yaml");

#[derive(Default)]
struct App {
    log: Log,
    /// What the server answers in turn. For 0 it hangs.
    statuses: Mutex<VecDeque<u16>>,
    keys: Mutex<HashSet<IdempotencyKey>>,
}

impl Agent for App {
    async fn reply(&self, prompt: Prompt<'_>) -> Result<String> {
        self.log.work(prompt.agent(), if prompt.agent() == "Slow" { 300 } else { 100 }).await;
        Ok(format!("{}{}", prompt.agent(), prompt.messages().len()))
    }
}

impl<N: Named> HasAgent<N> for App {
    fn agent(&self) -> &impl Agent {
        self
    }
}

#[derive(Deserialize)]
struct Number {
    n: u64,
}

impl Tool<rows::Double> for App {
    type Arguments = Number;
    type Output = u64;

    async fn call(&self, Number { n }: Number, _: IdempotencyKey) -> Result<u64> {
        self.log.work(n, n).await;
        if n == 13 { Err("unlucky".into()) } else { Ok(n * 2) }
    }
}

impl Http for App {
    async fn send(&self, request: HttpRequest) -> Result<HttpResponse> {
        self.keys.lock().unwrap().insert(request.idempotency_key);
        let status = self.statuses.lock().unwrap().pop_front().unwrap();
        self.log.work("request", if status == 0 { 60_000 } else { 0 }).await;
        Ok(HttpResponse { status, headers: Vec::new(), body: "7".into() })
    }
}

const JOINED: [&str; 5] = [
    "Slow1",
    "Quick1",
    "Quick2",
    "Quick3",
    "Slow Quickbefore [] msg_1=hi msg_1.1.1=Slow1 msg_1.2.1=Quick1 msg_1.2.2=Quick2 msg_1.2.3=Quick3",
];

#[tokio::test(start_paused = true)]
async fn branches_go_at_their_own_pace_and_merge_in_their_order() {
    let workflow = branches::Workflow::new(App::default());
    assert_eq!(workflow.run("hi".into()).await.unwrap().outputs, JOINED);
    assert_eq!(
        (workflow.app().log.times("Quick"), workflow.app().log.now()),
        (vec![0, 100, 200], 300)
    );
}

#[tokio::test(start_paused = true)]
async fn a_stored_branch_repeats_only_its_call_in_flight() {
    let workflow = branches::Workflow::new(App::default()).durable(MemoryStore::new());
    timeout(Duration::from_millis(250), workflow.run("run", "hi".into())).await.unwrap_err();
    assert_eq!(workflow.resume("run").await.unwrap().outputs, JOINED);
    assert_eq!(workflow.app().log.times("Quick"), [0, 100, 200, 250]);
}

fn rows(rows: &str) -> flow_runtime::Input {
    rows::Inputs { rows: Value::from_json(rows).unwrap() }.into()
}

#[tokio::test(start_paused = true)]
async fn rows_run_up_to_the_limit_and_are_collected_in_order() {
    let workflow = rows::Workflow::new(App::default());
    let outcome = workflow.run(rows("[50, 10, 0, 20, 30]")).await.unwrap();
    assert_eq!(outcome.outputs, ["100", "20", "40", "60", "0:100! 1:20! 3:40! 4:60!"]);
    assert_eq!(["20", "30"].map(|row| workflow.app().log.times(row)), [[10], [30]]);
    assert!(workflow.run(rows("[]")).await.unwrap().outputs.is_empty());
}

#[tokio::test(start_paused = true)]
async fn after_a_failure_rows_under_way_end_no_more_begin_and_nothing_is_kept() {
    let workflow = rows::Workflow::new(App::default());
    let outputs = workflow.run(rows("[50, 13, 1]")).await.unwrap().outputs;
    assert_eq!(outputs, ["action `double` (rows.yaml:11) failed in step 2: unlucky"]);
    assert_eq!(
        (workflow.app().log.names(), workflow.app().log.now()),
        (vec!["50".into(), "13".into()], 50)
    );
}

/// Runs, or answers, through any failures of the store.
async fn persist<G: Storable>(
    workflow: &Durable<G, App>,
    mut result: Result<Outcome<G>, Error>,
) -> Outcome<G> {
    while let Err(Error::Database(_)) = result {
        result = workflow.resume("run").await;
    }
    result.unwrap()
}

fn open_questions(outcome: Outcome<survey::Graph>) -> Vec<(RequestId, String)> {
    let Status::Waiting(mut waiting) = outcome.status else { return Vec::new() };
    let question = |request| match request {
        Request::Question(ask) => (ask.id(), ask.message().prompt.clone()),
        Request::Approval(_) => unreachable!(),
    };
    waiting.requests().into_iter().map(question).collect()
}

#[tokio::test]
async fn questions_wait_together_and_the_order_of_answers_changes_nothing() {
    let expected = [
        "hello a",
        "a on tea: 3",
        "hello b",
        "b on tea: 3",
        "hello c",
        "c on tea: 3",
        "aa likesa buys 2; bb likesb buys 2; cc likesc buys 2 / \
         a likes,a buys 1,a buys 2,b likes,b buys 1,b buys 2,c likes,c buys 1,c buys 2",
    ];
    for stride in 0..6 {
        let store = if stride % 2 == 0 {
            Crashing::after_every_entry()
        } else {
            Crashing::refusing_after(1000)
        };
        let workflow = survey::Workflow::new(App::default()).durable(store);
        let outcome = persist(&workflow, workflow.run("run", "".into()).await).await;
        assert_eq!(outcome.outputs, ["hello a"]);
        let mut open = open_questions(outcome);
        let prompts = Vec::from_iter(open.iter().map(|(_, prompt)| prompt));
        assert_eq!(prompts, ["a likes", "a buys 1", "b likes", "b buys 1"]);
        while !open.is_empty() {
            let (id, prompt) = &open[stride % open.len()];
            open =
                open_questions(persist(&workflow, workflow.answer("run", *id, prompt).await).await);
        }
        assert_eq!(workflow.resume("run").await.unwrap().outputs, expected, "stride {stride}");
    }
}

fn patient(statuses: &[u16]) -> patient::Workflow<App> {
    let statuses = Mutex::new(statuses.iter().copied().collect());
    patient::Workflow::new(App { statuses, ..App::default() }).with_host(Paused::new())
}

#[tokio::test(start_paused = true)]
async fn a_call_is_tried_again_after_a_hang_or_a_passing_status_with_one_key() {
    let workflow = patient(&[0, 503, 200]);
    assert!(workflow.run("".into()).await.unwrap().outputs.is_empty());
    assert_eq!(workflow.app().log.times("request"), [0, 1100, 1300]);
    assert_eq!(workflow.app().keys.lock().unwrap().len(), 1);

    for (statuses, error) in [
        (&[404][..], "the server answered with status 404"),
        (&[429, 500, 502], "the server answered with status 502"),
        (&[0, 0, 0], "it timed out after 1s"),
    ] {
        assert_eq!(patient(statuses).run("".into()).await.unwrap().outputs, [error]);
    }
}

#[tokio::test(start_paused = true)]
async fn actions_that_start_over_keep_a_key_for_each_call() {
    let statuses = Mutex::new([200, 200, 200, 503, 200, 200, 200, 200].into());
    let workflow = repeated::Workflow::new(App { statuses, ..App::default() });
    assert_eq!(workflow.run("".into()).await.unwrap().outputs, ["done"]);
    assert_eq!(workflow.app().log.times("request").len(), 8);
    assert_eq!(workflow.app().keys.lock().unwrap().len(), 4);
}

#[tokio::test(start_paused = true)]
async fn a_question_times_out_in_the_store() {
    let workflow = patient(&[200]).durable(MemoryStore::new());
    workflow.run("run", "".into()).await.unwrap();
    advance(DAY / 2).await;
    assert!(!workflow.resume("run").await.unwrap().is_complete());
    advance(DAY / 2).await;
    assert_eq!(workflow.resume("run").await.unwrap().outputs, ["it timed out after 86400s"]);
}
