//! The two index streams. Both give `None` if the data is damaged.

use super::{Input, unzigzag};

const TRIANGLES_MARK: u8 = 0xE0;
const SEQUENCE_MARK: u8 = 0xD0;

/// The half-byte codes for a vertex that are not an age among the recent ones.
const NEW: u8 = 0;
const ONE_LESS: u8 = 13;
const ONE_MORE: u8 = 14;
const SPELLED_OUT: u8 = 15;

/// Any list of indices: each is a difference from one of two running values.
pub fn decode_sequence(bytes: &[u8], count: usize) -> Option<Vec<u32>> {
    let mut input = Input(bytes);
    input.version(SEQUENCE_MARK)?;
    input.take_last(4)?;
    let mut running = [0u32; 2];
    let mut next = || {
        let code = input.varint()?;
        let value = &mut running[code as usize & 1];
        *value = value.wrapping_add(unzigzag(code >> 1));
        Some(*value)
    };
    let indices = (0..count).map(|_| next()).collect();
    if input.0.is_empty() { indices } else { None }
}

/// A triangle list: a code for each triangle, which mostly names a recent edge and a recent or new vertex.
pub fn decode_triangles(bytes: &[u8], count: usize) -> Option<Vec<u32>> {
    let mut input = Input(bytes);
    let version = input.version(TRIANGLES_MARK)?;
    let codes = input.take(count / 3)?;
    let common_pairs = input.take_last(16)?;
    if common_pairs
        .iter()
        .any(|pair| [pair >> 4, pair & 15].contains(&SPELLED_OUT))
    {
        return None;
    }
    let mut state = State {
        input,
        edges: Recent::default(),
        vertices: Recent::default(),
        next: 0,
        last: 0,
    };
    let mut indices = Vec::with_capacity(count);
    for &code in codes {
        indices.extend(match code {
            ..0xF0 => state.on_recent_edge(code >> 4, code & 15, version)?,
            0xF0..0xFE => state.apart(NEW, common_pairs[usize::from(code & 15)])?,
            _ => {
                let pair = state.input.byte()?;
                if pair == 0 {
                    state.next = 0;
                }
                state.apart(if code == 0xFE { NEW } else { SPELLED_OUT }, pair)?
            }
        });
    }
    (state.input.0.is_empty() && indices.len() == count).then_some(indices)
}

struct State<'a> {
    input: Input<'a>,
    edges: Recent<[u32; 2]>,
    vertices: Recent<u32>,
    /// The first vertex that has not come yet.
    next: u32,
    /// The vertex that was last given as a difference.
    last: u32,
}

impl State<'_> {
    fn on_recent_edge(&mut self, age: u8, code: u8, version: u8) -> Option<[u32; 3]> {
        let [a, b] = self.edges.get(age)?;
        let fresh = match (code, version) {
            (NEW | SPELLED_OUT, _) => Some(self.fresh(code)?),
            (ONE_LESS, 1) => Some(self.step(u32::MAX)),
            (ONE_MORE, 1) => Some(self.step(1)),
            _ => None,
        };
        let c = fresh.or(self.vertices.get(code))?;
        self.vertices.extend(fresh);
        self.edges.extend([[c, b], [a, c]]);
        Some([a, b, c])
    }

    /// A triangle that shares no recent edge. `pair` holds the codes of its second and third vertex.
    fn apart(&mut self, first: u8, pair: u8) -> Option<[u32; 3]> {
        let (mut corners, mut fresh) = ([0; 3], [None; 3]);
        for (place, code) in [first, pair >> 4, pair & 15].into_iter().enumerate() {
            corners[place] = match code {
                NEW | SPELLED_OUT => *fresh[place].insert(self.fresh(code)?),
                _ => self.vertices.get(code - 1)?,
            };
        }
        let [a, b, c] = corners;
        self.vertices.extend(fresh.into_iter().flatten());
        self.edges.extend([[b, a], [c, b], [a, c]]);
        Some(corners)
    }

    fn fresh(&mut self, code: u8) -> Option<u32> {
        if code == SPELLED_OUT {
            let difference = unzigzag(self.input.varint()?);
            return Some(self.step(difference));
        }
        self.next += 1;
        Some(self.next - 1)
    }

    fn step(&mut self, difference: u32) -> u32 {
        self.last = self.last.wrapping_add(difference);
        self.last
    }
}

/// The last 16 values.
#[derive(Default)]
struct Recent<T> {
    ring: [Option<T>; 16],
    newest: usize,
}

impl<T: Copy> Recent<T> {
    fn get(&self, age: u8) -> Option<T> {
        self.ring[(self.newest + 16 - usize::from(age)) % 16]
    }

    fn extend(&mut self, values: impl IntoIterator<Item = T>) {
        for value in values {
            self.newest = (self.newest + 1) % 16;
            self.ring[self.newest] = Some(value);
        }
    }
}
