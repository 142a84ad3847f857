//! `flow new`.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde_json::json;

use crate::sources::{self, COMPILER, LOCK_FILE, RUNTIME};

/// Where a project keeps its copy of Flow.
const VENDOR: &str = "vendor/flow";
const TEMPLATE: [(&str, &str); 4] = [
    (".gitignore", "/target\n"),
    ("src/main.rs", include_str!("template/main.rs")),
    ("workflows/welcome.yaml", include_str!("template/welcome.yaml")),
    ("workflows/welcome.test.yaml", include_str!("template/welcome.test.yaml")),
];
/// Cargo has folders of these names where it would put the program.
const RESERVED_NAMES: [&str; 4] = ["build", "deps", "examples", "incremental"];

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// The folder to make, whose name becomes the package's.
    #[arg(value_name = "NAME", value_hint = clap::ValueHint::DirPath)]
    folder: PathBuf,
    /// Depend on Flow's repository at this URL, in place of a copy in `vendor/flow`.
    #[arg(long, value_name = "URL", value_hint = clap::ValueHint::Url)]
    git: Option<lsp_types::Url>,
}

pub(crate) fn run(arguments: &Arguments) -> Result<bool> {
    let (folder, shown) = (&arguments.folder, arguments.folder.display());
    let name = package_name(folder)?;
    let is_free = match fs::read_dir(folder) {
        Ok(mut entries) => entries.next().is_none(),
        Err(_) => !folder.exists(),
    };
    ensure!(is_free, "`{shown}` exists, and is not an empty folder");
    write_project(arguments, &name).with_context(|| format!("cannot write to `{shown}`"))?;
    writeln!(
        io::stderr(),
        "Made the project `{name}`. In `{shown}`, try `cargo run` and `flow test`."
    )?;
    Ok(true)
}

fn package_name(folder: &Path) -> Result<String> {
    let name = std::path::absolute(folder)?.file_name().unwrap_or_default().display().to_string();
    ensure!(
        name.starts_with(char::is_alphabetic)
            && name.chars().all(|c| c.is_alphabetic() || matches!(c, '0'..='9' | '-' | '_')),
        "`{name}` cannot name a package: start with a letter, and use letters, digits, `-` and `_`"
    );
    let is_ours =
        RUNTIME.iter().chain(COMPILER).any(|(file, _)| Path::new(file).starts_with(&name));
    ensure!(
        !is_ours && !RESERVED_NAMES.contains(&name.as_str()),
        "`{name}` cannot name a package: cargo or Flow has that name in use"
    );
    Ok(name)
}

fn write_project(Arguments { folder, git }: &Arguments, name: &str) -> io::Result<()> {
    let source = match git {
        Some(url) => format!("git = {}", json!(url)),
        None => {
            sources::unpack(RUNTIME, &folder.join(VENDOR))?;
            sources::unpack(COMPILER, &folder.join(VENDOR))?;
            // Cargo keeps these versions, which Flow was tested with, and drops what is not needed.
            sources::write(&folder.join("Cargo.lock"), LOCK_FILE)?;
            format!("path = \"{VENDOR}/flow-runtime\"")
        }
    };
    let manifest = format!(include_str!("template/manifest.toml"), name = name, source = source);
    sources::write(&folder.join("Cargo.toml"), manifest)?;
    TEMPLATE.iter().try_for_each(|(file, content)| sources::write(&folder.join(file), content))
}
