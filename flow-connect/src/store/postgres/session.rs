//! One connection to the server, which is also its owner's sign of life.
//!
//! The session holds an advisory lock on the owner's number. The server lifts that when the process
//! dies, and ends the session when it has been silent for as long as a lease lasts.

use flow_runtime::BoxError;
use tokio_postgres::{Client, Config};
use tokio_postgres_rustls::MakeRustlsConnect;

use super::statements::Statements;
use crate::store::Options;
use crate::store::database::{VERSION, check_version};

/// The first with `idle_session_timeout`.
const OLDEST_SERVER: i32 = 14;
/// The advisory lock for creating tables. It is negative, so it is no owner's.
const SCHEMA_LOCK: i64 = -i64::from_be_bytes(*b"FlowRuns");

pub(super) struct Session {
    pub(super) client: Client,
    pub(super) statements: Statements,
}

impl Session {
    pub(super) async fn start(
        config: &Config,
        tls: MakeRustlsConnect,
        owner: i64,
        options: Options,
    ) -> Result<Self, BoxError> {
        let (mut client, connection) = config.connect(tls).await?;
        tokio::spawn(connection);
        configure(&client, options).await?;
        check_tables(&mut client, options.may_create).await?;
        enter(&client, owner).await?;
        Ok(Self { statements: Statements::prepare(&client).await?, client })
    }
}

async fn configure(client: &Client, options: Options) -> Result<(), BoxError> {
    let sql = "SELECT current_setting('server_version_num')::integer / 10000";
    let server: i32 = client.query_one(sql, &[]).await?.try_get(0)?;
    if server < OLDEST_SERVER {
        return Err(
            format!("it is PostgreSQL {server}; Flow needs {OLDEST_SERVER} or later").into()
        );
    }
    let [lease, timeout] = [options.lease, options.timeout].map(|it| it.as_millis().to_string());
    // Every value of `synchronous_commit` but `off` waits for the server's own disk.
    let sql = "SELECT set_config('idle_session_timeout', $1, false),
        set_config('idle_in_transaction_session_timeout', $1, false),
        set_config('tcp_user_timeout', $1, false),
        set_config('lock_timeout', $2, false),
        set_config('default_transaction_isolation', 'read committed', false),
        CASE current_setting('synchronous_commit')
            WHEN 'off' THEN set_config('synchronous_commit', 'on', false) END";
    client.execute(sql, &[&lease, &timeout]).await?;
    Ok(())
}

async fn check_tables(client: &mut Client, may_create: bool) -> Result<(), BoxError> {
    // Replicas that start at once take turns. `IF NOT EXISTS` alone would let them collide.
    let transaction = client.transaction().await?;
    transaction.execute("SELECT pg_advisory_xact_lock($1)", &[&SCHEMA_LOCK]).await?;
    let sql = "SELECT count(*) FROM pg_tables WHERE schemaname = current_schema()
        AND tablename IN ('flow_schema', 'flow_runs', 'flow_entries')";
    if transaction.query_one(sql, &[]).await?.try_get::<_, i64>(0)? == 0 {
        if !may_create {
            return Err("it holds no store".into());
        }
        transaction.batch_execute(include_str!("schema.sql")).await?;
        transaction.execute("INSERT INTO flow_schema VALUES ($1)", &[&VERSION]).await?;
    }
    let found = transaction.query_one("SELECT version FROM flow_schema", &[]).await;
    match found.and_then(|row| row.try_get(0)) {
        Ok(version) => check_version(version)?,
        Err(error) if super::is_lost(&error) => return Err(error.into()),
        Err(error) => {
            let cause = super::explain(&error);
            return Err(format!("it has `flow_` tables that Flow cannot use ({cause})").into());
        }
    }
    Ok(transaction.commit().await?)
}

/// Once this has the lock, whatever the owner's last session was doing is committed or undone.
async fn enter(client: &Client, owner: i64) -> Result<(), tokio_postgres::Error> {
    // The server may not have noticed yet that the last session's connection is broken.
    let sql = "SELECT pg_terminate_backend(pid) FROM pg_locks
        WHERE locktype = 'advisory' AND mode = 'ExclusiveLock' AND objsubid = 1
        AND (classid::bigint << 32 | objid::bigint) = $1";
    client.execute(sql, &[&owner]).await?;
    client.execute("SELECT pg_advisory_lock($1)", &[&owner]).await.map(drop)
}
