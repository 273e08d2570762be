//! Facing in 2D.

use super::facing::part;
use super::wide::Wide;
use super::{Axes, Placement, Vec2, Vec3, Vector, Winding, axes};
use crate::Error;

/// Which way y points on the screen, which decides what is left and what is clockwise.
///
/// An unturned character faces +x. Angles are degrees, positive to its right, which is clockwise
/// on the screen. Directions may have any length, and a vector that is not finite counts as zero.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Axes2 {
    /// The screen as a ground plane, seen from +z.
    pub(super) plane: Axes,
}

impl Axes2 {
    /// x to the right and y up the screen: Bevy and Unity.
    pub const Y_UP: Self = Self {
        plane: Axes::preset(Vec3::Z, Vec3::X, Vec3::new(0.0, -1.0, 0.0)),
    };
    /// x to the right and y down the screen: Godot, macroquad and most tile maps.
    pub const SCREEN: Self = Self {
        plane: Axes::preset(Vec3::Z, Vec3::X, Vec3::Y),
    };

    /// These axes turned to another `up`, with clockwise kept.
    ///
    /// # Errors
    /// If `up` is zero or not finite.
    pub fn with_up(&self, up: impl Into<Vec2>) -> Result<Self, Error> {
        let up: Vec3 = axes::unit("up", lift(up))?.narrow();
        let plane = Axes::preset(Vec3::Z, self.plane.right_of(up), Vec3::ZERO - up);
        Ok(Self { plane })
    }

    /// Up the screen: in a side view, the direction against gravity.
    pub fn up(&self) -> Vec2 {
        Vec2::ZERO - Vec2::from_vec3(self.plane.right())
    }

    /// The direction that an unturned character faces.
    pub fn forward(&self) -> Vec2 {
        Vec2::from_vec3(self.plane.forward())
    }

    /// The direction of `velocity` against `facing` in a view from above: forward 0, right 90,
    /// left -90, backward 180. `None` if either is zero.
    pub fn direction(&self, velocity: impl Into<Vec2>, facing: impl Into<Vec2>) -> Option<f32> {
        self.plane.direction(lift(velocity), lift(facing))
    }

    /// The direction of `velocity` against `facing` in a side view: forward 0 or backward 180.
    /// Rising and falling do not change it. `None` if either has no level part.
    pub fn side_view_direction(
        &self,
        velocity: impl Into<Vec2>,
        facing: impl Into<Vec2>,
    ) -> Option<f32> {
        let level = |vector: Vec2| {
            let ahead = part(Wide::of(vector), Wide::of(self.forward()));
            (ahead != 0.0).then_some(ahead > 0.0)
        };
        Some(if level(velocity.into())? == level(facing.into())? {
            0.0
        } else {
            180.0
        })
    }

    /// The direction of `vector` against forward; `None` if it is zero.
    pub fn heading(&self, vector: impl Into<Vec2>) -> Option<f32> {
        self.plane.heading(lift(vector))
    }

    /// The unit vector with this heading.
    pub fn facing(&self, heading: f32) -> Vec2 {
        Vec2::from_vec3(self.plane.facing(heading))
    }

    /// The unit vector to the right of `facing`, or of forward if that is zero.
    pub fn right_of(&self, facing: impl Into<Vec2>) -> Vec2 {
        Vec2::from_vec3(self.plane.right_of(lift(facing)))
    }

    /// Where `target` is for a character at `position`. Above means higher on the screen.
    /// With a zero `facing`, the character faces forward.
    pub fn locate(
        &self,
        position: impl Into<Vec2>,
        facing: impl Into<Vec2>,
        target: impl Into<Vec2>,
    ) -> Placement {
        let (position, target) = (lift(position), lift(target));
        Placement {
            above: part(Wide::of(target) - Wide::of(position), Wide::of(self.up())),
            ..self.plane.locate(position, lift(facing), target)
        }
    }

    /// Which way the shorter turn between two directions goes on the screen.
    /// For three points, pass `b - a` and `c - b`.
    pub fn winding(&self, from: impl Into<Vec2>, to: impl Into<Vec2>) -> Winding {
        self.plane.winding(lift(from), lift(to))
    }

    /// `vector` turned clockwise by `degrees`.
    pub fn turn(&self, vector: impl Into<Vec2>, degrees: f32) -> Vec2 {
        Vec2::from_vec3(self.plane.turn(lift(vector), degrees))
    }

    /// The unit facing after turning at `speed` degrees a second: see [`Axes::turn_toward`].
    pub fn turn_toward(
        &self,
        facing: impl Into<Vec2>,
        wanted: impl Into<Vec2>,
        speed: f32,
        dt: f32,
    ) -> Vec2 {
        Vec2::from_vec3(
            self.plane
                .turn_toward(lift(facing), lift(wanted), speed, dt),
        )
    }

    /// The unit facing after easing at `rate` a second: see [`Axes::smooth_toward`].
    pub fn smooth_toward(
        &self,
        facing: impl Into<Vec2>,
        wanted: impl Into<Vec2>,
        rate: f32,
        dt: f32,
    ) -> Vec2 {
        Vec2::from_vec3(
            self.plane
                .smooth_toward(lift(facing), lift(wanted), rate, dt),
        )
    }

    /// The rotation that takes forward to `direction`, as 2D engines count it: degrees from +x
    /// toward +y. 0 if `direction` is zero.
    pub fn look_rotation(&self, direction: impl Into<Vec2>) -> f32 {
        self.forward().signed_angle_to(direction.into())
    }

    /// The rotation that takes up to the ground's `normal`, in degrees from +x toward +y.
    /// 0 if `normal` is zero.
    pub fn slope_rotation(&self, normal: impl Into<Vec2>) -> f32 {
        self.up().signed_angle_to(normal.into())
    }
}

impl Default for Axes2 {
    fn default() -> Self {
        Self::Y_UP
    }
}

fn lift(vector: impl Into<Vec2>) -> Vec3 {
    vector.into().to_vec3()
}
