//! Times what a user waits for after an edit to a workflow file, and prints Markdown tables.
//!
//! ```text
//! cargo run --release --manifest-path benches/Cargo.toml --bin build_times
//! ```
//!
//! With `-- lsp` it times only the language server.

mod actions;
mod editor;
mod executors;

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};
use std::{env, fs, io};

use flow_benches::python::{self, Peer};

use crate::editor::Editor;

const CHECKOUT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/..");
const SAMPLES: usize = 5;
const CARGO_CHECK_SIZES: [usize; 2] = [100, 1000];
const FLOW_CHECK_SIZE: usize = 2000;
const FLOW_RUN_SIZE: usize = 20;

/// A kind of workflow file.
struct Kind {
    unit: &'static str,
    /// The file, from its size and the number of the edit.
    workflow: fn(usize, usize) -> String,
    /// The `main.rs` that uses a file of that size.
    program: fn(usize) -> String,
}

const KINDS: [Kind; 2] = [
    Kind { unit: "executors", workflow: executors::workflow, program: executors::program },
    Kind { unit: "actions", workflow: actions::workflow, program: actions::program },
];

fn main() -> io::Result<()> {
    let package = scratch_package()?;
    match env::args().nth(1).as_deref() {
        None => {}
        Some("lsp") => return time_flow_lsp(&build_flow(&package)?),
        Some(other) => return Err(io::Error::other(format!("expected `lsp`, found `{other}`"))),
    }
    time_cargo_check(&package)?;
    let flow = build_flow(&package)?;
    time_flow_check(&flow, &package)?;
    time_flow_lsp(&flow)?;
    time_flow_run(&flow, &package)
}

fn time_cargo_check(package: &Path) -> io::Result<()> {
    println!("| File | `cargo check` after an edit | With no incremental cache |");
    println!("| --- | ---: | ---: |");
    for Kind { unit, workflow, program } in KINDS {
        for size in CARGO_CHECK_SIZES {
            fs::write(package.join("src/main.rs"), program(size))?;
            let [warm, cold] = ["1", "0"].map(|incremental| {
                median(|edit| {
                    fs::write(package.join("workflow.yaml"), workflow(size, edit))?;
                    time(cargo("check").current_dir(package).env("CARGO_INCREMENTAL", incremental))
                })
            });
            println!("| {size} {unit} | {:.2?} | {:.2?} |", warm?, cold?);
        }
    }
    Ok(())
}

fn time_flow_check(flow: &Path, package: &Path) -> io::Result<()> {
    let file = package.join("workflow.yaml");
    fs::write(&file, actions::workflow(FLOW_CHECK_SIZE, 0))?;
    let check = median(|_| time(Command::new(flow).arg("check").arg(&file)))?;
    println!("\n| Reading {FLOW_CHECK_SIZE} actions | Time |\n| --- | ---: |");
    println!("| `flow check` | {check:.2?} |");
    match Peer::start("load", &file) {
        Ok(mut peer) => {
            let load = median(|_| {
                let start = Instant::now();
                assert_eq!(peer.work()?, actions::NAME, "wrong result");
                Ok(start.elapsed())
            })?;
            let ratio = load.div_duration_f64(check);
            println!("| `{}` | {load:.2?}, {ratio:.1}× as long |", python::NAME);
        }
        Err(error) => println!("\n{}", python::absence(&error)),
    }
    Ok(())
}

fn time_flow_lsp(flow: &Path) -> io::Result<()> {
    let mut editor = Editor::open(flow, &actions::workflow(FLOW_CHECK_SIZE, 0))?;
    let mut version = 0;
    println!(
        "\n| `flow lsp`, from an edit of {FLOW_CHECK_SIZE} actions to its diagnostics | Time |"
    );
    println!("| --- | ---: |");
    let slip = "- {kind: SendActivity, activity: =Local.lable7}\n";
    for (outcome, addition, mistakes) in [("None", "", 0), ("A misspelt variable", slip, 1)] {
        let answer = median(|edit| {
            let text = actions::workflow(FLOW_CHECK_SIZE, edit) + addition;
            version += 1;
            let start = Instant::now();
            assert_eq!(editor.edit(version, &text)?, mistakes, "wrong result");
            Ok(start.elapsed())
        })?;
        println!("| {outcome} | {answer:.2?} |");
    }
    editor.quit()
}

fn time_flow_run(flow: &Path, package: &Path) -> io::Result<()> {
    // Programs from an earlier measurement would be found ready.
    let cache = package.join("cache");
    if cache.exists() {
        fs::remove_dir_all(&cache)?;
    }
    let file = package.join("workflow.yaml");
    let run = |edit| {
        fs::write(&file, actions::workflow(FLOW_RUN_SIZE, edit))?;
        time(Command::new(flow).arg("run").arg(&file).env("FLOW_CACHE_DIR", &cache))
    };
    let (first, edited, unchanged) = (run(0)?, median(run)?, median(|_| run(0))?);
    println!("\n| `flow run` of {FLOW_RUN_SIZE} actions | Time |\n| --- | ---: |");
    println!("| With an empty cache, once | {first:.2?} |");
    println!("| After an edit | {edited:.2?} |\n| Unchanged | {unchanged:.2?} |");
    Ok(())
}

/// Beside this program, so that its dependencies stay built from one run to the next.
fn scratch_package() -> io::Result<PathBuf> {
    let package = env::current_exe()?.with_file_name("build-times-scratch");
    let runtime = Path::new(CHECKOUT).join("flow-runtime");
    let manifest = format!(
        "[package]\nname = \"scratch\"\nedition = \"2024\"\n\n[workspace]\n\n\
         [dependencies]\nflow-runtime = {{ path = {runtime:?} }}\n"
    );
    fs::create_dir_all(package.join("src"))?;
    fs::write(package.join("Cargo.toml"), manifest)?;
    Ok(package)
}

/// The `flow` command, optimised as `cargo install` would have it.
fn build_flow(package: &Path) -> io::Result<PathBuf> {
    let target = package.join("target");
    let mut build = cargo("build");
    build.args(["--release", "--locked", "--package", "flow-cli", "--target-dir"]).arg(&target);
    time(build.current_dir(CHECKOUT))?;
    Ok(target.join("release/flow"))
}

fn cargo(subcommand: &str) -> Command {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args([subcommand, "--quiet"]);
    cargo
}

/// Of the samples numbered from 1. Sample 0 warms up, and builds any dependencies.
fn median(mut sample: impl FnMut(usize) -> io::Result<Duration>) -> io::Result<Duration> {
    sample(0)?;
    let mut times = (1..=SAMPLES).map(sample).collect::<io::Result<Vec<_>>>()?;
    times.sort();
    Ok(times[SAMPLES / 2])
}

fn time(command: &mut Command) -> io::Result<Duration> {
    let start = Instant::now();
    let output = command.stdout(Stdio::null()).output()?;
    if output.status.success() {
        return Ok(start.elapsed());
    }
    eprint!("{}", String::from_utf8_lossy(&output.stderr));
    Err(io::Error::other(format!("{command:?} failed")))
}
