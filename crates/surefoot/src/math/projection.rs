//! Projection, sliding, reflection and nearest points, in 2D and 3D.
//!
//! No direction need be of length 1. A vector that is not finite counts as zero.

use super::wide::{IN_LINE, Wide, narrow};
use super::{Vec2, Vec3, angle, scalar};

fn along_slope(motion: Wide, normal: Wide, up: Wide) -> Wide {
    let (level, rise) = (motion.across(up), normal.dot(up));
    if rise.abs() <= IN_LINE * normal.length() * up.length() {
        return Wide::ZERO;
    }
    let lifted = level - up * (level.dot(normal) / rise);
    lifted.unit().unwrap_or_default() * level.length()
}

macro_rules! projection {
    ($Vec:ident) => {
        /// Projection and angles. No direction or normal need be of length 1, and a vector that is
        /// not finite counts as zero.
        impl $Vec {
            /// The part of this vector along `axis`: (v·u / u·u) u. Zero if `axis` is zero.
            pub fn project_onto(self, axis: Self) -> Self {
                Wide::of(self).along(Wide::of(axis)).narrow()
            }

            /// The length of the part along `axis`, negative if it points against it.
            /// 0 if `axis` is zero.
            pub fn length_along(self, axis: Self) -> f32 {
                narrow(Wide::of(self).dot(Wide::of(axis).unit().unwrap_or_default()))
            }

            /// The part parallel to `axis` and the part perpendicular to it, which add up to this
            /// vector. All of it is perpendicular to a zero `axis`.
            pub fn split(self, axis: Self) -> (Self, Self) {
                (self.project_onto(axis), self.slide(axis))
            }

            /// What is left of this motion along a surface: v - n (v·n), its projection on the
            /// plane. Unchanged if `normal` is zero.
            #[doc(alias = "project_onto_plane", alias = "reject_from")]
            pub fn slide(self, normal: Self) -> Self {
                Wide::of(self).across(Wide::of(normal)).narrow()
            }

            /// This motion after bouncing off a surface: v - 2n (v·n). Unchanged if `normal` is zero.
            #[doc(alias = "bounce")]
            pub fn reflect(self, normal: Self) -> Self {
                let motion = Wide::of(self);
                (motion - motion.along(Wide::of(normal)) * 2.0).narrow()
            }

            /// The unit direction of this motion's projection on a slope; zero if it goes straight
            /// into it. Seen from above it bends across the slope; [`Self::along_slope`] does not.
            pub fn slide_direction(self, normal: Self) -> Self {
                let direction = Wide::of(self).unit_across(Wide::of(normal));
                direction.unwrap_or_default().narrow()
            }

            /// The level part of this motion, tilted to lie on a slope with its length and its
            /// heading kept. Zero if the slope is upright, or `normal` or `up` is zero.
            pub fn along_slope(self, normal: Self, up: Self) -> Self {
                along_slope(Wide::of(self), Wide::of(normal), Wide::of(up)).narrow()
            }

            /// The nearest point of the plane (in 2D, the line) through `origin` that faces
            /// `normal`. This point itself if `normal` is zero.
            pub fn nearest_on_plane(self, origin: Self, normal: Self) -> Self {
                let point = Wide::of(self);
                (point - (point - Wide::of(origin)).along(Wide::of(normal))).narrow()
            }

            /// The nearest point of the endless line through `a` and `b`; `a` if they are the same.
            pub fn nearest_on_line(self, a: Self, b: Self) -> Self {
                let (a, b) = (Wide::of(a), Wide::of(b));
                (a + (Wide::of(self) - a).along(b - a)).narrow()
            }

            /// The nearest point of the segment from `a` to `b`; `a` if they are the same.
            pub fn nearest_on_segment(self, a: Self, b: Self) -> Self {
                let (a, b) = (Wide::of(a), Wide::of(b));
                let share = (Wide::of(self) - a).share_of(b - a).clamp(0.0, 1.0);
                (a * (1.0 - share) + b * share).narrow()
            }

            /// This point after easing toward `target` for `dt` seconds at `rate` a second, the same
            /// at every frame rate: see [`angle::smooth_toward`].
            pub fn smooth_toward(self, target: Self, rate: f32, dt: f32) -> Self {
                let point = Wide::of(self);
                (point + (Wide::of(target) - point) * angle::smooth_share(rate, dt)).narrow()
            }

            /// The angle between two directions, 0 to 180 degrees; 0 if either is zero.
            pub fn angle_to(self, other: Self) -> f32 {
                let (a, b) = (Wide::of(self), Wide::of(other));
                angle::of(a.dot(b), a.cross(b).length())
            }
        }
    };
}

projection!(Vec2);
projection!(Vec3);

impl Vec2 {
    /// This vector after a quarter turn from +x toward +y: a normal of a line along it.
    pub fn perpendicular(self) -> Self {
        self.rotate(90.0)
    }

    /// This vector turned by `degrees`, positive from +x toward +y.
    pub fn rotate(self, degrees: f32) -> Self {
        let (sin, cos) = scalar::sin_cos(degrees);
        let v = Wide::of(self);
        (v * cos.into() + Wide::new(-v.y, v.x, 0.0) * sin.into()).narrow()
    }

    /// The turn to `other`, over -180 and up to 180 degrees, positive from +x toward +y.
    /// 0 if either is zero.
    pub fn signed_angle_to(self, other: Self) -> f32 {
        let (a, b) = (Wide::of(self), Wide::of(other));
        angle::of(a.dot(b), a.cross(b).z)
    }
}

impl Vec3 {
    /// The unit normal of the plane through three points, along (b - a) × (c - a).
    /// `None` if they lie on one line or are not finite.
    pub fn plane_normal(a: Self, b: Self, c: Self) -> Option<Self> {
        let finite = a.is_finite() && b.is_finite() && c.is_finite();
        let [a, b, c] = [a, b, c].map(Wide::of);
        let normal = (b - a).cross((c - a).unit_across(b - a)?).unit()?;
        finite.then(|| normal.narrow())
    }

    /// The turn about `axis` that leads to `other`, over -180 and up to 180 degrees; about +z,
    /// a positive one takes +x toward +y. Parts along the axis do not count.
    /// 0 if either lies along the axis, or any of the three is zero.
    pub fn signed_angle_to(self, other: Self, axis: Self) -> f32 {
        angle::about(Wide::of(self), Wide::of(other), Wide::of(axis)).unwrap_or(0.0)
    }
}
