//! Whether a part's next pose would hit anyone, or crush them.

use crate::character::figure::Figure;
use crate::math::{Vec3, Vector};
use crate::world::{Geometry, Passage, Placed};
use crate::{Character, Error, Filter, PartId, Pose, World};

/// A body that leans on a door is one skin from it, and not hit while the door moves along or away.
const SKINS: f32 = 0.5;

impl<V: Vector> World<V> {
    /// The index of the first of these characters that a part would run into on its way to `pose`:
    /// for a door that stops at a touch. It stays stopped for as long as someone leans on it, so for a
    /// door that must open, use [`try_move_part`](Self::try_move_part).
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

    /// [Moves a part](Self::move_part), unless that would crush one of these characters. Then nothing moves, and it gives
    /// that one's index. So a door opens toward a body and pushes it aside, but waits for one that has nowhere to go.
    ///
    /// Those that it meets are tried with their real bodies, one at a time, and are left as they are. A row of
    /// [solid](crate::Config::solid()) bodies holds the part back only once it squeezes the first of them.
    ///
    /// # Errors
    /// If `move_part` would refuse the part or the pose.
    #[doc(alias("door", "would_crush"))]
    pub fn try_move_part<'a>(
        &mut self,
        part: PartId,
        pose: Pose<V>,
        characters: impl IntoIterator<Item = &'a mut Character<V>>,
    ) -> Result<Option<usize>, Error> {
        let before = self.geometry.get(part).cloned();
        let (before, clock) = (
            before.ok_or_else(|| Error::stale("part"))?,
            self.geometry.clock,
        );
        self.move_part(part, pose)?;
        let crushed = characters
            .into_iter()
            .position(|character| self.crushes(&before, character));
        if crushed.is_some() {
            self.geometry.replace(before);
            self.geometry.clock = clock;
        }
        Ok(crushed)
    }

    /// Whether the move that a part has just made from `before` leaves a body no room.
    fn crushes(&self, before: &Placed, character: &mut Character<V>) -> bool {
        let (state, body) = (&character.core.state, &character.core.body);
        let now = self.geometry.get(before.id);
        let Some(now) = now.filter(|now| now.pose != before.pose) else {
            return false;
        };
        if let Some(crush) = state.crush.filter(|crush| crush.key == now.key) {
            // Alone it might have room, so only a move away from it will do.
            let passage = Passage {
                from: before.pose,
                to: now.pose,
            };
            let centre = Figure::of(character, 0.0).centre.to_array().map(f64::from);
            if passage.displacement(centre).dot(crush.normal) > 0.0 {
                return true;
            }
        }
        let is_near = state.ride.is_some() || now.swept.overlaps(&body.surroundings(state));
        if !is_near {
            return false;
        }
        let (rides_it, was_free) = (
            state.ride.is_some_and(|ride| ride.key == now.key),
            state.crush.is_none(),
        );
        let mut scout = character.scout.take().unwrap_or_default();
        scout.try_move(self, character, character.state(), V::default());
        let crushed = scout.crushed;
        character.scout = Some(scout);
        was_free && crushed.is_some_and(|crusher| rides_it || crusher == now.id)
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
