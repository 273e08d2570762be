//! Saving and restoring where the moving parts are.

use super::{Geometry, Placed, Pose, World};
use crate::Error;
use crate::math::{Vec2, Vec3, Vector};

/// The poses of a world's moving parts at one moment: the world's share of a rollback.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Poses<V: Vector = Vec3> {
    pub(crate) by_key: Vec<(u64, Pose<V>)>,
}

/// [`Poses`] in 2D.
pub type Poses2 = Poses<Vec2>;

impl<V: Vector> World<V> {
    /// Where the moving parts are now.
    pub fn poses(&self) -> Poses<V> {
        let moving = self.geometry.parts().filter(|part| part.moving);
        Poses {
            by_key: moving.map(|part| (part.key, part.pose.cast())).collect(),
        }
    }

    /// Puts the moving parts back where they were, in this world or another with the same [keys](super::Part::key).
    ///
    /// Adding and removing are not undone: parts that have gone since are passed over.
    ///
    /// # Errors
    /// If a pose is one that [`move_part`](Self::move_part) refuses. Then no part moves.
    pub fn restore_poses(&mut self, poses: &Poses<V>) -> Result<(), Error> {
        let by_key: Vec<_> = poses
            .by_key
            .iter()
            .map(|&(key, pose)| (key, pose.cast()))
            .collect();
        restore(&mut self.geometry, &by_key)
    }
}

fn restore(geometry: &mut Geometry, by_key: &[(u64, Pose)]) -> Result<(), Error> {
    let mut changed = Vec::new();
    for part in geometry.parts() {
        match (
            by_key.binary_search_by_key(&part.key, |&(key, _)| key),
            part.home,
        ) {
            (Ok(index), _) => changed.push(Placed {
                moving: true,
                ..part.with_pose(by_key[index].1)?
            }),
            // It was still fixed when the poses were saved.
            (Err(_), Some(home)) if part.moving => changed.push(Placed {
                moving: false,
                ..part.with_pose(home)?
            }),
            (Err(_), _) => {}
        }
    }
    changed.into_iter().for_each(|part| geometry.replace(part));
    Ok(())
}
