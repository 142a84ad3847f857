//! The `cognis-graph` crate with its SQLite checkpointer, which always syncs.

use std::path::Path;
use std::sync::Arc;

use async_trait::async_trait;
use cognis_graph::cognis_core::{Result, Runnable, RunnableConfig};
use cognis_graph::{Goto, Graph, GraphState, Node, NodeCtx, NodeOut, SqliteCheckpointer};
use serde::{Deserialize, Serialize};

use crate::work::{Sample, Work, text_at};

#[derive(Clone, Default, Serialize, Deserialize)]
struct State {
    step: u64,
    text: String,
}

impl GraphState for State {
    type Update = Self;

    fn apply(&mut self, update: Self) {
        *self = update;
    }
}

struct Advance(u64);

#[async_trait]
impl Node<State> for Advance {
    async fn execute(&self, state: &State, _: &NodeCtx<'_>) -> Result<NodeOut<State>> {
        let step = state.step + 1;
        let goto = if step < self.0 { Goto::node("advance") } else { Goto::End };
        Ok(NodeOut { update: State { step, text: text_at(step) }, goto })
    }
}

pub async fn prepare(database: &Path, work: Work) -> flow_runtime::Result<Sample> {
    // It takes no pragmas, but this one stays with the file.
    rusqlite::Connection::open(database)?.pragma_update(None, "journal_mode", "WAL")?;
    let checkpointer =
        SqliteCheckpointer::connect(&format!("sqlite:{}", database.display())).await?;
    let graph = Graph::new().start_at("advance").node("advance", Advance(work.steps)).compile()?;
    let graph = Arc::new(graph.with_checkpointer(Arc::new(checkpointer)));
    Ok(Box::new(move |_| {
        let (graph, config) = (graph.clone(), RunnableConfig::new().with_recursion_limit(u32::MAX));
        Box::pin(async move {
            vec![graph.invoke(State::default(), config).await.expect("the run should succeed").text]
        })
    }))
}
