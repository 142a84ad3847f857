//! `flow runs`: looks after the runs in a store, whatever their workflows.

mod view;

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use anyhow::{Context, Result, anyhow, ensure};
use flow_connect::store::SqlStore;
use flow_runtime::durable::timeline::Timeline;
use flow_runtime::durable::{Runs, Stage};
use jiff::{Span, SpanRelativeTo};

use crate::{check, report};

const PAGE: usize = 1000;

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    /// List the runs, and what they wait for.
    List {
        #[command(flatten)]
        store: Store,
        /// Only the runs that are running, waiting, completed or failed.
        #[arg(long)]
        stage: Option<Stage>,
        /// Print one JSON object for each run, a line each.
        #[arg(long)]
        json: bool,
    },
    /// Show a run's open requests and its history.
    Show {
        #[command(flatten)]
        target: Target,
        /// Print one JSON object.
        #[arg(long)]
        json: bool,
        /// In place of printing, write a web page of the run's path, timeline and data.
        #[arg(long, value_name = "PAGE", requires = "workflow", conflicts_with = "json")]
        report: Option<PathBuf>,
        /// The run's workflow file, which the page draws.
        #[arg(long, value_name = "FILE", requires = "report")]
        workflow: Option<PathBuf>,
    },
    /// Copy a run as it stood at an entry of its history. `flow run` takes the copy on.
    Fork {
        #[command(flatten)]
        target: Target,
        /// The entry, as `show` numbers it.
        #[arg(long, value_name = "NUMBER")]
        entry: u64,
        /// The id of the copy.
        #[arg(long, value_name = "ID")]
        to: String,
    },
    /// Remove a run and its history, unless it has an owner.
    Delete(Target),
    /// Remove the runs that completed long enough ago.
    Prune {
        #[command(flatten)]
        store: Store,
        /// Such as `30d` or `12h`.
        #[arg(long, value_name = "AGE", value_parser = age)]
        older_than: Duration,
    },
}

#[derive(clap::Args)]
pub(crate) struct Store {
    /// An SQLite file, or a `postgres://` URL.
    #[arg(long, value_name = "DB")]
    store: String,
}

#[derive(clap::Args)]
pub(crate) struct Target {
    #[command(flatten)]
    store: Store,
    /// The run's id.
    #[arg(required_unless_present = "run")]
    id: Option<String>,
    /// The same, as `flow run` takes it.
    #[arg(long, value_name = "ID", conflicts_with = "id")]
    run: Option<String>,
}

fn age(text: &str) -> Result<Duration> {
    let age =
        text.parse::<Span>().and_then(|it| it.to_duration(SpanRelativeTo::days_are_24_hours()));
    let age = age.ok().context("write it as `30d`, `12h` or `90m`")?;
    ensure!(!age.is_negative(), "it is negative");
    Ok(age.unsigned_abs())
}

impl Store {
    /// A mistyped path is an error, and no new store.
    async fn connect(&self) -> Result<SqlStore> {
        Ok(SqlStore::options().create(false).open(&self.store).await?)
    }

    async fn open(&self) -> Result<Runs> {
        self.connect().await.map(Runs::new)
    }
}

impl Target {
    fn id(&self) -> Result<&str> {
        self.id.as_deref().or(self.run.as_deref()).context("no run is named")
    }

    async fn open(&self) -> Result<(Runs, &str)> {
        Ok((self.store.open().await?, self.id()?))
    }
}

pub(crate) fn run(command: &Command) -> Result<bool> {
    let runtime = tokio::runtime::Builder::new_current_thread().build()?;
    // The message of a store's error has its source in it already.
    let plain = |error: anyhow::Error| match error.is::<flow_runtime::durable::Error>() {
        true => anyhow!("{error}"),
        false => error,
    };
    runtime.block_on(perform(command)).map(|()| true).map_err(plain)
}

async fn perform(command: &Command) -> Result<()> {
    let mut out = io::BufWriter::new(io::stdout());
    match command {
        Command::List { store, stage, json } => {
            let (runs, mut after, mut table) = (store.open().await?, None, view::Table::of_runs());
            while let page = runs.list(after.as_deref(), PAGE).await?
                && let Some(last) = page.last()
            {
                for summary in page.iter().filter(|it| stage.is_none_or(|stage| it.stage == stage))
                {
                    let run = view::Run::of(summary)?;
                    if *json { run.write_json(&mut out)? } else { table.push(run.row()) }
                }
                after = Some(last.run.clone());
            }
            table.write(&mut out)?;
        }
        Command::Show { target, report: Some(page), workflow: Some(file), .. } => {
            write_report(target, page, file).await?;
        }
        Command::Show { target, json, .. } => {
            let (runs, id) = target.open().await?;
            let (summary, history) = (runs.summary(id).await?, runs.history(id).await?);
            let run = view::Run::of(&summary)?.with_history(&history)?;
            if *json { run.write_json(&mut out)? } else { run.write(&mut out)? }
        }
        Command::Fork { target, entry, to } => {
            let (runs, id) = target.open().await?;
            runs.fork(id, *entry, to).await?;
            writeln!(out, "Forked `{to}` from entry {entry} of `{id}`")?;
        }
        Command::Delete(target) => {
            let (runs, id) = target.open().await?;
            runs.delete(id).await?;
            writeln!(out, "Deleted `{id}`")?;
        }
        Command::Prune { store, older_than } => {
            let time = SystemTime::now().checked_sub(*older_than).unwrap_or(SystemTime::UNIX_EPOCH);
            let count = store.open().await?.prune(time).await?;
            writeln!(out, "Deleted {count} completed {}", if count == 1 { "run" } else { "runs" })?;
        }
    }
    Ok(out.flush()?)
}

async fn write_report(target: &Target, page: &Path, file: &Path) -> Result<()> {
    let compilation = flow_compiler::compile(Path::new(""), file);
    let program = check::sound(&compilation)?.context("the report needs a sound workflow")?;
    let (picture, id) = (program.picture(), target.id()?);
    let timeline = Timeline::read(&target.store.connect().await?, id).await?;
    let (stored, given) = (&timeline.workflow, &picture.name);
    ensure!(stored == given, "`{id}` is a run of `{stored}`, and not of `{given}`");
    report::write(page, &picture, Some(id), &timeline)
}
