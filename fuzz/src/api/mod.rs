//! The library's public API, as a game that makes whatever calls the bytes say.

mod guides;
mod input;
mod looking;
mod maths;
mod space;
pub mod town;
mod view;
mod walking;
mod world;

use surefoot::rail::{Progress, Rail};
use surefoot::sight::{Awareness, Senses, Sight};
use surefoot::steer::{Side, Trip, WallState};
use surefoot::{
    Character, Config, Crowd, FollowCamera, Motor, MotorConfig, Part, Scout, Triggers, Vec2, Vec3,
    World,
};

use input::Input;
use space::Space;

/// Keeps one input short enough for thousands a second.
const MOST_CALLS: usize = 48;

/// All that lasts from one call to the next.
#[derive(Clone)]
struct Game<V: Space> {
    world: World<V>,
    characters: Vec<Character<V>>,
    crowd: Crowd<V>,
    scout: Scout<V>,
    motor: Motor<V>,
    camera: Option<FollowCamera<V>>,
    triggers: Triggers<V>,
    wall: WallState<V>,
    trip: Trip,
    rail: Rail<V>,
    progress: Progress,
    sight: Sight,
    senses: Senses<V>,
    awareness: Awareness<V>,
}

/// A list of calls and their arguments.
pub fn run(data: &[u8]) {
    let input = &mut Input(data);
    match input.flag() {
        true => Game::<Vec2>::new().play(input),
        false => Game::<Vec3>::new().play(input),
    }
}

impl<V: Space> Game<V> {
    /// A floor with a step on it, and two characters.
    fn new() -> Self {
        let at = |x, y, z| V::from_vec3(Vec3::new(x, y, z));
        let mut world = World::new();
        for (size, centre) in [
            (at(12.0, 1.0, 12.0), at(0.0, -0.5, 0.0)),
            (at(2.0, 0.5, 2.0), at(2.0, 0.0, 0.0)),
        ] {
            let block = Part::new(V::block(size).unwrap()).at(centre).moving();
            world.add(block).unwrap();
        }
        let spawn = |x| Character::new(Config::default().solid(true), at(x, 0.0, 0.0)).unwrap();
        Self {
            world,
            characters: vec![spawn(0.0), spawn(-1.0)],
            crowd: Crowd::new(),
            scout: Scout::new(),
            motor: Motor::new(MotorConfig::default()).unwrap(),
            camera: None,
            triggers: Triggers::new(),
            wall: WallState::new(at(1.0, 0.0, 0.0), Side::Nearer),
            trip: Trip::default(),
            rail: Rail::segment(V::default(), at(3.0, 0.0, 0.0)).unwrap(),
            progress: Progress::at(0.0),
            sight: Sight::default(),
            senses: Senses::new(),
            awareness: Awareness::default(),
        }
    }

    /// A call that is refused ends early, with `None`.
    fn play(mut self, input: &mut Input) {
        for _ in 0..MOST_CALLS {
            if input.0.is_empty() {
                return;
            }
            match input.byte() % 18 {
                0..3 => self.walk(input),
                3 | 4 => _ = self.change_character(input),
                5 | 6 => _ = self.change_world(input),
                7 => self.query(input),
                8 => _ = self.around(input),
                9 | 16 => _ = self.drive(input),
                10 => _ = self.steer(input),
                11 => _ = self.ride(input),
                12 => _ = self.look(input),
                13 => V::own_calls(&mut self, input),
                14 => _ = guides::blend(input),
                15 => self.view(input),
                _ => maths::any(input),
            }
        }
    }
}
