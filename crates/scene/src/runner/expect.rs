//! Holds a run to its scenario's expectations.

use surefoot::Vec3;

use super::{Runner, Space};
use crate::Error;
use crate::scenario::Expectation;

/// The first time that an expectation did not hold.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Failure {
    /// Its index among the scenario's expectations.
    pub expectation: usize,
    /// The tick on which it failed.
    pub tick: u32,
    /// What happened, in words.
    pub message: String,
}

impl Failure {
    /// As a fault of its `[[expect]]`, which [`ScenarioFile::locate`](crate::ScenarioFile::locate) can show.
    pub fn to_error(&self) -> Error {
        let error = Error::new(format_args!("on tick {}, {}", self.tick, self.message));
        error.item(self.expectation).under("expect")
    }
}

impl<V: Space> Runner<V> {
    pub(super) fn check_expectations(&mut self) {
        let (tick, expectations) = (self.now.tick, self.scenario.expectations.iter());
        for (expectation, (expected, &character)) in expectations.zip(&self.expected_of).enumerate()
        {
            if !self.now.failed[expectation]
                && let Some(fault) = self.fault(expected, character)
            {
                self.now.failed[expectation] = true;
                self.now.failures.push(Failure {
                    expectation,
                    tick,
                    message: format!("{} {fault}", expected.character),
                });
            }
        }
    }

    fn fault(&self, expected: &Expectation, character: usize) -> Option<String> {
        let ticks = self.scenario.ticks_of(expected);
        if !ticks.contains(&self.now.tick) {
            return None;
        }
        let position = self.characters[character].position().to_vec3();
        let show = |point: Vec3| format!("{:?}", &point.to_array()[..V::DIMENSIONS]);
        if expected.stays_grounded && !self.is_grounded(character) {
            return Some(format!("leaves the ground at {}", show(position)));
        }
        if expected.never_crushed && self.is_crushed(character) {
            return Some(format!("is crushed at {}", show(position)));
        }
        if expected
            .stays_in
            .is_some_and(|block| !block.contains(position))
        {
            return Some(format!("leaves its box at {}", show(position)));
        }
        let mut viewers = 0..self.characters.len();
        if expected.never_seen
            && let Some(viewer) = viewers.find(|&viewer| self.sees(viewer, character))
        {
            let viewer = &self.scenario.characters[viewer].name;
            return Some(format!("is seen by {viewer} at {}", show(position)));
        }
        let goal = expected
            .ends_near
            .filter(|_| self.now.tick == *ticks.end())?;
        let within = expected
            .within
            .unwrap_or(self.scenario.characters[character].radius);
        let miss = position.distance(goal);
        let (position, goal) = (show(position), show(goal));
        (miss > within)
            .then(|| format!("ends at {position}, {miss} from {goal} and not within {within}"))
    }
}
