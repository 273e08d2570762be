//! Baking one tile.
//!
//! 1. [`places`]: the body is stood on each point of a lattice, on every floor, or as near as it fits.
//! 2. [`web`]: it walks from each place to those around.
//! 3. [`mesh`]: where straight walks surround ground, that becomes triangles, which are thinned out once their [`rim`] is tight.
//! 4. [`cells`]: those merge into convex cells. Walks that bound no triangle stay as they are: doors, planks and [`bridges`].
//! 5. [`leaps`]: where a walk fails, it tries to drop and to jump.

mod bridges;
mod cells;
mod leaps;
mod mesh;
mod places;
mod rim;
mod web;

use super::plan::TileKey;
use super::settings::Abilities;
use super::stride::Walker;
use super::tile::Tile;

/// Cells may be off the ground by this share of the body's height, which still tells any two solid floors apart.
const SLACK: f32 = 0.4;
/// One-way floors may lie much closer.
const ONE_WAY_SLACK: f32 = 0.1;

pub(super) fn bake(walker: &mut Walker, abilities: &Abilities, key: TileKey) -> Tile {
    let mut places = places::find(walker, key);
    let has_one_way = places.all.iter().any(|place| place.state.support.one_way);
    let height = walker.probe.core().body.config.height;
    let mut tile = Tile {
        key,
        slack: height * if has_one_way { ONE_WAY_SLACK } else { SLACK },
        ..Tile::default()
    };
    let mut web = web::Web::spin(walker, &places);
    tile.hops = leaps::find(walker, abilities, &places, &web);
    let mut mesh = mesh::Mesh::new(walker, &places, &mut web);
    tile.hops.extend(web.one_way_hops(&places));
    rim::tighten(walker, &mesh, &mut places);
    mesh.thin_out(&places, tile.slack);
    cells::fill(&mut tile, &mesh, &places, &web);
    tile.finish();
    tile
}
