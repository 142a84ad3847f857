//! Packs Flow's sources into the `flow` binary, for `flow run` and `flow new`.

use std::error::Error;
use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::{env, fs};

use walkdir::WalkDir;
use xxhash_rust::xxh3::Xxh3;

const RUNTIME: &[&str] = &["flow-connect", "flow-fx", "flow-runtime"];
const COMPILER: &[&str] = &["flow-compiler", "flow-macros"];
const LICENCES: [&str; 2] = ["LICENSE-APACHE", "LICENSE-MIT"];

type Result<T> = std::result::Result<T, Box<dyn Error>>;
/// Each file's path in the workspace, and where it is now.
type Files = Vec<(PathBuf, PathBuf)>;

fn main() -> Result<()> {
    let root = Path::new(&env::var("CARGO_MANIFEST_DIR")?).join("..");
    let out = PathBuf::from(env::var("OUT_DIR")?);

    // The crates inherit from `[workspace]`. The package beside it is not packed.
    let mut manifest: toml::Table = fs::read_to_string(watched(&root, "Cargo.toml"))?.parse()?;
    manifest.retain(|key, _| key == "workspace");
    manifest["workspace"]["members"] = [RUNTIME, COMPILER].concat().into();
    fs::write(out.join("workspace.toml"), manifest.to_string())?;

    let mut runtime = files_of(&root, RUNTIME)?;
    runtime.push(("Cargo.toml".into(), out.join("workspace.toml")));
    let digest = pack(&runtime, &out.join("runtime.rs"))?;
    println!("cargo::rustc-env=FLOW_RUNTIME_DIGEST={digest:032x}");

    let mut compiler = files_of(&root, COMPILER)?;
    compiler.extend(LICENCES.map(|name| (name.into(), watched(&root, name))));
    pack(&compiler, &out.join("compiler.rs")).map(drop)
}

fn watched(root: &Path, name: &str) -> PathBuf {
    let path = root.join(name);
    println!("cargo::rerun-if-changed={}", path.display());
    path
}

fn files_of(root: &Path, crates: &[&str]) -> Result<Files> {
    let mut files = Files::new();
    for part in crates.iter().flat_map(|name| ["Cargo.toml", "src"].map(|p| format!("{name}/{p}")))
    {
        for entry in WalkDir::new(watched(root, &part)).sort_by_file_name() {
            let path = entry?.into_path();
            if path.is_file() {
                files.push((path.strip_prefix(root)?.to_owned(), path));
            }
        }
    }
    Ok(files)
}

/// Writes the expression that includes `files`, and returns their digest.
fn pack(files: &Files, to: &Path) -> Result<u128> {
    let (mut list, mut digest) = (String::new(), Xxh3::new());
    for (name, path) in files {
        writeln!(list, "({name:?}, include_bytes!({path:?})),")?;
        digest.update(name.as_os_str().as_encoded_bytes());
        digest.update(&fs::read(path)?);
    }
    fs::write(to, format!("&[{list}]"))?;
    Ok(digest.digest128())
}
