//! One owner at a time, and each answer once.

use flow_runtime::durable::{Error, MemoryStore, Stage};
use flow_runtime::{Cause, RequestId, Status};

use crate::orders::{Shop, Workflow, order, orders};

#[tokio::test]
async fn a_run_has_one_owner_until_that_lets_go() {
    let orders = orders(MemoryStore::new());
    let run = orders.start("order", order()).await.unwrap();
    assert!(matches!(orders.resume("order").await, Err(Error::Busy { .. })));
    assert!(matches!(orders.runs().delete("order").await, Err(Error::Busy { .. })));
    assert!(matches!(orders.run("order", order()).await, Err(Error::Exists { .. })));
    drop(run);
    assert!(!orders.resume("order").await.unwrap().is_complete());
    assert!(matches!(orders.resume("missing").await, Err(Error::NotFound { .. })));
    for id in ["", "a\0b", &"x".repeat(256)] {
        assert!(matches!(orders.run(id, order()).await, Err(Error::InvalidId { .. })));
    }
}

#[tokio::test]
async fn a_stale_repeated_or_ill_typed_answer_changes_nothing() {
    let orders = orders(MemoryStore::new());
    orders.run("order", order()).await.unwrap();
    orders.answer("order", RequestId(1), true).await.unwrap();
    let before = orders.runs().summary("order").await.unwrap();

    let problems = [
        (1, "has been answered, or has timed out"),
        (4, "has not been made"),
        (0, "has not been made"),
    ];
    for (id, problem) in problems {
        let error = orders.answer("order", RequestId(id), false).await.unwrap_err();
        assert_eq!(error.to_string(), format!("request {id} of run `order` {problem}"));
    }
    let error = orders.answer("order", RequestId(2), "yes").await.unwrap_err().to_string();
    assert!(
        error.contains("does not take this answer: the port `confirm` takes a `bool`"),
        "{error}"
    );
    assert_eq!(orders.runs().summary("order").await.unwrap(), before);

    let listed = before.requests().unwrap();
    let listed = listed.iter().map(|it| (it.id.0, it.from.as_str(), it.message.get()));
    assert_eq!(before.stage, Stage::Waiting);
    assert_eq!(
        Vec::from_iter(listed),
        [(2, "confirm", "[120,12]"), (3, "approve", r#""item 11 is number 1: true""#)]
    );
}

#[tokio::test]
async fn the_copy_of_a_stored_run_cannot_go_on_outside_the_store() {
    let outcome = orders(MemoryStore::new()).run("order", order()).await.unwrap();
    let Status::Waiting(mut waiting) = outcome.status else { panic!("it asks") };
    assert_eq!(waiting.requests().len(), 2);
    let error = Workflow::new(Shop::default()).resume(waiting).await.unwrap_err();
    assert!(matches!(error.cause(), Cause::Stored));
}
