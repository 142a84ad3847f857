//! Flow's own sources, which this binary carries so that it needs no checkout.

use std::path::Path;
use std::{fs, io};

/// Files by their paths in the workspace, as `build.rs` has packed them.
type Pack = &'static [(&'static str, &'static [u8])];

/// What a compiled workflow links against, with the workspace's manifest.
pub(crate) const RUNTIME: Pack = include!(concat!(env!("OUT_DIR"), "/runtime.rs"));
pub(crate) const RUNTIME_DIGEST: &str = env!("FLOW_RUNTIME_DIGEST");
/// What a crate that uses the macro needs besides, with the licences.
pub(crate) const COMPILER: Pack = include!(concat!(env!("OUT_DIR"), "/compiler.rs"));
pub(crate) const LOCK_FILE: &str = include_str!("../../Cargo.lock");

pub(crate) fn unpack(pack: Pack, folder: &Path) -> io::Result<()> {
    pack.iter().try_for_each(|(name, content)| write(&folder.join(name), content))
}

/// Makes the file's folder too.
pub(crate) fn write(file: &Path, content: impl AsRef<[u8]>) -> io::Result<()> {
    file.parent().map_or(Ok(()), fs::create_dir_all)?;
    fs::write(file, content)
}
