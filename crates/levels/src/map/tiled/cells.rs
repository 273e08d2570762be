//! The encodings and compressions of a tile layer.

use std::borrow::Cow;
use std::error::Error;
use std::io::{self, Read};

use flate2::read::{GzDecoder, ZlibDecoder};
use ruzstd::decoding::{FrameDecoder, StreamingDecoder};

use super::schema::{Data, Layer};
use super::tileset::Gid;
use crate::error::{Fault, quote};
use crate::json::Whole;
use crate::limits::Budget;
use crate::map::walls::Point;
use crate::side_files::decode_base64;

const BYTES_PER_CELL: usize = 4;

/// A rectangle of cells: a whole layer, or one chunk of an infinite one.
pub struct Block<'a> {
    first: Point,
    columns: usize,
    cells: Cow<'a, [u32]>,
}

impl Block<'_> {
    /// Each cell that is not empty, with its column and row in the map.
    pub fn tiles(&self) -> impl Iterator<Item = (Gid, Point)> {
        let filled = self
            .cells
            .iter()
            .map(|&cell| Gid(cell))
            .enumerate()
            .filter(|(_, gid)| gid.id() != 0);
        filled.map(|(index, gid)| {
            let (column, row) = (index % self.columns, index / self.columns);
            (
                gid,
                [self.first[0] + column as f64, self.first[1] + row as f64],
            )
        })
    }
}

pub fn blocks<'a>(layer: &'a Layer, budget: &mut Budget) -> Result<Vec<Block<'a>>, Fault> {
    let mut block = |first: Point, width: Whole, height: Whole, data| {
        let count = width.get().saturating_mul(height.get());
        budget.spend(count)?;
        Ok(Block {
            first: super::sum(first, [layer.x, layer.y]),
            columns: width.get(),
            cells: decode(layer, data, count)?,
        })
    };
    // An infinite layer has chunks instead of data, and none while nothing is painted.
    let has_data = match &layer.data {
        Data::List(cells) => !cells.is_empty(),
        Data::Text(text) => !text.trim().is_empty(),
    };
    if has_data {
        return Ok(vec![block(
            [0.0; 2],
            layer.width,
            layer.height,
            &layer.data,
        )?]);
    }
    let chunks = layer.chunks.iter().map(|chunk| {
        block([chunk.x, chunk.y], chunk.width, chunk.height, &chunk.data)
            .map_err(|fault: Fault| fault.at(format_args!("chunk at {} {}", chunk.x, chunk.y)))
    });
    chunks.collect()
}

fn decode<'a>(layer: &Layer, data: &'a Data, count: usize) -> Result<Cow<'a, [u32]>, Fault> {
    let cells: Cow<[u32]> = match (data, layer.encoding.as_str()) {
        (Data::List(cells), _) => cells.into(),
        (Data::Text(text), "" | "csv") => from_csv(text)?.into(),
        (Data::Text(text), "base64") => {
            let bytes = decompress(decode_base64(text.as_bytes())?, &layer.compression, count)?;
            bytes
                .as_chunks()
                .0
                .iter()
                .map(|&cell| u32::from_le_bytes(cell))
                .collect()
        }
        (_, other) => return Err(format!("the encoding {} is not read", quote(other)).into()),
    };
    match cells.len() {
        found if found < count => {
            Err(format!("it has {found} of the {count} cells that its size asks for").into())
        }
        found if found > count => {
            Err(format!("it has more than the {count} cells that its size asks for").into())
        }
        _ => Ok(cells),
    }
}

fn from_csv(text: &str) -> Result<Vec<u32>, Fault> {
    let words = text
        .split(|c: char| c == ',' || c.is_whitespace())
        .filter(|word| !word.is_empty());
    words
        .map(|word| {
            word.parse()
                .map_err(|_| format!("{} is not a tile id", quote(word)).into())
        })
        .collect()
}

/// Stops one cell past `count`, however much the data would grow to.
fn decompress(bytes: Vec<u8>, method: &str, count: usize) -> Result<Vec<u8>, Fault> {
    let read = |decoder: &mut dyn Read| {
        let mut output = Vec::new();
        decoder
            .take(((count + 1) * BYTES_PER_CELL) as u64)
            .read_to_end(&mut output)
            .map(|_| output)
    };
    let input = bytes.as_slice();
    let output = match method {
        "" => return Ok(bytes),
        "zlib" => read(&mut ZlibDecoder::new(input)),
        "gzip" => read(&mut GzDecoder::new(input)),
        // The decoder reports damage as errors; the catch is in case it misses some.
        "zstd" => std::panic::catch_unwind(|| {
            let mut stream = StreamingDecoder::new(input).map_err(io::Error::other)?;
            let output = read(&mut stream)?;
            verify_checksum(&stream.decoder).map(|()| output)
        })
        .unwrap_or_else(|_| Err(io::Error::other("the decoder failed"))),
        other => return Err(format!("the compression {} is not read", quote(other)).into()),
    };
    output.map_err(|error| match is_cut_short(&error) {
        true => format!("its {method} data is cut short").into(),
        false => format!("its {method} data is damaged: {error}").into(),
    })
}

/// The Zstandard decoder may keep this cause out of its message.
fn is_cut_short(error: &(dyn Error + 'static)) -> bool {
    std::iter::successors(Some(error), |&cause| cause.source())
        .filter_map(|cause| cause.downcast_ref::<io::Error>())
        .any(|cause| cause.kind() == io::ErrorKind::UnexpectedEof)
}

/// The decoder leaves this to its caller. A frame may have no checksum, and one that was not read to its end has too many cells.
fn verify_checksum(frame: &FrameDecoder) -> io::Result<()> {
    let stored = frame.get_checksum_from_data();
    if stored.is_some() && frame.can_collect() == 0 && stored != frame.get_calculated_checksum() {
        return Err(io::Error::other("the checksum does not match"));
    }
    Ok(())
}
