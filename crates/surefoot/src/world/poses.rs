//! Saving and restoring where the moving parts are, and which parts are disabled.

use std::marker::PhantomData;

use super::{Geometry, Motion, Placed, Pose, World};
use crate::Error;
use crate::math::{Vec2, Vec3, Vector};

/// The poses, last moves and surface velocities of a world's moving parts at one moment, and which
/// parts are [disabled](World::set_enabled): the world's share of a rollback.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Poses<V: Vector = Vec3> {
    pub(crate) by_key: Vec<(u64, (Pose, Motion))>,
    /// Sorted keys.
    pub(crate) disabled: Vec<u64>,
    pub(crate) clock: u64,
    pub(crate) dimension: PhantomData<V>,
}

/// [`Poses`] in 2D.
pub type Poses2 = Poses<Vec2>;

impl<V: Vector> World<V> {
    /// Where the moving parts are now.
    pub fn poses(&self) -> Poses<V> {
        let mut poses = Poses::default();
        self.geometry.note_poses(&mut poses);
        poses
    }

    /// Puts the moving parts back where they were, in this world or another with the same [keys](super::Part::key).
    ///
    /// Adding and removing are not undone: parts that have gone since are passed over.
    ///
    /// # Errors
    /// If a pose is one that [`move_part`](Self::move_part) refuses. Then no part moves.
    pub fn restore_poses(&mut self, poses: &Poses<V>) -> Result<(), Error> {
        self.geometry.check_poses(poses)?;
        self.geometry.take_poses(poses);
        Ok(())
    }
}

impl<V: Vector> Poses<V> {
    /// The part as it was; `None` if it is fixed, and so it was.
    fn moved_back(&self, part: &Placed) -> Option<Result<Placed, Error>> {
        let at_rest = |from, surface_velocity| {
            let motion = Motion {
                from,
                surface_velocity,
                ..Motion::default()
            };
            (from, motion)
        };
        let saved = self.by_key.binary_search_by_key(&part.key, |&(key, _)| key);
        let (moving, (pose, motion)) = match (saved, part.home) {
            (Ok(index), _) => (true, self.by_key[index].1),
            (Err(_), _) if !part.moving => return None,
            // It was still fixed when the poses were saved.
            (Err(_), Some((pose, velocity))) => (false, at_rest(pose, velocity)),
            // It was added since. Its last move would be ahead of the clock, and sweep again and again.
            (Err(_), None) => (true, at_rest(part.pose, part.motion.surface_velocity)),
        };
        Some(
            part.with_motion(pose, motion)
                .map(|part| Placed { moving, ..part }),
        )
    }
}

impl Geometry {
    pub(crate) fn note_poses<V: Vector>(&self, poses: &mut Poses<V>) {
        poses.by_key.clear();
        poses.disabled.clear();
        for part in self.parts() {
            if part.moving {
                poses.by_key.push((part.key, (part.pose, part.motion)));
            }
            if !part.is_enabled() {
                poses.disabled.push(part.key);
            }
        }
        poses.clock = self.clock;
    }

    pub(crate) fn check_poses<V: Vector>(&self, poses: &Poses<V>) -> Result<(), Error> {
        let mut moved = self.parts().filter_map(|part| poses.moved_back(part));
        moved.try_for_each(|part| part.map(drop))
    }

    /// They have been checked, or come from a world with the same parts.
    pub(crate) fn take_poses<V: Vector>(&mut self, poses: &Poses<V>) {
        for slot in 0..self.slot_count() {
            let Some(part) = self.in_slot(slot) else {
                continue;
            };
            let (id, is_enabled) = (part.id, poses.disabled.binary_search(&part.key).is_err());
            if let Some(Ok(part)) = poses.moved_back(part) {
                self.replace(part);
            }
            let _ = self.set_enabled(id, is_enabled);
        }
        self.clock = poses.clock;
    }
}
