//! The file that `--plot` names.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use surefoot_scene::OutputFile;

use crate::play::refuse_to_overwrite;

/// Opened before the work, so that a bad path is told at once.
pub struct PlotFile<'a> {
    path: &'a Path,
    file: OutputFile,
}

pub fn cannot_write(path: &Path) -> impl Fn(io::Error) -> String {
    move |error| format!("cannot write {}: {error}", path.display())
}

impl<'a> PlotFile<'a> {
    pub fn create<'b>(
        path: Option<&'a Path>,
        inputs: impl Iterator<Item = &'b PathBuf>,
    ) -> Result<Option<Self>, String> {
        let Some(path) = path else { return Ok(None) };
        refuse_to_overwrite(path, inputs)?;
        let file = OutputFile::create(path).map_err(cannot_write(path))?;
        Ok(Some(Self { path, file }))
    }

    pub fn finish(mut self, svg: &str) -> Result<(), String> {
        let written = self.file.write_all(svg.as_bytes());
        written
            .and_then(|()| self.file.commit())
            .map_err(cannot_write(self.path))
    }
}
