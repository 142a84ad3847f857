//! Microsoft's Python runtime, in a process that stays up between samples.

use std::env;
use std::io::{self, BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, ChildStdout, Command, Stdio};

/// The peer, as tables name it.
pub const NAME: &str = "agent-framework-declarative";

/// A running `python/peer.py`.
pub struct Peer {
    process: Child,
    replies: BufReader<ChildStdout>,
}

impl Peer {
    /// Starts the interpreter that `FLOW_BENCH_PYTHON` names, or else `python3`, on a task of
    /// `peer.py`, and has it do that once to show that it can.
    pub fn start(task: &str, file: &Path) -> io::Result<Self> {
        let python = env::var_os("FLOW_BENCH_PYTHON").unwrap_or_else(|| "python3".into());
        let mut process = Command::new(python)
            .arg(concat!(env!("CARGO_MANIFEST_DIR"), "/python/peer.py"))
            .arg(task)
            .arg(file)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()?;
        let replies = BufReader::new(process.stdout.take().expect("it was piped"));
        let mut peer = Self { process, replies };
        // Its imports print too.
        while peer.read_line()? != "ready" {}
        peer.work()?;
        Ok(peer)
    }

    /// Has the task done once, and gives its result.
    pub fn work(&mut self) -> io::Result<String> {
        writeln!(self.process.stdin.as_mut().expect("it was piped"))?;
        self.read_line()
    }

    fn read_line(&mut self) -> io::Result<String> {
        let line = (&mut self.replies).lines().next();
        line.unwrap_or_else(|| Err(io::Error::other("it stopped with the error above")))
    }
}

impl Drop for Peer {
    fn drop(&mut self) {
        // Waiting closes its input, at which it ends.
        _ = self.process.wait();
    }
}

/// What to print in place of the peer's figure.
pub fn absence(error: &io::Error) -> String {
    format!(
        "`{NAME}` was not measured, because it is not installed or does not work: {error}. \
         docs/performance.md says how to install it."
    )
}
