//! Runs as resources, and their events as server-sent events.

use axum::extract::{Path, State};
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response, Sse, sse};
use axum::routing::post;
use axum::{Json, Router};
use flow_runtime::durable::{Error, OwnedRun};
use flow_runtime::{Event, RequestId, Status};
use futures_util::stream;
use serde_json::{Value, json};
use tokio::sync::mpsc;

use crate::Refunds;
use crate::shop::{Shop, refund};

pub fn router(refunds: Refunds) -> Router {
    Router::new()
        .route("/refunds/{id}", post(start).get(show))
        .route("/refunds/{id}/answers/{request}", post(answer))
        .with_state(refunds)
}

async fn start(
    State(refunds): State<Refunds>,
    Path(id): Path<String>,
    Json(claim): Json<refund::Claim>,
) -> Result<Response, Refusal> {
    Ok(follow(refunds.start(&id, claim).await?))
}

async fn show(State(refunds): State<Refunds>, Path(id): Path<String>) -> Result<Response, Refusal> {
    let run = refunds.runs().summary(&id).await?;
    let shown = json!({"stage": run.stage, "requests": run.requests()?, "error": run.error()?});
    Ok(Json(shown).into_response())
}

async fn answer(
    State(refunds): State<Refunds>,
    Path((id, request)): Path<(String, RequestId)>,
    Json(answer): Json<Value>,
) -> Result<Response, Refusal> {
    let mut run = refunds.open(&id).await?;
    run.answer(request, answer)?;
    Ok(follow(run))
}

/// The run gets a task of its own, so it goes on if the client hangs up.
fn follow(run: OwnedRun<refund::Graph, Shop>) -> Response {
    let (sender, mut receiver) = mpsc::unbounded_channel();
    tokio::spawn(async move {
        let mut events = run.stream();
        while let Some(event) = events.next().await {
            if let Some((name, data)) = describe(event) {
                _ = sender.send(sse::Event::default().event(name).json_data(data));
            }
        }
    });
    Sse::new(stream::poll_fn(move |context| receiver.poll_recv(context))).into_response()
}

fn describe(event: Event<refund::Graph>) -> Option<(&'static str, Value)> {
    Some(match event {
        Event::ExecutorCompleted { executor, .. } => ("done", json!(executor.name)),
        Event::Requested { id, .. } => ("request", json!(id)),
        Event::Output(text) => ("output", json!(text)),
        Event::RunFinished(Ok(Status::Waiting(_))) => ("end", json!("waiting")),
        Event::RunFinished(Ok(Status::Complete(_))) => ("end", json!("completed")),
        Event::RunFinished(Err(error)) => {
            eprintln!("{error}");
            ("end", json!("failed"))
        }
        _ => return None,
    })
}

struct Refusal(Error);

impl From<Error> for Refusal {
    fn from(error: Error) -> Self {
        Self(error)
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        let status = match self.0 {
            Error::NotFound { .. } => StatusCode::NOT_FOUND,
            Error::Exists { .. } | Error::Busy { .. } => StatusCode::CONFLICT,
            Error::InvalidId { .. } | Error::Answer { .. } => StatusCode::UNPROCESSABLE_ENTITY,
            _ => {
                eprintln!("{}", self.0);
                return StatusCode::INTERNAL_SERVER_ERROR.into_response();
            }
        };
        (status, self.0.to_string()).into_response()
    }
}
