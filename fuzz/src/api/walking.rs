//! Characters, crowds and motors.

use surefoot::draw::Drawing;
use surefoot::{
    Character, CharacterState, Config, FixedStep, MotorInput, MotorState, TriggersState, Wish,
};

use super::{Game, Input, Space};
use crate::{accepted, sound};

#[track_caller]
pub fn check<V: Space>(character: &Character<V>) {
    assert!(character.position().to_vec3().is_finite());
    sound((
        character.vertical_speed(),
        character.up(),
        character.height(),
    ));
    sound(character.bumps().collect::<Vec<_>>());
}

impl<V: Space> Game<V> {
    pub fn wish(&self, input: &mut Input) -> Wish<V> {
        let velocity = input.vector::<V>();
        let wish = match input.byte() % 8 {
            5 => Wish::launch(velocity),
            6 => Wish::free(velocity),
            7 => Wish::placed(),
            _ => Wish::walk(velocity),
        };
        match input.byte() % 8 {
            4 => wish.hold(self.part(input)),
            5 => wish.jump(input.number()),
            6 => wish.displace(input.vector::<V>()),
            7 => wish.drop_through(),
            _ => wish,
        }
    }

    pub fn walk(&mut self, input: &mut Input) {
        let (wishes, dt) = ([self.wish(input), self.wish(input)], input.dt());
        let together = input.flag();
        for _ in 0..=input.byte() % 8 {
            match together {
                true => {
                    _ = sound(
                        self.crowd
                            .step(&self.world, &mut self.characters, &wishes, dt),
                    )
                }
                false => self.step(wishes[0], dt),
            }
        }
        self.characters.iter().for_each(check);
    }

    pub fn step(&mut self, wish: Wish<V>, dt: f32) {
        sound(self.characters[0].step(&self.world, wish, dt));
        check(&self.characters[0]);
    }

    pub fn config(&self, input: &mut Input) -> Config {
        let mut config = match input.byte() % 8 {
            5 => Config::in_units(input.number()),
            6 => Config::platformer(input.number()),
            7 => Config::top_down(input.number()),
            _ => self.characters[0].config(),
        };
        for _ in 0..input.byte() % 6 {
            config = match input.byte() % 16 {
                0 => config.radius(input.number()),
                1 => config.height(input.number()),
                2 => config.corner_radius(input.number()),
                3 => config.max_slope(input.number() * 15.0),
                4 => config.step_height(input.number()),
                5 => config.gravity(input.number()),
                6 => config.max_drop(input.number()),
                7 => config.corner_nudge(input.number()),
                8 => config.flat_foot(input.flag()),
                9 => config.speed_along_slope(input.flag()),
                10 => config.solid(input.flag()),
                11 => config.keep_head(input.flag()),
                12 | 13 => config.strength(input.number()),
                14 => config.body_layers(input.word()).body_mask(input.word()),
                _ => config.filter(self.filter(input)),
            };
        }
        config
    }

    pub fn change_character(&mut self, input: &mut Input) -> Option<()> {
        let (index, call) = (usize::from(input.flag()), input.byte() % 7);
        let config = if call < 2 {
            self.config(input)
        } else {
            Config::default()
        };
        let character = &mut self.characters[index];
        match call {
            0 => *character = accepted(Character::new(config, input.vector::<V>()))?,
            1 => accepted(character.set_config(config))?,
            2 => accepted(character.teleport(input.vector::<V>()))?,
            3 => accepted(character.set_up(input.vector::<V>()))?,
            4 => accepted(character.set_height(input.number()))?,
            5 => accepted(character.shift(input.vector::<V>()))?,
            _ => {
                let bytes = character.state().to_bytes();
                character.restore(input.forge(bytes, CharacterState::from_bytes)?);
            }
        }
        check(character);
        Some(())
    }

    pub fn around(&mut self, input: &mut Input) -> Option<()> {
        let character = &self.characters[0];
        match input.byte() % 7 {
            5 => _ = sound(character.find_mantle(&self.world, input.vector::<V>(), input.number())),
            0 => _ = sound(character.ledge(&self.world, input.number(), input.number())),
            1 => {
                let ids = [input.id(), input.id()];
                self.triggers
                    .update(&self.world, ids.into_iter().zip(&self.characters));
            }
            2 => {
                let bytes = self.triggers.state().to_bytes();
                self.triggers
                    .restore(&input.forge(bytes, TriggersState::from_bytes)?);
            }
            3 | 4 => self.try_move(input),
            _ => {
                let mut drawing = Drawing::new();
                drawing
                    .body(character)
                    .contacts(character, self.crowd.reports().first()?);
                sound((drawing.lines(), drawing.points()));
            }
        }
        Some(())
    }

    /// A scout's cache must change no result, whatever body and world it was filled for.
    fn try_move(&mut self, input: &mut Input) {
        let (index, offset) = (usize::from(input.flag()), input.vector::<V>());
        let (world, character) = (&self.world, &self.characters[index]);
        let tried = sound(character.try_move(world, offset));
        assert_eq!(
            self.scout
                .try_move(world, character, character.state(), offset),
            tried
        );
        let from = input.pick(&[tried.end, self.characters[1 - index].state()]);
        let then = sound(
            self.scout
                .try_move(world, character, from, input.vector::<V>()),
        );
        sound(self.scout.contacts().collect::<Vec<_>>());
        if input.flag() {
            self.characters[index].restore(then.end);
        }
    }

    pub fn drive(&mut self, input: &mut Input) -> Option<()> {
        let motor = &mut self.motor;
        match input.byte() % 8 {
            0..3 => {
                let mut hands = MotorInput::new(input.vector::<V>()).jump(input.flag());
                if input.flag() {
                    hands = hands
                        .speed(input.number())
                        .drop_through(input.flag())
                        .dash(input.flag());
                }
                let dt = input.dt();
                for _ in 0..=input.byte() % 16 {
                    sound(motor.step(&mut self.characters[0], &self.world, hands, dt));
                }
            }
            3 => motor.knock_back(input.vector::<V>(), input.number()),
            4 => accepted(motor.set_facing(input.vector::<V>()))?,
            5 => accepted(motor.set_config(input.motor(motor.config().clone())))?,
            6 => motor.restore(input.forge(motor.state().to_bytes(), MotorState::from_bytes)?),
            _ => {
                let mut clock = accepted(FixedStep::new(input.number()))?;
                clock.advance(input.number());
                let blend =
                    clock.blend(self.characters[0].position(), self.characters[1].position());
                sound((clock.dt(), clock.share(), blend));
            }
        }
        sound((motor.velocity(), motor.facing()));
        Some(())
    }
}
