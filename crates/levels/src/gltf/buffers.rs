//! Buffers and their views, fetched and decompressed when first needed, so that an image's bytes never are.

use std::borrow::Cow;
use std::ops::Range;
use std::path::Path;

use percent_encoding::percent_decode_str;

use super::schema::{Document, View};
use super::{item, meshopt};
use crate::error::Fault;
use crate::json::Whole;
use crate::limits::{self, Budget};
use crate::side_files::{SideFiles, decode_base64};

pub struct Buffers<'a, 'r> {
    pub document: &'a Document,
    /// Counts all that is decoded, since a few bytes of JSON can ask for the same data again and again.
    pub decoded: Budget,
    pub unstored: Budget,
    path: &'a Path,
    glb_chunk: Option<&'a [u8]>,
    side_files: &'a mut SideFiles<'r>,
    buffers: Vec<Option<Cow<'a, [u8]>>>,
    decompressed_views: Vec<Option<Vec<u8>>>,
}

impl<'a, 'r> Buffers<'a, 'r> {
    pub fn new(
        document: &'a Document,
        path: &'a Path,
        glb_chunk: Option<&'a [u8]>,
        side_files: &'a mut SideFiles<'r>,
    ) -> Self {
        Self {
            document,
            decoded: Budget::new(limits::DECODED_BYTES),
            unstored: Budget::new(limits::UNSTORED),
            path,
            glb_chunk,
            side_files,
            buffers: vec![None; document.buffers.len()],
            decompressed_views: vec![None; document.buffer_views.len()],
        }
    }

    /// The bytes of a buffer view.
    pub fn view(&mut self, index: Whole) -> Result<&[u8], Fault> {
        let view = item(&self.document.buffer_views, index, "buffer view")?;
        self.view_bytes(index, view)
            .map_err(|fault| fault.at(format_args!("buffer view {}", index.0)))
    }

    fn view_bytes(&mut self, index: Whole, view: &View) -> Result<&[u8], Fault> {
        let Some(packed) = &view.extensions.meshopt else {
            return self.slice(view.buffer, view.byte_offset, view.byte_length);
        };
        let bytes = match self.decompressed_views[index.get()].take() {
            Some(bytes) => bytes,
            None => {
                self.decoded
                    .spend(packed.count.get().saturating_mul(packed.byte_stride.get()))?;
                meshopt::decode(
                    packed,
                    self.slice(packed.buffer, packed.byte_offset, packed.byte_length)?,
                )?
            }
        };
        Ok(self.decompressed_views[index.get()].insert(bytes))
    }

    fn slice(&mut self, index: Whole, offset: Whole, length: Whole) -> Result<&[u8], Fault> {
        let buffer = item(&self.document.buffers, index, "buffer")?;
        let bytes = match self.buffers[index.get()].take() {
            Some(bytes) => bytes,
            None => self
                .fetch(index, buffer.uri.as_deref())
                .map_err(|fault| fault.at(format_args!("buffer {}", index.0)))?,
        };
        let range = offset.get()..offset.get().saturating_add(length.get());
        within(self.buffers[index.get()].insert(bytes), range, "buffer")
    }

    fn fetch(&mut self, index: Whole, uri: Option<&str>) -> Result<Cow<'a, [u8]>, Fault> {
        // The URL standard has blanks at the ends overlooked, and tabs and line breaks anywhere.
        let Some(uri) = uri.map(|uri| uri.trim_matches(|letter| letter <= ' ')) else {
            let chunk = self.glb_chunk.filter(|_| index.0 == 0);
            let cause = "it has no `uri`, which only the first buffer of a GLB with a binary chunk may lack";
            return Ok(chunk.ok_or(cause)?.into());
        };
        if let Some((kind, data)) = uri
            .strip_prefix("data:")
            .and_then(|rest| rest.split_once(','))
        {
            let data = Cow::from(percent_decode_str(data));
            return Ok(if kind.ends_with(";base64") {
                decode_base64(&data)?
            } else {
                data.into_owned()
            }
            .into());
        }
        let uri = uri.replace(['\t', '\n', '\r'], "");
        let path = percent_decode_str(&uri).decode_utf8_lossy();
        // Some exporters do not escape, so that `a%20b.bin` may be the file's very name.
        let file = match self.side_files.open(self.path, &path) {
            Err(fault) if path != uri => self.side_files.open(self.path, &uri).or(Err(fault)),
            result => result,
        };
        Ok(file?.bytes)
    }
}

/// A part of `bytes`, which are those of a `holder` such as a buffer.
pub fn within<'a>(bytes: &'a [u8], range: Range<usize>, holder: &str) -> Result<&'a [u8], Fault> {
    let (end, size) = (range.end, bytes.len());
    bytes
        .get(range)
        .ok_or_else(|| format!("it reaches to byte {end}, but its {holder} has only {size}").into())
}
