//! A character's body as a shape in the world, and whether it meets a part.

use std::cell::Cell;
use std::ops::ControlFlow;

use crate::Character;
use crate::math::scalar::max;
use crate::math::wide::Wide;
use crate::math::{Vec3, Vector};
use crate::spatial::Aabb;
use crate::spatial::lanes::best_level;
use crate::world::query::{Among, Gap, Piece, Probe, sweep};
use crate::world::{Placed, Pose};

/// A turning part is followed in straight legs of at most this many degrees. Each is off its arc
/// by a four-thousandth of the distance from the axis.
const LEG_DEGREES: f32 = 2.5;

/// All points within `rounding` of a core: a segment, or for a 2D box a rectangle.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Figure {
    pub centre: Vec3,
    /// From the centre to the top of the core, and to its side.
    upward: Vec3,
    sideways: Vec3,
    pub rounding: f32,
}

impl Figure {
    /// The body, grown by this many of its skins.
    #[inline]
    pub fn of<V: Vector>(character: &Character<V>, skins: f32) -> Self {
        let (state, body) = (&character.core.state, &character.core.body);
        let shape = body.shape(state.height);
        Self {
            centre: state.position() + state.up * ((shape.bottom + shape.top) / 2.0),
            upward: state.up * ((shape.top - shape.bottom) / 2.0),
            sideways: state.up.cross(Vec3::Z) * shape.half_width,
            rounding: body.rounding + skins * body.skin,
        }
    }

    pub fn shifted(self, by: Vec3) -> Self {
        Self {
            centre: self.centre + by,
            ..self
        }
    }

    /// Where it would be if it were fixed to a part that goes from one pose to another.
    pub fn carried(self, from: Pose, to: Pose) -> Self {
        let [old, new] = [from, to].map(|pose| pose.rotation.try_normalize().unwrap_or_default());
        let turn = new * old.inverse();
        Self {
            centre: turn * (self.centre - from.position) + to.position,
            upward: turn * self.upward,
            sideways: turn * self.sideways,
            ..self
        }
    }

    /// How far it reaches from its centre along a unit direction.
    pub fn reach_along(&self, direction: Vec3) -> f32 {
        self.upward.dot(direction).abs() + self.sideways.dot(direction).abs() + self.rounding
    }

    fn half_size(&self) -> Vec3 {
        self.upward.abs() + self.sideways.abs() + Vec3::splat(self.rounding)
    }

    pub fn bounds(&self) -> Aabb {
        Aabb::around(self.centre, self.half_size())
    }

    fn axis(&self) -> [Wide; 2] {
        [-self.upward, self.upward].map(|end| Wide::from(self.centre) + end.into())
    }

    /// The core as triangles, which for a capsule are one segment.
    pub fn core(&self) -> impl Iterator<Item = [Wide; 3]> {
        let ([low, high], side) = (self.axis(), Wide::from(self.sideways));
        let halves = [
            [low - side, high + side, high - side],
            [low - side, low + side, high + side],
        ];
        halves
            .into_iter()
            .take(if side == Wide::ZERO { 1 } else { 2 })
    }

    /// Whether it touches the part's surface.
    pub fn touches(&self, part: &Placed) -> bool {
        self.meets(part, Vec3::ZERO)
    }

    /// Whether it touches the part's surface anywhere on a straight move.
    fn meets(&self, part: &Placed, travel: Vec3) -> bool {
        let bounds = self.bounds().union(self.shifted(travel).bounds());
        if !bounds.overlaps(&part.loose_bounds()) {
            return false;
        }
        let probe = Probe {
            origin: self.centre,
            travel,
            half: self.half_size(),
            until: Cell::new(1.0),
        };
        let search = Among::Only(part).search(best_level(), &probe, &mut |piece| {
            if self.meets_piece(&piece, travel.into()) {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        });
        search.is_break()
    }

    fn meets_piece(&self, piece: &Piece, travel: Wide) -> bool {
        let (radius, slack) = (f64::from(self.rounding), piece.slack());
        let meet = |segment, travel: Wide, triangle| match travel.unit() {
            Some(way) => sweep(segment, radius, way, travel.length(), triangle, slack).is_some(),
            None => Gap::new(segment, triangle).offset().length() <= radius,
        };
        if self.sideways == Vec3::ZERO {
            return meet(self.axis(), travel, piece.wide());
        }
        // Boxes are 2D, where the piece is a segment: let that move instead.
        let [a, b, _] = piece.wide();
        self.core().any(|half| meet([a, b], -travel, half))
    }

    /// Whether it touches the part's surface on its way along `path`, which ends where it is,
    /// while the part comes from the pose `before`. Both go at an even pace.
    pub fn passes(&self, path: &[Vec3], part: &Placed, before: Pose) -> bool {
        let (Some(&start), Some(&end)) = (path.first(), path.last()) else {
            return false;
        };
        // Seen from the part, only the body moves.
        let seen = |point: Vec3, time: f32| {
            let figure = self.shifted(point - end);
            if before == part.pose {
                return figure;
            }
            let position = before.position.lerp(part.pose.position, time);
            let rotation = before.rotation.slerp(part.pose.rotation, time);
            figure.carried(Pose::new(position, rotation), part.pose)
        };
        let degrees = before.rotation.angle_to(part.pose.rotation);
        let length: f32 = path.windows(2).map(|leg| leg[0].distance(leg[1])).sum();
        let standing = [start, end];
        let path = if length > 0.0 { path } else { &standing };
        let (mut time, mut last) = (0.0, seen(start, 0.0));
        path.windows(2).any(|leg| {
            let takes = if length > 0.0 {
                leg[0].distance(leg[1]) / length
            } else {
                1.0
            };
            let (count, began) = (max(libm::ceilf(degrees * takes / LEG_DEGREES), 1.0), time);
            time += takes;
            (1..=count as u32).any(|k| {
                let share = k as f32 / count;
                let next = seen(leg[0].lerp(leg[1], share), began + takes * share);
                let from = std::mem::replace(&mut last, next);
                from.meets(part, next.centre - from.centre)
            })
        })
    }
}
