//! How far a character has got in its moves, and what it wants now.

use surefoot::steer::{self, WallFollower, WallState};
use surefoot::{Character, Quat, Vec3, Wish, World};

use super::Space;
use crate::Scenario;
use crate::scenario::{Actor, Move, Side};

#[derive(Clone, Copy, Debug)]
pub(super) struct Script {
    /// How many moves have begun.
    pub begun: usize,
    /// The move in force, without what acted on its first step once that is over.
    pub current: Move,
    pub facing: Vec3,
    /// For `follow_wall`: the side kept, and the normal of the wall followed.
    wall: (steer::Side, Option<Vec3>),
}

impl Script {
    pub fn new(scenario: &Scenario, actor: &Actor) -> Self {
        let forward = scenario.forward();
        Self {
            begun: 0,
            current: Move::default(),
            facing: actor
                .facing
                .map_or(forward, |facing| facing.normalize_or(forward)),
            wall: match actor.follow_wall.map(|follow| follow.side) {
                Some(Side::Left) => (steer::Side::Left, None),
                Some(Side::Right) => (steer::Side::Right, None),
                Some(Side::Nearer) | None => (steer::Side::Nearer, None),
            },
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
        self.current = Move::new(self.current.at, self.current.velocity);
        let due = |next: &&Move| scenario.tick_at(next.at) <= tick;
        while let Some(next) = actor.moves.get(self.begun).filter(due) {
            if let Some(height) = next.height.filter(|_| !scenario.is_top_down()) {
                character.set_height(height)?;
            }
            if let Some(facing) = next.facing {
                self.facing = facing.normalize_or(self.facing);
            }
            (self.current, self.begun) = (*next, self.begun + 1);
        }
        Ok(())
    }

    /// Turns the facing with the platform underfoot.
    pub fn turn(&mut self, up: Vec3, degrees: f32) {
        if degrees != 0.0 {
            self.facing =
                (Quat::from_axis_angle(up, degrees) * self.facing).normalize_or(self.facing);
        }
    }

    /// The walk that `follow_wall` asks for, if the character has it. It turns the facing.
    pub fn follow_wall<V: Space>(
        &mut self,
        scenario: &Scenario,
        actor: &Actor,
        world: &World<V>,
        character: &mut Character<V>,
    ) -> Option<Wish<V>> {
        let follow = actor.follow_wall?;
        let follower = WallFollower::new(follow.speed).distance(follow.distance);
        let follower = match V::DIMENSIONS {
            2 => follower.axes2(scenario.axes2()),
            _ => follower.axes(scenario.axes3()),
        };
        let mut state = WallState::new(V::from_vec3(self.facing), self.wall.0);
        state.wall = self.wall.1.map(V::from_vec3);
        let wish = follower.wish(&mut state, world, character, scenario.dt());
        self.facing = state.heading.to_vec3();
        self.wall = (state.side, state.wall.map(V::to_vec3));
        Some(wish)
    }

    /// `steered` takes the place of the move's velocity.
    pub fn wish<V: Space>(&self, steered: Option<Wish<V>>) -> Wish<V> {
        let mut wish = steered.unwrap_or(Wish::walk(V::from_vec3(self.current.velocity)));
        if self.current.jump > 0.0 {
            wish = wish.jump(self.current.jump);
        }
        if self.current.drop {
            wish = wish.drop_through();
        }
        wish
    }
}
