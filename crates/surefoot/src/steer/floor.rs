//! The plane that a body walks in, and turning to face a way in it.

use crate::character::frame::Frame;
use crate::math::{Vec2, Vec3, Vector};
use crate::{Axes, Character};

/// Degrees a second.
const TURN_SPEED: f32 = 720.0;

#[derive(Clone, Copy)]
pub(super) struct Floor {
    axes: [Vec3; 2],
    /// Whether it is only a line, as from the side.
    pub is_line: bool,
}

impl Floor {
    pub fn of<V: Vector>(character: &Character<V>) -> Self {
        let (
            Frame {
                axes: [x, y, z], ..
            },
            body,
        ) = (&character.core.frame, &character.core.body);
        Self {
            axes: [
                *x,
                if body.flat && body.config.top_down {
                    *y
                } else {
                    *z
                },
            ],
            is_line: body.flat && !body.config.top_down,
        }
    }

    #[inline]
    pub fn flatten(&self, vector: Vec3) -> Vec2 {
        Vec2::new(self.axes[0].dot(vector), self.axes[1].dot(vector))
    }

    #[inline]
    pub fn lift(&self, vector: Vec2) -> Vec3 {
        self.axes[0] * vector.x + self.axes[1] * vector.y
    }

    pub fn level(&self, vector: Vec3) -> Vec3 {
        self.lift(self.flatten(vector))
    }

    /// A facing, which may be zero, after turning toward a velocity for `dt` seconds.
    pub fn turn(&self, facing: Vec3, velocity: Vec3, dt: f32) -> Vec3 {
        let Some(heading) = self.flatten(velocity).try_normalize() else {
            return facing;
        };
        // The angle is less than this tangent, so the turn is over.
        let (from, most) = (self.flatten(facing), TURN_SPEED.to_radians() * dt);
        if self.is_line || from.cross(heading).abs() <= most * from.dot(heading) {
            return self.lift(heading);
        }
        let [from, heading] = [from, heading].map(|Vec2 { x, y }| Vec3::new(x, 0.0, y));
        let turned = Axes::Y_UP.turn_toward(from.normalize_or(heading), heading, TURN_SPEED, dt);
        self.lift(Vec2::new(turned.x, turned.z))
    }
}
