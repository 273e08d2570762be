//! Files that appear whole or not at all.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::TempPath;

/// As many links in a row as Linux follows.
const MOST_LINKS: usize = 40;

/// A file that is written beside its place, and takes that place on [`commit`](Self::commit).
/// Dropped before that, it leaves what was there untouched.
///
/// A pipe, a device, and a file that the process was given open, such as `/dev/stdout`, are appended to instead.
/// A reader that has stopped reading, as `head` does, is no error.
#[derive(Debug)]
pub struct OutputFile {
    file: File,
    /// `None` for what is appended to and never replaced.
    rename: Option<(TempPath, PathBuf)>,
}

impl OutputFile {
    /// Starts the file. A link is followed, and an older file's permissions are kept.
    pub fn create(path: &Path) -> io::Result<Self> {
        let older = match fs::metadata(path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => None,
            result => Some(result?),
        };
        let in_place = |file| Self { file, rename: None };
        if let Some(stream) = older.as_ref().and_then(standard_stream) {
            return Ok(in_place(stream));
        }
        let target = follow_links(path)?;
        if is_descriptor(&target) || older.as_ref().is_some_and(|older| !older.is_file()) {
            return File::options().append(true).open(path).map(in_place);
        }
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
        match self.file.write(bytes) {
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(bytes.len()),
            result => result,
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}

/// Where `path` leads, even if nothing is there yet. It stops at a descriptor.
fn follow_links(path: &Path) -> io::Result<PathBuf> {
    let mut path = std::path::absolute(path)?;
    for _ in 0..=MOST_LINKS {
        if !path.is_symlink() || is_descriptor(&path) {
            return Ok(path);
        }
        path = path.with_file_name("").join(path.read_link()?);
    }
    Err(io::Error::other("it leads through too many links"))
}

/// Whether `path` is an open file by its number, as `/dev/fd/3` is.
fn is_descriptor(path: &Path) -> bool {
    let folder = path.parent().and_then(|folder| folder.canonicalize().ok());
    folder.is_some_and(|folder| {
        folder == Path::new("/dev/fd") || (folder.starts_with("/proc") && folder.ends_with("fd"))
    })
}

/// Stdout or stderr, if it goes to `target`. Opened anew it would have a position of its own, and
/// what is printed later would overwrite the output.
#[cfg(unix)]
fn standard_stream(target: &fs::Metadata) -> Option<File> {
    use std::os::fd::AsFd;
    use std::os::unix::fs::MetadataExt;

    let identity = |file: &fs::Metadata| (file.dev(), file.ino());
    [io::stdout().as_fd(), io::stderr().as_fd()]
        .into_iter()
        .filter_map(|stream| stream.try_clone_to_owned().ok())
        .map(File::from)
        .find(|stream| {
            (stream.metadata()).is_ok_and(|stream| identity(&stream) == identity(target))
        })
}

#[cfg(not(unix))]
fn standard_stream(_: &fs::Metadata) -> Option<File> {
    None
}
