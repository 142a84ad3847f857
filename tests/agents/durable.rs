//! The loop of turns and calls in a run that is stopped at every boundary.

use flow_runtime::Durable;
use flow_runtime::durable::{Extent, Storable, Store};

use crate::crashing::Crashing;
use crate::desk::{Desk, calls, says};
use crate::tools::{counter, librarian};

/// Approves every request, and resumes after every crash.
async fn finish<G: Storable>(workflow: &Durable<G, Desk>, input: G::Input) -> Vec<G::Output> {
    _ = workflow.run("run", input).await;
    for _ in 0..100 {
        let summary = workflow.runs().summary("run").await.unwrap();
        let result = match summary.requests().unwrap().first() {
            Some(request) => workflow.answer("run", request.id, true).await,
            None => workflow.resume("run").await,
        };
        match result {
            Ok(outcome) if outcome.is_complete() => return outcome.outputs,
            _ => {}
        }
    }
    panic!("the run does not end");
}

#[tokio::test]
async fn no_turn_and_no_call_is_repeated() {
    let wishes = calls(&[("find", r#"{"order":7}"#), ("refund", r#"{"order":7}"#)]);
    let desk = Desk::new([wishes, says("paid"), says("Thanks")]);
    let workflow = counter::Workflow::new(desk).durable(Crashing::after_every_entry());
    assert_eq!(finish(&workflow, 7).await[0], counter::Output::Serve(counter::Outcome::Paid));
    let offer = "Clerk may call [find, refund]";
    let made = [r#"find_order {"order":7}"#, r#"refund {"order":7}"#];
    assert_eq!(workflow.app().log(), [offer, made[0], made[1], "Clerk reads done | done", offer]);
}

#[tokio::test]
async fn a_servers_keys_are_never_stored() {
    let turns = [calls(&[("pages_delete", "{}")]), says("Gone")];
    let store = Crashing::after_every_entry();
    let workflow = librarian::Workflow::new(Desk::new(turns)).durable(store.clone());
    assert_eq!(finish(&workflow, "Hi".into()).await, ["Gone"]);
    assert_eq!(workflow.app().log().concat().matches("secret").count(), 2);
    let stored = format!("{:?}", store.read("run", Extent::All).await.unwrap());
    assert!(stored.contains("pages.delete") && !stored.contains("secret"), "{stored}");
}
