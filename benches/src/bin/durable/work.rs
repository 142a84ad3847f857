//! What every engine does, and how it is timed.

use std::path::Path;
use std::pin::Pin;
use std::time::Instant;

use flow_connect::store::Fsync;

pub const STATE_BYTES: usize = 1024;

/// The state after a step. It has no more in common with the last than chance gives it.
#[inline(never)]
pub fn text_at(step: u64) -> String {
    let mut random = fastrand::Rng::with_seed(step);
    let mut bytes = vec![0; STATE_BYTES];
    random.fill(&mut bytes);
    bytes.iter_mut().for_each(|byte| *byte = b'a' + *byte % 16);
    String::from_utf8(bytes).expect("letters are UTF-8")
}

/// One row of the table.
#[derive(Clone, Copy)]
pub struct Work {
    pub fsync: Fsync,
    pub runs: usize,
    pub steps: u64,
}

impl Work {
    /// SQLite's name for `fsync`. Every engine has this, and a write-ahead log.
    pub fn synchronous(self) -> &'static str {
        match self.fsync {
            Fsync::Always => "FULL",
            Fsync::Rarely => "NORMAL",
            Fsync::Never => "OFF",
        }
    }
}

/// Takes a row's runs to their ends under new ids, and gives their last states.
pub type Sample = Box<dyn FnMut(u64) -> Pin<Box<dyn Future<Output = Vec<String>>>>>;

pub struct Contender {
    work: Work,
    sample: Sample,
    seconds: Vec<f64>,
}

impl Contender {
    pub fn new(work: Work, sample: Sample) -> Self {
        Self { work, sample, seconds: Vec::new() }
    }

    pub async fn take_turn(&mut self) {
        let Work { runs, steps, .. } = self.work;
        let start = Instant::now();
        let states = (self.sample)(self.seconds.len() as u64).await;
        self.seconds.push(start.elapsed().as_secs_f64() / (runs as u64 * steps) as f64);
        assert!(states == vec![text_at(steps); runs], "wrong result");
    }

    /// The median for a step. The first turn only warms up.
    pub fn seconds(&self) -> f64 {
        median(self.seconds[1..].to_vec())
    }

    /// Makes sure that the state of every step has been stored.
    pub fn check_size(&self, database: &Path) {
        let steps = self.seconds.len() * self.work.runs * self.work.steps as usize;
        let stored = size(database);
        assert!(stored >= steps * STATE_BYTES, "{} is too small", database.display());
    }
}

/// The bytes of a database, those still in its write-ahead log included.
pub fn size(database: &Path) -> usize {
    let sql = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size";
    let connection = rusqlite::Connection::open(database).expect("the database should open");
    connection.query_row(sql, [], |row| row.get::<_, i64>(0)).expect("it has a size") as usize
}

pub fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}
