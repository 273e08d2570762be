//! How near the edge of a drop is.

use crate::math::scalar::{clamp, min, sin_cos};
use crate::math::wide::Wide;
use crate::math::{Vec2, Vec3, Vector};
use crate::spatial::lanes::best_level;
use crate::world::query::Among;
use crate::{Capsule, Character, World};

/// The ground is felt every this many radii.
const STRIDE: f32 = 0.5;
/// A drop must go on for this many strides. As for the ledge guard, a narrower gap is none.
const GAP_STRIDES: u32 = 2;
/// A steep face that starts within reach is followed for this many strides, to see if it leads to a drop.
const LEAD_STRIDES: u32 = 16;
/// No search goes further, in radii.
const FURTHEST: f32 = 64.0;
const DIRECTIONS: u32 = 16;
/// These bring the edge within a thousandth of a radius, and the direction to it within a few degrees.
const HALVINGS: u32 = 9;
const DIRECTION_HALVINGS: u32 = 4;

/// The edge of a drop, as seen from a character.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Ledge<V: Vector = Vec3> {
    /// From the body's axis to the edge, on the ground plan. 0 if the axis is past it.
    pub distance: f32,
    /// The level unit direction toward the drop.
    pub direction: V,
}

/// A [`Ledge`] in 2D.
pub type Ledge2 = Ledge<Vec2>;

impl<V: Vector> Character<V> {
    /// The nearest edge of a drop higher than `drop`, if it is grounded and one is within `reach`
    /// (64 radii at most): to teeter, or to turn a patrol round.
    ///
    /// It feels along the ground in 16 directions and refines the best, at the cost of a few
    /// hundred rays for each metre of reach. Walls hide what is behind them. A gap narrower than
    /// the radius is no drop, and nor is one lower than half of it.
    pub fn ledge(&self, world: &World<V>, reach: f32, drop: f32) -> Option<Ledge<V>> {
        let (state, body) = (&self.core.state, &self.core.body);
        if !(state.is_grounded() && reach >= 0.0) {
            return None;
        }
        let (stride, touched) = (STRIDE * body.config.radius, self.foothold());
        let feeler = Feeler {
            among: Among::Solid(&world.geometry, body.config.filter),
            start: state.position() + touched.project_onto(state.up),
            up: state.up,
            stride,
            reach: min(reach, FURTHEST * body.config.radius),
            headroom: body.step + stride * body.gradient,
            drop: clamp(drop, stride * body.gradient, crate::MAX_COORDINATE) + body.slop,
            gentle: body.gentle,
        };
        let (distance, direction) = feeler.nearest(touched, V::DIMENSIONS == 2)?;
        Some(Ledge {
            distance,
            direction: V::from_vec3(direction),
        })
    }
}

struct Feeler<'a> {
    among: Among<'a>,
    /// On the axis, at the height of the ground.
    start: Vec3,
    up: Vec3,
    stride: f32,
    reach: f32,
    /// How much higher the ground may be after a stride.
    headroom: f32,
    drop: f32,
    gentle: f32,
}

impl Feeler<'_> {
    fn nearest(&self, touched: Vec3, flat: bool) -> Option<(f32, Vec3)> {
        let off_edge = (-touched).slide(self.up).try_normalize();
        if let Some(way) = off_edge.filter(|&way| self.edge_along(way, 0.0) == Some(0.0)) {
            return Some((0.0, way));
        }
        let first: Vec3 = Wide::from(self.up).any_across().narrow();
        let direction = |degrees| {
            let (sin, cos) = sin_cos(degrees);
            first * cos + self.up.cross(first) * sin
        };
        let nearer = |best: Option<(f32, f32)>, degrees| {
            let reach = best.map_or(self.reach, |(distance, _)| distance);
            let found = self.edge_along(direction(degrees), reach);
            let found = found.filter(|&distance| distance < reach || best.is_none());
            found.map(|distance| (distance, degrees)).or(best)
        };
        let count = if flat { 2 } else { DIRECTIONS };
        let mut apart = 360.0 / count as f32;
        let mut best = (0..count).map(|k| k as f32 * apart).fold(None, nearer)?;
        for _ in 0..if flat { 0 } else { DIRECTION_HALVINGS } {
            apart /= 2.0;
            let beside = [best.1 - apart, best.1 + apart];
            best = beside.into_iter().fold(Some(best), nearer)?;
        }
        Some((best.0, direction(best.1)))
    }

    /// How far the ground goes in one direction before it drops, if that is within `reach`.
    fn edge_along(&self, way: Vec3, reach: f32) -> Option<f32> {
        // The last ground: how far along, and how high.
        let (mut brink, mut height, mut missed) = (0.0, 0.0, 0);
        for k in 0..=(reach / self.stride) as u32 + GAP_STRIDES + LEAD_STRIDES {
            let along = k as f32 * self.stride;
            let above = self.start + way * along + self.up * (height + self.headroom);
            let from = above - way * self.stride;
            if brink > reach || k > 0 && self.ray(from, way, self.stride).is_some() {
                return None;
            }
            match self.ground(way * along, height) {
                Some((found, true)) => (brink, height, missed) = (along, found, 0),
                Some((found, false)) if found > height => return None,
                Some(_) => {}
                None if missed < GAP_STRIDES => missed += 1,
                None => return Some(self.refine(way, brink, height)).filter(|&at| at <= reach),
            }
        }
        None
    }

    fn refine(&self, way: Vec3, brink: f32, height: f32) -> f32 {
        let (mut on, mut off) = (brink, brink + self.stride);
        for _ in 0..HALVINGS {
            let middle = (on + off) / 2.0;
            match self.ground(way * middle, height) {
                Some((_, true)) => on = middle,
                _ => off = middle,
            }
        }
        on
    }

    /// The height of what is under `offset`, no more than a drop below `height`, and whether it is walkable.
    fn ground(&self, offset: Vec3, height: f32) -> Option<(f32, bool)> {
        let top = height + self.headroom;
        let from = self.start + offset + self.up * top;
        let hit = self.ray(from, -self.up, self.headroom + self.drop)?;
        Some((top - hit.distance, hit.normal.dot(self.up) >= self.gentle))
    }

    fn ray(&self, from: Vec3, way: Vec3, reach: f32) -> Option<crate::Hit> {
        let point = Capsule::ball(from, 0.0);
        self.among.cast(best_level(), point, way, reach)
    }
}
