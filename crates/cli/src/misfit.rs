//! Guesses whether a level is in the wrong axes or the wrong unit for its body.

use surefoot::Vec3;
use surefoot_scene::scenario::Actor;
use surefoot_scene::{Face, Scenario, Stage};

/// In metres: a level is rarely larger than this and also has mostly triangles with sides over `COARSE_SIDE`.
/// Nor is it often larger than this every way.
const LARGE_LEVEL: f32 = 500.0;
const COARSE_SIDE: f32 = 10.0;
/// In metres: a large, coarse level that is lower than this is only a wide floor.
const TALL_LEVEL: f32 = 50.0;
/// By how many times one area or length must outdo another to show which way a level lies.
const SIDEWAYS_RATIO: f64 = 1.5;
/// A body narrower than this share of a tile is unlikely to be meant.
const LEAST_SHARE_OF_TILE: f32 = 1.0 / 16.0;

/// How a scenario sets the unit, and takes every mesh.
pub const SCALE_KEYS: &str = "`radius`, `height` and `level_scale`";
pub const MARKS_KEY: &str = "`level_marks = false`";

/// The places of y and z in a vector: the two axes that tools take for up.
pub const Y: usize = 1;
pub const Z: usize = 2;

/// A level's build, along each axis.
pub struct Proportions {
    size: [f32; 3],
    /// The area seen from that way, doubled.
    facing: [f64; 3],
    /// Of the median triangle, were it half a square.
    side: f32,
}

impl Proportions {
    pub fn of(faces: impl Iterator<Item = Face>) -> Self {
        let (mut min, mut max) = (Vec3::splat(f32::MAX), Vec3::splat(f32::MIN));
        let (mut sides, mut facing) = (Vec::new(), [0.0; 3]);
        for [a, b, c] in faces {
            (min, max) = (min.min(a).min(b).min(c), max.max(a).max(b).max(c));
            let normal = (b - a).cross(c - a);
            sides.push(normal.length().sqrt());
            for (sum, part) in facing.iter_mut().zip(normal.to_array()) {
                *sum += f64::from(part.abs());
            }
        }
        let side = match sides.len() {
            0 => 0.0,
            count => {
                *sides
                    .select_nth_unstable_by((count - 1) / 2, f32::total_cmp)
                    .1
            }
        };
        Self {
            size: (max - min).to_array(),
            facing,
            side,
        }
    }

    pub fn across(&self) -> f32 {
        self.size.into_iter().fold(0.0, f32::max)
    }

    /// Whether it seems to be in a smaller unit than one in which this length is a metre.
    pub fn is_oversize(&self, metre: f32) -> bool {
        self.across() > LARGE_LEVEL * metre && self.side > COARSE_SIDE * metre
            || self.size.iter().all(|&side| side > LARGE_LEVEL * metre)
    }

    /// `up` is [`Y`] or [`Z`], and the question is whether the other was meant.
    pub fn is_sideways(&self, up: usize) -> bool {
        let other = Y + Z - up;
        let (facing, size) = (self.facing, self.size.map(f64::from));
        // Indoors there can be as much wall as floor, and then the level must be clearly flat.
        let is_flat = SIDEWAYS_RATIO * size[other] < size[up].min(size[0]);
        size[other] < size[up] && facing[other] > SIDEWAYS_RATIO * facing[up]
            || is_flat && SIDEWAYS_RATIO * facing[other] > facing[up]
    }
}

/// What seems wrong between a scenario's level file and its first character.
/// `scale_options` names what sets the unit.
pub fn warnings(scenario: &Scenario, stage: &Stage, scale_options: &str) -> Vec<String> {
    let Some(body) = scenario
        .characters
        .first()
        .filter(|_| scenario.level.file.is_some())
    else {
        return Vec::new();
    };
    let level = Proportions::of(stage.level.faces().copied());
    let direction = scenario.up_direction();
    let up = if direction.z.abs() > direction.y.abs() {
        Z
    } else {
        Y
    };
    let mut warnings = Vec::new();
    if scenario.dimensions == 3 && scenario.up.is_none() && level.is_sideways(up) {
        let (drawn, names) = match up {
            Y => ("z", "\"blender\" or \"unreal\""),
            _ => ("y", "\"y-up\""),
        };
        warnings.push(format!(
            "the level seems to lie on its side; if its file has {drawn} up, set `level_axes` to {names} in the scenario"
        ));
    }

    let (width, across) = (2.0 * body.radius, level.across());
    let height = if scenario.is_top_down() {
        width
    } else {
        body.height
    };
    let metre = body.radius / Actor::default().radius;
    let is_in_pixels = |tile: f32| width < scenario.level_scale.max(tile * LEAST_SHARE_OF_TILE);
    let measure = match stage.notes.tile_size {
        Some(tile) if is_in_pixels(tile) => Some(format!("a tile is {tile} wide")),
        _ if across < height => Some(format!("the whole level is only {across} across")),
        _ if scenario.dimensions == 3
            && level.is_oversize(metre)
            && level.size[up] > TALL_LEVEL * metre =>
        {
            Some(format!("the level is {across} across"))
        }
        _ => None,
    };
    warnings.extend(measure.map(|measure| {
        format!("the body's size may be in another unit: it is {width} wide and {height} tall, and {measure}; see {scale_options}")
    }));
    warnings
}

/// For when a body has fallen out: the floor that it missed may be drawn, and not marked.
pub fn unmarked(stage: &Stage, remedy: &str) -> Option<String> {
    let count = stage.notes.unmarked;
    (count > 0).then(|| {
        format!("the level marks its colliders, so {count} of its meshes are not solid; `surefoot inspect` lists them, and {remedy} takes them all")
    })
}
