//! The level, in pixels with y down.

use surefoot::{Axes2, Error, Mesh2, Part, Tile, TileGrid, Vec2, World2};

pub const TILE: f32 = 32.0;
pub const MAP: [&str; 14] = [
    "#########################",
    "#......#...........#....#",
    "#......#...........#....#",
    "#......#...........#....#",
    "#..##..#...#####...#....#",
    "#..##......#####...#....#",
    "#..........#####...#....#",
    "#......#...#####...#..###",
    "#......#...#####...#....#",
    "#..##..#...#####........#",
    "#..##..#................#",
    "#......#...........#....#",
    "#......#...........#....#",
    "#########################",
];
pub const START: [i32; 2] = [1, 12];
pub const LOOT: [i32; 2] = [23, 1];
pub const BEATS: [&[[i32; 2]]; 2] = [&[[9, 2], [17, 2], [17, 11], [9, 11]], &[[21, 1], [21, 12]]];

/// The middle of a cell.
pub fn centre([x, y]: [i32; 2]) -> Vec2 {
    Vec2::new(x as f32 + 0.5, y as f32 + 0.5) * TILE
}

/// The cells that are walls.
pub fn walls() -> impl Iterator<Item = [i32; 2]> {
    (0..)
        .zip(MAP)
        .flat_map(|(y, row)| row.match_indices('#').map(move |(x, _)| [x as i32, y]))
}

/// The walls, and the loot as the only trigger.
pub fn build() -> Result<World2, Error> {
    let mut tiles = TileGrid::new([0.0, 0.0], [TILE, TILE], Axes2::SCREEN)?;
    for cell in walls() {
        tiles.set(cell, Tile::SOLID)?;
    }
    let mut world = World2::new();
    tiles.apply(&mut world);
    world.add(
        Part::new(Mesh2::circle(TILE / 4.0, 8)?)
            .at(centre(LOOT))
            .trigger(),
    )?;
    Ok(world)
}
