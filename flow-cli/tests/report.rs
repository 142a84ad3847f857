//! What the page of a run says. `.ci/report` looks at it in a browser.

use std::fs;
use std::process::{Command, Output};

use flow_connect::store::SqlStore;
use flow_runtime::{RequestId, Script, include_workflow};
use roxmltree::{Document, Node};
use tempfile::TempDir;

include_workflow!("tests/workflows/report/order.yaml");
include_workflow!("tests/workflows/report/poll.yaml");

/// `$TMP` stands for `folder`.
fn flow(folder: &TempDir, arguments: &str) -> Output {
    let folder = folder.path().display().to_string();
    Command::new(env!("CARGO_BIN_EXE_flow"))
        .args(arguments.split_whitespace().map(|it| it.replace("$TMP", &folder)))
        .current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/workflows/report"))
        .env("FLOW_CACHE_DIR", env!("CARGO_TARGET_TMPDIR"))
        .output()
        .unwrap()
}

/// The part of `page.html` from the picture on, as XML.
struct Page(String);

impl Page {
    fn read(folder: &TempDir) -> Self {
        let page = fs::read_to_string(folder.path().join("page.html")).unwrap();
        let part = &page[page.find("<svg").unwrap()..page.find("</body>").unwrap()];
        Self(format!("<main><section>{part}"))
    }

    fn each(&self, classes: &[&str], tell: fn(Node<'_, '_>) -> String) -> Vec<String> {
        let has_all = |node: &Node<'_, '_>| {
            let own = node.attribute("class").unwrap_or_default();
            classes.iter().all(|class| own.split(' ').any(|it| it == *class))
        };
        Document::parse(&self.0).unwrap().descendants().filter(has_all).map(tell).collect()
    }

    /// The titles of the picture's nodes that have `mark`.
    fn nodes(&self, mark: &str) -> Vec<String> {
        self.each(&["node", mark], |node| texts(node)[0].to_owned())
    }

    fn cards(&self) -> Vec<String> {
        self.each(&["card"], |card| texts(card).join(" | "))
    }
}

fn texts<'a>(node: Node<'a, '_>) -> Vec<&'a str> {
    node.descendants().filter(Node::is_text).filter_map(|node| node.text()).collect()
}

#[test]
fn a_graph_shows_its_path_its_messages_and_the_wait_at_its_barrier() {
    let folder = TempDir::new().unwrap();
    let ran = flow(&folder, "run quote.yaml --script quote.script.json --report $TMP/page.html");
    assert_eq!((ran.status.code(), &*ran.stdout), (Some(0), &b"An offer\n"[..]), "{ran:?}");

    let page = Page::read(&folder);
    assert_eq!(page.nodes("untaken"), ["archive", "output"]);
    assert_eq!(
        page.each(&["arrow", "untaken"], |arrow| texts(arrow).join(" ")),
        [r#"if Message = "none" String"#, "String"]
    );
    assert_eq!(
        page.each(&["cell", "waits"], |cell| cell
            .attribute("title")
            .unwrap_or("legend")
            .to_owned()),
        [
            "barrier before offer: waits in superstep 2",
            "barrier before offer: waits in superstep 3",
            "review: waits in superstep 3",
            "legend",
        ]
    );
    let (script, reply) = (
        "<script>document.title = 'ran'</script>",
        r#"</dd><img src=x onerror="document.title = 'ran'">"#,
    );
    assert_eq!(
        page.cards(),
        [
            &format!("receive | input | {script} | to price | {script} | to draft | {script}"),
            &format!("price | input | {script} | to barrier before offer | 39"),
            &format!("draft | input | {script} | to review | {reply}"),
            "barrier before offer | waits for | review",
            &format!("review | input | {reply}"),
            &format!("review | asks | {reply}"),
            "barrier before offer | waits for | review",
            &format!(
                "review | input | {reply} | answer | Fine & dandy | to barrier before offer | Fine & dandy"
            ),
            "barrier before offer | is full",
            r#"offer | input | [39,"Fine & dandy"] | to send | An offer"#,
            "send | input | An offer | output | An offer",
        ]
    );
}

#[test]
fn an_action_file_shows_each_action_up_to_its_failure() {
    let folder = TempDir::new().unwrap();
    let ran = flow(&folder, "run order.yaml --script order.script.json --report $TMP/page.html");
    assert_eq!(ran.status.code(), Some(1), "{ran:?}");

    let page = Page::read(&folder);
    assert_eq!(
        (page.nodes("untaken"), page.nodes("failed")),
        (vec!["warn".into(), "end".into()], vec!["confirm".into()])
    );
    assert_eq!(page.each(&["arrow", "taken"], |_| String::new()).len(), 9);
    assert_eq!(
        page.cards(),
        [
            "start",
            "ask | asks | Which items?",
            "ask | answer | tea,jam | Local.items | tea,jam",
            "check",
            "thank | output | Thanks.",
            "each | Local.item | tea",
            r#"reserve | calls | reserve | arguments | {"item":"tea"} | result | 3 | Local.shelf | 3"#,
            "each | Local.item | jam",
            r#"reserve | calls | reserve | arguments | {"item":"jam"} | result | 7 | Local.shelf | 7"#,
            "each",
            "share | error | Invalid operation: division by zero.",
            "regret | output | No share.",
            "confirm | calls | Writer | last message | Confirm the order",
            "confirm | error | action `confirm` (order.yaml:22) failed in step 5: the script has no agent `Writer`",
        ]
    );
}

#[tokio::test]
async fn a_stored_run_claims_no_more_of_its_path_than_its_log_shows() {
    let folder = TempDir::new().unwrap();
    let store = SqlStore::open(folder.path().join("runs.db").display().to_string()).await.unwrap();
    let script = Script::new().with_tool("reserve", [3]).with_agent("Writer", ["Confirmed"]);
    let order = order::Workflow::new(script).durable(store);
    let report = |file: &str| {
        flow(
            &folder,
            &format!("runs show a --store $TMP/runs.db --report $TMP/page.html --workflow {file}"),
        )
    };

    order.run("a", "".into()).await.unwrap();
    assert!(report("order.yaml").status.success());
    let page = Page::read(&folder);
    assert_eq!(
        (page.nodes("taken"), page.nodes("waiting")),
        (vec!["start".into()], vec!["ask".into()])
    );

    order.answer("a", RequestId(1), "tea").await.unwrap();
    assert!(report("order.yaml").status.success());
    let page = Page::read(&folder);
    assert_eq!(page.nodes("possible"), ["warn", "thank", "regret"]);
    assert_eq!(page.cards().last().unwrap(), "confirm | output | Confirmed");
    assert!(
        page.cards().contains(&"New values | Local.share | -0.25 | Local.shelf | 3".to_owned()),
        "{:?}",
        page.cards()
    );

    let refused = String::from_utf8(report("quote.yaml").stderr).unwrap();
    assert_eq!(refused, "error: `a` is a run of `order`, and not of `quote`\n");
}

#[test]
fn the_items_of_an_each_show_their_results_failures_and_requests() {
    let folder = TempDir::new().unwrap();
    let ran = flow(&folder, "run batch.yaml --script batch.script.json --report $TMP/page.html");
    assert!(ran.status.success(), "{ran:?}");

    let page = Page::read(&folder);
    assert_eq!(page.each(&["untaken"], |node| texts(node).join(" ")), [""; 0]);
    let cards = page.cards();
    for card in [
        "weigh | input | 4 | to barrier before gather | 3",
        "barrier before gather | waits for | 1 of weigh",
        "weigh | asks | Sure?",
        "weigh | input | Sure? | answer | yes | to barrier before gather | 2",
        "barrier before gather | is full",
    ] {
        assert!(cards.iter().any(|it| it == card), "{card} is not among {cards:#?}");
    }
}

#[tokio::test]
async fn branches_have_an_exact_path_in_a_live_run_and_a_possible_one_in_a_store() {
    let folder = TempDir::new().unwrap();
    let ran = flow(&folder, "run poll.yaml --script poll.script.json --report $TMP/page.html");
    assert!(ran.status.success(), "{ran:?}");
    let page = Page::read(&folder);
    assert_eq!((page.nodes("untaken"), page.nodes("possible")), (vec!["sigh".into()], vec![]));
    assert_eq!(page.each(&["arrow", "untaken"], |_| String::new()).len(), 2);

    let store = SqlStore::open(folder.path().join("runs.db").display().to_string()).await.unwrap();
    let poll = poll::Workflow::new(Script::new().with_agent("Writer", ["Draft"])).durable(store);
    poll.run("a", "".into()).await.unwrap();
    let show = "runs show a --store $TMP/runs.db --report $TMP/page.html --workflow poll.yaml";
    assert!(flow(&folder, show).status.success());
    let page = Page::read(&folder);
    assert_eq!(page.nodes("possible"), ["draft", "people", "ask", "check", "sigh", "wait for all"]);
    assert_eq!(page.cards().last().unwrap(), r#"both | asks | ["a?","b?"]"#);
}

#[test]
fn a_page_that_cannot_be_written_is_found_before_the_run() {
    let ran = flow(&TempDir::new().unwrap(), "run order.yaml --report $TMP/absent/page.html");
    assert_eq!((ran.status.code(), &*ran.stdout), (Some(1), &b""[..]));
    assert!(String::from_utf8_lossy(&ran.stderr).ends_with("there is no such folder\n"));
}
