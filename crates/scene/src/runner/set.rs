//! A scenario's world, with the platforms that move in it.

use surefoot::{Part, PartId, Pose, Vec3, World};

use super::Space;
use crate::{Error, Piece, Scenario, Stage};

/// The world, and which of its parts follow which platform's keys.
#[derive(Clone, Debug)]
pub(super) struct Set<V: Space> {
    pub world: World<V>,
    /// Each moving part with its platform's index.
    moving: Vec<(PartId, usize)>,
    /// Where each moving part goes next.
    next_poses: Vec<Pose<V>>,
    turning_axes: [Vec3; 3],
}

impl<V: Space> Set<V> {
    pub fn new(scenario: &Scenario, stage: &Stage) -> Result<Self, Error> {
        let mut set = Self {
            world: World::new(),
            moving: Vec::new(),
            next_poses: Vec::new(),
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
        for (faces, one_way) in [(&piece.solid, false), (&piece.one_way, true)] {
            if faces.is_empty() {
                continue;
            }
            let key = platform.map_or(0, |index| 2 * (index as u64 + 1)) + u64::from(one_way);
            let mut part = Part::new(V::mesh(faces)?).key(key);
            if one_way {
                part = part.one_way();
            }
            if let Some(index) = platform {
                part = part.pose(self.pose(scenario, index, 0));
            }
            match platform.filter(|&index| scenario.platforms[index].moves()) {
                Some(index) => self.moving.push((self.world.add(part.moving())?, index)),
                None => drop(self.world.add(part)?),
            }
        }
        Ok(())
    }

    pub fn pose(&self, scenario: &Scenario, platform: usize, tick: u32) -> Pose<V> {
        let key = scenario.platforms[platform].place_at(scenario.time_of(tick));
        V::pose(&key, self.turning_axes)
    }

    /// Looks up where the keys put the platforms at `tick`.
    pub fn plan(&mut self, scenario: &Scenario, tick: u32) {
        let mut poses = std::mem::take(&mut self.next_poses);
        poses.clear();
        poses.extend(
            self.moving
                .iter()
                .map(|&(_, index)| self.pose(scenario, index, tick)),
        );
        self.next_poses = poses;
    }

    /// Moves the platforms as planned. It fails only if one leaves the range of coordinates.
    pub fn advance(&mut self) -> Result<(), Error> {
        for (&(part, index), &pose) in self.moving.iter().zip(&self.next_poses) {
            let moved = self.world.move_part(part, pose).map_err(Error::from);
            moved.map_err(|error| error.under("keys").item(index).under("platform"))?;
        }
        Ok(())
    }
}
