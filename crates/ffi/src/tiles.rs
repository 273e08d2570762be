//! Tile maps.

use surefoot::Tile;

use crate::*;

/// An unbounded grid of tiles that keeps their outline in a 2D world.
#[export]
type TileGrid = surefoot::TileGrid;

/// The shape of a tile.
#[export]
enum TileKind {
    /// Nothing.
    Empty = 0,
    /// A block that fills the cell.
    Solid = 1,
    /// Ground that fills the cell up to `left` and `right`.
    Slope = 2,
}

/// What fills one cell.
#[export(settings)]
#[derive(Default)]
struct Tile {
    size: u32,
    /// Its shape.
    #[export(needed)]
    kind: Enum<TileKind>,
    /// A slope's height on the left, as a share of the cell's from 0 to 1.
    left: f32,
    /// The same on the right.
    right: f32,
    /// Only its top counts, as a one-way platform.
    one_way: bool,
    /// Its surface's tag.
    tag: u32,
}

impl Input for SurefootTile {
    type Rust = Tile;

    fn check(self) -> Outcome<Tile> {
        let tile = match self.kind {
            SUREFOOT_TILE_EMPTY => return Ok(Tile::EMPTY),
            SUREFOOT_TILE_SOLID => Tile::SOLID,
            SUREFOOT_TILE_SLOPE => Tile::slope(self.left, self.right),
            kind => return Err(Failure::unknown("kind", kind, "SUREFOOT_TILE_")),
        };
        Ok(if self.one_way != 0 {
            tile.one_way()
        } else {
            tile
        }
        .tag(self.tag))
    }
}

impl From<Tile> for SurefootTile {
    fn from(tile: Tile) -> Self {
        let ([left, right], one_way, tag) = tile.fields();
        let kind = match [left, right] {
            [0.0, 0.0] => SUREFOOT_TILE_EMPTY,
            [1.0, 1.0] => SUREFOOT_TILE_SOLID,
            _ => SUREFOOT_TILE_SLOPE,
        };
        Self {
            size: 0,
            kind,
            left,
            right,
            one_way: one_way.into(),
            tag,
        }
    }
}

#[export]
impl TileGrid {
    /// An empty grid, whose cell (x, y) begins at origin + (x, y) * size. The 2D `axes` tell which side of a tile is its top.
    /// Its parts are in these `layers`, usually 1.
    fn new(origin: Vec2, size: Vec2, axes: &Axes<Vec2>, layers: Bits) -> Self {
        TileGrid::new(origin, size, *axes)?.layers(layers)
    }

    /// The tile in a cell.
    fn get(&self, x: i32, y: i32) -> Tile {
        self.get([x, y])
    }

    /// Changes a cell. The world follows at the next `apply`.
    fn set(&mut self, x: i32, y: i32, tile: Tile) {
        self.set([x, y], tile)?
    }

    /// Rebuilds the parts of the chunks that have changed. Always give it the same world.
    fn apply(&mut self, world: &mut World<Vec2>);

    /// The cell that holds a point.
    fn cell_at(&self, point: Vec2, x: *mut i32, y: *mut i32) {
        let (x, y, cell) = (out!(x), out!(y), self.cell_at(point));
        x.put(cell[0]);
        y.put(cell[1]);
    }

    /// The parts that stand for it in `world`.
    fn parts(&self, world: &World<Vec2>) -> Vec<PartId> {
        self.parts(world).collect::<Vec<_>>()
    }

    /// A copy, to roll back to with a copy of its world.
    fn clone(&self) -> Self;
}
