//! Questions to the world. Trees and SIMD pick the pieces that may matter, and f64 decides.

mod cast;
mod circle;
mod fan;
mod gap;
mod inside;
mod line;
mod probe;
mod shadow;
mod shapes;
#[cfg(test)]
mod tests;

pub(crate) use cast::Among;
pub use circle::{Impact, sweep_circle};
pub(crate) use fan::are_clear;
pub(crate) use gap::{Gap, sweep};
pub(crate) use line::{first_blocker, is_clear};
pub(crate) use probe::{Piece, Probe};
pub use shapes::{Capsule, Capsule2, Hit, Hit2};

use super::{Filter, MAX_COORDINATE, PartId, World, World2};
use crate::math::wide::Wide;
use crate::math::{Vec2, Vec3, Vector};
use crate::spatial::bundle::BUNDLE;
use crate::spatial::lanes::best_level;

impl super::Geometry {
    /// How far a ray goes before it meets any solid part.
    pub(crate) fn ray_length(&self, origin: Vec3, direction: Vec3, longest: f32) -> Option<f32> {
        let ray = Capsule::<Vec3>::ball(origin, 0.0).lift();
        let hit = Among::Solid(self, Filter::ALL).cast(best_level(), ray, direction, longest)?;
        Some(hit.distance)
    }
}

/// Whether a point is one that a world can hold, which NaN is not.
#[inline(always)]
pub(crate) fn in_bounds(point: Vec3) -> bool {
    let size = point.abs();
    (size.x <= MAX_COORDINATE) & (size.y <= MAX_COORDINATE) & (size.z <= MAX_COORDINATE)
}

/// Queries see the fixed and moving parts that their [`Filter`] admits, and no triggers. Of two
/// surfaces equally far, the part with the lower key wins, then the piece that came first in its mesh.
///
/// A point that is not finite or beyond [`MAX_COORDINATE`], a negative radius or distance, or a
/// direction of zero hits nothing, is not clear and does not fit.
impl<V: Vector> World<V> {
    /// Whether no surface lies between two points. The answer is the same both ways.
    ///
    /// No line slips through a seam: one that touches an edge is blocked. A surface does not
    /// block a line that only ends on it or lies in it.
    #[doc(alias("line of sight", "linecast"))]
    #[inline]
    pub fn is_clear(&self, from: impl Into<V>, to: impl Into<V>, filter: Filter) -> bool {
        let (from, to) = (from.into().to_vec3(), to.into().to_vec3());
        line::is_clear(best_level(), &self.geometry, from, to, filter)
    }

    /// [`is_clear`](Self::is_clear) from one eye to many points, with the same answers but faster.
    /// `clear` is emptied, and gets one answer for each point.
    pub fn are_clear<P: Into<V> + Copy>(
        &self,
        eye: impl Into<V>,
        points: &[P],
        filter: Filter,
        clear: &mut Vec<bool>,
    ) {
        let (level, eye) = (best_level(), eye.into().to_vec3());
        clear.resize(points.len(), false);
        let mut lifted = [Vec3::ZERO; 4 * BUNDLE];
        for (points, clear) in points
            .chunks(lifted.len())
            .zip(clear.chunks_mut(lifted.len()))
        {
            for (lifted, &point) in lifted.iter_mut().zip(points) {
                *lifted = point.into().to_vec3();
            }
            are_clear(
                level,
                &self.geometry,
                eye,
                &lifted[..points.len()],
                filter,
                clear,
            );
        }
    }

    /// The first surface along a ray, at most `max_distance` away, which may be infinite.
    /// `direction` may have any length. A ray that starts on a surface hits it at once.
    #[doc(alias("raycast", "line trace"))]
    pub fn cast_ray(
        &self,
        origin: impl Into<V>,
        direction: impl Into<V>,
        max_distance: f32,
        filter: Filter,
    ) -> Option<Hit<V>> {
        self.cast_capsule(Capsule::ball(origin, 0.0), direction, max_distance, filter)
    }

    /// The first surface that a capsule meets when it moves up to `max_distance` along `direction`.
    ///
    /// One that starts in a surface hits it at distance 0. One that only touches is free to move along or away.
    #[doc(alias("shape cast", "shapecast", "capsule cast", "sweep"))]
    pub fn cast_capsule(
        &self,
        capsule: Capsule<V>,
        direction: impl Into<V>,
        max_distance: f32,
        filter: Filter,
    ) -> Option<Hit<V>> {
        Among::Solid(&self.geometry, filter)
            .cast(
                best_level(),
                capsule.lift(),
                direction.into().to_vec3(),
                max_distance,
            )
            .map(Hit::lower)
    }

    /// The nearest point of any surface, at most `max_distance` away, which may be infinite.
    #[doc(alias("closest point", "project_point"))]
    pub fn nearest_point(
        &self,
        point: impl Into<V>,
        max_distance: f32,
        filter: Filter,
    ) -> Option<Hit<V>> {
        cast::nearest(
            best_level(),
            &self.geometry,
            point.into().to_vec3(),
            max_distance,
            filter,
        )
        .map(Hit::lower)
    }

    /// Whether no surface cuts into a capsule; touching is fine.
    ///
    /// Parts are hollow, since a closed one may be a room. See [`is_inside`](Self::is_inside).
    #[doc(alias = "overlap test")]
    pub fn fits(&self, capsule: Capsule<V>, filter: Filter) -> bool {
        let capsule = capsule.lift();
        capsule.is_valid() && !Among::Solid(&self.geometry, filter).overlaps(best_level(), capsule)
    }

    /// Whether a point is in or on a closed part, which may be a trigger. False if the part has been removed.
    pub fn is_inside(&self, point: impl Into<V>, part: PartId) -> bool {
        let point = point.into().to_vec3();
        self.geometry
            .get(part)
            .is_some_and(|part| part.encloses(best_level(), point))
    }
}

impl World {
    /// [`cast_capsule`](Self::cast_capsule) for a sphere.
    #[doc(alias("shape cast", "sphere cast", "spherecast", "sweep"))]
    pub fn cast_sphere(
        &self,
        centre: impl Into<Vec3>,
        radius: f32,
        direction: impl Into<Vec3>,
        max_distance: f32,
        filter: Filter,
    ) -> Option<Hit> {
        self.cast_capsule(
            Capsule::ball(centre, radius),
            direction,
            max_distance,
            filter,
        )
    }

    /// A part's triangles where they are now, in its mesh's order, for drawing. Empty if it has been removed.
    pub fn triangles(&self, part: PartId) -> Vec<[Vec3; 3]> {
        self.geometry
            .get(part)
            .map_or_else(Vec::new, |part| part.placed_pieces())
    }
}

impl World2 {
    /// [`cast_capsule`](Self::cast_capsule) for a circle.
    #[doc(alias("shape cast", "circle cast", "sweep"))]
    pub fn cast_circle(
        &self,
        centre: impl Into<Vec2>,
        radius: f32,
        direction: impl Into<Vec2>,
        max_distance: f32,
        filter: Filter,
    ) -> Option<Hit2> {
        self.cast_capsule(
            Capsule::ball(centre, radius),
            direction,
            max_distance,
            filter,
        )
    }

    /// A part's segments where they are now, in its mesh's order, for drawing. Empty if it has been removed.
    pub fn segments(&self, part: PartId) -> Vec<[Vec2; 2]> {
        let pieces = self
            .geometry
            .get(part)
            .into_iter()
            .flat_map(|part| part.placed_pieces());
        pieces
            .map(|[a, b, _]| [a, b].map(Vec2::from_vec3))
            .collect()
    }
}
