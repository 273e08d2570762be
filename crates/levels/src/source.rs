//! Bytes in: files, side files and text.

use std::borrow::Cow;
use std::io;
use std::path::Path;

use crate::error::{Fault, LevelError};
use crate::limits;

/// What to tell the user of a pointer.
pub const LFS_ADVICE: &str = "this is a Git LFS pointer, not the file itself; run `git lfs pull`";

/// Whether these bytes only stand for a file that Git LFS has not fetched.
pub fn is_lfs_pointer(bytes: &[u8]) -> bool {
    bytes.starts_with(b"version https://git-lfs.")
}

/// Named bytes that are worth parsing.
pub(crate) struct File<'a> {
    pub path: Cow<'a, Path>,
    pub bytes: Cow<'a, [u8]>,
}

impl<'a> File<'a> {
    pub(crate) fn new(
        path: impl Into<Cow<'a, Path>>,
        bytes: impl Into<Cow<'a, [u8]>>,
    ) -> Result<Self, LevelError> {
        let file = Self {
            path: path.into(),
            bytes: bytes.into(),
        };
        limits::FILE_BYTES
            .check(file.bytes.len())
            .map_err(|fault| file.error(fault))?;
        if file.bytes.is_empty() {
            return Err(file.error("the file is empty"));
        }
        if is_lfs_pointer(&file.bytes) {
            return Err(file.error(LFS_ADVICE));
        }
        Ok(file)
    }

    pub(crate) fn error(&self, fault: impl Into<Fault>) -> LevelError {
        LevelError::new(&self.path, fault)
    }

    pub(crate) fn text(&self) -> Cow<'_, str> {
        decode(&self.bytes)
    }
}

/// UTF-16 if a byte order mark says so, else UTF-8. Bad bytes can only spoil names and comments, so they pass.
pub(crate) fn decode(bytes: &[u8]) -> Cow<'_, str> {
    encoding_rs::UTF_8.decode(bytes).0
}

pub(crate) fn read_main(path: &Path) -> Result<Vec<u8>, LevelError> {
    read_from_disk(path).map_err(|error| LevelError::new(path, format!("cannot read it: {error}")))
}

/// Reads plain files only, since a device or a pipe may never end.
pub(crate) fn read_from_disk(path: &Path) -> io::Result<Vec<u8>> {
    let metadata = std::fs::metadata(path)?;
    if !metadata.is_file() {
        return Err(io::Error::other("it is a folder or a device, not a file"));
    }
    let (size, most) = (metadata.len(), limits::FILE_BYTES.most as u64);
    if size > most {
        return Err(io::Error::other(format!(
            "its {size} bytes are over the limit of {most}"
        )));
    }
    std::fs::read(path)
}
