//! Files that appear whole or not at all.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

/// A file that is written beside its place, and takes that place on [`commit`](Self::commit).
/// Dropped before that, it leaves what was there untouched.
///
/// A pipe, a device, and a file that the process was given open, such as `/dev/stdout`, are appended to instead.
/// A reader that has stopped reading, as `head` does, is no error.
pub struct OutputFile {
    writer: Box<dyn Write + Send + Sync>,
    /// The unfinished file and its place; `None` for what is appended to and never replaced.
    rename: Option<(NamedTempFile, PathBuf)>,
}

impl OutputFile {
    /// Starts the file. A link is followed, and an older file's permissions are kept.
    pub fn create(path: &Path) -> io::Result<Self> {
        let older = match fs::metadata(path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => None,
            result => Some(result?),
        };
        let is_open = path.starts_with("/dev/fd") || path.starts_with("/proc");
        let writer: Box<dyn Write + Send + Sync> = match path.to_str() {
            // Opened anew they would have a position of their own, and later printing would overwrite the output.
            Some("/dev/stdout" | "/dev/fd/1") => Box::new(io::stdout()),
            Some("/dev/stderr" | "/dev/fd/2") => Box::new(io::stderr()),
            _ if is_open || older.as_ref().is_some_and(|older| !older.is_file()) => {
                Box::new(File::options().append(true).open(path)?)
            }
            _ => return Self::beside(path, older),
        };
        Ok(Self {
            writer,
            rename: None,
        })
    }

    fn beside(path: &Path, older: Option<fs::Metadata>) -> io::Result<Self> {
        // Unlike `canonicalize`, this follows a link to what is not there yet. `metadata` has refused a loop.
        let mut target = std::path::absolute(path)?;
        while let Ok(next) = target.read_link() {
            target = target.with_file_name("").join(next);
        }
        let file = tempfile::Builder::new()
            .prefix(".surefoot-")
            .suffix(".part")
            .make_in(target.with_file_name(""), |path| File::create_new(path))?;
        if let Some(older) = older {
            file.as_file().set_permissions(older.permissions())?;
        }
        Ok(Self {
            writer: Box::new(file.as_file().try_clone()?),
            rename: Some((file, target)),
        })
    }

    /// Puts the finished file in its place.
    pub fn commit(mut self) -> io::Result<()> {
        self.flush()?;
        if let Some((file, target)) = self.rename {
            file.as_file().sync_data()?;
            file.persist(target)?;
        }
        Ok(())
    }
}

impl Write for OutputFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        unless_unread(self.writer.write(bytes), bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        unless_unread(self.writer.flush(), ())
    }
}

fn unless_unread<T>(result: io::Result<T>, done: T) -> io::Result<T> {
    match result {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(done),
        result => result,
    }
}
