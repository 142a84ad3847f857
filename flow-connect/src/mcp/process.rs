//! Starts the servers that speak over stdio.

use std::env;
use std::process::Command;

use flow_runtime::Result;
use rmcp::transport::TokioChildProcess;

/// The variables that a program needs in order to run at all, on Unix and on Windows.
const INHERITED: &[&str] = &[
    "HOME",
    "LANG",
    "LOGNAME",
    "PATH",
    "SHELL",
    "TERM",
    "TMPDIR",
    "USER",
    "APPDATA",
    "LOCALAPPDATA",
    "PATHEXT",
    "PROGRAMFILES",
    "SYSTEMDRIVE",
    "SYSTEMROOT",
    "TEMP",
    "USERNAME",
    "USERPROFILE",
];

/// `pattern` is copied, so that a server that has exited can be started again.
pub(super) fn start(pattern: &Command) -> Result<TokioChildProcess> {
    let mut command = tokio::process::Command::new(pattern.get_program());
    command.args(pattern.get_args()).kill_on_drop(true).env_clear();
    command.envs(INHERITED.iter().filter_map(|name| Some((name, env::var_os(name)?))));
    for (name, value) in pattern.get_envs() {
        match value {
            Some(value) => command.env(name, value),
            None => command.env_remove(name),
        };
    }
    if let Some(folder) = pattern.get_current_dir() {
        command.current_dir(folder);
    }
    let program = pattern.get_program().display();
    Ok(TokioChildProcess::new(command).map_err(|why| format!("cannot start `{program}`: {why}"))?)
}
