//! Vectors and rotations.

use surefoot::Quat;

use crate::*;

/// A point or direction, in any one unit of length.
#[export]
#[derive(Default)]
struct V {
    x: f32,
    y: f32,
    #[export(only_3d)]
    z: f32,
}

/// A rotation. No rotation is (0, 0, 0, 1).
#[export]
#[derive(Default)]
struct Quat {
    x: f32,
    y: f32,
    z: f32,
    w: f32,
}

/// The C form of the vector `V`.
pub(crate) trait Point<V>: Input<Rust = V> + From<V> + Into<V> {}

impl Point<Vec3> for SurefootVec3 {}
impl Point<Vec2> for SurefootVec2 {}

macro_rules! mirror {
    ($C:ty, $Rust:ty, $($field:ident)+) => {
        impl From<$Rust> for $C {
            #[inline]
            fn from(value: $Rust) -> Self {
                Self { $($field: value.$field),+ }
            }
        }

        impl From<$C> for $Rust {
            #[inline]
            fn from(value: $C) -> Self {
                Self::new($(value.$field),+)
            }
        }

        impl Input for $C {
            type Rust = $Rust;

            fn check(self) -> Outcome<$Rust> {
                Ok(self.into())
            }
        }
    };
}

mirror!(SurefootVec3, Vec3, x y z);
mirror!(SurefootVec2, Vec2, x y);
mirror!(SurefootQuat, Quat, x y z w);

#[export]
impl V {
    /// The part of this vector along `axis`: (v·u / u·u) u. Zero if `axis` is zero.
    fn project_onto(self, axis: V) -> V;

    /// The length of the part along `axis`, negative if it points against it.
    /// 0 if `axis` is zero.
    fn length_along(self, axis: V) -> f32;

    /// What is left of this motion along a surface: v - n (v·n), its projection on the
    /// plane. Unchanged if `normal` is zero.
    fn slide(self, normal: V) -> V;

    /// This motion after bouncing off a surface: v - 2n (v·n). Unchanged if `normal` is zero.
    fn reflect(self, normal: V) -> V;

    /// The unit direction of this motion's projection on a slope; zero if it goes straight
    /// into it. Seen from above it bends across the slope; `along_slope` does not.
    fn slide_direction(self, normal: V) -> V;

    /// The level part of this motion, tilted to lie on a slope with its length and its heading kept. Zero if the slope is upright.
    fn along_slope(self, normal: V, up: V) -> V;

    /// The nearest point of the plane (in 2D, the line) through `origin` that faces
    /// `normal`. This point itself if `normal` is zero.
    fn nearest_on_plane(self, origin: V, normal: V) -> V;

    /// The nearest point of the endless line through `a` and `b`; `a` if they are the same.
    fn nearest_on_line(self, a: V, b: V) -> V;

    /// The nearest point of the segment from `a` to `b`; `a` if they are the same.
    fn nearest_on_segment(self, a: V, b: V) -> V;

    /// This point after easing toward `target` for `dt` seconds at `rate` a second, the same at every frame rate.
    fn smooth_toward(self, target: V, rate: f32, dt: f32) -> V;

    /// The angle between two directions, 0 to 180 degrees; 0 if either is zero.
    fn angle_to(self, other: V) -> f32;

    /// Whether no coordinate is NaN or infinite.
    fn is_finite(self) -> bool;

    /// The squared length, which is cheaper than the length.
    fn length_squared(self) -> f32;

    /// The length, right for tiny and huge vectors too; 0 if a coordinate is NaN.
    fn length(self) -> f32;

    /// The distance to another point.
    fn distance(self, other: V) -> f32;

    /// The same direction at length 1; `fallback` if the vector is zero or not finite.
    fn normalize_or(self, fallback: V) -> V;

    /// The same direction at length 1; zero if the vector is zero or not finite.
    fn normalize_or_zero(self) -> V;

    /// The point a share `t` of the way to `other`.
    fn lerp(self, other: V, t: f32) -> V;

    /// The lesser of each coordinate.
    fn min(self, other: V) -> V;

    /// The greater of each coordinate.
    fn max(self, other: V) -> V;

    /// The size of each coordinate.
    fn abs(self) -> V;

    /// The dot product: the two lengths times the cosine of the angle between.
    fn dot(self, other: V) -> f32;
}

#[export]
impl Vec3 {
    /// The cross product: square to both, and as long as the area that they span. x × y = z.
    fn cross(self, other: Vec3) -> Vec3;

    /// The unit normal of the plane through three points, along (second - first) × (third - first).
    /// None if they lie on one line or are not finite.
    fn plane_normal(first: Vec3, second: Vec3, third: Vec3) -> Option<Vec3>;

    /// The turn about `axis` that leads to `other`, over -180 and up to 180 degrees; about +z,
    /// a positive one takes +x toward +y. Parts along the axis do not count.
    /// 0 if either lies along the axis, or any of the three is zero.
    fn signed_angle_to(self, other: Vec3, axis: Vec3) -> f32;
}

#[export]
impl Vec2 {
    /// The cross product: the two lengths times the sine of the turn to `other`, positive from +x toward +y.
    fn cross(self, other: Vec2) -> f32;

    /// This vector after a quarter turn from +x toward +y: a normal of a line along it.
    fn perpendicular(self) -> Vec2;

    /// This vector turned by `degrees`, positive from +x toward +y.
    fn rotate(self, degrees: f32) -> Vec2;

    /// The turn to `other`, over -180 and up to 180 degrees, positive from +x toward +y.
    /// 0 if either is zero.
    fn signed_angle_to(self, other: Vec2) -> f32;
}

#[export]
impl Quat {
    /// A turn by `degrees` about `axis`; about +z, a positive one takes +x toward +y.
    /// No rotation if the axis is zero or either is not finite.
    fn from_axis_angle(axis: Vec3, degrees: f32) -> Quat;

    /// The least rotation that takes one direction to another; none if either is zero.
    fn between(from: Vec3, to: Vec3) -> Quat;

    /// The same rotation at length 1; none if the quaternion is zero or not finite.
    fn try_normalize(self) -> Option<Quat>;

    /// The rotation that undoes this one.
    fn inverse(self) -> Quat;

    /// The angle of the turn to `other`, 0 to 180 degrees.
    fn angle_to(self, other: Quat) -> f32;

    /// The rotation a `share` (held within 0 to 1) of the way to `other`, the short way round
    /// and at an even speed.
    fn slerp(self, other: Quat, share: f32) -> Quat;

    /// This rotation after turning toward `target` for `dt` seconds at `speed` degrees a second.
    fn turn_toward(self, target: Quat, speed: f32, dt: f32) -> Quat;

    /// This rotation after easing toward `target` for `dt` seconds at `rate` a second.
    fn smooth_toward(self, target: Quat, rate: f32, dt: f32) -> Quat;

    /// A vector, turned by it.
    fn rotate(self, vector: Vec3) -> Vec3 {
        self * vector
    }

    /// The rotation that turns by `first`, and then by this one.
    fn after(self, first: Quat) -> Quat {
        self * first
    }
}
