//! `EXT_meshopt_compression` and `KHR_meshopt_compression`.
//!
//! Decoded here because meshoptimizer's own decoder needs a C++ compiler, and its Rust port lacks the second
//! version of the vertex stream.

mod attributes;
mod indices;

use super::schema::Meshopt;
use crate::level::error::{Fault, quote};

pub fn decode(view: &Meshopt, bytes: &[u8]) -> Result<Vec<u8>, Fault> {
    let (count, stride) = (view.count.get(), view.byte_stride.get());
    let narrow = |indices: Vec<u32>| {
        indices
            .iter()
            .flat_map(|i| i.to_le_bytes().into_iter().take(stride))
            .collect()
    };
    let decoded = match (view.mode.as_str(), stride) {
        ("ATTRIBUTES", 4..=256) if stride % 4 == 0 => attributes::decode(bytes, count, stride),
        ("TRIANGLES", 2 | 4) => indices::decode_triangles(bytes, count).map(narrow),
        ("INDICES", 2 | 4) => indices::decode_sequence(bytes, count).map(narrow),
        (mode, _) => {
            return Err(format!(
                "meshopt has no mode {} with a stride of {stride}",
                quote(mode)
            )
            .into());
        }
    };
    let mut decoded = decoded.ok_or("its meshopt data is damaged")?;
    match (view.filter.as_deref().unwrap_or("NONE"), stride) {
        ("NONE", _) => {}
        ("EXPONENTIAL", _) if view.mode == "ATTRIBUTES" => {
            decoded.as_chunks_mut().0.iter_mut().for_each(expand_float)
        }
        ("QUATERNION", 8) => decoded
            .as_chunks_mut()
            .0
            .iter_mut()
            .for_each(expand_quaternion),
        (filter, _) => {
            return Err(format!(
                "the meshopt filter {} does not suit this data",
                quote(filter)
            )
            .into());
        }
    }
    Ok(decoded)
}

/// A signed 24-bit mantissa under a signed 8-bit exponent becomes an f32.
fn expand_float(bytes: &mut [u8; 4]) {
    let word = i32::from_le_bytes(*bytes);
    *bytes = libm::ldexpf(((word << 8) >> 8) as f32, word >> 24).to_le_bytes();
}

/// The three least components, then their scale with the place of the greatest, become four normalised i16.
fn expand_quaternion(bytes: &mut [u8; 8]) {
    let [a, b, c, last] = [0, 2, 4, 6].map(|i| i16::from_le_bytes([bytes[i], bytes[i + 1]]));
    let scale = std::f32::consts::FRAC_1_SQRT_2 / f32::from(last | 3);
    let [a, b, c] = [a, b, c].map(|value| f32::from(value) * scale);
    let rest = 1.0 - a * a - b * b - c * c;
    let greatest = if rest > 0.0 { rest.sqrt() } else { 0.0 };
    for (step, value) in [greatest, a, b, c].into_iter().enumerate() {
        let place = ((last & 3) as usize + step) % 4;
        let value = (value * f32::from(i16::MAX)).round() as i16;
        bytes[2 * place..][..2].copy_from_slice(&value.to_le_bytes());
    }
}

/// The bytes not yet read. Each method gives `None` past the end.
struct Input<'a>(&'a [u8]);

impl<'a> Input<'a> {
    fn take(&mut self, count: usize) -> Option<&'a [u8]> {
        self.0.split_off(..count)
    }

    fn take_last(&mut self, count: usize) -> Option<&'a [u8]> {
        self.0.split_off(self.0.len().checked_sub(count)?..)
    }

    fn byte(&mut self) -> Option<u8> {
        self.0.split_off_first().copied()
    }

    /// The stream's version, 0 or 1, from a first byte whose high half is `mark`.
    fn version(&mut self, mark: u8) -> Option<u8> {
        self.byte()?
            .checked_sub(mark)
            .filter(|&version| version <= 1)
    }

    /// Seven bits to a byte, the lowest first.
    fn varint(&mut self) -> Option<u32> {
        let mut value = 0;
        for shift in (0..32).step_by(7) {
            let byte = self.byte()?;
            value |= u32::from(byte & 0x7F) << shift;
            if byte < 0x80 {
                return Some(value);
            }
        }
        None
    }
}

/// 0, 1, 2, 3 become 0, -1, 1, -2, to be added with wrapping.
fn unzigzag(value: u32) -> u32 {
    (value >> 1) ^ (value & 1).wrapping_neg()
}
