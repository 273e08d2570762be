//! Feeling for walls by trying moves of a character.
//!
//! So a wall is exactly what stops that body: ramps and steps are none, and low beams are.

use crate::math::scalar::min;
use crate::math::{Vec3, Vector};
use crate::{Character, CharacterState, Scout, World};

/// The length of a trial move, as a share of the radius.
pub(super) const PACE: f32 = 0.45;
/// A trial move that misses its aim by less than this share of it has met nothing.
const GRAZE: f32 = 0.02;
/// One that gets less than this share of the way is blocked, even if the mover names no wall.
pub(super) const STUCK: f32 = 0.05;
/// No walk takes more trial moves, whatever the settings.
pub(super) const MAX_PACES: u32 = 64;

/// A wall that a walk met.
#[derive(Clone, Copy)]
pub(super) struct Touch {
    /// Level, of length 1, and out of the wall.
    pub normal: Vec3,
    /// From where the walk began to where it ended, on the level.
    pub moved: Vec3,
}

/// A body to walk about with, in either dimension.
pub(super) trait Feeler {
    /// Tries one level move.
    fn pace(&mut self, by: Vec3) -> (Vec3, Option<Vec3>);
    /// Goes back to where it was last anchored.
    fn go_back(&mut self);
    /// Makes this the place to go back to.
    fn anchor(&mut self);
}

impl dyn Feeler + '_ {
    /// Walks from the anchor until it meets a wall, and stays there.
    pub fn feel(&mut self, direction: Vec3, length: f32, radius: f32) -> Option<Touch> {
        self.go_back();
        let (mut moved, mut left) = (Vec3::ZERO, length);
        for _ in 0..MAX_PACES {
            let pace = min(left, PACE * radius);
            if pace < GRAZE * radius {
                break;
            }
            let (made, wall) = self.pace(direction * pace);
            (moved, left) = (moved + made, left - pace);
            if let Some(normal) = wall {
                return Some(Touch { normal, moved });
            }
        }
        None
    }
}

/// A character's trial moves.
pub(super) struct Trials<'a, V: Vector> {
    world: &'a World<V>,
    character: &'a Character<V>,
    scout: &'a mut Scout<V>,
    vertical: Vec3,
    anchor: CharacterState<V>,
    here: CharacterState<V>,
}

impl<'a, V: Vector> Trials<'a, V> {
    pub fn new(
        world: &'a World<V>,
        character: &'a Character<V>,
        scout: &'a mut Scout<V>,
        vertical: Vec3,
    ) -> Self {
        Self {
            world,
            character,
            scout,
            vertical,
            anchor: character.state(),
            here: character.state(),
        }
    }

    fn level(&self, vector: V) -> Vec3 {
        let vector = vector.to_vec3();
        vector - self.vertical * vector.dot(self.vertical)
    }
}

impl<V: Vector> Feeler for Trials<'_, V> {
    fn pace(&mut self, by: Vec3) -> (Vec3, Option<Vec3>) {
        let tried = self
            .scout
            .try_move(self.world, self.character, self.here, V::from_vec3(by));
        self.here = tried.end;
        let made = self.level(tried.moved);
        if (made - by).length_squared() < GRAZE * GRAZE * by.length_squared() {
            return (made, None);
        }
        let wall = self
            .scout
            .contacts()
            .filter_map(|contact| self.level(contact.normal).try_normalize())
            .filter(|normal| normal.dot(by) < 0.0)
            .min_by(|a, b| a.dot(by).total_cmp(&b.dot(by)));
        // A guarded ledge is no contact, and shows only in how it turns the move aside.
        let is_turned = made.slide(by).length() > GRAZE * by.length();
        let is_stuck = made.dot(by) < STUCK * by.length_squared();
        let ledge = || {
            (made - by)
                .try_normalize()
                .filter(|_| is_turned || is_stuck)
        };
        (made, wall.or_else(ledge))
    }

    fn go_back(&mut self) {
        self.here = self.anchor;
    }

    fn anchor(&mut self) {
        self.anchor = self.here;
    }
}
