//! Characters, motors, crowds and steering.

use surefoot::rail::Ends;
use surefoot::steer::{Side, Traveller, Trip, WallFollower, WallState};
use surefoot::{
    Character, Character2, Config, Crowd, Error, Mesh, Motor, MotorConfig, MotorInput, Part,
    Report, Triggers, Vec2, Vec3, Vector, Wish, World,
};

use crate::Tally;
use crate::levels::{Dimension, Yard};

const DT: f32 = 1.0 / 60.0;
const TICKS: u32 = 400;

fn note<V: Vector>(tally: &mut Tally, character: &Character<V>, report: &Report<V>) {
    tally.word(character.state().hash());
    tally.vectors([
        report.velocity,
        report.carried,
        report.wall.unwrap_or_default(),
    ]);
    tally.numbers([
        report.spin,
        report.climbed,
        report.landed.unwrap_or_default(),
    ]);
    tally.numbers(character.bumps().map(|bump| bump.speed));
}

pub fn crowd<V: Dimension>(tally: &mut Tally) -> Result<(), Error> {
    let mut yard = Yard::<V>::new(tally)?;
    let plain = Config::default();
    let shaped = if V::DIMENSIONS == 2 {
        Config::platformer(1.0)
    } else {
        plain.flat_foot(true).corner_nudge(0.2)
    };
    let configs = [
        plain,
        plain.solid(true),
        shaped.solid(true),
        plain.max_drop(0.3).speed_along_slope(true),
        plain.radius(0.2).max_slope(60.0),
    ];
    let spawn = |number: usize| {
        Character::new(
            configs[number % configs.len()],
            tally.deal_vector::<V>([9.0, 0.0, 6.0]) + V::at([0.0, 1.0, 0.0]),
        )
    };
    let mut characters = (0..30)
        .map(spawn)
        .collect::<Result<Vec<Character<V>>, _>>()?;
    let mut motors = vec![Motor::<V>::new(MotorConfig::default().friction(1, 0.5))?; 10];
    let (mut crowd, mut sticks) = (Crowd::new(), vec![V::default(); characters.len()]);
    let mut triggers = Triggers::new();
    for tick in 0..TICKS {
        yard.go_to(tick)?;
        let mut wishes = Vec::new();
        for (number, character) in characters.iter_mut().enumerate() {
            let beat = (tick + 7 * number as u32) % 60;
            if beat == 0 {
                sticks[number] = tally.deal_vector([1.0, 0.3, 1.0]);
                character.set_height(1.5 + tally.deal(0.5))?;
            }
            let velocity = sticks[number] * 8.0;
            wishes.push(match (motors.get_mut(number), number, beat) {
                (Some(motor), ..) => motor.wish(
                    character,
                    MotorInput::new(sticks[number]).jump(beat < 10),
                    DT,
                ),
                (None, 10, _) => Wish::free(velocity),
                (None, 11, 0) => Wish::launch(velocity),
                (None, 12, _) => Wish::default().displace(velocity * DT),
                (None, _, 20) => Wish::walk(velocity).jump(tally.deal(8.0)),
                (None, _, 50) => Wish::walk(velocity).drop_through(),
                _ => Wish::walk(velocity),
            });
        }
        let reports = crowd.step(&yard.world, &mut characters, &wishes, DT);
        for ((motor, character), report) in motors.iter_mut().zip(&characters).zip(reports) {
            motor.take_report(character, report);
            tally.vectors([motor.velocity(), motor.facing()]);
        }
        characters
            .iter()
            .zip(reports)
            .for_each(|(character, report)| note(tally, character, report));
        tally.word(triggers.update(&yard.world, (0..).zip(&characters)).len() as u64);
        let watched = &characters[tick as usize % characters.len()];
        tally.numbers(
            watched
                .ledge(&yard.world, 1.0, 0.3)
                .map(|ledge| ledge.distance),
        );
        let hit = crowd.bodies(&characters).cast_ray(
            V::at([-12.0, 1.0, 0.0]),
            V::at([1.0, 0.0, 0.1]),
            30.0,
        );
        tally.numbers(hit.map(|hit| hit.distance));
    }
    tally.word(yard.world.hash());
    Ok(())
}

/// Up changes at every step, far from the origin.
pub fn planet(tally: &mut Tally) -> Result<(), Error> {
    let (mut world, centre) = (World::new(), Vec3::new(3000.0, -200.0, 1500.0));
    world.add(Part::new(Mesh::sphere(6.0, 24)?).at(centre))?;
    let mut walker: Character = Character::new(Config::default(), centre + Vec3::Y * 6.0)?;
    for tick in 0..TICKS {
        walker.set_up(walker.position() - centre)?;
        let wish = Wish::walk(walker.up().cross(Vec3::new(1.0, 2.0, 5.0)))
            .jump(if tick % 90 == 0 { 5.0 } else { 0.0 });
        let report = walker.step(&world, wish, DT);
        note(tally, &walker, &report);
    }
    Ok(())
}

pub fn from_above(tally: &mut Tally) -> Result<(), Error> {
    let world = Yard::<Vec2>::new(tally)?.world;
    let mut rat = Character2::new(Config::top_down(0.4), [0.0, 6.0])?;
    let mut guard = rat.clone();
    let (follower, mut state) = (
        WallFollower::new(6.0).distance(0.3),
        WallState::new([1.0, -0.4], Side::Nearer),
    );
    let (traveller, mut trip) = (Traveller::new(4.0), Trip::default());
    for _ in 0..TICKS {
        let wish = follower.wish(&mut state, &world, &mut rat, DT);
        let report = rat.step(&world, wish, DT);
        note(tally, &rat, &report);
        let wish = traveller.along_waypoints(
            &mut trip,
            &guard,
            &[[5.0, 5.0], [-4.0, 0.0]],
            Ends::Closed,
            DT,
        );
        let report = guard.step(&world, wish, DT);
        note(tally, &guard, &report);
    }
    Ok(())
}
