//! Fan-in barriers.

use flow_runtime::{Cause, include_workflow};

use crate::support::handlers;

include_workflow!("tests/graphs/workflows/rounds.yaml");
include_workflow!("tests/graphs/workflows/arrivals.yaml");

struct App;

handlers! { App;
    rounds::Split => |_, counts, _| Ok(counts);
    rounds::Left => |_, (count, _), context| {
        (0..count).for_each(|n| context.send(10 + n));
        Ok(())
    };
    rounds::Right => |_, (_, count), context| {
        (0..count).for_each(|n| context.send(n));
        Ok(())
    };
    rounds::Letter => |_, n, _| Ok(char::from(b'a' + n));
    rounds::List => |_, list, _| Ok(format!("{list:?}"));
    rounds::Pair => |_, (letter, n), _| Ok(format!("{letter}{n}"));

    arrivals::Split => |_, (), _| Ok(0);
    arrivals::Early => |_, _, _| Ok(1);
    arrivals::Late => |_, _, _| Ok(vec![2]);
    arrivals::Later => |_, _, _| Ok(vec![3]);
    arrivals::Sink => |_, list, _| Ok(list);
}

#[tokio::test]
async fn each_round_takes_the_oldest_message_of_each_source_in_the_listed_order() {
    let outcome = rounds::Workflow::new(App).run((3, 3)).await.unwrap();
    assert_eq!(outcome.outputs, ["[0, 10]", "[1, 11]", "[2, 12]", "a10", "b11", "c12"]);
}

#[tokio::test]
async fn a_barrier_that_gets_nothing_is_no_error() {
    assert!(rounds::Workflow::new(App).run((0, 0)).await.unwrap().is_complete());
}

#[tokio::test]
async fn a_half_filled_barrier_names_the_missing_source() {
    let workflow = rounds::Workflow::new(App);
    for (counts, source) in [((1, 0), "right"), ((0, 1), "left"), ((3, 2), "right")] {
        let error = workflow.run(counts).await.unwrap_err();
        assert!(
            matches!(error.cause(), Cause::BarrierUnfilled { missing } if *missing == [source])
        );
    }
    assert_eq!(
        workflow.run((1, 0)).await.unwrap_err().to_string(),
        "the run ended after step 2 with the barrier before executor `list` (rounds.yaml:8) still waiting for `right`"
    );
}

#[tokio::test]
async fn messages_come_in_the_order_of_their_senders_and_then_from_barriers() {
    assert_eq!(arrivals::Workflow::new(App).run(()).await.unwrap().outputs, [[2], [3], [1]]);
}
