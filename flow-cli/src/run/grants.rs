//! What a run without a script may reach beyond what its file names.

use serde::Serialize;

#[derive(clap::Args, Serialize)]
pub(super) struct Grants {
    /// Let the run reach this origin, even by an address that a user or a model wrote.
    #[arg(long = "allow", value_name = "ORIGIN", conflicts_with = "script")]
    origins: Vec<String>,
    /// Start this MCP server when the run calls `stdio:NAME`.
    #[arg(long = "mcp", value_name = "NAME=COMMAND", value_parser = process, conflicts_with = "script")]
    processes: Vec<Process>,
}

/// Its name, its program, and that program's arguments.
type Process = (String, String, Vec<String>);

fn process(text: &str) -> Result<Process, &'static str> {
    let (name, command) = text.split_once('=').ok_or("write a name, `=` and a command")?;
    let mut words = shlex::split(command).ok_or("a quote is not closed")?.into_iter();
    Ok((name.to_owned(), words.next().ok_or("the command is empty")?, words.collect()))
}
