//! Runs a second, of one workflow of five calls: compiled by Flow, and written by hand on the SDK.
//!
//! The two take turns on one server, so that a change in the machine's load meets both.

use std::env;
use std::time::{Duration, Instant, SystemTime};

use flow_connect::temporal::{Client, sdk_client};
use flow_runtime::{Context, Handle, Result, include_workflow};
use futures::future::select;
use futures::stream::{self, StreamExt, TryStreamExt};
use sdk_client::{ClientOptions, ConnectionOptions, WorkflowStartOptions};
use temporalio_macros::{activities, workflow, workflow_methods};
use temporalio_sdk::activities::{ActivityContext, ActivityError};
use temporalio_sdk::{
    ActivityOptions, Runtime, Worker, WorkerOptions, WorkflowContext, WorkflowResult, workflows,
};

include_workflow!("benches/diamond.yaml");

const ROUNDS: usize = 8;
const RUNS: u64 = 48;
const RUNS_AT_ONCE: usize = 16;

struct App;

macro_rules! increments {
    ($($executor:ty),*) => {$(
        impl Handle<$executor> for App {
            async fn handle(&self, number: u64, _: &mut Context<'_, $executor>) -> Result<u64> {
                Ok(number + 1)
            }
        }
    )*};
}

increments!(diamond::First, diamond::Left, diamond::Right, diamond::Last);

impl Handle<diamond::Add> for App {
    async fn handle(&self, numbers: Vec<u64>, _: &mut Context<'_, diamond::Add>) -> Result<u64> {
        Ok(numbers.iter().sum())
    }
}

#[activities]
impl App {
    #[activity]
    async fn increment(_: ActivityContext, number: u64) -> Result<u64, ActivityError> {
        Ok(number + 1)
    }

    #[activity]
    async fn add(_: ActivityContext, numbers: Vec<u64>) -> Result<u64, ActivityError> {
        Ok(numbers.iter().sum())
    }
}

#[workflow]
#[derive(Default)]
struct ByHand;

#[workflow_methods]
impl ByHand {
    #[run]
    async fn run(context: &mut WorkflowContext<Self>, number: u64) -> WorkflowResult<u64> {
        let options = || ActivityOptions::start_to_close_timeout(Duration::from_secs(60));
        let increment = |number: u64| context.execute_activity(App::increment, number, options());
        let first = increment(number).await?;
        let (left, right) = workflows::join!(increment(first), increment(first));
        let sum = context.execute_activity(App::add, vec![left?, right?], options()).await?;
        Ok(increment(sum).await?)
    }
}

/// How long it takes to make `RUNS` runs, and to check their results.
async fn time(run: impl AsyncFn(String, u64) -> Result<u64>) -> Result<Duration> {
    let (batch, start) = (SystemTime::UNIX_EPOCH.elapsed()?.as_nanos(), Instant::now());
    let checked = async |number| -> Result<()> {
        assert_eq!(run(format!("{batch}-{number}"), number).await?, 2 * (number + 2) + 1);
        Ok(())
    };
    stream::iter(0..RUNS).map(&checked).buffer_unordered(RUNS_AT_ONCE).try_collect::<()>().await?;
    Ok(start.elapsed())
}

async fn compare(client: &Client, sdk: &sdk_client::Client) -> Result<()> {
    let flow = async |id: String, number| {
        Ok(client.start::<diamond::Graph>(&id, number).await?.result().await?.outputs[0])
    };
    let by_hand = async |id: String, number| {
        let options = WorkflowStartOptions::new("by-hand", id).build();
        let handle = sdk.start_workflow(ByHand::run, number, options).await?;
        Ok(handle.get_result(Default::default()).await?)
    };
    // A round to warm up.
    time(&flow).await.and(time(&by_hand).await)?;
    let mut totals = [Duration::ZERO; 2];
    for round in 0..ROUNDS {
        for side in [round % 2, 1 - round % 2] {
            totals[side] += if side == 0 { time(&flow).await? } else { time(&by_hand).await? };
        }
    }
    let [flow, by_hand] = totals.map(|total| (ROUNDS as u64 * RUNS) as f64 / total.as_secs_f64());
    println!(
        "Flow     {flow:.1} runs/s\nBy hand  {by_hand:.1} runs/s\nRatio    {:.2}",
        by_hand / flow
    );
    Ok(())
}

#[tokio::main]
async fn main() -> Result<()> {
    let url = env::var("TEMPORAL_URL").map_err(|_| "run this through .ci/temporal")?;
    let connection = ConnectionOptions::new(sdk_client::Url::parse(&url)?).build();
    let sdk =
        sdk_client::Client::connect(connection, ClientOptions::new("default").build()).await?;
    let client = Client::new(sdk.clone(), "flow");
    let options =
        WorkerOptions::new("by-hand").register_activities(App).register_workflow::<ByHand>()?;
    let runtime = Runtime::from_current_tokio(Default::default())?;
    let mut rival = Worker::new(&runtime, sdk.clone(), options.build())?;
    let mut compared = Err("a worker has stopped".into());
    let comparing = Box::pin(async { compared = compare(&client, &sdk).await });
    let worker = client.worker().serve(diamond::Workflow::new(App));
    worker.run_until(select(comparing, Box::pin(rival.run()))).await?;
    compared
}
