//! Blending by direction and speed.

use super::triangulate::SLIVER;
use super::{PlaneBlend, Weights, check_samples};
use crate::Error;
use crate::error::check_range;
use crate::math::wide::Wide;
use crate::math::{Vec2, scalar};

/// Clips by direction and speed: idle in the middle, and rings or any scatter around it.
/// At most three play at once.
///
/// The blend moves in the direction asked for. On rings with the same directions it has the speed
/// asked for too, so walking between two walk clips mixes in no run. Past the fastest clips it
/// keeps the direction. If the clips do not surround standing still, a direction that they lack
/// gets the nearest velocity that they have.
#[doc(alias("blend tree", "blend space"))]
#[derive(Clone, Debug)]
pub struct DirectionalBlend {
    /// Over the velocities, with x to the right and y forward.
    plane: PlaneBlend,
    velocities: Vec<Wide>,
    surrounds_rest: bool,
}

pub(super) fn velocity(direction: f32, speed: f32) -> Vec2 {
    let (sin, cos) = scalar::sin_cos(direction);
    Vec2::new(sin, cos) * speed
}

impl DirectionalBlend {
    /// Clips as (direction in degrees, speed). The idle clip has speed 0 and any direction.
    ///
    /// # Errors
    /// If there is no sample, one is not finite or has a negative speed, or two are the same.
    pub fn new(samples: impl IntoIterator<Item = (f32, f32)>) -> Result<Self, Error> {
        Self::build(&samples.into_iter().collect::<Vec<_>>())
    }

    fn build(samples: &[(f32, f32)]) -> Result<Self, Error> {
        check_samples(samples.iter().map(|&sample| Vec2::from(sample).is_finite()))?;
        for (clip, &(_, speed)) in samples.iter().enumerate() {
            check_range(
                &format!("the speed of sample {clip}"),
                speed,
                0.0..=f32::INFINITY,
            )?;
        }
        let points: Vec<_> = samples
            .iter()
            .map(|&(direction, speed)| velocity(direction, speed))
            .collect();
        let plane = PlaneBlend::build(&points)?;
        let velocities: Vec<_> = points.into_iter().map(Wide::of).collect();
        let surrounds_rest = plane.mesh.outline.iter().all(|edge| {
            let [a, b] = edge.map(|clip| velocities[clip]);
            a.cross(b).z > SLIVER * (b - a).length_squared()
        });
        Ok(Self {
            plane,
            velocities,
            surrounds_rest,
        })
    }

    /// The weights for moving at `speed` in `direction` (degrees, as from [`crate::Axes::direction`]).
    /// No direction, or a speed that is negative or NaN, is standing still.
    pub fn weights(&self, direction: impl Into<Option<f32>>, speed: f32) -> Weights {
        let speed = scalar::clamp(speed, 0.0, f32::MAX);
        let wanted = direction
            .into()
            .map_or(Wide::ZERO, |direction| Wide::of(velocity(direction, speed)));
        // Blending two directions cuts the corner of their ring. Shorten the input by as much.
        let (mut mean, mut mean_speed) = (Wide::ZERO, 0.0);
        for (clip, weight) in self.by_velocity(wanted).iter() {
            mean = mean + self.velocities[clip] * weight.into();
            mean_speed += self.velocities[clip].length() * f64::from(weight);
        }
        let shortening = if mean_speed > 0.0 {
            mean.length() / mean_speed
        } else {
            1.0
        };
        self.by_velocity(wanted * shortening)
    }

    fn by_velocity(&self, wanted: Wide) -> Weights {
        let mut edges = self
            .plane
            .mesh
            .outline
            .iter()
            .filter(|_| self.surrounds_rest);
        let excess = edges.find_map(|edge| {
            let [a, b] = edge.map(|clip| self.velocities[clip]);
            let (past_a, before_b) = (a.cross(wanted).z, wanted.cross(b).z);
            (past_a >= 0.0 && before_b >= 0.0).then(|| (past_a + before_b) / a.cross(b).z)
        });
        let excess = excess.filter(|&excess| excess > 1.0).unwrap_or(1.0);
        self.plane.weights_at(wanted * (1.0 / excess))
    }
}
