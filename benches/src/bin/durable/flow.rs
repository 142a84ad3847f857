//! Flow, through its public API. The text is the workflow's shared state.

use std::path::Path;

use flow_connect::store::SqlStore;
use flow_runtime::{Context, Handle, Predicate, Result, include_workflow};
use tokio::task::JoinSet;

use crate::work::{Sample, Work, text_at};

include_workflow!("workflows/durable/steps.yaml");

struct Stepper(u64);

impl Handle<steps::Advance> for Stepper {
    async fn handle(&self, step: u64, context: &mut Context<'_, steps::Advance>) -> Result<u64> {
        context.write(steps::state::Text, text_at(step + 1));
        Ok(step + 1)
    }
}

impl Predicate<steps::IsDone> for Stepper {
    fn test(&self, &step: &u64) -> bool {
        step >= self.0
    }
}

pub async fn prepare(database: &Path, work: Work) -> Result<Sample> {
    let store = SqlStore::options().fsync(work.fsync).open(database).await?;
    let workflow = steps::Workflow::new(Stepper(work.steps)).durable(store);
    Ok(Box::new(move |sample| {
        let runs =
            (0..work.runs).map(|run| {
                let (workflow, id) = (workflow.clone(), format!("{sample}-{run}"));
                async move {
                    workflow.run(&id, 0).await.expect("the run should succeed").outputs.remove(0)
                }
            });
        Box::pin(runs.collect::<JoinSet<_>>().join_all())
    }))
}
