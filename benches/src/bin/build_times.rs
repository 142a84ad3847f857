//! Times `cargo check` after an edit to a workflow file, and prints a Markdown table.
//!
//! ```text
//! cargo run --release --manifest-path benches/Cargo.toml --bin build_times
//! ```

use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{Duration, Instant};
use std::{env, fs, io};

const SIZES: [usize; 2] = [100, 1000];
const SAMPLES: usize = 5;

fn main() -> io::Result<()> {
    let package = scratch_package()?;
    println!("| Executors | `cargo check` after an edit | With no incremental cache |");
    println!("| ---: | ---: | ---: |");
    for executors in SIZES {
        fs::write(package.join("src/main.rs"), program(executors))?;
        let [warm, cold] =
            [true, false].map(|is_incremental| median(&package, executors, is_incremental));
        println!("| {executors} | {:.2?} | {:.2?} |", warm?, cold?);
    }
    Ok(())
}

/// Beside this program, so that its dependencies stay built from one run to the next.
fn scratch_package() -> io::Result<PathBuf> {
    let package = env::current_exe()?.with_file_name("build-times-scratch");
    let runtime = Path::new(env!("CARGO_MANIFEST_DIR")).join("../flow-runtime");
    let manifest = format!(
        "[package]\nname = \"scratch\"\nedition = \"2024\"\n\n[workspace]\n\n\
         [dependencies]\nflow-runtime = {{ path = {runtime:?} }}\n"
    );
    fs::create_dir_all(package.join("src"))?;
    fs::write(package.join("Cargo.toml"), manifest)?;
    Ok(package)
}

fn median(package: &Path, executors: usize, is_incremental: bool) -> io::Result<Duration> {
    let check = |edit| {
        fs::write(package.join("chain.yaml"), workflow(executors, edit))?;
        let mut cargo = Command::new(env!("CARGO"));
        cargo.args(["check", "--quiet"]).current_dir(package);
        cargo.env("CARGO_INCREMENTAL", if is_incremental { "1" } else { "0" });
        let start = Instant::now();
        if cargo.status()?.success() {
            Ok(start.elapsed())
        } else {
            Err(io::Error::other("the check failed"))
        }
    };
    // The first check builds the dependencies.
    check(0)?;
    let mut times = (1..=SAMPLES).map(check).collect::<io::Result<Vec<_>>>()?;
    times.sort();
    Ok(times[SAMPLES / 2])
}

/// A chain. Each `edit` moves every executor to another line and rewires the chain.
fn workflow(executors: usize, edit: usize) -> String {
    let mut names: Vec<_> = (0..executors).map(|n| format!("step{n}")).collect();
    let mut yaml = format!("{}executors:\n", "\n".repeat(edit));
    for name in &names {
        _ = writeln!(yaml, "  {name}: {{input: u64, output: u64}}");
    }
    names.rotate_left(edit);
    let (first, last) = (&names[0], &names[executors - 1]);
    yaml + &format!(
        "start: {first}\nedges:\n  - chain: [{}]\noutputs: [{last}]\n",
        names.join(", ")
    )
}

/// One handler for each executor, written out as an application would have them.
fn program(executors: usize) -> String {
    let mut rust = "use flow_runtime::{Context, Handle, Result, include_workflow};\n\
                    include_workflow!(\"chain.yaml\");\n\
                    struct App;\n\
                    fn main() { drop(chain::Workflow::new(App).stream(0)); }\n"
        .to_owned();
    for n in 0..executors {
        _ = writeln!(
            rust,
            "impl Handle<chain::Step{n}> for App {{\n\
             async fn handle(&self, input: u64, _: &mut Context<'_, chain::Step{n}>) -> Result<u64> {{\n\
             Ok(input + {n}) }} }}"
        );
    }
    rust
}
