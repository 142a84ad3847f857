//! What happened when, by tokio's paused clock.

use std::sync::Mutex;
use std::time::Duration;

use flow_runtime::fx::{DateTime, Host};
use tokio::time::Instant;

pub struct Log {
    start: Instant,
    entries: Mutex<Vec<(u128, String)>>,
}

impl Default for Log {
    fn default() -> Self {
        Self { start: Instant::now(), entries: Mutex::default() }
    }
}

impl Log {
    /// In milliseconds.
    pub fn now(&self) -> u128 {
        self.start.elapsed().as_millis()
    }

    /// Notes that `name` begins, and takes so many milliseconds.
    pub async fn work(&self, name: impl ToString, millis: u64) {
        self.entries.lock().unwrap().push((self.now(), name.to_string()));
        tokio::time::sleep(Duration::from_millis(millis)).await;
    }

    /// When `name` began, each time.
    pub fn times(&self, name: &str) -> Vec<u128> {
        let entries = self.entries.lock().unwrap();
        entries.iter().filter(|(_, entry)| entry == name).map(|&(time, _)| time).collect()
    }

    pub fn names(&self) -> Vec<String> {
        self.entries.lock().unwrap().iter().map(|(_, name)| name.clone()).collect()
    }
}

/// A host whose time is tokio's, from the start of 1970, and whose random numbers are all alike.
#[derive(Clone, Copy)]
pub struct Paused {
    pub start: Instant,
    pub random: u64,
}

impl Paused {
    /// With the longest waits between attempts.
    pub fn new() -> Self {
        Self { start: Instant::now(), random: u64::MAX }
    }
}

impl Host for Paused {
    fn now(&self) -> DateTime {
        DateTime::from_unix_millis(self.start.elapsed().as_millis() as i64)
    }

    fn random(&self) -> u64 {
        self.random
    }
}
