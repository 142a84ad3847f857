//! The report of a run that is about to begin in another process.

use std::fs;
use std::path::{self, Path};

use anyhow::{Context, Result, ensure};
use flow_compiler::picture::Picture;
use tempfile::{NamedTempFile, TempPath};

pub(crate) struct Pending<'a> {
    page: &'a Path,
    timeline: TempPath,
}

impl<'a> Pending<'a> {
    /// A mistyped path is found now, before the run has cost anything.
    pub(crate) fn new(page: &'a Path) -> Result<Self> {
        let has_folder = path::absolute(page)?.parent().is_some_and(Path::is_dir);
        ensure!(has_folder, "cannot write `{}`: there is no such folder", page.display());
        ensure!(!page.is_dir(), "cannot write `{}`: it is a folder", page.display());
        let timeline = NamedTempFile::new().context("cannot make a temporary file")?;
        Ok(Self { page, timeline: timeline.into_temp_path() })
    }

    /// Where the run is to leave what it did.
    pub(crate) fn timeline(&self) -> &Path {
        &self.timeline
    }

    pub(crate) fn finish(self, picture: &Picture, id: Option<&str>) -> Result<()> {
        let json = fs::read(&self.timeline).context("cannot read a temporary file")?;
        ensure!(!json.is_empty(), "there is no run to report in `{}`", self.page.display());
        super::write(self.page, picture, id, &serde_json::from_slice(&json)?)
    }
}
