//! Each kind of edge but the barrier.

use flow_runtime::{Cause, Select, include_workflow};

use self::choices::{ByDigits, Via};
use self::variants::{Level, Output};
use crate::support::{handlers, predicates};

include_workflow!("tests/graphs/workflows/choices.yaml");
include_workflow!("tests/graphs/workflows/variants.yaml");
include_workflow!("tests/graphs/workflows/countdown.yaml");

struct App;

handlers! { App;
    choices::Pick => |_, via, _| Ok(via);
    choices::ByWhen => |_, n, _| Ok(n);
    choices::BySwitch => |_, n, _| Ok(n);
    choices::BySelect => |_, n, _| Ok(n);
    choices::CountTo => |_, last, context| {
        (1..=last).for_each(|n| context.send(n));
        Ok(())
    };
    choices::Even => |_, n, _| Ok(format!("even {n}"));
    choices::Big => |_, n, _| Ok(format!("big {n}"));
    choices::Other => |_, n, _| Ok(format!("other {n}"));

    variants::Grade => |_, level, _| Ok(level);
    variants::Known => |_, level, _| Ok(level);
    variants::Whole => |_, level, _| Ok(level);
    variants::Bare => |_, (), _| Ok(Some(()));
    variants::Option => |_, option, _| Ok(option);
    variants::Done => |_, (), _| Ok(());

    countdown::Tick => |_, n, _| Ok(n - 1);
}

predicates! { App;
    choices::IsEven => |n| n.is_multiple_of(2);
    choices::IsBig => |n| *n >= 100;
    countdown::IsPositive => |n| *n > 0;
}

impl Select<ByDigits> for App {
    fn select(&self, number: &u64) -> Vec<ByDigits> {
        let target = |digit| match digit {
            '1' => Some(ByDigits::Even),
            '2' => Some(ByDigits::Big),
            '3' => Some(ByDigits::Other),
            _ => None,
        };
        number.to_string().chars().filter_map(target).collect()
    }
}

async fn outputs(via: Via) -> Vec<String> {
    choices::Workflow::new(App).run(via).await.unwrap().outputs
}

#[tokio::test]
async fn each_conditional_edge_decides_for_itself() {
    assert_eq!(outputs(Via::When(100)).await, ["even 100", "big 100"]);
    assert_eq!(outputs(Via::When(2)).await, ["even 2"]);
    assert_eq!(outputs(Via::When(1)).await, [""; 0]);
}

#[tokio::test]
async fn a_switch_takes_the_first_true_case_or_the_default() {
    assert_eq!(outputs(Via::Switch(100)).await, ["big 100"]);
    assert_eq!(outputs(Via::Switch(2)).await, ["even 2"]);
    assert_eq!(outputs(Via::Switch(1)).await, ["other 1"]);
}

#[tokio::test]
async fn a_selection_ignores_order_and_repeats() {
    assert_eq!(outputs(Via::Select(313)).await, ["even 313", "other 313"]);
    assert_eq!(outputs(Via::Select(9)).await, [""; 0]);
}

#[tokio::test]
async fn every_sent_message_fans_out_and_commits_in_declaration_order() {
    assert_eq!(outputs(Via::Sends(2)).await, ["even 1", "even 2", "other 1", "other 2"]);
    assert_eq!(outputs(Via::Sends(0)).await, [""; 0]);
}

#[tokio::test]
async fn an_empty_arm_drops_its_message() {
    let outcome = choices::Workflow::new(App).run(Via::Nothing).await.unwrap();
    assert!(outcome.is_complete() && outcome.outputs.is_empty());
}

#[tokio::test]
async fn a_variant_without_a_payload_hands_on_unit_or_itself() {
    let workflow = variants::Workflow::new(App);
    let outputs = async |level| workflow.run(level).await.unwrap().outputs;
    assert_eq!(outputs(None).await, [Output::Done]);
    assert_eq!(outputs(Some(Level::High)).await, [Output::Whole(Level::High)]);
    assert_eq!(outputs(Some(Level::Low)).await, [Output::Option(Some(())), Output::Done]);
}

#[tokio::test]
async fn a_cycle_may_take_exactly_max_steps() {
    let workflow = countdown::Workflow::new(App);
    assert_eq!(workflow.run(5).await.unwrap().outputs, [4, 3, 2, 1, 0]);
    assert!(workflow.stream(5).record().await.status.is_ok());
}

#[tokio::test]
async fn a_step_past_max_steps_fails_the_run() {
    let workflow = countdown::Workflow::new(App);
    let record = workflow.stream(6).record().await;
    assert_eq!(record.outputs().collect::<Vec<_>>(), [&5, &4, &3, &2, &1]);
    for error in [workflow.run(6).await.unwrap_err(), record.status.unwrap_err()] {
        assert!(matches!(error.cause(), Cause::StepLimit));
        assert_eq!(
            error.to_string(),
            "the run reached `maxSteps` after step 5, with executor `tick` (countdown.yaml:4) still to run"
        );
    }
}
