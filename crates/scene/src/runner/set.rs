//! A scenario's world, with the platforms that move in it.

use surefoot::{Part, PartId, Pose, Vec3, Wish, World};

use super::Space;
use crate::scenario::Key;
use crate::{Error, Piece, Scenario, Stage};

/// The world, and which of its parts follow which platform's keys.
#[derive(Clone, Debug)]
pub(super) struct Set<V: Space> {
    pub world: World<V>,
    /// Each moving part with its platform's index.
    moving: Vec<(PartId, usize)>,
    /// Where each moving part goes next, and whether it jumps there.
    next_poses: Vec<(Pose<V>, bool)>,
    /// The first part of each platform that has any faces.
    pub parts: Vec<Option<PartId>>,
    turning_axes: [Vec3; 3],
}

impl<V: Space> Set<V> {
    pub fn new(scenario: &Scenario, stage: &Stage) -> Result<Self, Error> {
        let mut set = Self {
            world: World::new(),
            moving: Vec::new(),
            next_poses: Vec::new(),
            parts: vec![None; stage.platforms.len()],
            turning_axes: scenario.turning_axes(),
        };
        (set.add(scenario, &stage.level, None)).map_err(|error| error.under("level"))?;
        for (index, piece) in stage.platforms.iter().enumerate() {
            let added = set.add(scenario, piece, Some(index));
            added.map_err(|error| error.item(index).under("platform"))?;
        }
        Ok(set)
    }

    fn add(
        &mut self,
        scenario: &Scenario,
        piece: &Piece,
        platform: Option<usize>,
    ) -> Result<(), Error> {
        // A carrier has no other faces, so it can have the key of the solid ones.
        let plain: fn(Part<V>) -> Part<V> = |part| part;
        let kinds = [
            (&piece.solid, 0, plain),
            (&piece.one_way, 1, Part::one_way),
            (&piece.carrier, 0, Part::carrier),
        ];
        for (faces, key, make) in kinds.into_iter().filter(|(faces, ..)| !faces.is_empty()) {
            let part = make(Part::new(V::mesh(faces)?));
            let Some(index) = platform else {
                self.world.add(part.key(key))?;
                continue;
            };
            let keys = &scenario.platforms[index];
            let part = part
                .key(2 * (index as u64 + 1) + key)
                .pose(self.pose(scenario, index, 0))
                .surface_velocity(V::from_vec3(keys.surface_velocity));
            let moves = keys.moves();
            let id = self.world.add(if moves { part.moving() } else { part })?;
            self.moving.extend(moves.then_some((id, index)));
            self.parts[index].get_or_insert(id);
        }
        Ok(())
    }

    pub fn pose(&self, scenario: &Scenario, platform: usize, tick: u32) -> Pose<V> {
        self.pose_of(&scenario.platforms[platform].place_at(scenario.time_of(tick)))
    }

    pub fn pose_of(&self, key: &Key) -> Pose<V> {
        V::pose(key, self.turning_axes)
    }

    /// The wish, with a hold on a platform if one is given.
    pub fn holding(&self, wish: Wish<V>, platform: Option<usize>) -> Wish<V> {
        let part = platform.and_then(|index| self.parts[index]);
        part.map_or(wish, |part| wish.hold(part))
    }

    /// Looks up where the keys put the platforms in the step that ends at `tick`.
    pub fn plan(&mut self, scenario: &Scenario, tick: u32) {
        let mut poses = std::mem::take(&mut self.next_poses);
        poses.clear();
        let times = [tick - 1, tick].map(|tick| scenario.time_of(tick));
        poses.extend(self.moving.iter().map(|&(_, index)| {
            (
                self.pose(scenario, index, tick),
                scenario.platforms[index].teleports(times),
            )
        }));
        self.next_poses = poses;
    }

    /// Moves the platforms as planned. It fails only if one leaves the range of coordinates.
    pub fn advance(&mut self) -> Result<(), Error> {
        for (&(part, index), &(pose, jumps)) in self.moving.iter().zip(&self.next_poses) {
            let moved = match jumps {
                true => self.world.teleport_part(part, pose),
                false => self.world.move_part(part, pose),
            };
            let moved = moved.map_err(Error::from);
            moved.map_err(|error| error.under("keys").item(index).under("platform"))?;
        }
        Ok(())
    }
}
