//! Empty stores, one for each test.

use std::env;
use std::path::{Path, PathBuf};

use flow_connect::store::{Options, SqlStore};
use flow_runtime::durable::{MemoryStore, Store};
use tempfile::TempDir;
use tokio_postgres::{Client, NoTls};

use crate::child;

/// Where a database is. In a child process, it is the parent's.
pub struct Site {
    pub location: String,
    /// For whatever files the test needs.
    pub folder: PathBuf,
    _removal: Option<TempDir>,
}

pub async fn memory() -> MemoryStore {
    MemoryStore::new()
}

pub async fn sqlite() -> Site {
    Site::new(async |folder| folder.join("runs.db").display().to_string()).await
}

pub async fn postgres() -> Site {
    Site::new(async |_| {
        let server = env::var("FLOW_TEST_POSTGRES").expect("`.ci/postgres` should name the server");
        let name = format!("test_{}", fastrand::u64(..));
        let admin = connect(&format!("{server}/postgres")).await;
        admin.batch_execute(&format!("CREATE DATABASE {name}")).await.unwrap();
        format!("{server}/{name}")
    })
    .await
}

pub async fn connect(url: &str) -> Client {
    let (client, connection) = tokio_postgres::connect(url, NoTls).await.unwrap();
    tokio::spawn(connection);
    client
}

impl Site {
    async fn new(create: impl AsyncFnOnce(&Path) -> String) -> Self {
        if let Some((location, folder)) = child::inherited_site() {
            return Self { location, folder, _removal: None };
        }
        let removal = TempDir::new().unwrap();
        let folder = removal.path().to_owned();
        Self { location: create(&folder).await, folder, _removal: Some(removal) }
    }

    pub async fn open(&self) -> SqlStore {
        self.open_with(SqlStore::options()).await
    }

    pub async fn open_with(&self, options: Options) -> SqlStore {
        options.open(&self.location).await.unwrap()
    }

    /// Why the store does not open.
    pub async fn refusal(&self) -> String {
        SqlStore::open(&self.location).await.unwrap_err().to_string()
    }
}

/// What the tests that need no second process take.
pub trait Open {
    async fn store(&self) -> impl Store;
}

impl Open for MemoryStore {
    async fn store(&self) -> impl Store {
        self.clone()
    }
}

impl Open for Site {
    async fn store(&self) -> impl Store {
        self.open().await
    }
}
