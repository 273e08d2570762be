//! The built-in level: a walled court of 64 by 64 metres, with one of everything that a character must get over.
//!
//! ```
//! use surefoot_scene::demo;
//!
//! let mut scenario = demo::level(1);
//! demo::crowd(50, 1).add_to(&mut scenario)?;
//! assert_eq!(scenario.characters.len(), 50);
//! # Ok::<(), surefoot_scene::Error>(())
//! ```

mod buildings;
mod grounds;
mod machines;

use surefoot::Vec3;

use crate::modelling::{moved, turned};
use crate::random::Random;
use crate::scenario::Block;
use crate::{Face, RandomCrowd, Scenario};

/// A place in the level's open ground, for one character to start at.
pub const START: Vec3 = Vec3::new(0.0, 0.0, 14.0);

/// A named part of the fixed level, so that a viewer can give each its own colour.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Area {
    /// One word.
    pub name: &'static str,
    /// In metres with y up, wound toward the open air.
    pub faces: Vec<Face>,
}

/// The fixed level in its parts. The seed shapes the hills and scatters the rubble.
pub fn areas(seed: u64) -> Vec<Area> {
    let mut random = Random::new(seed);
    let areas = [
        ("paving", grounds::paving()),
        ("hills", grounds::hills(&mut random)),
        ("rubble", grounds::rubble(&mut random)),
        ("ramps", grounds::ramps()),
        ("ramparts", buildings::ramparts()),
        ("temple", buildings::temple()),
        ("house", buildings::house()),
        ("tower", buildings::tower()),
        ("piers", machines::piers()),
    ];
    areas.map(|(name, faces)| Area { name, faces }).into()
}

/// The level with its platforms, which keep moving for an hour, and nobody in it.
pub fn level(seed: u64) -> Scenario {
    let mut scenario = Scenario::default();
    scenario.level.triangles = areas(seed)
        .into_iter()
        .flat_map(|area| area.faces)
        .collect();
    scenario.platforms = machines::platforms();
    scenario
}

/// A crowd for this level. It starts below the ramparts, and so never gets out.
pub fn crowd(count: usize, seed: u64) -> RandomCrowd {
    let (width, height) = (grounds::HALF_WIDTH, buildings::RAMPART_HEIGHT - 0.5);
    let (min, max) = (
        Vec3::new(-width, 0.0, -width),
        Vec3::new(width, height, width),
    );
    RandomCrowd {
        within: Some(Block { min, max }),
        ..RandomCrowd::new(count, seed)
    }
}

/// Copies at even turns about the y axis.
fn all_round(faces: &[Face], copies: u16) -> Vec<Face> {
    let turns = (0..copies).map(|k| 360.0 * f32::from(k) / f32::from(copies));
    turns
        .flat_map(|degrees| turned(faces.to_vec(), Vec3::Y, degrees))
        .collect()
}
