//! The vertex stream: blocks of vertices, each stored byte by byte as packed differences from the vertex before.

use super::{Input, unzigzag};

const MARK: u8 = 0xA0;
const GROUP: usize = 16;
const MOST_BLOCK_BYTES: usize = 8192;
const MOST_BLOCK_VERTICES: usize = 256;

/// `stride` is a multiple of 4, up to 256. `None` if the data is damaged.
pub fn decode(bytes: &[u8], count: usize, stride: usize) -> Option<Vec<u8>> {
    let mut input = Input(bytes);
    let version = input.version(MARK)?;
    let (mode_bytes, least_tail) = if version == 0 {
        (0, 32)
    } else {
        (stride / 4, 24)
    };
    let word_modes = input.take_last(mode_bytes)?;
    let mut previous = input.take_last(stride)?.to_vec();
    input.take_last(usize::saturating_sub(least_tail, stride + mode_bytes))?;

    let block_size = (MOST_BLOCK_BYTES / stride / GROUP * GROUP).min(MOST_BLOCK_VERTICES);
    let mut columns = vec![[0; MOST_BLOCK_VERTICES]; stride];
    let mut output = Vec::new();
    for start in (0..count).step_by(block_size) {
        let vertices = block_size.min(count - start);
        let controls = input.take(mode_bytes)?;
        for (index, column) in columns.iter_mut().enumerate() {
            match (version == 1).then(|| two_bits(controls, index)) {
                None => unpack(&mut input, [0, 2, 4, 8], vertices, column)?,
                Some(0) => unpack(&mut input, [0, 1, 2, 4], vertices, column)?,
                Some(1) => unpack(&mut input, [1, 2, 4, 8], vertices, column)?,
                Some(2) => column.fill(0),
                Some(_) => column[..vertices].copy_from_slice(input.take(vertices)?),
            }
        }
        for vertex in 0..vertices {
            let words = previous
                .as_chunks_mut()
                .0
                .iter_mut()
                .zip(columns.as_chunks::<4>().0);
            for (index, (word, columns)) in words.enumerate() {
                let difference = columns.each_ref().map(|column| column[vertex]);
                *word = advance(
                    *word,
                    difference,
                    word_modes.get(index).copied().unwrap_or(0),
                )?;
            }
            output.extend_from_slice(&previous);
        }
    }
    input.0.is_empty().then_some(output)
}

fn two_bits(bytes: &[u8], index: usize) -> usize {
    usize::from(bytes[index / 4] >> (index % 4 * 2)) & 3
}

/// Reads one byte of each vertex. Each group of them has one of `widths`, in bits.
fn unpack(input: &mut Input, widths: [usize; 4], vertices: usize, column: &mut [u8]) -> Option<()> {
    let groups = vertices.div_ceil(GROUP);
    let header = input.take(groups.div_ceil(4))?;
    for (index, group) in column.chunks_mut(GROUP).take(groups).enumerate() {
        let width = widths[two_bits(header, index)];
        let packed = input.take(GROUP * width / 8)?;
        match width {
            0 => group.fill(0),
            8 => group.copy_from_slice(packed),
            _ => {
                // The greatest value says that the real one follows the group.
                let escape = (1 << width) - 1;
                for (place, value) in group.iter_mut().enumerate() {
                    let bit = place * width;
                    let shift = if width == 1 {
                        bit % 8
                    } else {
                        8 - width - bit % 8
                    };
                    let short = (packed[bit / 8] >> shift) & escape;
                    *value = if short == escape {
                        input.byte()?
                    } else {
                        short
                    };
                }
            }
        }
    }
    Some(())
}

/// Applies a difference to four bytes: as four numbers, as two, or as one turned bit pattern.
fn advance(word: [u8; 4], difference: [u8; 4], mode: u8) -> Option<[u8; 4]> {
    let (word, difference) = (u32::from_le_bytes(word), u32::from_le_bytes(difference));
    let in_lanes = |bits: usize| {
        let mask: u32 = (1 << bits) - 1;
        let lane = |shift: usize| {
            ((word >> shift).wrapping_add(unzigzag((difference >> shift) & mask)) & mask) << shift
        };
        (0..32).step_by(bits).map(lane).sum::<u32>()
    };
    let next = match (mode & 15, mode >> 4) {
        (0, 0) => in_lanes(8),
        (1, 0) => in_lanes(16),
        (2, turn) => word ^ difference.rotate_right(turn.into()),
        _ => return None,
    };
    Some(next.to_le_bytes())
}
