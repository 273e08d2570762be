//! Tile maps.

use surefoot::{Tile, TileGrid, World2};

use crate::axes::SurefootAxes;
use crate::axes2::axes2_of;
use crate::call::{Failure, Outcome, SurefootResult};
use crate::handles::{insert, read, write};
use crate::memory::Input;
use crate::vectors::SurefootVec2;
use crate::world::SurefootWorld;

/// An unbounded grid of tiles that keeps their outline in a 2D world.
pub type SurefootTileGrid = u64;

/// Nothing.
pub const SUREFOOT_TILE_EMPTY: u32 = 0;
/// A block that fills the cell.
pub const SUREFOOT_TILE_SOLID: u32 = 1;
/// Ground that fills the cell up to `left` and `right`.
pub const SUREFOOT_TILE_SLOPE: u32 = 2;

/// What fills one cell.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct SurefootTile {
    pub size: u32,
    /// A `SUREFOOT_TILE_...`.
    pub kind: u32,
    /// A slope's height on the left, as a share of the cell's from 0 to 1...
    pub left: f32,
    /// ...and on the right.
    pub right: f32,
    /// Flag: only its top counts, as a one-way platform.
    pub one_way: u32,
    /// Its surface's tag.
    pub tag: u32,
}

objects!(TileGrid => "tile grid");
layouts!(growing SurefootTile);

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

/// An empty grid, whose cell (x, y) begins at origin + (x, y) * size. The 2D `axes` tell which side of a tile is its top.
/// Its parts are in these `layers`, usually 1.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_tile_grid_new(
    origin: *const SurefootVec2,
    size: *const SurefootVec2,
    axes: SurefootAxes,
    layers: u32,
    grid: *mut SurefootTileGrid,
) -> SurefootResult {
    give!(
        grid,
        insert(TileGrid::new(get!(origin), get!(size), axes2_of(axes)?)?.layers(layers))?
    )
}

/// Changes a cell. The world follows at the next `surefoot_tile_grid_apply`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_tile_grid_set(
    grid: SurefootTileGrid,
    x: i32,
    y: i32,
    tile: *const SurefootTile,
) -> SurefootResult {
    run!(write::<TileGrid>(grid)?.set([x, y], get!(tile))?)
}

/// Rebuilds the parts of the chunks that have changed. Always give it the same world.
#[unsafe(no_mangle)]
pub extern "C" fn surefoot_tile_grid_apply(
    grid: SurefootTileGrid,
    world: SurefootWorld,
) -> SurefootResult {
    run!({
        // Or a world in both places would look like a clash of threads.
        read::<TileGrid>(grid)?;
        let mut world = write::<World2>(world)?;
        write::<TileGrid>(grid)?.apply(&mut world);
    })
}

/// The cell that holds a point.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_tile_grid_cell_at(
    grid: SurefootTileGrid,
    point: *const SurefootVec2,
    x: *mut i32,
    y: *mut i32,
) -> SurefootResult {
    run!({
        let (x, y) = (out!(x), out!(y));
        let cell = read::<TileGrid>(grid)?.cell_at(get!(point));
        x.put(cell[0]);
        y.put(cell[1]);
    })
}
