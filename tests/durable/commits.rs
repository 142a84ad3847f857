//! A lone invocation whose writes fail to commit has ended all the same.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::SeqCst;

use flow_runtime::durable::{Durable, Error, MemoryStore, Storable};
use flow_runtime::{Context, Handle, Result, include_workflow};

include_workflow!("tests/durable/workflows/label.yaml");
include_workflow!("tests/durable/workflows/tally.yaml");

#[derive(Default)]
struct Calls(AtomicUsize);

impl Handle<tally::Add> for Calls {
    async fn handle(&self, amount: u8, context: &mut Context<'_, tally::Add>) -> Result<()> {
        self.0.fetch_add(1, SeqCst);
        context.write(tally::state::Total, amount);
        Ok(())
    }
}

impl Handle<label::Set> for Calls {
    async fn handle(&self, last: u8, context: &mut Context<'_, label::Set>) -> Result<()> {
        self.0.fetch_add(1, SeqCst);
        (0..=last).for_each(|value| context.write(label::state::Last, value));
        Ok(())
    }
}

async fn calls_after_a_resume(workflow: Durable<impl Storable<Input = u8>, Calls>) -> usize {
    assert!(matches!(workflow.run("a", 100).await, Err(Error::Failed(_))));
    assert!(matches!(workflow.resume("a").await, Err(Error::Failed(_))));
    workflow.app().0.load(SeqCst)
}

#[tokio::test]
async fn a_write_that_overflows_is_not_made_again() {
    let workflow = tally::Workflow::new(Calls::default()).durable(MemoryStore::new());
    assert_eq!(calls_after_a_resume(workflow).await, 1);
}

#[tokio::test]
async fn writes_that_conflict_are_not_made_again() {
    let workflow = label::Workflow::new(Calls::default()).durable(MemoryStore::new());
    assert_eq!(calls_after_a_resume(workflow).await, 1);
}
