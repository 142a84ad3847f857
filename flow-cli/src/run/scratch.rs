//! The one crate in which every workflow is built, so that dependencies are built only once.
//!
//! ```text
//! sources/   the runtime, unpacked from this binary
//! program/   the crate, whose `main.rs` is replaced for each workflow
//! target/    cargo's
//! ```

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use serde::Deserialize;
use xxhash_rust::xxh3::xxh3_128;

use crate::sources::{self, LOCK_FILE, RUNTIME, RUNTIME_DIGEST, write};

const MANIFEST: &str = include_str!("scratch.toml");
/// Cargo tracks the variable, so it sees a new program even where file times are too coarse to tell.
const PRELUDE: &str = "#![allow(warnings)]\nconst _: &str = env!(\"FLOW_PROGRAM_KEY\");\n";
const NO_RUST: &str = "`flow` compiles the workflow, and needs Rust's `cargo` and `rustc`";

/// A name for the program that is built from `code`, with these features of its crate.
pub(super) fn key(code: &str, features: &[&str]) -> String {
    digest(&[RUNTIME_DIGEST, LOCK_FILE, MANIFEST, code, &features.join(",")])
}

fn digest(parts: &[&str]) -> String {
    format!("{:032x}", xxh3_128(parts.join("\0").as_bytes()))
}

pub(super) struct Scratch {
    sources: PathBuf,
    program: PathBuf,
    target: PathBuf,
}

impl Scratch {
    pub(super) fn at(folder: PathBuf) -> Self {
        let [sources, program, target] = ["sources", "program", "target"].map(|it| folder.join(it));
        Self { sources, program, target }
    }

    /// The path of the executable, which the next build overwrites.
    pub(super) fn build(&self, code: &str, features: &[&str], key: &str) -> Result<PathBuf> {
        let unwritable = |folder: &Path| format!("cannot write to `{}`", folder.display());
        let is_unpacked_anew = self.unpack().with_context(|| unwritable(&self.sources))?;
        self.write_program(code).with_context(|| unwritable(&self.program))?;
        // Cargo would keep what other compilers and versions of dependencies have left, for ever.
        renew(&self.target, &self.toolchain()?, || Ok(()))
            .with_context(|| unwritable(&self.target))?;

        let features = features.join(",");
        let built_before = self.target.join(format!("built-with-{features}"));
        let is_long = is_unpacked_anew || !built_before.exists();
        if is_long {
            writeln!(io::stderr(), "Building the runtime first; later runs will reuse it")?;
        }
        let cargo = Command::new("cargo")
            .args(["build", "--message-format=json-render-diagnostics"])
            .args((!is_long).then_some("--quiet"))
            .args(["--features", &features])
            .arg("--target-dir")
            .arg(&self.target)
            .env("CARGO_INCREMENTAL", "0")
            .env("FLOW_PROGRAM_KEY", key)
            .current_dir(&self.program)
            .stdin(Stdio::null())
            .stderr(Stdio::inherit())
            .output()
            .context(NO_RUST)?;
        ensure!(cargo.status.success(), "cargo could not build `{}`", self.program.display());
        write(&built_before, "").with_context(|| unwritable(&self.target))?;
        executable(&cargo.stdout).context("cargo did not say where the program is")
    }

    fn unpack(&self) -> io::Result<bool> {
        renew(&self.sources, RUNTIME_DIGEST, || sources::unpack(RUNTIME, &self.sources))
    }

    fn write_program(&self, code: &str) -> io::Result<()> {
        // Cargo keeps the versions in the workspace's lock file, and drops what is not needed.
        renew(&self.program, &digest(&[LOCK_FILE, MANIFEST]), || {
            write(&self.program.join("Cargo.toml"), MANIFEST)?;
            write(&self.program.join("Cargo.lock"), LOCK_FILE)
        })?;
        write(&self.program.join("src/main.rs"), [PRELUDE, code].concat())
    }

    /// A digest of all that decides how dependencies are built.
    fn toolchain(&self) -> Result<String> {
        let rustc = env::var_os("RUSTC").unwrap_or_else(|| "rustc".into());
        let version =
            Command::new(rustc).arg("-V").current_dir(&self.program).output().context(NO_RUST)?;
        let flags = env::var("RUSTFLAGS").unwrap_or_default();
        let registry_packages = LOCK_FILE.lines().filter(|line| line.starts_with("checksum"));
        let packages: String = registry_packages.collect();
        Ok(digest(&[&String::from_utf8_lossy(&version.stdout), &flags, &packages, MANIFEST]))
    }
}

/// Empties `folder` and calls `fill`, unless it was last filled for `stamp`. Returns whether it did.
fn renew(folder: &Path, stamp: &str, fill: impl FnOnce() -> io::Result<()>) -> io::Result<bool> {
    let stamp_file = folder.join("stamp");
    if fs::read_to_string(&stamp_file).is_ok_and(|found| found == stamp) {
        return Ok(false);
    }
    if folder.exists() {
        // The stamp goes first and comes last, so that half a folder never passes for a whole one.
        fs::write(&stamp_file, "")?;
        fs::remove_dir_all(folder)?;
    }
    fill()?;
    write(&stamp_file, stamp)?;
    Ok(true)
}

fn executable(cargo_messages: &[u8]) -> Option<PathBuf> {
    #[derive(Deserialize)]
    struct Artifact {
        executable: PathBuf,
    }

    let mut lines = cargo_messages.rsplit(|&byte| byte == b'\n');
    lines.find_map(|line| Some(serde_json::from_slice::<Artifact>(line).ok()?.executable))
}
