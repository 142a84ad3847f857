//! The `adk-graph` crate with its SQLite checkpointer, on a pool of one connection.

use std::path::Path;
use std::sync::Arc;

use adk_graph::checkpoint::SqliteCheckpointer;
use adk_graph::prelude::{END, ExecutionConfig, NodeOutput, START, State, StateGraph};
use sqlx::sqlite::{SqliteConnectOptions, SqliteJournalMode, SqlitePoolOptions};

use crate::work::{Sample, Work, text_at};

fn step_of(state: &State) -> u64 {
    state.get("step").and_then(|step| step.as_u64()).unwrap_or(0)
}

pub async fn prepare(database: &Path, work: Work) -> flow_runtime::Result<Sample> {
    let options = SqliteConnectOptions::new()
        .filename(database)
        .create_if_missing(true)
        .journal_mode(SqliteJournalMode::Wal)
        .synchronous(work.synchronous().parse()?);
    let pool = SqlitePoolOptions::new().max_connections(1).test_before_acquire(false);
    let checkpointer = SqliteCheckpointer::from_pool(pool.connect_with(options).await?).await?;

    let route =
        move |state: &State| if step_of(state) < work.steps { "advance" } else { END }.to_owned();
    let graph = StateGraph::with_channels(&["step", "text"])
        .add_node_fn("advance", |context| async move {
            let step = step_of(&context.state) + 1;
            Ok(NodeOutput::new().with_update("step", step).with_update("text", text_at(step)))
        })
        .add_edge(START, "advance")
        .add_conditional_edges("advance", route, [("advance", "advance"), (END, END)]);
    let graph = Arc::new(graph.compile()?.with_checkpointer(checkpointer));
    Ok(Box::new(move |sample| {
        let config = ExecutionConfig::new(&sample.to_string()).with_recursion_limit(usize::MAX);
        let graph = graph.clone();
        Box::pin(async move {
            let state = graph.invoke(State::new(), config).await.expect("the run should succeed");
            vec![state["text"].as_str().unwrap_or_default().to_owned()]
        })
    }))
}
