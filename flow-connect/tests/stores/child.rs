//! Real child processes. A child runs the very test that started it, and plays a part in that.

use std::io::{self, BufRead, BufReader, Lines, Write};
use std::path::PathBuf;
use std::process::{self, ChildStdout, Command, Stdio};
use std::{env, thread};

use rustix::process::{Pid, Resource, Rlimit, Signal, kill_process, setrlimit};
use tokio::signal::unix::{SignalKind, signal};

use crate::site::Site;

/// Sets the child's words apart from the test harness's.
const PREFIX: &str = "child says: ";

/// The part to play, if this process is a child.
pub fn part() -> Option<String> {
    env::var("FLOW_TEST_PART").ok()
}

pub fn inherited_site() -> Option<(String, PathBuf)> {
    Some((env::var("FLOW_TEST_LOCATION").ok()?, env::var_os("FLOW_TEST_FOLDER")?.into()))
}

pub fn say(words: impl std::fmt::Display) {
    println!("{PREFIX}{words}");
}

/// Blocks the thread, and with it the test's runtime, until the parent calls [`Child::go_on`].
pub fn wait_for_parent() {
    io::stdin().lines().next().expect("the parent should be there").unwrap();
}

/// Makes writes beyond this size fail, as they do on a full disk.
pub fn limit_file_size(bytes: Option<u64>) {
    // By default the signal would end the process. The handler stays for good.
    drop(signal(SignalKind::from_raw(Signal::XFSZ.as_raw())).unwrap());
    setrlimit(Resource::Fsize, Rlimit { current: bytes, maximum: None }).unwrap();
}

/// Killed when dropped.
pub struct Child {
    process: process::Child,
    lines: Lines<BufReader<ChildStdout>>,
}

impl Child {
    pub fn start(site: &Site, part: &str) -> Self {
        let mut process = Command::new(env::current_exe().unwrap())
            .arg(
                thread::current()
                    .name()
                    .expect("the harness should name the thread after the test"),
            )
            .args(["--exact", "--include-ignored", "--no-capture"])
            .env("FLOW_TEST_PART", part)
            .env("FLOW_TEST_LOCATION", &site.location)
            .env("FLOW_TEST_FOLDER", &site.folder)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let lines = BufReader::new(process.stdout.take().unwrap()).lines();
        Self { process, lines }
    }

    /// The next thing that it says.
    pub fn hear(&mut self) -> String {
        self.words().next().expect("the child should say more")
    }

    fn words(&mut self) -> impl Iterator<Item = String> {
        self.lines.by_ref().filter_map(|line| Some(line.unwrap().split_once(PREFIX)?.1.to_owned()))
    }

    pub fn go_on(&mut self) {
        writeln!(self.process.stdin.as_ref().unwrap()).unwrap();
    }

    pub fn signal(&self, signal: Signal) {
        kill_process(Pid::from_child(&self.process), signal).unwrap();
    }

    /// Sends SIGKILL. Returns the rest of what it has said.
    pub fn kill(mut self) -> Vec<String> {
        self.process.kill().unwrap();
        self.words().collect()
    }

    /// Lets it end by itself. Returns the rest of what it says.
    pub fn finish(mut self) -> Vec<String> {
        let words = self.words().collect();
        assert!(self.process.wait().unwrap().success());
        words
    }
}

impl Drop for Child {
    fn drop(&mut self) {
        _ = self.process.kill();
        _ = self.process.wait();
    }
}
