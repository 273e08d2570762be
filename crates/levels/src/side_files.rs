//! The files and the inline data that a level refers to.

use std::io;
use std::path::{Component, Path, PathBuf};

use base64::Engine;
use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};

use crate::error::{Fault, quote};
use crate::limits::{self, Budget};
use crate::source::File;

type Resolver<'a> = &'a mut dyn FnMut(&Path) -> io::Result<Vec<u8>>;

pub(crate) struct SideFiles<'a> {
    resolve: Resolver<'a>,
    read: Budget,
}

impl<'a> SideFiles<'a> {
    pub(crate) fn new(resolve: Resolver<'a>) -> Self {
        Self {
            resolve,
            read: Budget::new(limits::SIDE_FILE_BYTES),
        }
    }

    /// Opens what the file `from` calls `reference`.
    pub(crate) fn open(&mut self, from: &Path, reference: &str) -> Result<File<'static>, Fault> {
        let written = reference.replace('\\', "/");
        let local = written.strip_prefix("file://").unwrap_or(&written);
        if local.contains("://") {
            return Err(format!(
                "{} is not a local file; save it beside this one",
                quote(reference)
            )
            .into());
        }
        let folder = from.parent().unwrap_or(Path::new(""));
        let joined = folder.join(local);
        // Past a linked folder, `..` leads the system elsewhere than it led the editor that wrote it.
        let mut paths = vec![tidy(&joined), joined.clone()];
        // An absolute path is most often from its author's machine, and the file was copied along.
        if local.starts_with('/') || local.get(1..3) == Some(":/") {
            paths.extend(joined.file_name().map(|name| tidy(&folder.join(name))));
        }
        paths.dedup();
        let mut read = |path: PathBuf| (self.resolve)(&path).map(|bytes| (path, bytes));
        let first = read(paths.remove(0));
        let (path, bytes) = first
            .or_else(|error| {
                paths
                    .into_iter()
                    .find_map(|path| read(path).ok())
                    .ok_or(error)
            })
            .map_err(|error| format!("cannot read {}: {error}", quote(reference)))?;
        self.read.spend(bytes.len())?;
        Ok(File::new(path, bytes)?)
    }
}

/// Works off `.` and `..`, so that a resolver can look paths up in a table or an archive.
fn tidy(path: &Path) -> PathBuf {
    let mut tidied = PathBuf::new();
    for part in path.components() {
        match part {
            Component::CurDir => {}
            Component::ParentDir if tidied.file_name().is_some() => _ = tidied.pop(),
            _ => tidied.push(part),
        }
    }
    tidied
}

/// Decodes base64 with or without padding and line breaks.
pub(crate) fn decode_base64(text: &[u8]) -> Result<Vec<u8>, Fault> {
    const ENGINE: GeneralPurpose = GeneralPurpose::new(
        &base64::alphabet::STANDARD,
        GeneralPurposeConfig::new().with_decode_padding_mode(DecodePaddingMode::Indifferent),
    );
    let letters: Vec<u8> = text
        .iter()
        .copied()
        .filter(|byte| !byte.is_ascii_whitespace())
        .collect();
    ENGINE
        .decode(letters)
        .map_err(|error| format!("bad base64: {error}").into())
}
