//! What the mover derives from a [`Config`], and the home of its tolerances.
//!
//! Each tolerance is a share of the body's size, so that the unit of length needs no setting.

use super::Config;
use super::kernel::{BOX_ROUNDING, Shape};
use super::state::State;
use crate::Error;
use crate::error::check_range;
use crate::math::Vec3;
use crate::math::scalar::{self, max, min};
use crate::spatial::Aabb;

/// The gap kept around the body, so that rounding never puts it inside anything.
const SKIN: f32 = 1.0 / 40.0;
/// Lengths closer than this are the same. It is above the kernels' rounding for triangles up to 500 radii long.
const EPSILON: f32 = 1.0 / 4000.0;
/// The overlap with the skin that is put up with, as long as the body moves along the surface or away.
const SLOP: f32 = 1.0 / 200.0;
/// Added to the step height, so that a step of exactly that height is taken in spite of rounding.
const STEP_MARGIN: f32 = 1.0 / 500.0;
/// A move is cut into substeps no longer than this. No surface can get past the body's axis within one.
const SUBSTEP: f32 = 0.5;
/// Where a substep may have passed over what decides its outcome, it is taken again in lengths of this.
const FINE_SUBSTEP: f32 = 1.0 / 16.0;
/// Taken from the slope limit's cosine (0.08 degrees at 45), so that a slope at the limit is walkable far from the origin too.
const SLOPE_MARGIN: f32 = 1e-3;
/// A contact whose normal points up by less is at the body's very side, and no ground: the body would bob along kerbs.
pub(super) const EQUATOR: f32 = 0.02;
/// A touch whose normal points up by less reaches into the body's side by less than the slop.
pub(super) const FLANK: f32 = 0.1;
/// Floors whose heights differ by no more than this many epsilons lie flush.
pub(super) const FLUSH: f32 = 3.0;
/// A move counts as along a surface, not into it, within this sine.
pub(super) const ALONG: f32 = 1e-3;

/// The largest speed or acceleration. Its square is still finite.
pub(super) const MAX_RATE: f32 = 1e12;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Body {
    pub config: Config,
    /// Whether it lives in 2D.
    pub flat: bool,
    /// The radius, or half the height of a box that is wider than tall.
    pub size: f32,
    /// The radius of its round parts.
    pub rounding: f32,
    pub skin: f32,
    pub epsilon: f32,
    /// Two epsilons: a gap or an overlap between two rounded lengths that is no more than this is a touch.
    pub touch: f32,
    pub slop: f32,
    /// The step height with its margin.
    pub step: f32,
    pub substep: f32,
    pub fine_substep: f32,
    /// The least up part of a walkable normal.
    pub gentle: f32,
    /// The rise over the run of the steepest walkable ground.
    pub gradient: f32,
}

impl Body {
    pub fn new(config: Config, flat: bool) -> Result<Self, Error> {
        let Config { radius, height, .. } = config;
        check_range("radius", radius, 1e-4..=1e6)?;
        if config.corner_radius.is_some() && (!flat || config.top_down) {
            return Err(Error::invalid(
                "corner_radius is only for 2D bodies seen from the side",
            ));
        }
        let rounding = config.corner_radius.unwrap_or(radius);
        check_range("corner_radius", rounding, 0.0..=radius)?;
        if !config.top_down {
            check_range(
                "height",
                height,
                max(2.0 * rounding, radius / 100.0)..=1000.0 * radius,
            )?;
        }
        check_range("max_slope", config.max_slope, 0.0..=85.0)?;
        check_range("step_height", config.step_height, 0.0..=MAX_RATE)?;
        check_range("gravity", config.gravity, 0.0..=MAX_RATE)?;
        check_range("max_drop", config.max_drop.unwrap_or(0.0), 0.0..=MAX_RATE)?;
        check_range("strength", config.strength, 0.0..=MAX_RATE)?;
        check_range("corner_nudge", config.corner_nudge, 0.0..=radius)?;

        let config = if config.top_down {
            config.height(2.0 * radius)
        } else {
            config
        };
        let size = min(radius, config.height / 2.0);
        let gentle = scalar::sin_cos(config.max_slope).1 - SLOPE_MARGIN;
        let gradient = (1.0 - gentle * gentle).sqrt() / gentle;
        Ok(Self {
            config,
            flat,
            size,
            rounding,
            skin: SKIN * size,
            epsilon: EPSILON * size,
            touch: 2.0 * EPSILON * size,
            slop: SLOP * size,
            // With a higher step, or a longer substep on steep ground, a body could skip over a surface.
            step: min(config.step_height, config.height - size) + STEP_MARGIN * size,
            substep: min(SUBSTEP, 1.0 / gradient) * size,
            fine_substep: FINE_SUBSTEP * size,
            gentle,
            gradient,
        })
    }

    /// The heights that it may crouch or grow to.
    pub fn heights(&self) -> std::ops::RangeInclusive<f32> {
        let Config {
            radius,
            height,
            top_down,
            ..
        } = self.config;
        if top_down {
            height..=height
        } else {
            max(2.0 * self.rounding, self.size)..=1000.0 * radius
        }
    }

    /// A cube that holds the body, whichever way is up, and all within its size of it.
    #[inline]
    pub fn surroundings(&self, state: &State) -> Aabb {
        let middle = state.position() + state.up * (state.height / 2.0);
        let half = state.height / 2.0 + 3.0 * self.config.radius;
        Aabb::around(
            middle,
            Vec3::splat(half + (half + middle.max_abs()) * 4.0 * BOX_ROUNDING),
        )
    }

    /// A box around all that touches the body.
    #[inline]
    pub fn bounds(&self, state: &State) -> Aabb {
        let shape = self.shape(state.height);
        let middle = state.position() + state.up * ((shape.bottom + shape.top) / 2.0);
        let along = state.up.abs() * ((shape.top - shape.bottom) / 2.0);
        let rounding = (middle.max_abs() + state.height) * 4.0 * BOX_ROUNDING;
        let reach = self.config.radius + 2.0 * self.skin + rounding;
        Aabb::around(middle, along + Vec3::splat(reach))
    }

    /// The body with its skin, around its position.
    pub fn shape(&self, height: f32) -> Shape {
        let bottom = if self.config.top_down {
            0.0
        } else {
            self.rounding
        };
        Shape {
            reach: self.rounding + self.skin,
            half_width: self.config.radius - self.rounding,
            bottom,
            top: bottom + (height - 2.0 * self.rounding),
        }
    }
}
