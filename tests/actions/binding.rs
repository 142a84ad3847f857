//! How an application supplies agents, tools, time and chance.

use flow_runtime::fx::{DateTime, Decimal, Host, Value};
use flow_runtime::{
    Agent, Event, HasAgent, IdempotencyKey, Prompt, Result, Status, Tool, include_workflow,
};
use serde::{Deserialize, Serialize};

include_workflow!("tests/actions/workflows/shop.yaml");
include_workflow!("tests/actions/workflows/chance.yaml");

struct App;

impl HasAgent<shop::Echo> for App {
    fn agent(&self) -> &impl Agent {
        &|prompt: String| async move { Ok(format!("<{prompt}>")) }
    }
}

struct WordByWord;

impl Agent for WordByWord {
    async fn reply(&self, prompt: Prompt<'_>) -> Result<String> {
        for word in ["Thank ", "you"] {
            prompt.stream(word);
            tokio::task::yield_now().await;
        }
        Ok("Thank you".into())
    }
}

impl HasAgent<shop::Clerk> for App {
    fn agent(&self) -> &impl Agent {
        &WordByWord
    }
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Basket {
    item_names: Vec<String>,
    each: u32,
    coupon: Option<String>,
}

#[derive(Serialize)]
struct Quote {
    cents: u32,
    has_coupon: bool,
}

impl Tool<shop::PriceBasket> for App {
    type Arguments = Basket;
    type Output = Quote;

    async fn call(
        &self,
        Basket { item_names, each, coupon }: Basket,
        _: IdempotencyKey,
    ) -> Result<Quote> {
        assert_ne!(each, 13, "unlucky");
        let each = each.checked_sub(1).ok_or(std::fmt::Error)? + 1;
        Ok(Quote { cents: each * item_names.len() as u32, has_coupon: coupon.is_some() })
    }
}

impl Tool<shop::RingBell> for App {
    type Arguments = ();
    type Output = ();

    async fn call(&self, (): (), _: IdempotencyKey) -> Result<()> {
        Ok(())
    }
}

fn at(each: impl Into<Value>) -> flow_runtime::Input {
    shop::Inputs { each: each.into() }.into()
}

#[tokio::test]
async fn a_closure_is_given_the_arguments_and_the_messages_as_one_text() {
    let outcome = shop::Workflow::new(App).run(at(5)).await.unwrap();
    let with_history = "<tone: dry\nsizes: [1]\n\nuser: a\n\nassistant: b>";
    assert_eq!(outcome.outputs, ["<alone>", with_history, "Thank you"]);
}

#[tokio::test]
async fn a_tool_takes_and_returns_serde_types() {
    let outcome = shop::Workflow::new(App).run(at(5)).await.unwrap();
    let Status::Complete(outputs) = outcome.status else { panic!("the run waits") };
    assert_eq!(outputs.quote.to_json().unwrap(), r#"{"cents":10,"has_coupon":false}"#);
    assert_eq!(outputs.item_count, Some(Decimal::from(2)));
    assert_eq!(outputs.into_value().unwrap().field("itemCount"), 2.into());
}

#[tokio::test]
async fn arguments_that_do_not_fit_fail_the_action() {
    let error = shop::Workflow::new(App).run(at(-1)).await.unwrap_err();
    assert_eq!((error.executor().name, error.executor().line), ("price", 2));
    assert!(error.to_string().contains("the arguments do not fit the tool `price_basket`"));
}

#[tokio::test]
async fn a_tools_error_is_the_source_of_the_runs() {
    let error = shop::Workflow::new(App).run(at(0)).await.unwrap_err();
    assert!(std::error::Error::source(&error).unwrap().is::<std::fmt::Error>());
}

#[tokio::test]
async fn a_tools_panic_names_the_action() {
    let error = shop::Workflow::new(App).run(at(13)).await.unwrap_err().to_string();
    assert!(error.starts_with("action `price` (shop.yaml:2) panicked"), "{error}");
}

#[tokio::test]
async fn the_parts_of_a_reply_come_before_the_whole() {
    let record = shop::Workflow::new(App).stream(at(5)).record().await;
    let seen = record.events.iter().filter_map(|event| match event {
        Event::Delta { executor, text } => Some(format!("{}: {text}", executor.name)),
        Event::Output(text) => Some(text.clone()),
        _ => None,
    });
    assert_eq!(seen.skip(2).collect::<Vec<_>>(), ["thank: Thank ", "thank: you", "Thank you"]);
}

#[tokio::test]
async fn a_host_fixes_the_time_random_numbers_and_ids() {
    struct Epoch;
    impl Host for Epoch {
        fn now(&self) -> DateTime {
            std::time::UNIX_EPOCH.into()
        }

        fn random(&self) -> u64 {
            0
        }
    }
    let outcome = chance::Workflow::new(()).with_host(Epoch).run("".into()).await.unwrap();
    let id = "00000000-0000-4000-8000-000000000000";
    assert_eq!(outcome.outputs, [format!("1970 0 {id} {id}-1")]);
}
