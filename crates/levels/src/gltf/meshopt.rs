//! `EXT_meshopt_compression` and `KHR_meshopt_compression`.

use optimesh::{indexcodec, vertexcodec, vertexfilter};

use super::schema::Meshopt;
use crate::error::{Fault, quote};

/// The decoder trusts its caller about strides and counts, so they are checked here.
pub fn decode(view: &Meshopt, bytes: &[u8]) -> Result<Vec<u8>, Fault> {
    let (count, stride) = (view.count.get(), view.byte_stride.get());
    let decoded = match (view.mode.as_str(), stride) {
        ("ATTRIBUTES", 4..=256) if stride % 4 == 0 => {
            let mut vertices = vec![0; count * stride];
            let result = vertexcodec::decode_vertex_buffer(&mut vertices, count, stride, bytes);
            result.ok().map(|()| vertices)
        }
        ("TRIANGLES", 2 | 4) if count % 3 != 0 => None,
        ("TRIANGLES", 2 | 4) => indices(indexcodec::decode_index_buffer, view, bytes),
        ("INDICES", 2 | 4) => indices(indexcodec::decode_index_sequence, view, bytes),
        (mode, _) => {
            let mode = quote(mode);
            return Err(format!("meshopt has no mode {mode} with a stride of {stride}").into());
        }
    };
    let mut decoded = decoded.ok_or("its meshopt data is damaged")?;
    match (view.filter.as_deref().unwrap_or("NONE"), stride) {
        ("NONE", _) => {}
        ("EXPONENTIAL", _) if view.mode == "ATTRIBUTES" => {
            for bytes in decoded.as_chunks_mut().0 {
                let mut word = [u32::from_le_bytes(*bytes)];
                vertexfilter::decode_filter_exp(&mut word);
                *bytes = word[0].to_le_bytes();
            }
        }
        ("QUATERNION", 8) => {
            for pairs in decoded.as_chunks_mut().0.as_chunks_mut::<4>().0 {
                let mut turn = pairs.map(i16::from_le_bytes);
                vertexfilter::decode_filter_quat(&mut turn);
                *pairs = turn.map(i16::to_le_bytes);
            }
        }
        (filter, _) => {
            let filter = quote(filter);
            return Err(format!("the meshopt filter {filter} does not suit this data").into());
        }
    }
    Ok(decoded)
}

fn indices(
    decode: fn(&mut [u32], &[u8]) -> Result<(), indexcodec::DecodeError>,
    view: &Meshopt,
    bytes: &[u8],
) -> Option<Vec<u8>> {
    // A triangle takes at least a byte, so a false count is found before its memory is taken.
    if view.count.get() / 3 > bytes.len() {
        return None;
    }
    let mut indices = vec![0; view.count.get()];
    decode(&mut indices, bytes).ok()?;
    let narrow = |index: u32| index.to_le_bytes().into_iter().take(view.byte_stride.get());
    Some(indices.into_iter().flat_map(narrow).collect())
}
