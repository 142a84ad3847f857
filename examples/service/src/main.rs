//! A web service whose refunds outlast its restarts. It checks nobody's identity, so it listens on
//! loopback only.
//!
//! ```text
//! cargo run -p refund-service -- refunds.db 3000
//! curl localhost:3000/refunds/r1 --json '{"order": 7042, "dollars": 480}'
//! # Stop the service, and start it again.
//! curl localhost:3000/refunds/r1
//! curl localhost:3000/refunds/r1/answers/1 --json '"approved"'
//! ```

mod routes;
mod shop;

use std::env;
use std::net::Ipv4Addr;

use flow_connect::store::SqlStore;
use flow_runtime::Result;
use flow_runtime::durable::{Durable, Stage};
use tokio::net::TcpListener;

use self::shop::{Shop, refund};

type Refunds = Durable<refund::Graph, Shop>;

#[tokio::main]
async fn main() -> Result<()> {
    let [_, database, port] = &env::args().collect::<Vec<_>>()[..] else {
        return Err("usage: refund-service DATABASE PORT".into());
    };
    let refunds = refund::Workflow::new(Shop).durable(SqlStore::open(database).await?);
    resume_interrupted(&refunds).await?;

    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port.parse()?)).await?;
    println!("listening on {}", listener.local_addr()?);
    Ok(axum::serve(listener, routes::router(refunds)).await?)
}

/// Takes on the runs that the last process was in the middle of. Those that wait need nothing.
async fn resume_interrupted(refunds: &Refunds) -> Result<()> {
    let mut after = None;
    loop {
        let page = refunds.runs().list(after.as_deref(), 1000).await?;
        let Some(last) = page.last() else { return Ok(()) };
        after = Some(last.run.clone());
        for summary in page.into_iter().filter(|summary| summary.stage == Stage::Running) {
            let refunds = refunds.clone();
            tokio::spawn(async move {
                if let Err(error) = refunds.resume(&summary.run).await {
                    eprintln!("{error}");
                }
            });
        }
    }
}
