//! Agents that avoid each other, among bodies that are heaped, stacked, shoved and pushed.

use surefoot::route::Bake;
use surefoot::steer::{Agent, Traffic, Traveller};
use surefoot::{Character, Config, Error, Wish};

use crate::Tally;
use crate::levels::{Dimension, Yard};

const DT: f32 = 1.0 / 30.0;

pub fn traffic<V: Dimension>(tally: &mut Tally) -> Result<(), Error> {
    let mut yard = Yard::<V>::new(tally)?;
    let (config, corner) = (Config::default().radius(0.6).solid(true), V::at([9.0; 3]));
    let mut maps = [Bake::new(config)
        .within(-corner, corner)
        .bake(&yard.world)?];
    let (middle, mut bodies, mut agents) = (V::at([3.0, 1.0, 3.0]), Vec::new(), Vec::new());
    for seed in 0..24 {
        let [from, to] = [seed / 2, 20 + seed / 4]
            .map(|seed| maps[0].random_place(middle, 20.0, seed).unwrap_or(middle));
        let above = V::at([0.0, if seed % 6 == 0 { 2.0 } else { 0.0 }, 0.0]);
        bodies.push(Character::new(
            config.strength(f32::from(seed % 5 == 0)),
            from + above,
        )?);
        let mut agent = Agent::new(Traveller::new(3.0 + tally.deal(1.0)));
        if seed >= 4 {
            agent.go_to(to);
        }
        agents.push(agent);
    }
    let mut traffic = Traffic::new();
    for tick in 0..150 {
        yard.go_to(tick)?;
        agents[0].set_wish(Wish::walk(V::at([2.0, 0.0, 1.0])));
        traffic.step(&yard.world, &mut maps, &mut bodies, &mut agents, DT);
        for (body, agent) in bodies.iter().zip(&agents) {
            tally.word(body.state().hash());
            tally.vectors([agent.facing()]);
        }
    }
    Ok(())
}
