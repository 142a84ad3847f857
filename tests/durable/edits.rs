//! A run that waits while its file is edited.

use flow_runtime::durable::{Error, MemoryStore, Migration, Storable};
use flow_runtime::{Bind, Durable, RequestId, Script, Workflow, include_workflow};

macro_rules! versions {
    ($($name:ident: $path:tt,)*) => { $(include_workflow!(mod $name = $path);)* };
}

versions! {
    refund: "tests/durable/workflows/edits/refund.yaml",
    reworded: "tests/durable/workflows/edits/reworded.yaml",
    renamed_variable: "tests/durable/workflows/edits/renamed_variable.yaml",
    retyped: "tests/durable/workflows/edits/retyped.yaml",
    renamed_action: "tests/durable/workflows/edits/renamed_action.yaml",
    moved_call: "tests/durable/workflows/edits/moved_call.yaml",
    out_of_loop: "tests/durable/workflows/edits/out_of_loop.yaml",
    set_earlier: "tests/durable/workflows/edits/set_earlier.yaml",
    nameless: "tests/durable/workflows/edits/nameless.yaml",
    nameless_extended: "tests/durable/workflows/edits/nameless_extended.yaml",
    nameless_swapped: "tests/durable/workflows/edits/nameless_swapped.yaml",
    claim: "tests/durable/workflows/edits/claim.yaml",
    claim_extended: "tests/durable/workflows/edits/claim_extended.yaml",
    claim_renamed_field: "tests/durable/workflows/edits/claim_renamed_field.yaml",
    claim_renamed_names: "tests/durable/workflows/edits/claim_renamed_names.yaml",
}

fn on<G: Storable + Bind<Script>>(store: &MemoryStore) -> Durable<G, Script> {
    let script = Script::from_json(r#"{"tools": {"hold": ["held"], "pay": ["paid"]}}"#).unwrap();
    Workflow::new(script).durable(store.clone())
}

async fn waiting<G: Storable + Bind<Script>>(input: G::Input) -> MemoryStore {
    let store = MemoryStore::new();
    assert!(!on::<G>(&store).run("run", input).await.unwrap().is_complete());
    store
}

/// Why the run is refused. It must be left as it was.
async fn refusal<G: Storable>(workflow: Durable<G, Script>) -> String {
    let before = workflow.runs().summary("run").await.unwrap();
    let Err(Error::Edited { problem, .. }) = workflow.answer("run", RequestId(1), "yes").await
    else {
        panic!("it is not refused")
    };
    assert_eq!(workflow.runs().summary("run").await.unwrap(), before);
    assert!(workflow.app().calls().is_empty());
    problem
}

/// Its outputs, and the call that it makes.
async fn finish_refund<G: Storable<Output = String>>(
    refund: Durable<G, Script>,
) -> (String, String) {
    refund.answer("run", RequestId(1), "yes").await.unwrap();
    let outcome = refund.answer("run", RequestId(2), "yes").await.unwrap();
    assert!(outcome.is_complete());
    let calls = flow_runtime::fx::to_value(&refund.app().calls()).unwrap();
    (outcome.outputs.join(", "), calls.to_json().unwrap())
}

const PAYS_40: &str = r#"[{"tool":"pay","arguments":{"amount":40}}]"#;

#[tokio::test]
async fn new_wording_and_new_actions_leave_a_run_its_place() {
    let store = waiting::<refund::Graph>("".into()).await;
    let finished = finish_refund(on::<reworded::Graph>(&store)).await;
    assert_eq!(finished, ("held, paid, Thanks".into(), PAYS_40.into()));
}

#[tokio::test]
async fn an_edit_that_spoils_its_place_or_data_is_named() {
    let store = &waiting::<refund::Graph>("".into()).await;
    assert_eq!(
        [
            refusal(on::<renamed_variable::Graph>(store)).await,
            refusal(on::<set_earlier::Graph>(store)).await,
            refusal(on::<retyped::Graph>(store)).await,
            refusal(on::<renamed_action::Graph>(store)).await,
            refusal(on::<moved_call::Graph>(store)).await,
            refusal(on::<out_of_loop::Graph>(store)).await,
            refusal(on::<nameless::Graph>(store)).await,
        ],
        [
            "`Local.total` is set before action `ask` and read after it, and the run has not set it; \
             it has `Local.amount`, which is gone",
            "`Local.fee` is set before action `ask` and read after it, and the run has not set it",
            "a variable: `Local.amount`: it holds a number, and is now text",
            "it is at the question of action `ask`, which is gone",
            "action `hold` now comes after `ask`, where it is",
            "it is at action `ask`, which was in the loop `each_item` and is now in no loop",
            "it is a run of `refund`, and not of `nameless`",
        ]
    );
    assert_eq!(finish_refund(on::<refund::Graph>(store)).await.1, PAYS_40);
}

#[tokio::test]
async fn a_migration_makes_a_run_fit() {
    let migrate = |run: &mut Migration<'_>| {
        run.rename_variable("Local.amount", "Local.total");
        Ok(())
    };
    let store = waiting::<refund::Graph>("".into()).await;
    let problem = refusal(on::<renamed_action::Graph>(&store).with_migration(migrate)).await;
    assert!(problem.contains("`ask`, which is gone"), "{problem}");
    let renamed = on::<renamed_variable::Graph>(&store).with_migration(migrate);
    assert_eq!(finish_refund(renamed).await.1, PAYS_40);

    let store = waiting::<refund::Graph>("".into()).await;
    let renamed = on::<renamed_action::Graph>(&store).with_migration(|run| {
        run.rename_action("ask", "confirm");
        Ok(())
    });
    assert_eq!(finish_refund(renamed).await.1, PAYS_40);

    let store = waiting::<refund::Graph>("".into()).await;
    let with_fee = on::<set_earlier::Graph>(&store).with_migration(|run| {
        assert_eq!(run.variable("Local.amount"), Some(40.into()));
        run.set_variable("Local.fee", 5);
        Ok(())
    });
    assert_eq!(finish_refund(with_fee).await.1, PAYS_40.replace("40", "35"));
}

#[tokio::test]
async fn without_ids_only_what_comes_later_may_change() {
    let store = &waiting::<nameless::Graph>("".into()).await;
    let problem = refusal(on::<nameless_swapped::Graph>(store)).await;
    assert!(problem.starts_with("it is at the question of an action with no `id`"), "{problem}");
    let extended = on::<nameless_extended::Graph>(store);
    extended.answer("run", RequestId(1), "a").await.unwrap();
    assert_eq!(extended.answer("run", RequestId(2), "b").await.unwrap().outputs, ["a b", "Bye"]);
}

#[tokio::test]
async fn a_graph_may_gain_executors_keys_and_optional_fields() {
    let store = &waiting::<claim::Graph>(9).await;
    let outcome = on::<claim_extended::Graph>(store).answer("run", RequestId(1), true).await;
    assert_eq!(outcome.unwrap().outputs, [10]);
}

#[tokio::test]
async fn what_a_graph_renames_needs_a_migration() {
    let store = &waiting::<claim::Graph>(9).await;
    assert_eq!(
        refusal(on::<claim_renamed_field::Graph>(store)).await,
        "a message for executor `review`: `Claim` had a field `amount`, and now has `total`"
    );
    let renaming = |count: usize| {
        on::<claim_renamed_names::Graph>(store).with_migration(move |run| {
            let renames: [fn(&mut Migration<'_>); 3] = [
                |run| run.rename_executor("review", "approve"),
                |run| run.rename_state_key("seen", "count"),
                |run| run.rename_executor("keep", "hold"),
            ];
            renames[..count].iter().for_each(|rename| rename(run));
            let seen: Option<u64> = run.get(&["run", "state", "count"])?;
            seen.map_or(Ok(()), |seen| run.set(&["run", "state", "count"], &(seen + 1)))
        })
    };
    assert_eq!(
        [refusal(renaming(0)).await, refusal(renaming(1)).await, refusal(renaming(2)).await],
        [
            "it has a message for executor `review`, which is gone",
            "its state has the key `seen`, which is gone, and lacks `count`",
            "it has messages at the barrier `approve, keep -> settle`, which is gone",
        ]
    );
    assert_eq!(renaming(3).answer("run", RequestId(1), true).await.unwrap().outputs, [4]);
}
