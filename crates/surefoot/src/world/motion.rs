//! How a part came to its pose.
//!
//! The world has no ticks. It counts moves on a clock, and each character remembers what that read
//! at its last step. So a move sweeps each character once, and a part that has stopped sweeps nobody.

use super::Pose;
use crate::math::Vec3;
use crate::spatial::Aabb;

/// A part's last move, and the motion of its surface.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Motion {
    /// The pose before that move.
    pub from: Pose,
    /// The world's clock after that move, and after the last teleport.
    pub moved_at: u64,
    pub teleported_at: u64,
    /// In the part's own axes.
    pub surface_velocity: Vec3,
}

/// A part's way from one pose to another during one step, whose time runs from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Passage {
    pub from: Pose,
    pub to: Pose,
}

impl Passage {
    pub fn pose_at(&self, time: f32) -> Pose {
        let Self { from, to } = *self;
        if time <= 0.0 {
            from
        } else if time >= 1.0 {
            to
        } else if from.rotation == to.rotation {
            Pose::new(from.position.lerp(to.position, time), to.rotation)
        } else {
            let position = from.position.lerp(to.position, time);
            Pose::new(position, from.rotation.slerp(to.rotation, time))
        }
    }

    /// The stretch of it between two times.
    pub fn between(&self, start: f32, end: f32) -> Self {
        Self {
            from: self.pose_at(start),
            to: self.pose_at(end),
        }
    }

    /// How far it takes a point that is fixed to the part. Going by velocity instead would spiral outward on a turning one.
    pub fn displacement(&self, point: [f64; 3]) -> Vec3 {
        let [from, to] = [self.from, self.to].map(|pose| pose.position.to_array().map(f64::from));
        if self.from.rotation == self.to.rotation {
            return [0, 1, 2].map(|k| (to[k] - from[k]) as f32).into();
        }
        let arm = [0, 1, 2].map(|k| point[k] - from[k]);
        let along = |axis: [f64; 3]| axis[0] * arm[0] + axis[1] * arm[1] + axis[2] * arm[2];
        let (local, [x, y, z]) = (self.from.wide_axes().map(along), self.to.wide_axes());
        let turned = |k: usize| x[k] * local[0] + y[k] * local[1] + z[k] * local[2];
        [0, 1, 2]
            .map(|k| (turned(k) - arm[k] + (to[k] - from[k])) as f32)
            .into()
    }

    /// The axis of its turn, as long as the angle is in radians.
    pub fn turn(&self) -> Vec3 {
        if self.from.rotation == self.to.rotation {
            return Vec3::ZERO;
        }
        let (axis, cos) = self.half_turn();
        axis.normalize_or_zero() * (2.0 * libm::atan2f(axis.length(), cos))
    }

    /// How far it turns about a unit `axis`, in degrees.
    pub fn twist(&self, axis: Vec3) -> f32 {
        let (own, cos) = self.half_turn();
        2.0 * libm::atan2f(own.dot(axis), cos).to_degrees()
    }

    /// The axis times the sine of half the angle, and its cosine, the short way round.
    fn half_turn(&self) -> (Vec3, f32) {
        let [old, new] =
            [self.from, self.to].map(|pose| pose.rotation.try_normalize().unwrap_or_default());
        let turn = new * old.inverse();
        (turn.xyz() * turn.w.signum(), turn.w.abs())
    }

    /// The velocity, per whole step, of the part's point that is at `point` at this time.
    pub fn velocity(&self, point: Vec3, time: f32) -> Vec3 {
        let (from, to) = (self.from.position, self.to.position);
        to - from + self.turn().cross(point - from.lerp(to, time))
    }

    /// A box around the part all the way, from its boxes at the two ends.
    pub fn swept(&self, start: Aabb, end: Aabb) -> Aabb {
        let [low, high] = [end.min, end.max].map(|corner| (corner - self.to.position).abs());
        // No point of an arc is further from the same share of its chord.
        let (radius, angle) = (low.max(high).length(), self.turn().length());
        start.union(end).grown(radius * angle * angle / 8.0)
    }
}
