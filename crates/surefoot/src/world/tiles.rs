//! Tile maps that can change while the game runs.

use std::collections::{BTreeMap, BTreeSet};

use super::query::in_bounds;
use super::{MAX_COORDINATE, Mesh2, Part, PartId, World2};
use crate::error::check_range;
use crate::hash::Hasher;
use crate::math::scalar;
use crate::{Axes2, Error, Vec2, Vector};

/// Tiles along each side of a chunk, which is rebuilt as a whole.
const CHUNK: i32 = 32;

/// The furthest column or row. Beyond it an f32 could not tell a tile's corners apart well.
const MAX_CELL: i32 = 1 << 20;

/// What fills one cell of a [`TileGrid`].
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[must_use]
pub struct Tile {
    /// On the side toward -x and toward +x, as shares of the cell.
    heights: [f32; 2],
    one_way: bool,
    tag: u32,
}

impl Tile {
    /// For the bindings: its heights, whether it is one-way, and its tag.
    #[doc(hidden)]
    pub fn fields(self) -> ([f32; 2], bool, u32) {
        (self.heights, self.one_way, self.tag)
    }

    /// Nothing: the default.
    pub const EMPTY: Self = Self {
        heights: [0.0; 2],
        one_way: false,
        tag: 0,
    };
    /// A block that fills the cell.
    pub const SOLID: Self = Self {
        heights: [1.0; 2],
        ..Self::EMPTY
    };
    /// A platform along the top of the cell, which stops only those who come down on it.
    pub const ONE_WAY: Self = Self::SOLID.one_way();

    /// Ground that fills the cell up to these shares of its height, from 0 to 1, on its left
    /// and right. (0, 1) climbs to the right, and (0.5, 0.5) is half a block.
    pub fn slope(left: f32, right: f32) -> Self {
        Self {
            heights: [left, right].map(|height| scalar::clamp(height, 0.0, 1.0)),
            ..Self::EMPTY
        }
    }

    /// Only its top, as a [one-way](Part::one_way) platform.
    pub const fn one_way(self) -> Self {
        Self {
            one_way: true,
            ..self
        }
    }

    /// With a [tag](super::Mesh::with_tag) for its surface.
    pub const fn tag(self, tag: u32) -> Self {
        Self { tag, ..self }
    }
}

#[derive(Clone, Debug)]
struct Chunk {
    tiles: Vec<Tile>,
    /// Of the parts that stand for it in the world.
    keys: Vec<u64>,
}

/// An unbounded grid of tiles that keeps their outline in a [`World2`].
///
/// Cell `[x, y]` reaches from `origin + [x, y] * size` to the next. Edges between solid tiles are
/// left out, and those in line are joined. [`apply`](Self::apply) rebuilds only the chunks of
/// 32 by 32 tiles that have changed. For a rollback, put the grid in a [`Snapshot`](crate::Snapshot) with its world.
#[doc(alias = "tilemap")]
#[derive(Clone, Debug)]
pub struct TileGrid {
    origin: Vec2,
    size: Vec2,
    /// 1 if up is +y, -1 if it is -y.
    up: i32,
    layers: u32,
    chunks: BTreeMap<[i32; 2], Chunk>,
    changed: BTreeSet<[i32; 2]>,
}

/// The chunk that holds a cell, and the cell's place in it.
fn locate(cell: [i32; 2]) -> ([i32; 2], usize) {
    let [x, y] = cell.map(|index| index.rem_euclid(CHUNK));
    (
        cell.map(|index| index.div_euclid(CHUNK)),
        (y * CHUNK + x) as usize,
    )
}

impl TileGrid {
    /// An empty grid. `axes` tell which side of a tile is its top: use [`Axes2::SCREEN`] if y points down.
    ///
    /// # Errors
    /// If `origin` is not finite, a side of `size` is not above 0, or up is not along y.
    pub fn new(origin: impl Into<Vec2>, size: impl Into<Vec2>, axes: Axes2) -> Result<Self, Error> {
        let (origin, size) = (origin.into(), size.into());
        for (start, length) in origin.to_array().into_iter().zip(size.to_array()) {
            check_range(
                "each coordinate of a tile grid's origin",
                start,
                -MAX_COORDINATE..=MAX_COORDINATE,
            )?;
            super::solids::check_size("each side of a tile", length)?;
        }
        if axes.up().x != 0.0 {
            return Err(Error::invalid("a tile grid's up must be +y or -y"));
        }
        let up = if axes.up().y > 0.0 { 1 } else { -1 };
        Ok(Self {
            origin,
            size,
            up,
            layers: 1,
            chunks: BTreeMap::new(),
            changed: BTreeSet::new(),
        })
    }

    /// The [layers](Part::layers) of its parts. The default is 1.
    #[must_use]
    pub fn layers(mut self, layers: u32) -> Self {
        self.changed.extend(self.chunks.keys());
        Self { layers, ..self }
    }

    /// Of all that it holds.
    pub(crate) fn hash(&self) -> u64 {
        let place = |hasher: Hasher, [x, y]: [i32; 2]| hasher.word(x as u64).word(y as u64);
        let start = Hasher::new()
            .vector(self.origin.to_vec3())
            .vector(self.size.to_vec3());
        let start = place(start, [self.up, self.layers as i32]);
        let mut hasher = self.changed.iter().copied().fold(start, place);
        for (&at, chunk) in &self.chunks {
            hasher = chunk
                .keys
                .iter()
                .copied()
                .fold(place(hasher, at), Hasher::word);
            for &Tile {
                heights: [left, right],
                one_way,
                tag,
            } in &chunk.tiles
            {
                hasher = hasher
                    .pair(left, right)
                    .word(u64::from(tag) << 1 | u64::from(one_way));
            }
        }
        hasher.finish()
    }

    /// The cell that holds a point. For the tile that was hit, first go a little way against the normal.
    pub fn cell_at(&self, point: impl Into<Vec2>) -> [i32; 2] {
        let offset = point.into() - self.origin;
        [offset.x / self.size.x, offset.y / self.size.y].map(|index| index.floor() as i32)
    }

    /// The tile in a cell.
    pub fn get(&self, cell: [i32; 2]) -> Tile {
        let (chunk, index) = locate(cell);
        self.chunks
            .get(&chunk)
            .map_or(Tile::EMPTY, |chunk| chunk.tiles[index])
    }

    /// Changes a cell. The world follows at the next [`apply`](Self::apply).
    ///
    /// # Errors
    /// If the cell is more than 2²⁰ tiles from the origin, or reaches beyond [`MAX_COORDINATE`].
    pub fn set(&mut self, cell: [i32; 2], tile: Tile) -> Result<(), Error> {
        let held = |share| in_bounds(self.point(cell, [share; 2]).to_vec3());
        if !(cell
            .iter()
            .all(|index| (-MAX_CELL..=MAX_CELL).contains(index))
            && held(0.0)
            && held(1.0))
        {
            return Err(Error::invalid(format!(
                "the cell {cell:?} must be within ±{MAX_CELL} tiles, and its corners within ±{MAX_COORDINATE}"
            )));
        }
        if self.get(cell) != tile {
            let ([x, y], (chunk, index)) = (cell, locate(cell));
            let empty = || Chunk {
                tiles: vec![Tile::EMPTY; (CHUNK * CHUNK) as usize],
                keys: Vec::new(),
            };
            self.chunks.entry(chunk).or_insert_with(empty).tiles[index] = tile;
            self.changed.extend(
                [[x - 1, y], [x + 1, y], [x, y - 1], [x, y + 1]].map(|cell| locate(cell).0),
            );
        }
        Ok(())
    }

    /// Replaces the parts of the chunks that have changed since the last call. Always give it the same world.
    pub fn apply(&mut self, world: &mut World2) {
        for place in std::mem::take(&mut self.changed) {
            let Some(chunk) = self.chunks.get(&place) else {
                continue;
            };
            for &key in &chunk.keys {
                // The game may have removed it already.
                let _ = world.find(key).map(|part| world.remove(part));
            }
            // None can be refused: `set` has checked every corner.
            let parts = [false, true]
                .into_iter()
                .filter_map(|one_way| self.part(place, one_way));
            let keys: Vec<u64> = parts
                .filter_map(|part| world.add(part).ok().and_then(|part| world.key(part)))
                .collect();
            if chunk.tiles.iter().all(|&tile| tile == Tile::EMPTY) {
                self.chunks.remove(&place);
            } else {
                self.chunks
                    .entry(place)
                    .and_modify(|chunk| chunk.keys = keys);
            }
        }
    }

    /// The parts that stand for it in `world`.
    pub fn parts(&self, world: &World2) -> impl Iterator<Item = PartId> {
        self.chunks
            .values()
            .flat_map(|chunk| &chunk.keys)
            .filter_map(|&key| world.find(key))
    }

    /// The point at these shares of a cell's width and height.
    fn point(&self, [x, y]: [i32; 2], [across, up]: [f32; 2]) -> Vec2 {
        let up = if self.up > 0 { up } else { 1.0 - up };
        self.origin + self.size * Vec2::new(x as f32 + across, y as f32 + up)
    }

    /// The part of one of a tile's four sides that shows, in shares of the cell. Sides go round
    /// anticlockwise if y is up: bottom, right, top, left.
    fn edge(&self, [x, y]: [i32; 2], tile: Tile, side: usize) -> Option<[[f32; 2]; 2]> {
        let [left, right] = tile.heights;
        let beside = |dx: i32, dy: i32| {
            let other = self.get([x + dx, y + dy * self.up]);
            if other.one_way {
                [0.0; 2]
            } else {
                other.heights
            }
        };
        match side {
            2 => (tile.heights != [1.0; 2] || beside(0, 1) == [0.0; 2])
                .then_some([[1.0, right], [0.0, left]]),
            _ if tile.one_way => None,
            0 => (beside(0, -1) != [1.0; 2]).then_some([[0.0, 0.0], [1.0, 0.0]]),
            1 => {
                Some([[1.0, beside(1, 0)[0]], [1.0, right]]).filter(|[low, high]| low[1] < high[1])
            }
            _ => {
                Some([[0.0, left], [0.0, beside(-1, 0)[1]]]).filter(|[high, low]| low[1] < high[1])
            }
        }
    }

    fn part(&self, place: [i32; 2], one_way: bool) -> Option<Part<Vec2>> {
        let tiles = &self.chunks.get(&place)?.tiles;
        let (mut segments, mut tags) = (Vec::<[Vec2; 2]>::new(), Vec::new());
        for side in 0..4 {
            for step in 0..CHUNK * CHUNK {
                // Along rows for tops and bottoms, along columns for the others.
                let [x, y] = if side % 2 == 0 {
                    [step % CHUNK, step / CHUNK]
                } else {
                    [step / CHUNK, step % CHUNK]
                };
                let (cell, tile) = (
                    [place[0] * CHUNK + x, place[1] * CHUNK + y],
                    tiles[(y * CHUNK + x) as usize],
                );
                if tile.one_way != one_way || tile.heights == [0.0; 2] {
                    continue;
                }
                let Some(ends) = self.edge(cell, tile, side) else {
                    continue;
                };
                let [a, b] = ends.map(|shares| self.point(cell, shares));
                let edge = if self.up > 0 { [a, b] } else { [b, a] };
                let last = segments
                    .last_mut()
                    .filter(|_| tags.last() == Some(&tile.tag));
                if !last.is_some_and(|last| join(last, edge)) {
                    segments.push(edge);
                    tags.push(tile.tag);
                }
            }
        }
        let mesh = Mesh2::from_segments(&segments)
            .ok()
            .filter(|mesh| !mesh.is_empty())?;
        let mesh = mesh.with_tags(&tags).ok()?;
        let part = Part::new(mesh).layers(self.layers);
        Some(if one_way { part.one_way() } else { part })
    }
}

/// Makes a segment longer by an edge, if that carries on from either of its ends in line.
fn join(segment: &mut [Vec2; 2], [a, b]: [Vec2; 2]) -> bool {
    let [start, end] = *segment;
    let joins = (end == a || start == b) && (end - start).cross(b - a) == 0.0;
    if joins {
        *segment = if end == a { [start, b] } else { [a, end] };
    }
    joins
}
