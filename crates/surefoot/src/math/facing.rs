//! Which way something lies or moves, compared with where a character faces.

use super::wide::{IN_LINE, Wide, narrow};
use super::{Axes, Quat, Vec3, angle, scalar};

/// Where a target is, as a character sees it. A distance that is only rounding is exactly 0,
/// so a target straight to the side is neither in front nor behind.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Placement {
    /// How far in front; negative behind.
    pub ahead: f32,
    /// How far to the right; negative to the left.
    pub right: f32,
    /// How far above; negative below.
    pub above: f32,
}

impl Placement {
    /// Whether the target is in front.
    pub fn is_in_front(&self) -> bool {
        self.ahead > 0.0
    }

    /// Whether the target is behind.
    pub fn is_behind(&self) -> bool {
        self.ahead < 0.0
    }

    /// Whether the target is to the right.
    pub fn is_right(&self) -> bool {
        self.right > 0.0
    }

    /// Whether the target is to the left.
    pub fn is_left(&self) -> bool {
        self.right < 0.0
    }

    /// Whether the target is higher.
    pub fn is_above(&self) -> bool {
        self.above > 0.0
    }

    /// Whether the target is lower.
    pub fn is_below(&self) -> bool {
        self.above < 0.0
    }
}

/// Which way round a turn goes, seen from above (in 2D, on the screen).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Winding {
    /// A turn to the right.
    Clockwise,
    /// A turn to the left.
    CounterClockwise,
    /// Straight on or straight back.
    InLine,
}

/// The length of `offset` along a unit `axis`; 0 if it is only rounding.
pub(super) fn part(offset: Wide, axis: Wide) -> f32 {
    let length = offset.dot(axis);
    if length.abs() > IN_LINE * offset.length() {
        narrow(length)
    } else {
        0.0
    }
}

/// Facing. Angles are degrees in the ground plane, positive to the right, whatever the handedness.
/// Directions may have any length, and a vector that is not finite counts as zero.
impl Axes {
    /// The direction of `velocity` against `facing`: forward 0, right 90, left -90, backward 180.
    /// Rising and falling do not change it. `None` if either has no level part.
    ///
    /// ```
    /// # use surefoot::Axes;
    /// let facing = [1.0, 0.0, 0.0];
    /// assert_eq!(Axes::Y_UP.direction([0.0, 6.0, 2.0], facing), Some(90.0));
    /// assert_eq!(Axes::Y_UP.direction([0.0, -9.0, 0.0], facing), None);
    /// ```
    pub fn direction(&self, velocity: impl Into<Vec3>, facing: impl Into<Vec3>) -> Option<f32> {
        angle::about(
            Wide::of(facing.into()),
            Wide::of(velocity.into()),
            self.right_turn_axis(),
        )
    }

    /// The direction of `vector` against these axes' forward; `None` if it has no level part.
    pub fn heading(&self, vector: impl Into<Vec3>) -> Option<f32> {
        self.direction(vector, self.forward())
    }

    /// The level unit vector with this heading.
    pub fn facing(&self, heading: f32) -> Vec3 {
        self.turn(self.forward(), heading)
    }

    /// The unit vector with this heading that points `elevation` degrees above the level: where a camera or a gun aims.
    pub fn aim(&self, heading: f32, elevation: f32) -> Vec3 {
        let (sin, cos) = scalar::sin_cos(elevation);
        self.facing(heading) * cos + self.up() * sin
    }

    /// How far `vector` points above the level, -90 to 90; `None` if it is zero.
    pub fn elevation(&self, vector: impl Into<Vec3>) -> Option<f32> {
        let (vector, up) = (Wide::of(vector.into()).unit()?, Wide::of(self.up()));
        Some(angle::of(vector.across(up).length(), vector.dot(up)))
    }

    /// The level unit vector to the right of `facing`; that of the axes if it has no level part.
    pub fn right_of(&self, facing: impl Into<Vec3>) -> Vec3 {
        self.right_turn_axis()
            .cross(self.level(facing.into()))
            .narrow()
    }

    /// Where `target` is for a character at `position`. Only the level part of `facing` counts;
    /// with none, the character faces forward.
    pub fn locate(
        &self,
        position: impl Into<Vec3>,
        facing: impl Into<Vec3>,
        target: impl Into<Vec3>,
    ) -> Placement {
        let offset = Wide::of(target.into()) - Wide::of(position.into());
        let ahead = self.level(facing.into());
        Placement {
            ahead: part(offset, ahead),
            right: part(offset, self.right_turn_axis().cross(ahead)),
            above: part(offset, Wide::of(self.up())),
        }
    }

    /// Which way the shorter turn between two directions goes, seen from above.
    /// For three points, pass `b - a` and `c - b`.
    pub fn winding(&self, from: impl Into<Vec3>, to: impl Into<Vec3>) -> Winding {
        match self.direction(to, from) {
            Some(turn) if turn == 180.0 || f64::from(turn.abs()) <= IN_LINE.to_degrees() => {
                Winding::InLine
            }
            Some(turn) if turn > 0.0 => Winding::Clockwise,
            Some(_) => Winding::CounterClockwise,
            None => Winding::InLine,
        }
    }

    /// `vector` turned about up by `degrees` to the right.
    pub fn turn(&self, vector: impl Into<Vec3>, degrees: f32) -> Vec3 {
        let (vector, axis) = (Wide::of(vector.into()), self.right_turn_axis());
        let (sin, cos) = scalar::sin_cos(degrees);
        let level = vector.across(axis) * cos.into() + axis.cross(vector) * sin.into();
        (vector.along(axis) + level).narrow()
    }

    /// The level unit facing after turning toward `wanted` for `dt` seconds at `speed` degrees a
    /// second. It keeps its heading if `wanted` has none, and turns right if it is straight behind.
    pub fn turn_toward(
        &self,
        facing: impl Into<Vec3>,
        wanted: impl Into<Vec3>,
        speed: f32,
        dt: f32,
    ) -> Vec3 {
        self.turn_by(facing.into(), wanted.into(), |turn| {
            angle::turn_toward(0.0, turn, speed, dt)
        })
    }

    /// As [`Self::turn_toward`], but easing in at `rate` a second: see [`angle::smooth_toward`].
    pub fn smooth_toward(
        &self,
        facing: impl Into<Vec3>,
        wanted: impl Into<Vec3>,
        rate: f32,
        dt: f32,
    ) -> Vec3 {
        self.turn_by(facing.into(), wanted.into(), |turn| {
            angle::smooth_toward(0.0, turn, rate, dt)
        })
    }

    /// The rotation that takes forward to `direction`, without roll. Looking straight up or down,
    /// it pitches from forward. No rotation if `direction` is zero.
    pub fn look_rotation(&self, direction: impl Into<Vec3>) -> Quat {
        let Some(forward) = Wide::of(direction.into()).unit() else {
            return Quat::IDENTITY;
        };
        let side = self.level(forward.narrow()).cross(Wide::of(self.up()));
        self.rotation_to(forward, side.cross(forward))
    }

    /// The rotation that takes up to the ground's `normal`, and forward to `facing` along the
    /// slope with its heading kept. A zero normal counts as level ground.
    pub fn slope_rotation(&self, facing: impl Into<Vec3>, normal: impl Into<Vec3>) -> Quat {
        let up = Wide::of(self.up());
        let normal = Wide::of(normal.into()).unit().unwrap_or(up);
        let level = self.level(facing.into());
        let side = level.cross(up);
        // Only a wall that runs along the heading leaves no line in common with the heading's plane.
        let forward = side
            .unit_across(normal)
            .map_or(level, |side| normal.cross(side));
        self.rotation_to(forward, normal)
    }

    /// The rotation that takes forward and up to two unit vectors that are square to each other.
    pub(crate) fn rotation_to(&self, forward: Wide, up: Wide) -> Quat {
        let (old_forward, old_up) = (Wide::of(self.forward()), Wide::of(self.up()));
        let (old_side, side) = (old_forward.cross(old_up), forward.cross(up));
        let image = |pick: fn(Wide) -> f64| {
            forward * pick(old_forward) + up * pick(old_up) + side * pick(old_side)
        };
        Quat::from_columns(image(|v| v.x), image(|v| v.y), image(|v| v.z))
    }

    fn turn_by(&self, facing: Vec3, wanted: Vec3, step: impl Fn(f32) -> f32) -> Vec3 {
        let facing: Vec3 = self.level(facing).narrow();
        self.turn(facing, self.direction(wanted, facing).map_or(0.0, step))
    }

    /// The unit level part of `facing`, or else forward.
    fn level(&self, facing: Vec3) -> Wide {
        let level = Wide::of(facing).unit_across(Wide::of(self.up()));
        level.unwrap_or(Wide::of(self.forward()))
    }

    /// The axis about which a positive turn goes to the right.
    fn right_turn_axis(&self) -> Wide {
        Wide::of(if self.is_right_handed() {
            -self.up()
        } else {
            self.up()
        })
    }
}
