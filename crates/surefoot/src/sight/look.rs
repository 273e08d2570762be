//! One look at one target.

use super::Sight;
use crate::math::{ViewCone, scalar};
use crate::spatial::lanes::best_level;
use crate::world::Geometry;
use crate::world::query::{self, in_bounds};
use crate::{Axes, Fov, PartId, Vec2, Vec3, Vector, World};

/// Where a viewer looks from, and which way.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Eye<V: Vector = Vec3> {
    pub(crate) position: V,
    pub(super) facing: V,
    axes: Axes,
}

/// An [`Eye`] in 2D.
pub type Eye2 = Eye<Vec2>;

impl<V: Vector> Eye<V> {
    /// `facing` may have any length and may pitch. Zero means forward, which in 2D is +x.
    pub fn new(position: impl Into<V>, facing: impl Into<V>) -> Self {
        // With z up and x forward, the plane of a 2D world is the ground.
        let axes = if V::DIMENSIONS == 2 {
            Axes::UNREAL
        } else {
            Axes::Y_UP
        };
        Self {
            position: position.into(),
            facing: facing.into(),
            axes,
        }
    }

    pub(super) fn lift(&self) -> Eye {
        Eye {
            position: self.position.to_vec3(),
            facing: self.facing.to_vec3(),
            axes: self.axes,
        }
    }
}

impl Eye {
    /// Which way is up, for outlines and for views with a width and a height. The default is [`Axes::Y_UP`].
    #[must_use]
    pub fn axes(self, axes: Axes) -> Self {
        Self { axes, ..self }
    }
}

/// What one look at a target shows, or why it shows nothing.
///
/// The reason is that of the target's point which came closest to being seen.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Look {
    /// At least one of its points is seen.
    #[non_exhaustive]
    Seen {
        /// The share of its points that are seen: more than 0, up to 1.
        share: f32,
        /// That share, with each point weighted by its zone's gain.
        strength: f32,
        /// From the eye to the nearest point that is seen.
        distance: f32,
    },
    /// It is in range and in view, but something is in the way.
    #[non_exhaustive]
    Hidden {
        /// The part nearest to the eye, on the line to the first such point.
        by: PartId,
    },
    /// It is within some zone's range, but outside every zone's angle.
    OutOfView,
    /// It is beyond the range of every zone that faces it, or is nowhere: it has no finite point.
    TooFar,
}

impl Look {
    /// Whether any of the target is seen.
    pub fn is_visible(&self) -> bool {
        matches!(self, Self::Seen { .. })
    }

    /// The share of the target's points that are seen, from 0 to 1.
    pub fn share(&self) -> f32 {
        match *self {
            Self::Seen { share, .. } => share,
            _ => 0.0,
        }
    }

    /// The share weighted by the zones' gains: the factor on how fast awareness grows.
    pub fn strength(&self) -> f32 {
        match *self {
            Self::Seen { strength, .. } => strength,
            _ => 0.0,
        }
    }
}

/// A sight at an eye.
pub(super) struct View<'a> {
    pub sight: &'a Sight,
    pub position: Vec3,
    pub cone: ViewCone,
}

impl<'a> View<'a> {
    pub fn new(sight: &'a Sight, eye: Eye) -> Self {
        Self {
            sight,
            position: eye.position,
            cone: eye.axes.view_cone(Fov::ALL_ROUND, eye.facing),
        }
    }

    /// The gain at a point, if a zone holds it.
    #[inline]
    pub fn gain(&self, point: Vec3, in_sight: bool) -> Option<f32> {
        let offset = point - self.position;
        let distance = offset.length();
        let zone = self.sight.zones.iter().find(|zone| {
            distance
                <= if in_sight {
                    zone.lose_range
                } else {
                    zone.range
                }
                && self.cone.with_fov(zone.fov).contains(offset)
        })?;
        (in_bounds(point) && in_bounds(self.position)).then(|| zone.gain_at(distance))
    }

    /// For a point that no zone holds: whether turning would help where coming closer would not.
    fn is_out_of_view(&self, point: Vec3, in_sight: bool) -> bool {
        let (offset, mut zones) = (point - self.position, self.sight.zones.iter());
        offset.is_finite()
            && zones.clone().any(|zone| {
                offset.length()
                    <= if in_sight {
                        zone.lose_range
                    } else {
                        zone.range
                    }
            })
            && !zones.any(|zone| self.cone.with_fov(zone.fov).contains(offset))
    }

    pub fn look(
        &self,
        geometry: &Geometry,
        points: &mut dyn Iterator<Item = Vec3>,
        in_sight: bool,
    ) -> Look {
        let (level, filter) = (best_level(), self.sight.filter);
        let (mut count, mut seen, mut strength, mut distance) = (0_u32, 0_u32, 0.0, f32::MAX);
        let (mut hidden, mut out_of_view) = (None, false);
        for point in points {
            count += 1;
            match self.gain(point, in_sight) {
                None => out_of_view |= self.is_out_of_view(point, in_sight),
                Some(gain) if query::is_clear(level, geometry, self.position, point, filter) => {
                    (seen, strength) = (seen + 1, strength + gain);
                    distance = scalar::min(distance, point.distance(self.position));
                }
                Some(_) => hidden = hidden.or(Some(point)),
            }
        }
        if seen > 0 {
            let (share, strength) = (seen as f32 / count as f32, strength / count as f32);
            return Look::Seen {
                share,
                strength,
                distance,
            };
        }
        match hidden
            .and_then(|point| query::first_blocker(level, geometry, self.position, point, filter))
        {
            Some(by) => Look::Hidden { by },
            None if out_of_view => Look::OutOfView,
            None => Look::TooFar,
        }
    }
}

impl Sight {
    /// Looks at a target's `points`, such as its head, chest and knees. Only the world hides them; bodies do not.
    pub fn look<V: Vector, P: Into<V> + Copy>(
        &self,
        world: &World<V>,
        eye: Eye<V>,
        points: &[P],
    ) -> Look {
        self.look_again(world, eye, points, false)
    }

    /// [`look`](Self::look), with the zones' longer ranges for losing sight if the target is `in_sight` already.
    pub fn look_again<V: Vector, P: Into<V> + Copy>(
        &self,
        world: &World<V>,
        eye: Eye<V>,
        points: &[P],
        in_sight: bool,
    ) -> Look {
        let mut points = points.iter().map(|&point| point.into().to_vec3());
        View::new(self, eye.lift()).look(&world.geometry, &mut points, in_sight)
    }
}
