//! Declared inputs are checked before the first action.

use flow_runtime::fx::{Decimal, Value};
use flow_runtime::{Input, include_workflow};

include_workflow!("tests/actions/workflows/booking.yaml");

async fn run(input: Input) -> Result<Vec<String>, String> {
    let outcome = booking::Workflow::new(()).run(input).await;
    outcome.map(|outcome| outcome.outputs).map_err(|error| error.to_string())
}

fn json(text: &str) -> Input {
    let Ok(Value::Record(values)) = Value::from_json(text) else { panic!("no object: {text}") };
    values.into()
}

#[tokio::test]
async fn defaults_stand_in_for_what_is_absent_or_null() {
    let outputs = run(json(r#"{"city": "Oslo", "nights": null}"#)).await.unwrap();
    assert_eq!(outputs, ["Oslo 1 no [] False 1 []", "2 1"]);
}

#[tokio::test]
async fn the_generated_struct_has_the_declared_types() {
    let inputs = booking::Inputs {
        city: "Oslo".to_owned(),
        nights: Some(3),
        room: Some("single".to_owned()),
        budget: Some(Decimal::new(995, 1)),
        pets: Some(true),
        guests: Some(Default::default()),
        extras: Some(json(r#"{"view": "sea"}"#).values),
    };
    assert_eq!(run(inputs.into()).await.unwrap(), ["Oslo 3 single [99.5] True 0 [sea]", "4 3"]);
}

#[tokio::test]
async fn inputs_that_break_their_declaration_are_refused() {
    for (extra, problem) in [
        (r#""nights": 1.5"#, "`nights` must be of type `integer`, but is `1.5`"),
        (r#""nights": "2""#, "`nights` must be of type `integer`, but is text"),
        (r#""budget": true"#, "`budget` must be of type `number`, but is a boolean"),
        (r#""pets": "yes""#, "`pets` must be of type `boolean`, but is text"),
        (r#""guests": {}"#, "`guests` must be of type `array`, but is a record"),
        (r#""extras": []"#, "`extras` must be of type `object`, but is a table"),
        (r#""room": 1"#, "`room` must be of type `string`, but is `1`"),
        (r#""room": "suite""#, r#"`room` must be one of ["single","no"], but is `suite`"#),
        (r#""nigths": 2"#, "there is no input `nigths`; the inputs are"),
    ] {
        let error = run(json(&format!(r#"{{"city": "Oslo", {extra}}}"#))).await.unwrap_err();
        assert!(error.contains(problem), "{error}");
    }
}

#[tokio::test]
async fn a_missing_input_is_reported_at_the_declarations() {
    assert_eq!(
        run("Oslo".into()).await.unwrap_err(),
        "workflow `booking` (booking.yaml:2) failed in step 2: the input `city` is required"
    );
}
