//! Holds a run to its scenario's expectations.

use surefoot::Vec3;

use super::{Runner, Space};
use crate::Error;
use crate::scenario::Expectation;

/// The keys that each make a claim of their own.
pub(super) const CLAIMS: [&str; 6] = [
    "stays_grounded",
    "never_crushed",
    "never_enclosed",
    "stays_in",
    "never_seen",
    "ends_near",
];

/// The first time that one key of an expectation did not hold.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Failure {
    /// Its index among the scenario's expectations.
    pub expectation: usize,
    /// The key that did not hold, such as `stays_in`.
    pub key: &'static str,
    /// The tick on which it failed.
    pub tick: u32,
    /// What happened, in words.
    pub message: String,
}

impl Failure {
    /// As a fault of its `[[expect]]`, which [`ScenarioFile::locate`](crate::ScenarioFile::locate) can show.
    pub fn to_error(&self) -> Error {
        let error = Error::new(format_args!("on tick {}, {}", self.tick, self.message));
        error.under(self.key).item(self.expectation).under("expect")
    }
}

impl<V: Space> Runner<V> {
    pub(super) fn check_expectations(&mut self) {
        let (tick, expectations) = (self.now.tick, self.scenario.expectations.iter());
        for (expectation, (expected, &character)) in expectations.zip(&self.expected_of).enumerate()
        {
            if !self.scenario.ticks_of(expected).contains(&tick) {
                continue;
            }
            for (claim, key) in CLAIMS.into_iter().enumerate() {
                if !self.now.failed[expectation][claim]
                    && let Some(fault) = self.fault(key, expected, character)
                {
                    self.now.failed[expectation][claim] = true;
                    self.now.failures.push(Failure {
                        expectation,
                        key,
                        tick,
                        message: format!("{} {fault}", expected.character),
                    });
                }
            }
        }
    }

    /// What goes against the claim `key` now, if it is made.
    fn fault(&self, key: &str, expected: &Expectation, character: usize) -> Option<String> {
        let position = self.characters[character].position().to_vec3();
        let show = |point: Vec3| format!("{:.3?}", &point.to_array()[..V::DIMENSIONS]);
        let deed = match key {
            "stays_grounded" if expected.stays_grounded && !self.is_grounded(character) => {
                "leaves the ground".into()
            }
            "never_crushed" if expected.never_crushed && self.is_crushed(character) => {
                "is crushed".into()
            }
            "never_enclosed" if expected.never_enclosed => {
                format!("is enclosed in {}", self.enclosure(character)?)
            }
            "stays_in" if !expected.stays_in?.contains(position) => "leaves its box".into(),
            "never_seen" if expected.never_seen => {
                let viewer =
                    (0..self.characters.len()).find(|&viewer| self.sees(viewer, character))?;
                format!("is seen by {}", self.scenario.characters[viewer].name)
            }
            "ends_near" if self.now.tick == *self.scenario.ticks_of(expected).end() => {
                let (goal, radius) = (
                    expected.ends_near?,
                    self.scenario.characters[character].radius,
                );
                let (miss, within) = (position.distance(goal), expected.within.unwrap_or(radius));
                return (miss > within).then(|| {
                    let (position, goal, miss) = (show(position), show(goal), above(miss, within));
                    format!("ends at {position}, {miss} from {goal} and not within {within}")
                });
            }
            _ => return None,
        };
        Some(format!("{deed} at {}", show(position)))
    }
}

/// `value` with three decimals, or with all its digits where those would not show it to be over `limit`.
fn above(value: f32, limit: f32) -> String {
    let rounded = format!("{value:.3}");
    match rounded.parse::<f32>().is_ok_and(|shown| shown > limit) {
        true => rounded,
        false => value.to_string(),
    }
}
