//! What queries take and give.

use crate::math::{Vec2, Vec3, Vector};
use crate::world::PartId;

/// All points within a radius of a segment.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Capsule<V: Vector = Vec3> {
    /// The centres of its two round ends.
    pub ends: [V; 2],
    /// A length, 0 or more.
    pub radius: f32,
}

/// A [`Capsule`] in 2D.
pub type Capsule2 = Capsule<Vec2>;

impl<V: Vector> Capsule<V> {
    /// From the centres of its two round ends.
    pub fn new(a: impl Into<V>, b: impl Into<V>, radius: f32) -> Self {
        Self {
            ends: [a.into(), b.into()],
            radius,
        }
    }

    /// A sphere, or in 2D a circle.
    pub fn ball(centre: impl Into<V>, radius: f32) -> Self {
        Self {
            ends: [centre.into(); 2],
            radius,
        }
    }

    /// A body with its lowest point at `feet` and its highest `height` along `up`.
    /// It is a ball if it is lower than it is wide.
    pub fn standing(feet: impl Into<V>, up: impl Into<V>, height: f32, radius: f32) -> Self {
        let up = V::from_vec3(up.into().to_vec3().normalize_or_zero());
        let low = feet.into() + up * radius;
        let axis = crate::math::scalar::max(height - 2.0 * radius, 0.0);
        Self::new(low, low + up * axis, radius)
    }

    pub(crate) fn lift(self) -> Capsule {
        Capsule {
            ends: self.ends.map(V::to_vec3),
            radius: self.radius,
        }
    }
}

/// Where a query met the world.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hit<V: Vector = Vec3> {
    /// How far the ray or shape went, or how far away the nearest point is: a length, 0 or more.
    pub distance: f32,
    /// The point of the surface that was touched.
    pub point: V,
    /// A unit vector from the surface toward the ray, shape or point.
    pub normal: V,
    /// The part that the surface belongs to.
    pub part: PartId,
    /// The triangle's or segment's place in its mesh's list.
    pub piece: u32,
    /// The surface's [tag](crate::Mesh::with_tag).
    pub tag: u32,
}

/// A [`Hit`] in 2D.
pub type Hit2 = Hit<Vec2>;

impl Hit {
    pub(crate) fn lower<V: Vector>(self) -> Hit<V> {
        Hit {
            distance: self.distance,
            point: V::from_vec3(self.point),
            normal: V::from_vec3(self.normal),
            part: self.part,
            piece: self.piece,
            tag: self.tag,
        }
    }
}
