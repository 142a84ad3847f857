//! Appending never copies what is there already, which shows in the bytes that a run allocates.

use flow_runtime::include_workflow;

include_workflow!("tests/actions/workflows/appends.yaml");

fn allocated_bytes(to: &str, count: i64) -> u64 {
    let runtime = tokio::runtime::Builder::new_current_thread().build().unwrap();
    let workflow = appends::Workflow::new(());
    let run = workflow.run(appends::Inputs { count, to: to.to_owned() }.into());
    let measured = allocation_counter::measure(|| {
        assert_eq!(runtime.block_on(run).unwrap().outputs, [count.to_string()]);
    });
    measured.bytes_total
}

#[test]
fn appending_does_linear_work() {
    for to in ["table", "field", "conversation"] {
        let for_few = allocated_bytes(to, 1000) / 1000;
        // The middle size fails at once where the largest would take minutes to.
        for count in [8000, 100_000] {
            let for_many = allocated_bytes(to, count) / count as u64;
            assert!(for_many <= 2 * for_few, "{to}: {for_few} bytes each, then {for_many}");
        }
    }
}
