//! Errors and panics in the application's code.

use std::error::Error;
use std::num::ParseIntError;
use std::time::Duration;

use flow_runtime::{Cause, RunError, include_workflow};
use tokio::time::sleep;

use self::faults::{Fault, Workflow};
use crate::inspect::all_told;
use crate::support::{handlers, predicates};

include_workflow!("tests/graphs/workflows/faults.yaml");

struct App;

handlers! { App;
    faults::Lone => |_, fault, _| match fault {
        Fault::Error => Err("x".parse::<u8>().unwrap_err().into()),
        Fault::Panic => panic!("told to {fault:?}"),
        _ => Ok(fault),
    };
    faults::First => |_, fault, _| {
        sleep(Duration::from_secs(1)).await;
        assert!(fault != Fault::Both, "late");
        Ok(1)
    };
    faults::Second => |_, fault, _| if fault == Fault::Both { Err("early".into()) } else { Ok(2) };
    faults::Bystander => |_, _, _| Ok(3);
}

predicates! { App;
    faults::IsFine => |fault| *fault != Fault::Predicate || panic!("undecided");
}

/// The error of a run, which must be the same whether or not it is watched.
async fn error_of(fault: Fault) -> RunError {
    let workflow = Workflow::new(App);
    let error = workflow.run(fault).await.unwrap_err();
    let watched = workflow.stream(fault).record().await.status.unwrap_err();
    assert_eq!(error.to_string(), watched.to_string());
    error
}

#[tokio::test]
async fn an_error_names_the_executor_its_line_and_the_step_and_keeps_its_source() {
    let error = error_of(Fault::Error).await;
    let expected =
        "executor `lone` (faults.yaml:5) failed in step 1: invalid digit found in string";
    assert_eq!((error.to_string(), format!("{error:?}")), (expected.into(), expected.into()));
    assert!(error.source().unwrap().is::<ParseIntError>());
}

#[tokio::test]
async fn a_panic_in_a_handler_or_a_predicate_becomes_an_error() {
    for (fault, expected) in [(Fault::Panic, "told to Panic"), (Fault::Predicate, "undecided")] {
        let error = error_of(fault).await;
        assert!(matches!(error.cause(), Cause::Panic(message) if message == expected), "{error}");
        assert_eq!((error.executor().name, error.step()), ("lone", 1));
    }
}

#[tokio::test(start_paused = true)]
async fn of_two_failures_the_first_declared_is_reported() {
    let expected = "executor `first` (faults.yaml:6) panicked in step 2: late";
    assert_eq!(error_of(Fault::Both).await.to_string(), expected);
}

#[tokio::test(start_paused = true)]
async fn a_failed_step_commits_nothing() {
    let events = all_told(&Workflow::new(App).stream(Fault::Both).record().await.events);
    assert_eq!(
        events[events.len() - 3..],
        ["first failed", "second failed", "bystander sent [Bystander(3)]"]
    );
}

#[tokio::test(start_paused = true)]
async fn a_panic_does_not_harm_later_runs() {
    let workflow = Workflow::new(App);
    workflow.run(Fault::Panic).await.unwrap_err();
    assert_eq!(workflow.run(Fault::None).await.unwrap().outputs, [1, 2, 3]);
}
