//! Files that appear whole or not at all.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::TempPath;

/// A file that is written beside its place, and takes that place on [`commit`](Self::commit).
/// Dropped before that, it leaves what was there untouched.
#[derive(Debug)]
pub struct OutputFile {
    file: File,
    /// `None` for a pipe or a device, which is written to and never replaced.
    rename: Option<(TempPath, PathBuf)>,
}

impl OutputFile {
    /// Starts the file. A link is followed, and an older file's permissions are kept.
    pub fn create(path: &Path) -> io::Result<Self> {
        let older = fs::metadata(path).ok();
        if older.as_ref().is_some_and(|older| !older.is_file()) {
            let file = File::options().write(true).open(path)?;
            return Ok(Self { file, rename: None });
        }
        let target = path.canonicalize().or_else(|_| std::path::absolute(path))?;
        let folder = target.parent().unwrap_or(&target);
        let (file, temporary) = tempfile::Builder::new()
            .prefix(".surefoot-")
            .suffix(".part")
            .make_in(folder, |path| File::create_new(path))?
            .into_parts();
        if let Some(older) = older {
            file.set_permissions(older.permissions())?;
        }
        let rename = Some((temporary, target));
        Ok(Self { file, rename })
    }

    /// Puts the finished file in its place.
    pub fn commit(self) -> io::Result<()> {
        let Some((temporary, target)) = self.rename else {
            return Ok(());
        };
        self.file.sync_data()?;
        drop(self.file);
        Ok(temporary.persist(target)?)
    }
}

impl Write for OutputFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}
