//! Maps, routes and journeys.

use surefoot::route::{Bake, Costs};
use surefoot::steer::{Journey, Traveller};
use surefoot::{Character, Config, Error};

use crate::Tally;
use crate::levels::{Dimension, Yard};

const DT: f32 = 1.0 / 30.0;

pub fn journeys<V: Dimension>(tally: &mut Tally) -> Result<(), Error> {
    let mut yard = Yard::<V>::new(tally)?;
    let (config, corner) = (Config::default().radius(0.6), V::at([9.0; 3]));
    let mut map = Bake::new(config)
        .leaps(4.0, 6.0, 2.0)
        .within(-corner, corner)
        .bake(&yard.world)?;
    tally.word(map.hash());
    let (middle, mut travellers) = (V::at([3.0, 1.0, 3.0]), Vec::new());
    for seed in 0..6 {
        let [from, to] =
            [seed, 9 + seed].map(|seed| map.random_place(middle, 20.0, seed).unwrap_or(middle));
        let route = map.route_toward(
            from,
            tally.deal_vector::<V>([12.0, 1.0, 12.0]),
            &Costs::default().tag(0, 3.0),
        );
        tally.vectors(
            route
                .iter()
                .flat_map(|route| route.points())
                .map(|point| point.0),
        );
        travellers.push((Character::new(config, from)?, Journey::to(to)));
    }
    for tick in 0..150 {
        yard.go_to(tick.clamp(20, 30) - 20)?;
        map.update(&yard.world)?;
        for (body, journey) in &mut travellers {
            let wish = Traveller::new(4.0).by_route(journey, &mut map, body, DT);
            body.step(&yard.world, wish, DT);
            tally.vectors([body.position(), journey.facing()]);
        }
    }
    tally.word(map.hash());
    Ok(())
}
