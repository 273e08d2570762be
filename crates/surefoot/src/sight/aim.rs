//! Picking targets: all in an arc, or the best in a cone.

use super::look::View;
use super::{Eye, Look, Sight, Target};
use crate::math::scalar;
use crate::{Vec3, Vector, World};

impl Sight {
    /// The id and the look of every target that is seen, in the order given.
    ///
    /// With a short range this is what a melee swing hits: it does not reach through walls.
    /// Leave the viewer's own body and its friends out of `targets`.
    pub fn all_seen<V: Vector>(
        &self,
        world: &World<V>,
        eye: Eye<V>,
        targets: &[Target<V>],
    ) -> Vec<(u64, Look)> {
        let view = View::new(self, eye.lift());
        let look = |target: &Target<V>| {
            (
                target.id,
                view.look(&world.geometry, &mut target.places(), false),
            )
        };
        let showing = targets.iter().filter(|target| target.factor > 0.0);
        showing
            .map(look)
            .filter(|(_, look)| look.is_visible())
            .collect()
    }

    /// The id of the target to lock on to: of those seen, the one with the best point in sight.
    ///
    /// `nearness` runs from 0, for the point at the least angle from the facing, to 1, for the nearest.
    /// In between, angles count as shares of the widest zone and distances as shares of the longest.
    /// Ties go to the lower id.
    pub fn best_seen<V: Vector>(
        &self,
        world: &World<V>,
        eye: Eye<V>,
        targets: &[Target<V>],
        nearness: f32,
    ) -> Option<u64> {
        let view = View::new(self, eye.lift());
        let mut best = None;
        for target in targets.iter().filter(|target| target.factor > 0.0) {
            for point in target
                .places()
                .filter(|&point| view.gain(point, false).is_some())
            {
                let rank = (view.cost(point, nearness), target.id);
                if best.is_none_or(|best| rank < best)
                    && world.is_clear(eye.position, V::from_vec3(point), self.filter)
                {
                    best = Some(rank);
                }
            }
        }
        best.map(|(_, id)| id)
    }
}

impl View<'_> {
    fn cost(&self, point: Vec3, nearness: f32) -> f32 {
        let (mut angle, mut range) = (f32::MIN_POSITIVE, f32::MIN_POSITIVE);
        for zone in &self.sight.zones {
            let widest = scalar::max(zone.fov.width(), zone.fov.height().unwrap_or(0.0));
            (angle, range) = (
                scalar::max(angle, 0.5 * widest),
                scalar::max(range, zone.range),
            );
        }
        let (offset, nearness) = (point - self.position, scalar::clamp(nearness, 0.0, 1.0));
        let ahead: Vec3 = self.cone.frame()[0].narrow();
        (1.0 - nearness) * ahead.angle_to(offset) / angle + nearness * offset.length() / range
    }
}
