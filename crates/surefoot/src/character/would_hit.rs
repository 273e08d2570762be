//! Whether a part's next pose would hit anyone.

use crate::character::figure::Figure;
use crate::math::{Vec3, Vector};
use crate::world::{Geometry, Placed};
use crate::{Character, Error, Filter, PartId, Pose, World};

/// A body that leans on a door is one skin from it, and not hit while the door moves along or away.
const SKINS: f32 = 0.5;

impl<V: Vector> World<V> {
    /// The index of the first of these characters that a part would run into on its way to `pose`:
    /// to hold a door back instead of pushing.
    ///
    /// Characters count as carried by the platforms that have moved since their last step, so for
    /// a door on a lift, move the lift and then ask. No part hits its own riders, and one-way
    /// parts and triggers hit nobody.
    ///
    /// # Errors
    /// If [`move_part`](Self::move_part) would refuse the part or the pose.
    pub fn would_hit<'a>(
        &self,
        part: PartId,
        pose: Pose<V>,
        characters: impl IntoIterator<Item = &'a Character<V>>,
    ) -> Result<Option<usize>, Error> {
        let now = self.geometry.get(part);
        let now = now.ok_or_else(|| Error::stale("part"))?;
        let next = now.with_pose(pose.cast())?;
        Ok(characters.into_iter().position(|character| {
            let state = &character.core.state;
            let ride = state.ride.map(|ride| (ride.key, ride.pose));
            let figure = Figure::of(character, SKINS);
            hits(
                &self.geometry,
                [now, &next],
                figure,
                ride,
                character.filter(),
            )
        }))
    }
}

/// `ride` is the key of the moving part under the body, and that part's pose at its last step.
fn hits(
    world: &Geometry,
    [now, next]: [&Placed; 2],
    start: Figure,
    ride: Option<(u64, Pose)>,
    filter: Filter,
) -> bool {
    let rides_it = ride.is_some_and(|(key, _)| key == now.key);
    if rides_it || now.one_way || now.trigger || !filter.admits(now) {
        return false;
    }
    let carried = ride.and_then(|(key, anchor)| Some(start.carried(anchor, world.find(key)?.pose)));
    let way = carried.map_or(Vec3::ZERO, |carried| carried.centre - start.centre);
    let end = start.shifted(way);
    // A part that has caught a body already may draw back from it.
    end.touches(next) || !start.touches(now) && end.passes(&[Vec3::ZERO, way], next, now.pose)
}
