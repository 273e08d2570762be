//! The files and the inline data that a level refers to.

use std::io;
use std::path::{Path, PathBuf};

use base64::Engine;
use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};

use super::error::{Fault, quote};
use super::limits::{self, Budget};
use super::source::File;

type Resolver<'a> = &'a mut dyn FnMut(&Path) -> io::Result<Vec<u8>>;

pub(super) struct SideFiles<'a> {
    resolve: Resolver<'a>,
    read: Budget,
}

impl<'a> SideFiles<'a> {
    pub(super) fn new(resolve: Resolver<'a>) -> Self {
        Self {
            resolve,
            read: Budget::new(limits::SIDE_FILE_BYTES),
        }
    }

    /// Opens what the file `from` calls `reference`.
    pub(super) fn open(&mut self, from: &Path, reference: &str) -> Result<File<'static>, Fault> {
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
        let mut path = join(folder, local);
        let mut result = (self.resolve)(&path);
        // An absolute path is most often from its author's machine, and the file was copied along.
        let is_absolute = local.starts_with('/') || local.get(1..3) == Some(":/");
        if let (true, Err(_), Some((_, name))) = (is_absolute, &result, local.rsplit_once('/')) {
            path = folder.join(name);
            result = (self.resolve)(&path);
        }
        let bytes = result.map_err(|error| format!("cannot read {}: {error}", path.display()))?;
        self.read.spend(bytes.len())?;
        Ok(File::new(path, bytes)?)
    }
}

/// Leaves out `.`, so that a resolver can look paths up in a table. `..` stays, since a folder may be a link.
fn join(folder: &Path, relative: &str) -> PathBuf {
    folder
        .join(relative.trim_start_matches("./"))
        .components()
        .collect()
}

/// Decodes base64 with or without padding and line breaks.
pub(super) fn decode_base64(text: &[u8]) -> Result<Vec<u8>, Fault> {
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
