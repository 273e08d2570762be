//! Where a part is, and how it is turned.

use crate::math::{Quat, Vec2, Vec3, Vector};
use crate::spatial::Aabb;

/// A position and a rotation. A part is scaled, then turned about its mesh's origin, then moved.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Pose<V: Vector = Vec3> {
    pub(crate) position: V,
    pub(crate) rotation: Quat,
}

/// A [`Pose`] in 2D.
pub type Pose2 = Pose<Vec2>;

impl<V: Vector> Pose<V> {
    /// At `position`, not turned.
    pub fn at(position: impl Into<V>) -> Self {
        Self {
            position: position.into(),
            rotation: Quat::IDENTITY,
        }
    }

    /// Where the mesh's origin is.
    pub fn position(&self) -> V {
        self.position
    }

    /// Where a point of the mesh, already scaled, is in the world.
    pub fn transform_point(&self, point: impl Into<V>) -> V {
        let rotation = self.rotation.try_normalize().unwrap_or_default();
        V::from_vec3(rotation * point.into().to_vec3()) + self.position
    }

    /// The pose of something that has the pose `child` on this one, such as a door on a lift.
    #[must_use]
    pub fn with_child(&self, child: Self) -> Self {
        Self {
            position: self.transform_point(child.position),
            rotation: self.rotation * child.rotation,
        }
    }

    pub(crate) fn cast<W: Vector>(self) -> Pose<W> {
        Pose {
            position: W::from_vec3(self.position.to_vec3()),
            rotation: self.rotation,
        }
    }
}

impl Pose {
    /// At `position` and turned by `rotation`, which may have any length but zero.
    pub fn new(position: impl Into<Vec3>, rotation: impl Into<Quat>) -> Self {
        Self {
            position: position.into(),
            rotation: rotation.into(),
        }
    }

    /// How it is turned.
    pub fn rotation(&self) -> Quat {
        self.rotation
    }

    /// The images of the three axes, in f64 so that riders do not drift. The rotation must not be zero.
    pub(crate) fn wide_axes(&self) -> [[f64; 3]; 3] {
        let [x, y, z, w] = <[f32; 4]>::from(self.rotation).map(f64::from);
        let s = 2.0 / (x * x + y * y + z * z + w * w);
        [
            [
                1.0 - s * (y * y + z * z),
                s * (x * y + z * w),
                s * (x * z - y * w),
            ],
            [
                s * (x * y - z * w),
                1.0 - s * (x * x + z * z),
                s * (y * z + x * w),
            ],
            [
                s * (x * z + y * w),
                s * (y * z - x * w),
                1.0 - s * (x * x + y * y),
            ],
        ]
    }
}

impl Pose2 {
    /// Turned further about its own position, by degrees from +x toward +y.
    #[must_use]
    pub fn turned(self, degrees: f32) -> Self {
        Self {
            rotation: Quat::from_axis_angle(Vec3::Z, degrees) * self.rotation,
            ..self
        }
    }

    /// How it is turned, in degrees from +x toward +y: -180 to 180.
    pub fn rotation(&self) -> f32 {
        let x = self.rotation * Vec3::X;
        libm::atan2f(x.y, x.x).to_degrees()
    }
}

/// Rounding moves a transformed point by less than this share of the largest coordinate involved.
pub(super) const TRANSFORM_ROUNDING: f32 = 16.0 * f32::EPSILON;

/// For queries, surfaces reach past their edges by at most this share of their coordinates. That
/// closes the cracks which rounding leaves at T-junctions and between placed parts.
pub(super) const SEAM: f32 = 4.0 * f32::EPSILON;

/// A pose and a scale, ready for use on vertices.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Transform {
    /// The images of the mesh's three axes.
    pub columns: [Vec3; 3],
    pub inverse_columns: [Vec3; 3],
    pub position: Vec3,
    pub is_identity: bool,
    /// [`SEAM`], or less where nothing is turned or scaled and so less is rounded.
    pub seam: f32,
}

impl Transform {
    pub fn new(pose: Pose, scale: Vec3) -> Self {
        let [x, y, z] = pose
            .wide_axes()
            .map(|axis| Vec3::from(axis.map(|value| value as f32)));
        let columns = [x * scale.x, y * scale.y, z * scale.z];
        let rows = [x / scale.x, y / scale.y, z / scale.z].map(Vec3::to_array);
        let is_plain = columns == [Vec3::X, Vec3::Y, Vec3::Z];
        Self {
            columns,
            seam: if is_plain { f32::EPSILON } else { SEAM },
            inverse_columns: [0, 1, 2].map(|k| Vec3::new(rows[0][k], rows[1][k], rows[2][k])),
            position: pose.position,
            is_identity: is_plain && pose.position == Vec3::ZERO,
        }
    }

    /// A vertex's place in the world. Every query uses this one formula, so all see the same triangles.
    #[inline]
    pub fn to_world(self, point: Vec3) -> Vec3 {
        combine(self.columns, point) + self.position
    }

    #[inline]
    pub fn vector_to_local(&self, vector: Vec3) -> Vec3 {
        combine(self.inverse_columns, vector)
    }

    /// Half the size of a box in the mesh that holds a box of half this size in the world.
    #[inline]
    pub fn half_to_local(&self, half: Vec3) -> Vec3 {
        combine(self.inverse_columns.map(Vec3::abs), half)
    }

    /// A box that holds the image of everything in `bounds`.
    pub fn bounds_to_world(&self, bounds: Aabb) -> Aabb {
        let sizes = self.columns.map(Vec3::abs);
        let largest = combine(sizes, bounds.min.abs().max(bounds.max.abs())).max_abs()
            + self.position.max_abs();
        Aabb::around(
            self.to_world(bounds.centre()),
            combine(sizes, bounds.size() * 0.5),
        )
        .grown(TRANSFORM_ROUNDING * largest)
    }
}

#[inline]
fn combine([x, y, z]: [Vec3; 3], weights: Vec3) -> Vec3 {
    x * weights.x + y * weights.y + z * weights.z
}
