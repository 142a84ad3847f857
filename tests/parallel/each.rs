//! `each` edges.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use flow_runtime::durable::{Error, MemoryStore};
use flow_runtime::{Event, RequestId, include_workflow};

use crate::crashing::Crashing;
use crate::log::Log;
use crate::support::handlers;

include_workflow!("tests/parallel/workflows/squares.yaml");
include_workflow!("tests/parallel/workflows/reviews.yaml");

#[derive(Default)]
struct App {
    log: Log,
    in_flight: AtomicUsize,
    most_in_flight: AtomicUsize,
}

handlers! { App;
    squares::List => |_, lists, context| {
        lists.into_iter().for_each(|list| context.send(list));
        Ok(())
    };
    // It takes as long as its number, and fails for multiples of 13.
    squares::Square => |app, number, _| {
        app.most_in_flight.fetch_max(app.in_flight.fetch_add(1, Relaxed) + 1, Relaxed);
        app.log.work(number, number).await;
        app.in_flight.fetch_sub(1, Relaxed);
        if number % 13 == 0 { Err(format!("unlucky {number}").into()) } else { Ok(number * number) }
    };
}

#[tokio::test(start_paused = true)]
async fn results_come_in_item_order_and_a_slow_item_holds_up_no_other() {
    let workflow = squares::Workflow::new(App::default());
    let lists = vec![vec![100, 10, 20, 30, 40], vec![], vec![5]];
    let record = workflow.stream(lists).record().await;
    assert_eq!(Vec::from_iter(record.outputs()), [&[][..], &[10000, 100, 400, 900, 1600], &[25]]);
    let App { log, most_in_flight, .. } = workflow.app();
    assert_eq!(["30", "40", "5"].map(|item| log.times(item)[0]), [10, 20, 40]);
    assert_eq!((log.now(), most_in_flight.load(Relaxed)), (100, 3));
    let completed = record.events.iter().filter_map(|event| match event {
        Event::ExecutorCompleted { sent, .. } if let [squares::Sent::Square(it)] = sent[..] => {
            Some(it)
        }
        _ => None,
    });
    assert_eq!(Vec::from_iter(completed), [10000, 100, 400, 900, 1600, 25]);
}

#[tokio::test(start_paused = true)]
async fn a_failure_starts_no_more_items_and_the_first_in_order_is_reported() {
    let workflow = squares::Workflow::new(App::default());
    let error = workflow.run(vec![vec![39, 13, 20, 1, 2]]).await.unwrap_err();
    assert_eq!(
        error.to_string(),
        "executor `square` (squares.yaml:4) failed in step 2: unlucky 39"
    );
    assert_eq!(workflow.app().log.names(), ["39", "13", "20"]);
}

#[tokio::test(start_paused = true)]
async fn a_stored_run_goes_on_in_the_middle_of_a_list() {
    let workflow = squares::Workflow::new(App::default()).durable(Crashing::refusing_after(40));
    let items: Vec<u64> = (1..200).filter(|item| item % 13 != 0).collect();
    let (mut result, mut crashes) = (workflow.run("run", vec![items.clone()]).await, 0);
    while let Err(Error::Database(_)) = result {
        (result, crashes) = (workflow.resume("run").await, crashes + 1);
    }
    assert_eq!(result.unwrap().outputs, [Vec::from_iter(items.iter().map(|it| it * it))]);
    let repeats = workflow.app().log.names().len() - items.len();
    assert!(crashes > 2 && repeats <= 3 * crashes, "{repeats} repeats in {crashes} crashes");
}

#[tokio::test]
async fn items_may_wait_for_answers_in_any_order_and_one_that_fails_is_left_out() {
    let workflow = reviews::Workflow::new(()).durable(MemoryStore::new());
    let outcome = workflow.run("run", vec![1, 0, 6, 2]).await.unwrap();
    assert_eq!(outcome.outputs, [["review"]]);
    assert!(!workflow.answer("run", RequestId(2), "last").await.unwrap().is_complete());
    let outcome = workflow.answer("run", RequestId(1), "first").await.unwrap();
    assert_eq!(outcome.outputs[1], ["first", "heavy", "last"]);
}

#[tokio::test]
async fn a_sub_workflow_must_give_one_result_for_an_item() {
    let workflow = reviews::Workflow::new(()).durable(MemoryStore::new());
    let none = workflow.run("none", vec![12]).await.unwrap_err().to_string();
    assert!(none.ends_with("`gather` (reviews.yaml:6) still waiting for `review`"), "{none}");
    workflow.run("two", vec![4]).await.unwrap();
    let two = workflow.answer("two", RequestId(1), "more").await.unwrap_err().to_string();
    assert!(two.ends_with("it gave more than one result for one item"), "{two}");
}
