//! Worlds and their parts.

use surefoot::Poses;

use crate::*;

/// Everything that characters walk on and that blocks sight. Steps and queries only read it.
#[export]
type World<V> = surefoot::World<V>;

/// No coordinate in a world may be larger than this.
#[export]
pub(crate) const SUREFOOT_MAX_COORDINATE: u32 = 100_000_000;
const _: () = assert!(SUREFOOT_MAX_COORDINATE as f32 == surefoot::MAX_COORDINATE);

pub(crate) fn removed() -> Failure {
    Failure::new(SUREFOOT_ERROR_STALE, "the part has been removed".into())
}

#[export]
impl World<V> {
    /// An empty world.
    fn new() -> Self;

    /// A copy, which shares the meshes.
    fn clone(&self) -> Self;

    /// Adds a part, in a time that does not depend on the size of its mesh.
    fn add(&mut self, mesh: &Mesh<V>, part: Part<V>) -> PartId {
        self.add(part(mesh.clone()))?
    }

    /// Removes a part. Whoever stood on it falls.
    fn remove(&mut self, part: PartId) -> Result<()>;

    /// Moves a part to a new pose. At their next step, characters on it are carried and those anywhere in its way are pushed.
    fn move_part(&mut self, part: PartId, pose: Pose<V>) -> Result<()>;

    /// Makes a part jump to a new pose. It leaves its riders behind and meets nobody on the way.
    fn teleport_part(&mut self, part: PartId, pose: Pose<V>) -> Result<()>;

    /// Changes how fast a part's surface moves while it stays put, as a belt's does. It becomes a moving part.
    fn set_surface_velocity(&mut self, part: PartId, velocity: V) -> Result<()>;

    /// Switches a part off, or on again. While it is off, nothing meets it. Unlike a removal, this is saved with the poses.
    fn set_enabled(&mut self, part: PartId, enabled: bool) -> Result<()>;

    /// Whether the part is in the world and not switched off.
    fn is_enabled(&self, part: PartId) -> bool;

    /// Moves a part unless that would crush the character, and says whether it did: for a door that pushes but never squeezes.
    fn try_move_part(&mut self, part: PartId, pose: Pose<V>, character: &mut Character<V>) -> bool {
        self.try_move_part(part, pose, [character])?.is_none()
    }

    /// Moves a part unless that would crush one of a crowd. Then nothing moves, and it gives that one's index.
    fn try_move_part_crowd(
        &mut self,
        part: PartId,
        pose: Pose<V>,
        crowd: &mut Crowd<V>,
    ) -> Option<usize> {
        self.try_move_part(part, pose, &mut crowd.characters)?
    }

    /// Whether the part is still in the world.
    fn contains(&self, part: PartId) -> bool;

    /// Where a part is.
    fn pose(&self, part: PartId) -> Pose<V> {
        self.pose(part).ok_or_else(removed)?
    }

    /// A part's key.
    fn key(&self, part: PartId) -> Key {
        self.key(part).ok_or_else(removed)?
    }

    /// The part with this key, if there is one.
    fn find(&self, key: Key) -> Option<PartId>;

    /// All parts, in the order of their keys.
    fn parts(&self) -> Vec<PartId> {
        self.parts().collect::<Vec<_>>()
    }

    /// A hash of every part as it is now, and of the simulation's version.
    /// Peers whose hashes are equal get the same bits from the same steps, if they use the same release.
    fn hash(&self) -> Key;

    /// The poses of the moving parts.
    fn save_poses(&self) -> Vec<u8> {
        self.poses().to_bytes()
    }

    /// Puts the moving parts back where they were, by their keys. Adding and removing are not undone.
    fn restore_poses(&mut self, bytes: &[u8]) {
        self.restore_poses(&Poses::from_bytes(bytes)?)?
    }
}

#[export]
impl World<Vec3> {
    /// The three corners of each of a part's triangles, where they are now, for drawing. Empty if it has been removed.
    fn triangles(&self, part: PartId) -> Vec<Vec3> {
        self.triangles(part).into_flattened()
    }
}

#[export]
impl World<Vec2> {
    /// The two ends of each of a part's segments, where they are now, for drawing. Empty if it has been removed.
    fn segments(&self, part: PartId) -> Vec<Vec2> {
        self.segments(part).into_flattened()
    }
}
