//! Baking one tile, in stages, so that a large one can be spread over several ticks.
//!
//! 1. [`places`]: the body is stood on each point of a lattice, on every floor that the [`samples`] show, or as near as it fits.
//! 2. [`web`]: it walks from each place to those around.
//! 3. [`leaps`]: where a walk fails, it tries to drop and to jump.
//! 4. [`mesh`]: where straight walks surround ground, that becomes triangles.
//! 5. Walks that bound no triangle stay as they are, if they hold at a creep: doors, planks and [`bridges`].
//! 6. The triangles are thinned out once their [`rim`] is tight, and merge into convex [`cells`].

mod bridges;
mod cells;
mod crests;
mod leaps;
mod mesh;
mod places;
mod rim;
mod samples;
mod web;

use self::mesh::Mesh;
use self::places::Places;
use self::web::Web;
use super::plan::TileKey;
use super::settings::Abilities;
use super::stride::Walker;
use super::tile::Tile;

/// Cells may be off the ground by this share of the body's height, which still tells any two solid floors apart.
const SLACK: f32 = 0.4;
/// One-way floors may lie much closer.
const ONE_WAY_SLACK: f32 = 0.1;

/// A tile that is being baked. The scenery must hold still meanwhile.
#[derive(Clone, Debug, Default)]
pub(super) struct Unfinished {
    tile: Tile,
    stage: u8,
    places: Places,
    web: Web,
    mesh: Mesh,
}

impl Unfinished {
    pub fn new(key: TileKey) -> Self {
        let mut unfinished = Self::default();
        unfinished.tile.key = key;
        unfinished
    }

    /// Its key, and how many stages it has behind it.
    pub fn progress(&self) -> (TileKey, u8) {
        (self.tile.key, self.stage)
    }

    /// Does the next stage, and after the last gives the tile.
    pub fn advance(&mut self, walker: &mut Walker, abilities: &Abilities) -> Option<Tile> {
        let (tile, places, web, mesh) = (
            &mut self.tile,
            &mut self.places,
            &mut self.web,
            &mut self.mesh,
        );
        self.stage += 1;
        match self.stage {
            1 => {
                *places = places::find(walker, tile.key);
                let has_one_way = places.all.iter().any(|place| place.state.support.one_way);
                let height = walker.probe.core().body.config.height;
                tile.slack = height * if has_one_way { ONE_WAY_SLACK } else { SLACK };
            }
            2 => *web = Web::spin(walker, places),
            3 => tile.hops = leaps::find(walker, abilities, places, web),
            4 => *mesh = Mesh::new(walker, places, web),
            5 => mesh.find_loose(walker, places, web),
            _ => {
                tile.hops.extend(web.one_way_hops(places));
                rim::tighten(walker, mesh, places);
                mesh.thin_out(places, tile.slack);
                cells::fill(tile, mesh, places, web);
                tile.finish();
                return Some(std::mem::take(tile));
            }
        }
        None
    }
}

pub(super) fn bake(walker: &mut Walker, abilities: &Abilities, key: TileKey) -> Tile {
    let mut unfinished = Unfinished::new(key);
    loop {
        if let Some(tile) = unfinished.advance(walker, abilities) {
            return tile;
        }
    }
}
