//! Packs the sources that `flow run` builds against into the `flow` binary.

use std::error::Error;
use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::{env, fs};

use walkdir::WalkDir;
use xxhash_rust::xxh3::Xxh3;

const CRATES: [&str; 2] = ["flow-fx", "flow-runtime"];

fn main() -> Result<(), Box<dyn Error>> {
    let root = Path::new(&env::var("CARGO_MANIFEST_DIR")?).join("..");
    let out = PathBuf::from(env::var("OUT_DIR")?);
    let watched = |name: &str| {
        let path = root.join(name);
        println!("cargo::rerun-if-changed={}", path.display());
        path
    };

    // The crates inherit from `[workspace]`. The package beside it is not packed.
    let mut manifest: toml::Table = fs::read_to_string(watched("Cargo.toml"))?.parse()?;
    manifest.retain(|key, _| key == "workspace");
    fs::write(out.join("workspace.toml"), manifest.to_string())?;

    let mut files = vec![(PathBuf::from("Cargo.toml"), out.join("workspace.toml"))];
    for part in CRATES.iter().flat_map(|name| ["Cargo.toml", "src"].map(|p| format!("{name}/{p}")))
    {
        for entry in WalkDir::new(watched(&part)).sort_by_file_name() {
            let path = entry?.into_path();
            if path.is_file() {
                files.push((path.strip_prefix(&root)?.to_owned(), path));
            }
        }
    }

    let (mut list, mut digest) = (String::new(), Xxh3::new());
    for (name, path) in &files {
        writeln!(list, "({name:?}, include_bytes!({path:?})),")?;
        digest.update(name.as_os_str().as_encoded_bytes());
        digest.update(&fs::read(path)?);
    }
    fs::write(out.join("sources.rs"), format!("&[{list}]"))?;
    println!("cargo::rustc-env=FLOW_SOURCES_DIGEST={:032x}", digest.digest128());
    Ok(())
}
