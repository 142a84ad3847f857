//! Names and surroundings that generated code must not trip over.

use flow_runtime::{Context, Executor, Graph, Handle, Result, include_workflow};

use crate::support::{handlers, predicates};

include_workflow!("tests/graphs/workflows/awkward_executors.yaml");
include_workflow!(pub(crate) mod types = "tests/graphs/workflows/awkward_types.yaml",);

/// Handles any executor of texts, by adding its name.
struct Signer;

impl<E: Executor<Input = String, Output = String>> Handle<E> for Signer {
    async fn handle(&self, text: String, context: &mut Context<'_, E>) -> Result<String> {
        Ok(format!("{text} {}", context.executor().name))
    }
}

struct App;

handlers! { App;
    types::String => |_, (result, _), context| {
        assert_eq!(*context.read(types::state::Type), types::Some::Self_);
        Ok(result)
    };
    types::Option => |_, output, _| Ok(output.größe);
    types::Vec => |_, a, _| Ok(a.r#match.crate_);
    types::Box => |_, n, _| Ok(n);
}

predicates! { App;
    types::Sync => |_| true;
}

#[tokio::test]
async fn executors_may_have_any_name() {
    let outcome = awkward_executors::Workflow::new(Signer).run("by".into()).await.unwrap();
    let names = r#"type self größe 確認 2fa say "{hi}" some none ok result output state a rt no"#;
    assert_eq!(outcome.outputs, [format!("by {names} super super")]);
    assert_eq!(awkward_executors::Graph::NAME, r#"a "quoted" {name}"#);
}

#[tokio::test]
async fn types_may_shadow_the_prelude_and_the_generated_items() {
    use self::types::graph::Output;

    let workflow = types::Workflow::new(App);
    let outputs = async |result| workflow.run((result, types::Default {})).await.unwrap().outputs;
    let ok = types::Output { r#type: 1, self_: Some(types::Some::Fn), größe: vec!["L".into()] };
    assert_eq!(outputs(types::Result::Ok(ok)).await, [Output::Option(vec!["L".into()])]);
    let err = types::A { r#match: Box::new(types::State { crate_: 7 }) };
    assert_eq!(outputs(types::Result::Err(err)).await, [Output::Box(7)]);
}

#[tokio::test]
async fn a_workflow_may_be_included_in_a_function_by_a_macro() {
    macro_rules! forward {
        ($visibility:vis $name:ident $path:literal) => {
            include_workflow!($visibility mod $name = $path);
        };
    }
    include_workflow!("tests/graphs/workflows/parts/mod.yaml");
    forward!(again "tests/graphs/workflows/parts/mod.yaml");

    assert_eq!(r#mod::Workflow::new(Signer).run("a".into()).await.unwrap().outputs, ["a super"]);
    assert_eq!(again::Workflow::new(Signer).run("b".into()).await.unwrap().outputs, ["b super"]);
}
