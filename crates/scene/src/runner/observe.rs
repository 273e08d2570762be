//! What can be read from a run between its steps.

use surefoot::rail::Rail;
use surefoot::route::Map;
use surefoot::steer::{Journey, Status};
use surefoot::{Character, Pose, Report, World};

use super::{Failure, Runner, Space};
use crate::scenario::Move;
use crate::{Scenario, Stage};

impl<V: Space> Runner<V> {
    /// The scenario, with its moves and keys in the order of time.
    pub fn scenario(&self) -> &Scenario {
        &self.scenario
    }

    /// The geometry.
    pub fn stage(&self) -> &Stage {
        &self.stage
    }

    /// The world, with the platforms where they are now.
    pub fn world(&self) -> &World<V> {
        &self.set.world
    }

    /// The number of steps taken.
    pub fn tick(&self) -> u32 {
        self.now.tick
    }

    /// Whether the scenario's time is up.
    pub fn is_finished(&self) -> bool {
        self.now.tick >= self.scenario.ticks()
    }

    /// A hash of the state of every character, motor, wall follower and marker, at every tick so far.
    pub fn hash(&self) -> u64 {
        self.now.hash
    }

    /// The expectations that have failed so far, in the order of time.
    pub fn failures(&self) -> &[Failure] {
        &self.now.failures
    }

    /// The characters as they are now.
    pub fn characters(&self) -> &[Character<V>] {
        &self.characters
    }

    /// What the last step did for each character; empty before the first.
    pub fn reports(&self) -> &[Report<V>] {
        &self.now.reports
    }

    /// Where the markers are.
    pub fn markers(&self) -> &[V] {
        &self.now.markers.positions
    }

    /// The rails.
    pub fn rails(&self) -> &[Rail<V>] {
        &self.guides.rails
    }

    /// Where a platform is.
    pub fn platform_pose(&self, platform: usize) -> Pose<V> {
        self.set.pose(&self.scenario, platform, self.now.tick)
    }

    /// What a character asked for in the last step.
    pub fn input(&self, character: usize) -> &Move {
        &self.now.scripts[character].current
    }

    /// The unit vector that a character faces.
    pub fn facing(&self, character: usize) -> V {
        V::from_vec3(self.now.scripts[character].facing)
    }

    /// The unit vector from a character's feet to its head; zero in a view from above.
    pub fn up(&self, character: usize) -> V {
        V::from_vec3(self.now.scripts[character].up)
    }

    /// Whether the last step left a character on the ground. Seen from above, it always is.
    pub fn is_grounded(&self, character: usize) -> bool {
        let report = self.now.reports.get(character);
        self.scenario.is_top_down() || report.is_some_and(|report| report.ground.is_grounded())
    }

    /// The index of the platform that a character held in the last step.
    pub fn held(&self, character: usize) -> Option<usize> {
        self.now.scripts[character].held
    }

    /// The closed thing that the last step found a character wholly inside, in words such as "the level".
    pub fn enclosure(&self, character: usize) -> Option<String> {
        let part = self.now.reports.get(character)?.enclosed?;
        let platform = self.set.parts.iter().position(|&own| own == Some(part));
        Some(
            match platform.map(|index| (index, &*self.scenario.platforms[index].name)) {
                None => "the level".into(),
                Some((index, "")) => format!("platform[{index}]"),
                Some((_, name)) => format!("the platform `{name}`"),
            },
        )
    }

    /// How a character with `go` is getting on.
    pub fn trip(&self, character: usize) -> Option<Status> {
        let go = self.scenario.characters[character].go.as_ref();
        go.map(|_| self.now.agents[character].status())
    }

    /// The journey of a character that goes `to` a place.
    pub fn journey(&self, character: usize) -> Option<&Journey<V>> {
        self.now.agents.get(character)?.journey()
    }

    /// The maps of the characters that go `to` a place, once they are [baked](Self::bake).
    pub fn maps(&self) -> &[Map<V>] {
        self.now.maps.as_ref().map_or(&[], |maps| &maps.all)
    }

    /// How many routes have been searched for, and how long that took in [timed steps](Self::step_timed).
    pub fn searches(&self) -> (u64, std::time::Duration) {
        (
            self.now.maps.as_ref().map_or(0, super::Maps::searches),
            self.searching,
        )
    }

    /// Whether the last step found a character crushed.
    pub fn is_crushed(&self, character: usize) -> bool {
        let report = self.now.reports.get(character);
        report.is_some_and(|report| report.crushed.is_some())
    }
}
