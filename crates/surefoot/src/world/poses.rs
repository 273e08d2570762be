//! Saving and restoring where the moving parts are.

use std::marker::PhantomData;

use super::{Geometry, Motion, Placed, Pose, World};
use crate::Error;
use crate::math::{Vec2, Vec3, Vector};

/// The poses, last moves and surface velocities of a world's moving parts at one moment: the world's share of a rollback.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Poses<V: Vector = Vec3> {
    pub(crate) by_key: Vec<(u64, (Pose, Motion))>,
    pub(crate) clock: u64,
    pub(crate) dimension: PhantomData<V>,
}

/// [`Poses`] in 2D.
pub type Poses2 = Poses<Vec2>;

impl<V: Vector> World<V> {
    /// Where the moving parts are now.
    pub fn poses(&self) -> Poses<V> {
        let moving = self.geometry.parts().filter(|part| part.moving);
        Poses {
            by_key: moving
                .map(|part| (part.key, (part.pose, part.motion)))
                .collect(),
            clock: self.geometry.clock,
            dimension: PhantomData,
        }
    }

    /// Puts the moving parts back where they were, in this world or another with the same [keys](super::Part::key).
    ///
    /// Adding and removing are not undone: parts that have gone since are passed over.
    ///
    /// # Errors
    /// If a pose is one that [`move_part`](Self::move_part) refuses. Then no part moves.
    pub fn restore_poses(&mut self, poses: &Poses<V>) -> Result<(), Error> {
        restore(&mut self.geometry, &poses.by_key)?;
        self.geometry.clock = poses.clock;
        Ok(())
    }
}

fn restore(geometry: &mut Geometry, by_key: &[(u64, (Pose, Motion))]) -> Result<(), Error> {
    let mut changed = Vec::new();
    for part in geometry.parts() {
        let at_rest = |from, surface_velocity| {
            let motion = Motion {
                from,
                surface_velocity,
                ..Motion::default()
            };
            (from, motion)
        };
        let saved = by_key.binary_search_by_key(&part.key, |&(key, _)| key);
        let (moving, (pose, motion)) = match (saved, part.home) {
            (Ok(index), _) => (true, by_key[index].1),
            (Err(_), _) if !part.moving => continue,
            // It was still fixed when the poses were saved.
            (Err(_), Some((pose, velocity))) => (false, at_rest(pose, velocity)),
            // It was added since. Its last move would be ahead of the clock, and sweep again and again.
            (Err(_), None) => (true, at_rest(part.pose, part.motion.surface_velocity)),
        };
        changed.push(Placed {
            moving,
            ..part.with_motion(pose, motion)?
        });
    }
    changed.into_iter().for_each(|part| geometry.replace(part));
    Ok(())
}
