//! Characters, crowds and motors.

use surefoot::draw::Drawing;
use surefoot::{
    Character, CharacterState, Config, FixedStep, MotorConfig, MotorInput, MotorState,
    TriggersState, Wish,
};

use super::{Game, Input, Space};
use crate::{accepted, sound};

fn wish<V: Space>(input: &mut Input) -> Wish<V> {
    let velocity = input.vector::<V>();
    let wish = match input.byte() % 8 {
        5 => Wish::launch(velocity),
        6 => Wish::free(velocity),
        7 => Wish::placed(),
        _ => Wish::walk(velocity),
    };
    match input.byte() % 8 {
        5 => wish.jump(input.number()),
        6 => wish.displace(input.vector::<V>()),
        7 => wish.drop_through(),
        _ => wish,
    }
}

#[track_caller]
fn check<V: Space>(character: &Character<V>) {
    assert!(character.position().to_vec3().is_finite());
    sound((
        character.vertical_speed(),
        character.up(),
        character.height(),
    ));
    sound(character.bumps().collect::<Vec<_>>());
}

impl<V: Space> Game<V> {
    pub fn walk(&mut self, input: &mut Input) {
        let (wishes, dt) = ([wish(input), wish(input)], input.dt());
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

    fn config(&self, input: &mut Input) -> Config {
        let mut config = match input.byte() % 8 {
            5 => Config::in_units(input.number()),
            6 => Config::platformer(input.number()),
            7 => Config::top_down(input.number()),
            _ => self.characters[0].config(),
        };
        for _ in 0..input.byte() % 6 {
            config = match input.byte() % 12 {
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
                _ => config.filter(self.filter(input)),
            };
        }
        config
    }

    pub fn change_character(&mut self, input: &mut Input) -> Option<()> {
        let (index, call) = (usize::from(input.flag()), input.byte() % 6);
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
        match input.byte() % 4 {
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

    pub fn drive(&mut self, input: &mut Input) -> Option<()> {
        let motor = &mut self.motor;
        match input.byte() % 8 {
            0..3 => {
                let mut hands = MotorInput::new(input.vector::<V>()).jump(input.flag());
                if input.flag() {
                    hands = hands.speed(input.number()).drop_through(input.flag());
                }
                sound(motor.step(&mut self.characters[0], &self.world, hands, input.dt()));
            }
            3 => motor.knock_back(input.vector::<V>(), input.number()),
            4 => accepted(motor.set_facing(input.vector::<V>()))?,
            5 => accepted(motor.set_config(change(motor.config().clone(), input)))?,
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

fn change(config: MotorConfig, input: &mut Input) -> MotorConfig {
    let setters: [fn(MotorConfig, f32) -> MotorConfig; 11] = [
        MotorConfig::speed,
        MotorConfig::acceleration,
        MotorConfig::braking,
        MotorConfig::air_control,
        MotorConfig::jump_height,
        MotorConfig::short_jump_height,
        MotorConfig::grace_time,
        MotorConfig::buffer_time,
        MotorConfig::turn_speed,
        |config, friction| config.friction(0, friction),
        |_, per_metre| MotorConfig::in_units(per_metre),
    ];
    input.pick(&setters)(config, input.number())
}
