//! How far a character has got in its moves, and what it wants now.

use surefoot::{Character, Quat, Vec3, Wish};

use super::Space;
use crate::Scenario;
use crate::scenario::{Actor, Move};

#[derive(Clone, Debug)]
pub(super) struct Script {
    /// How many moves have begun.
    pub begun: usize,
    /// The move in force, without what acted on its first step once that is over.
    pub current: Move,
    /// The index of the platform that this move holds.
    pub held: Option<usize>,
    pub facing: Vec3,
    /// Zero in a view from above.
    pub up: Vec3,
}

impl Script {
    pub fn new(scenario: &Scenario, actor: &Actor) -> Self {
        let forward = scenario.forward();
        Self {
            begun: 0,
            up: scenario.body_up(),
            current: Move::default(),
            held: None,
            facing: actor
                .facing
                .map_or(forward, |facing| facing.normalize_or(forward)),
        }
    }

    /// Begins the moves that are due with the step that leaves `tick`.
    pub fn advance<V: Space>(
        &mut self,
        scenario: &Scenario,
        actor: &Actor,
        tick: u32,
        character: &mut Character<V>,
    ) -> Result<(), surefoot::Error> {
        self.current = self.current.lasting();
        let due = |next: &&Move| scenario.tick_at(next.at) <= tick;
        while let Some(next) = actor.moves.get(self.begun).filter(due) {
            if let Some(height) = next.height.filter(|_| !scenario.is_top_down()) {
                character.set_height(height)?;
            }
            if let Some(up) = next.up {
                character.set_up(V::from_vec3(up))?;
                self.tip(character.up().to_vec3());
            }
            if let Some(facing) = next.facing {
                self.facing = facing.normalize_or(self.facing);
            }
            (self.current, self.begun) = (next.clone(), self.begun + 1);
            self.held = next
                .hold
                .as_ref()
                .and_then(|name| scenario.platform_named(name).ok());
        }
        Ok(())
    }

    /// Takes the facing along, the shortest way to a new up. Turned upside down, it keeps its facing.
    fn tip(&mut self, up: Vec3) {
        let axis = self.up.cross(up);
        let degrees = libm::atan2f(axis.length(), self.up.dot(up)).to_degrees();
        self.facing =
            (Quat::from_axis_angle(axis, degrees) * self.facing).normalize_or(self.facing);
        self.up = up;
    }

    /// Turns the facing with the platform underfoot.
    pub fn turn(&mut self, degrees: f32) {
        if degrees != 0.0 {
            self.facing =
                (Quat::from_axis_angle(self.up, degrees) * self.facing).normalize_or(self.facing);
        }
    }

    pub fn wish<V: Space>(&self) -> Wish<V> {
        let velocity = V::from_vec3(self.current.velocity);
        match self.current.free {
            true => Wish::free(velocity),
            false => self.with_buttons(Wish::walk(velocity)),
        }
    }

    /// Adds the move's jump and drop.
    pub fn with_buttons<V: Space>(&self, mut wish: Wish<V>) -> Wish<V> {
        if self.current.jump > 0.0 {
            wish = wish.jump(self.current.jump);
        }
        if self.current.drop {
            wish = wish.drop_through();
        }
        wish
    }

    /// Whether this step's move has set the facing.
    pub fn is_turned(&self) -> bool {
        self.current.facing.or(self.current.up).is_some()
    }
}
