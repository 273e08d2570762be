//! Sight and senses.

use surefoot::Eye;
use surefoot::draw::Drawing;
use surefoot::sight::{Awareness, SensesState, Sight, Target, Viewer, Zone};

use super::{Game, Input, Space};
use crate::{accepted, sound};

fn sight(input: &mut Input) -> Result<Sight, surefoot::Error> {
    if input.flag() {
        return Sight::new(input.fov(), input.number());
    }
    let zones = input.list(|input| {
        let zone = Zone::new(input.fov(), input.number());
        zone.lose_range(input.number())
            .gain(input.number())
            .far_gain(input.number())
    });
    Sight::from_zones(&zones)?
        .rates(input.number(), input.number())?
        .memory(input.number())
}

impl<V: Space> Game<V> {
    pub fn look(&mut self, input: &mut Input) -> Option<()> {
        let eye = Eye::<V>::new(input.vector::<V>(), input.vector::<V>());
        let (points, at, amount) = (
            input.list(Input::vector::<V>),
            input.vector::<V>(),
            input.number(),
        );
        let targets = [
            Target::new(input.id(), at).points(&points).factor(amount),
            Target::new(input.id(), self.characters[0].position()).teams(input.word()),
        ];
        let (world, senses, awareness) = (&self.world, &mut self.senses, &mut self.awareness);
        match input.byte() % 9 {
            0 => self.sight = accepted(sight(input))?.filter(self.filter(input)),
            1 => {
                let look = sound(self.sight.look_again(world, eye, &points, input.flag()));
                awareness.update(&self.sight, look, at, amount, input.dt());
            }
            2 => {
                sound(self.sight.all_seen(world, eye, &targets));
                self.sight.best_seen(world, eye, &targets, amount);
            }
            3 => _ = sound(Drawing::new().cone(&self.sight, world, eye).lines()),
            4 | 5 => {
                let viewers = [input.id(), input.id()].map(|id| Viewer::new(id, &self.sight, eye));
                senses.set_budget(input.pick(&[None, Some(0), Some(1), Some(usize::MAX)]));
                accepted(senses.update(world, &viewers, &targets, input.dt()));
            }
            6 => {
                senses.hear(input.id(), input.id(), at, amount);
                awareness.hear(at, amount);
            }
            7 => senses.restore(&input.forge(senses.state().to_bytes(), SensesState::from_bytes)?),
            _ => *awareness = input.forge(awareness.to_bytes(), Awareness::from_bytes)?,
        }
        sound((&self.awareness, self.senses.state()));
        Some(())
    }
}
