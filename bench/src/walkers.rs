//! A scenario's characters in any world, with a clock around their step and nothing else.

use anyhow::Result;
use surefoot::{Character, Config, Crowd, Vec3, Vector, Wish, World};
use surefoot_scene::Scenario;
use surefoot_scene::scenario::Actor;

use crate::timing::timed;

#[derive(Clone)]
pub struct Walkers<'a, V: Vector = Vec3> {
    scenario: &'a Scenario,
    pub characters: Vec<Character<V>>,
    pub crowd: Crowd<V>,
    wishes: Vec<Wish<V>>,
    /// The number of steps taken.
    pub tick: u32,
}

impl<'a, V: Vector> Walkers<'a, V> {
    pub fn new(scenario: &'a Scenario, config: Config) -> Result<Self> {
        let actors = scenario.characters.iter();
        let characters = actors.map(|actor| Character::new(config, V::from_vec3(actor.position)));
        Ok(Self {
            scenario,
            characters: characters.collect::<Result<_, _>>()?,
            crowd: Crowd::new(),
            wishes: Vec::new(),
            tick: 0,
        })
    }

    /// One tick; gives the seconds that the library took.
    pub fn step(&mut self, world: &World<V>) -> f64 {
        let dt = self.begin_tick();
        timed(|| {
            self.crowd
                .step(world, &mut self.characters, &self.wishes, dt)
        })
        .0
    }

    /// The same on rayon's current pool.
    pub fn par_step(&mut self, world: &World<V>) -> f64 {
        let dt = self.begin_tick();
        timed(|| {
            self.crowd
                .par_step(world, &mut self.characters, &self.wishes, dt)
        })
        .0
    }

    /// One tick without the crowd; gives the seconds of each character's step.
    pub fn step_each(&mut self, world: &World<V>) -> impl Iterator<Item = f64> {
        let dt = self.begin_tick();
        let pairs = self.characters.iter_mut().zip(&self.wishes);
        pairs.map(move |(character, &wish)| timed(|| character.step(world, wish, dt)).0)
    }

    /// Gives the seconds of so many ticks.
    pub fn run(&mut self, world: &World<V>, ticks: u32) -> f64 {
        (0..ticks).map(|_| self.step(world)).sum()
    }

    pub fn positions(&self) -> Vec<[f64; 3]> {
        self.characters
            .iter()
            .map(Character::position_f64)
            .collect()
    }

    /// Looks up the wishes, and gives the tick's length.
    fn begin_tick(&mut self) -> f32 {
        let (scenario, tick) = (self.scenario, self.tick);
        self.wishes.clear();
        self.wishes.extend(scenario.characters.iter().map(|actor| {
            let (velocity, jump) = move_at(scenario, actor, tick);
            Wish::walk(V::from_vec3(velocity)).jump(jump)
        }));
        self.tick += 1;
        scenario.dt()
    }
}

/// The velocity that an actor walks at in a tick, and the speed that it jumps at or 0.
pub fn move_at(scenario: &Scenario, actor: &Actor, tick: u32) -> (Vec3, f32) {
    let begun = actor
        .moves
        .partition_point(|next| scenario.tick_at(next.at) <= tick);
    actor.moves[..begun]
        .last()
        .map_or((Vec3::ZERO, 0.0), |now| {
            let begins = scenario.tick_at(now.at) == tick;
            (now.velocity, if begins { now.jump } else { 0.0 })
        })
}
