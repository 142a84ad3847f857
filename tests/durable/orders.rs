//! The workflow that most of these tests run.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};

use flow_runtime::durable::{Error, OwnedRun, Store};
use flow_runtime::{Context, Durable, Executor, IdempotencyKey, Outcome, include_workflow};
use serde::{Deserialize, Serialize};

pub use self::workflow::{Graph, Workflow};
use self::workflow::{Request, inspect, state};
use crate::support::handlers;

include_workflow!(pub mod workflow = "tests/durable/workflows/orders.yaml");

#[derive(Serialize, Deserialize)]
pub struct Note(Option<Option<String>>);

#[derive(Default)]
pub struct Shop {
    /// Each invocation that began.
    pub begun: Mutex<Vec<(String, IdempotencyKey)>>,
    pub is_scanner_broken: AtomicBool,
}

impl Shop {
    async fn work<E: Executor>(
        &self,
        context: &mut Context<'_, E>,
        item: u64,
        yields: usize,
    ) -> u64 {
        let name = format!("{} {item}", context.executor().name);
        self.begun.lock().unwrap().push((name, context.idempotency_key()));
        for _ in 0..yields {
            tokio::task::yield_now().await;
        }
        item
    }

    pub fn count(&self, invocation: &str) -> usize {
        self.begun.lock().unwrap().iter().filter(|(name, _)| name == invocation).count()
    }
}

handlers! { Shop;
    workflow::Split => |shop, order, context| {
        assert_eq!(order.note.0, Some(None));
        shop.work(context, order.id, 0).await;
        [1, 2].into_iter().for_each(|item| context.send(order.id + item));
        Ok(())
    };
    workflow::Reserve => |shop, item, context| {
        shop.work(context, item, 3).await;
        *context.state() += 1;
        context.write(state::Log, vec![format!("reserved {item}")]);
        Ok(format!("item {item} is number {}", context.state()))
    };
    inspect::Open => |shop, item, context| Ok(shop.work(context, item, 0).await);
    inspect::Weigh => |shop, item, context| Ok(shop.work(context, item, 1).await * 10);
    inspect::Scan => |shop, item, context| {
        shop.work(context, item, 5).await;
        if shop.is_scanner_broken.load(Ordering::Relaxed) { Err("no light".into()) } else { Ok(item) }
    };
    workflow::Pair => |_, (reserved, is_fine), _| Ok(format!("{reserved}: {is_fine}"));
    workflow::Pay => |shop, amount, context| {
        shop.work(context, amount.unwrap_or(0).into(), 1).await;
        let (log, least) = (context.read(state::Log).len(), context.read(state::Least));
        Ok(format!("paid {amount:?} after {log}, least {least}"))
    };
}

pub const OUTPUTS: [&str; 4] = [
    "item 11 is number 1",
    "item 12 is number 2",
    "paid Some(7) after 2, least inf",
    "paid None after 2, least inf",
];

pub fn order() -> workflow::Order {
    workflow::Order { id: 10, note: Note(Some(None)) }
}

pub fn orders(store: impl Store + 'static) -> Durable<Graph, Shop> {
    Workflow::new(Shop::default()).durable(store)
}

/// Answers the oldest request, if there is one.
pub fn answer_one(run: &mut OwnedRun<Graph, Shop>) {
    match run.requests().into_iter().next() {
        Some(Request::Inspect(inspect::Request::Confirm(ask))) => {
            let is_first = ask.message() == &[110, 11];
            ask.answer(is_first);
        }
        Some(Request::Approve(ask)) => {
            let amount = ask.message().ends_with("true").then_some(7);
            ask.answer(amount);
        }
        None => {}
    }
}

/// Takes the run `order` to its end, through any failures of the store.
pub async fn finish(orders: &Durable<Graph, Shop>) -> Outcome<Graph> {
    let mut is_waiting = false;
    for _ in 0..1000 {
        let mut run = orders.open("order").await.unwrap();
        if is_waiting {
            answer_one(&mut run);
        }
        is_waiting = match run.run().await {
            Ok(outcome) if outcome.is_complete() => return outcome,
            Ok(_) => true,
            Err(Error::Database(_)) => false,
            Err(error) => panic!("{error}"),
        };
    }
    panic!("the run makes no progress")
}
