//! A character's size and abilities.

use crate::world::Filter;

/// A character's size and abilities. The defaults are a person, in metres.
///
/// Any unit of length works, as long as every length is in it. [`Character::new`](super::Character::new) checks the ranges.
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
#[non_exhaustive]
pub struct Config {
    /// See [`radius`](Self::radius()).
    pub radius: f32,
    /// See [`height`](Self::height()).
    pub height: f32,
    /// See [`corner_radius`](Self::corner_radius()).
    pub corner_radius: Option<f32>,
    /// See [`max_slope`](Self::max_slope()).
    pub max_slope: f32,
    /// See [`step_height`](Self::step_height()).
    pub step_height: f32,
    /// See [`gravity`](Self::gravity()).
    pub gravity: f32,
    /// See [`max_drop`](Self::max_drop()).
    pub max_drop: Option<f32>,
    /// See [`corner_nudge`](Self::corner_nudge()).
    pub corner_nudge: f32,
    /// See [`flat_foot`](Self::flat_foot()).
    pub flat_foot: bool,
    /// See [`keep_head`](Self::keep_head()).
    pub keep_head: bool,
    /// See [`speed_along_slope`](Self::speed_along_slope()).
    pub speed_along_slope: bool,
    /// See [`solid`](Self::solid()).
    pub solid: bool,
    /// See [`strength`](Self::strength()).
    pub strength: f32,
    /// See [`body_layers`](Self::body_layers()).
    pub body_layers: u32,
    /// See [`body_mask`](Self::body_mask()).
    pub body_mask: u32,
    /// Whether it is a ball seen from above: see [`top_down`](Self::top_down()).
    pub top_down: bool,
    /// See [`filter`](Self::filter()).
    pub filter: Filter,
}

impl Default for Config {
    fn default() -> Self {
        Self::in_units(1.0)
    }
}

impl Config {
    /// The defaults in another unit of length: 100 for centimetres, or the size of a tile in pixels.
    pub fn in_units(per_metre: f32) -> Self {
        Self {
            radius: 0.4 * per_metre,
            height: 1.8 * per_metre,
            corner_radius: None,
            max_slope: 45.0,
            step_height: 0.35 * per_metre,
            gravity: 20.0 * per_metre,
            max_drop: None,
            corner_nudge: 0.0,
            flat_foot: false,
            keep_head: false,
            speed_along_slope: false,
            solid: false,
            strength: 0.0,
            body_layers: 1,
            body_mask: u32::MAX,
            top_down: false,
            filter: Filter::ALL,
        }
    }

    /// A box for a 2D platformer whose tiles are `tile_size` wide: 0.8 tiles wide and 1.8 tall,
    /// with a nudge of 0.15 tiles past ceilings' corners.
    pub fn platformer(tile_size: f32) -> Self {
        Self::in_units(tile_size)
            .corner_radius(0.0)
            .corner_nudge(0.15 * tile_size)
    }

    /// A circle (in 3D, a ball) placed by its centre, for a game seen from above.
    /// It has no gravity and no ground: it goes wherever it wishes, and every wall blocks it.
    pub fn top_down(radius: f32) -> Self {
        Self {
            radius,
            height: 2.0 * radius,
            gravity: 0.0,
            top_down: true,
            ..Self::default()
        }
    }

    /// Half the body's width, from 0.0001 to 1,000,000; 0.4 by default.
    /// The body keeps a fortieth of this, its skin, between itself and every surface.
    pub fn radius(self, radius: f32) -> Self {
        Self { radius, ..self }
    }

    /// The whole body's height, from twice its (corner) radius to 1,000 times its radius; 1.8 by default.
    pub fn height(self, height: f32) -> Self {
        Self { height, ..self }
    }

    /// 2D only: how round the corners are, from 0 (a box) to the radius (a capsule, the default).
    pub fn corner_radius(self, corner_radius: f32) -> Self {
        Self {
            corner_radius: Some(corner_radius),
            ..self
        }
    }

    /// The steepest ground that it walks on, in degrees from 0 to 85; 45 by default.
    #[doc(alias("slope limit", "floor_max_angle"))]
    pub fn max_slope(self, max_slope: f32) -> Self {
        Self { max_slope, ..self }
    }

    /// The highest step that it walks up or down, 0 or more; 0.35 by default.
    /// More than the height less the radius counts as that much.
    #[doc(alias("step offset", "step_offset", "autostep", "stairs"))]
    pub fn step_height(self, step_height: f32) -> Self {
        Self {
            step_height,
            ..self
        }
    }

    /// Its acceleration against up while in the air, in lengths per second squared, 0 or more; 20 by default.
    pub fn gravity(self, gravity: f32) -> Self {
        Self { gravity, ..self }
    }

    /// Guards ledges: it slides along the edge of any drop higher than this (0 or more), and does not walk off.
    /// It can still jump off. No guard by default.
    #[doc(alias = "ledge guard")]
    pub fn max_drop(self, max_drop: f32) -> Self {
        Self {
            max_drop: Some(max_drop),
            ..self
        }
    }

    /// How far it is shifted sideways so that a jump clears a ceiling's corner, from 0 (the default) to the radius.
    #[doc(alias = "corner correction")]
    pub fn corner_nudge(self, corner_nudge: f32) -> Self {
        Self {
            corner_nudge,
            ..self
        }
    }

    /// Whether it stays level up to the very edge of a ledge, where a round foot sinks.
    /// It then takes each step in one tick. Off by default.
    pub fn flat_foot(self, flat_foot: bool) -> Self {
        Self { flat_foot, ..self }
    }

    /// Whether a change of height in the air keeps its head in place and moves its feet, for a crouch jump. Off by default.
    pub fn keep_head(self, keep_head: bool) -> Self {
        Self { keep_head, ..self }
    }

    /// Whether walking speed is measured along the surface. By default it is measured on the ground plan.
    pub fn speed_along_slope(self, speed_along_slope: bool) -> Self {
        Self {
            speed_along_slope,
            ..self
        }
    }

    /// Whether it is a wall to the other solid characters of its crowd. Off by default.
    pub fn solid(self, solid: bool) -> Self {
        Self { solid, ..self }
    }

    /// How hard it shoves, and stands against shoves: 0 (the default) or more, in any unit. A solid body shoves
    /// those that are weaker, at its own speed less the share that their strength is of its own. Equals are walls to each other.
    pub fn strength(self, strength: f32) -> Self {
        Self { strength, ..self }
    }

    /// The layers that it is in, for other solid bodies, one bit each; 1 by default.
    pub fn body_layers(self, body_layers: u32) -> Self {
        Self {
            body_layers,
            ..self
        }
    }

    /// The [layers](Self::body_layers()) of the solid bodies that it meets; all by default.
    /// Two bodies pass through each other unless each meets the other.
    pub fn body_mask(self, body_mask: u32) -> Self {
        Self { body_mask, ..self }
    }

    /// Which parts it collides with; all by default.
    pub fn filter(self, filter: Filter) -> Self {
        Self { filter, ..self }
    }
}
