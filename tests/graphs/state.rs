//! Private and shared state.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use flow_runtime::{Cause, Merge, include_workflow};

use self::merges::state as key;
use self::rivals::state::Owner;
use crate::inspect::final_state;
use crate::support::{handlers, predicates};

include_workflow!("tests/graphs/workflows/merges.yaml");
include_workflow!("tests/graphs/workflows/initial.yaml");
include_workflow!("tests/graphs/workflows/rivals.yaml");

struct App;

handlers! { App;
    merges::Spread => |_, numbers, context| {
        numbers.into_iter().for_each(|n| context.send(n));
        Ok(())
    };
    merges::Note => |_, n, context| {
        context.write(key::Total, n);
        context.write(key::Mean, f64::from(n) / 2.0);
        context.write(key::Least, n);
        context.write(key::Most, n);
        context.write(key::Latest, n);
        context.write(key::Text, n.to_string());
        context.write(key::List, vec![n]);
        context.write(key::Set, [n].into());
        context.write(key::Counts, [(n % 2, n)].into());
        context.write(key::Product, n);
        *context.state() += 1;
        Ok((*context.read(key::Total), *context.state()))
    };
    merges::After => |_, _, context| {
        *context.state() += 10;
        Ok((*context.read(key::Total), *context.state()))
    };

    initial::Idle => |_, (), _| Ok(());

    rivals::Split => |_, flag, _| Ok(flag);
    rivals::Always => |_, _, context| {
        context.write(Owner, "always".into());
        Ok(())
    };
    rivals::Maybe => |_, _, context| {
        context.write(Owner, "maybe".into());
        Ok(())
    };
    rivals::Next => |_, (), context| {
        context.write(Owner, format!("next after {}", context.read(Owner)));
        Ok(())
    };
}

predicates! { App;
    rivals::IsSet => |flag| *flag;
    rivals::IsAnything => |_| true;
}

impl Merge<merges::Multiply> for App {
    fn merge(&self, value: &mut u8, write: u8) {
        *value = value.checked_mul(write).expect("too large a product");
    }
}

#[tokio::test]
async fn every_merge_folds_the_writes_in_order() {
    let outcome = merges::Workflow::new(App).run(vec![5, 2, 7, 3]).await.unwrap();
    let expected = merges::State {
        total: 18,
        mean: 8.5,
        least: 2,
        most: 7,
        latest: 3,
        text: ">5273".into(),
        list: vec![5, 2, 7, 3],
        set: BTreeSet::from([2, 3, 5, 7]),
        counts: HashMap::from([(0, 2), (1, 3)]),
        product: 210,
    };
    assert_eq!(final_state(outcome), expected);
}

#[tokio::test]
async fn shared_state_changes_between_steps_and_private_state_at_once() {
    let workflow = merges::Workflow::new(App);
    // The second run shows that it inherits nothing from the first.
    for _ in 0..2 {
        let outputs = workflow.run(vec![2, 3]).await.unwrap().outputs;
        assert_eq!(outputs, [(1, 1), (1, 2), (6, 10), (6, 20)]);
    }
}

#[tokio::test]
async fn a_sum_that_overflows_fails_the_run() {
    let error = merges::Workflow::new(App).run(vec![255]).await.unwrap_err();
    assert!(matches!(error.cause(), Cause::Overflow { key: "total" }), "{error}");
}

#[tokio::test]
async fn a_merge_that_panics_fails_the_run_at_the_writer() {
    let error = merges::Workflow::new(App).run(vec![20, 20]).await.unwrap_err();
    let expected = "executor `note` (merges.yaml:15) panicked in step 2: too large a product";
    assert_eq!(error.to_string(), expected);
}

#[tokio::test]
async fn initial_values_are_read_by_their_type() {
    use self::initial::{Level, Point, Shape, State};

    let expected = State {
        absent: Vec::new(),
        word: "no".into(),
        digits: "010".into(),
        decimal: 10,
        lowest: i128::MIN,
        grouped: 1000,
        flag: true,
        letter: '\'',
        floats: (2.0, f64::NEG_INFINITY, -1500.0),
        nothing: None,
        quoted: Some(Box::new("null".into())),
        shapes: vec![Shape::Empty, Shape::Dot(Point { x: -1, y: 0, level: Level::High })],
        levels: BTreeMap::from([(Level::Low, (1,))]),
        none_yet: HashSet::new(),
    };
    assert_eq!(final_state(initial::Workflow::new(App).run(()).await.unwrap()), expected);
}

#[tokio::test]
async fn a_key_without_a_merge_takes_one_write_in_each_step() {
    let workflow = rivals::Workflow::new(App);
    assert_eq!(final_state(workflow.run(false).await.unwrap()).owner, "next after always");
    assert_eq!(
        workflow.run(true).await.unwrap_err().to_string(),
        "executor `maybe` (rivals.yaml:8) wrote `owner` in step 2, in which `always` \
         (rivals.yaml:7) had already written it; give the key a `merge`"
    );
}
