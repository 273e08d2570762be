//! The scenes that all bindings run, through the ECS.

use bevy::mesh::{Mesh, PrimitiveTopology};
use bevy::prelude::{Cuboid, Rectangle, Result, Transform};
use bevy_surefoot::blend::DirectionalBlend;
use bevy_surefoot::generic::{Agent, Character, Dimension, Level, Maps, Motor, Part, WallFollower};
use bevy_surefoot::rail::{Ends, Rail};
use bevy_surefoot::steer::{self, Side, WallState};
use bevy_surefoot::surefoot::{CharacterState, Eye, Mesh2, MotorState, Vec2, Vec3};
use bevy_surefoot::{Axes, Axes2, Config, MotorInput, Sight, StableId};

use crate::game::{Game, at, cuboid};

const PROFILE_X: [f32; 8] = [-8.0, -8.0, 2.0, 6.0, 8.0, 8.0, 12.0, 12.0];
const PROFILE_Y: [f32; 8] = [5.0, 0.0, 0.0, 1.0, 1.0, 1.25, 1.25, 5.0];

#[test]
#[ignore = "needs SUREFOOT_REFERENCE, which bindings/test sets"]
fn the_scene_gives_the_hashes_of_plain_rust() -> Result {
    let profile: Vec<_> = PROFILE_X.into_iter().zip(PROFILE_Y).collect();
    let strip = profile
        .iter()
        .flat_map(|&(x, y)| [[x, y, -4.0], [x, y, 4.0]]);
    let level = Mesh::new(PrimitiveTopology::TriangleList, Default::default())
        .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, strip.collect::<Vec<_>>())
        .with_inserted_indices(bevy::mesh::Indices::U16(
            (0..14).flat_map(|i| [i, i + 1, i + 2]).collect(),
        ));
    let mut game = Game::new();
    let level = game.resource_mut::<bevy::asset::Assets<Mesh>>().add(level);
    game.add((Part::<Vec3>::from(level), StableId(1)));
    game.add((cuboid(20.0, 8.0, 1.0), at(2.0, 2.0, -4.5), StableId(3)));
    game.add((cuboid(20.0, 8.0, 1.0), at(2.0, 2.0, 4.5), StableId(4)));
    let slab = Cuboid::new(2.0, 0.25, 2.0).into();
    let solid = play(game, slab, |way, facing| Axes::Y_UP.direction(way, facing))?;

    let mut game = Game::new();
    game.add((Part::from(Mesh2::polyline(&profile)?), StableId(1)));
    let slab = Rectangle::new(2.0, 0.25).into();
    let flat = play(game, slab, |way, facing| Axes2::Y_UP.direction(way, facing))?;

    let wanted = std::fs::read_to_string(std::env::var("SUREFOOT_REFERENCE")?)?;
    let [solid_crowd, flat_crowd] = crowds()?;
    let crowds = format!("crowd-3d {solid_crowd:016x}\ncrowd-2d {flat_crowd:016x}\n");
    assert_eq!(format!("3d {solid:016x}\n2d {flat:016x}\n{crowds}"), wanted);
    Ok(())
}

fn crowds() -> Result<[u64; 2]> {
    let (mut solid, mut flat) = (Game::new(), Game::new());
    solid.add((cuboid(24.0, 1.0, 12.0), at(0.0, -0.5, 0.0), StableId(1)));
    flat.add((Part::from(Rectangle::new(24.0, 12.0)), StableId(1)));
    for (id, z) in [(2, -3.5), (3, 3.5)] {
        solid.add((cuboid(1.0, 3.0, 5.0), at(0.0, 1.5, z), StableId(id)));
        flat.add((
            Part::from(Rectangle::new(1.0, 5.0)),
            at(0.0, z, 0.0),
            StableId(id),
        ));
    }
    Ok([
        play_crowd(solid, Config::default(), |x, z| Vec3::new(x, 0.0, z))?,
        play_crowd(flat, Config::top_down(0.5), Vec2::new)?,
    ])
}

fn play_crowd<V: Dimension>(
    mut game: Game,
    config: Config,
    place: fn(f32, f32) -> V,
) -> Result<u64> {
    let mut all = Vec::new();
    for (x, z) in [-6.0, 6.0]
        .into_iter()
        .flat_map(|x| [-3.0, -1.0, 1.0, 3.0].map(|z| (x, z)))
    {
        let mut agent = Agent::<V>::new(steer::Traveller::new(3.0));
        agent.go_to(place(-x, z));
        agent.set_priority(all.is_empty().into());
        let (body, feet) = (
            Character::<V>::new(config.solid(true))?,
            place(x, z).to_vec3(),
        );
        all.push(game.add((
            body,
            agent,
            at(feet.x, feet.y, feet.z),
            StableId(10 + all.len() as u64),
        )));
    }
    let (mut words, mut saved) = (Vec::new(), Vec::new());
    for tick in 0..768 {
        if tick == 128 {
            saved = Level::<V>::save(&mut game)?;
            for &one in &all {
                let body = game.edit::<Character<V>>(one).state().to_bytes();
                let agent = game.edit::<Agent<V>>(one).state().to_bytes();
                words.extend([body, agent].concat().into_iter().map(u32::from));
            }
        } else if tick == 192 {
            Level::<V>::restore(&mut game, &saved)?;
        }
        game.run(1);
        for &one in &all {
            words.extend(halves(game.edit::<Character<V>>(one).state().hash()));
            words.push((game.edit::<Agent<V>>(one).status() == steer::Status::Arrived).into());
        }
    }
    let route = game.resource_mut::<Maps<V>>()[0].route(place(-6.0, -3.0), place(6.0, -3.0))?;
    words.insert(0, route.length().to_bits());
    Ok(hash_of(words))
}

fn halves(long: u64) -> [u32; 2] {
    [long as u32, (long >> 32) as u32]
}

fn hash_of(words: Vec<u32>) -> u64 {
    let fold = |hash: u64, word: u32| (hash ^ u64::from(word)).wrapping_mul(0x100_0000_01b3);
    words.into_iter().fold(0xcbf2_9ce4_8422_2325, fold)
}

fn play<V: Dimension>(
    mut game: Game,
    slab: Part<V>,
    direction: fn(V, V) -> Option<f32>,
) -> Result<u64> {
    let v = |x, y, z| V::from_vec3(Vec3::new(x, y, z));
    let platform = game.add((slab.moving(), at(-6.0, 0.5, 0.0), StableId(2)));
    let hero = game.add((Motor::<V>::default(), at(-6.0, 1.0, 0.0)));
    let heading = WallState::new(v(1.0, 0.0, 0.5), Side::Nearer);
    let follower = WallFollower::<V>::new(steer::WallFollower::new(3.0), heading);
    let patrol = game.add((follower, at(4.0, 1.0, 2.0)));
    let guard = Eye::<V>::new(v(-7.0, 1.5, 3.0), v(1.0, 0.0, 0.0));
    let moves = [0.0, 90.0, 180.0, -90.0].map(|direction| (direction, 6.0));
    let blend = DirectionalBlend::new([(0.0, 0.0)].into_iter().chain(moves))?;
    let points = [v(-8.0, 2.0, 0.0), v(0.0, 3.0, 2.0), v(12.0, 2.0, -2.0)];
    let rail = Rail::<V>::smooth(points, Ends::Open)?;

    let (mut words, mut saved) = (Vec::new(), [Vec::new(), Vec::new()]);
    for tick in 0..512 {
        if tick == 104 {
            saved[0] = game.edit::<Character<V>>(hero).state().to_bytes();
            saved[1] = game.edit::<Motor<V>>(hero).state().to_bytes();
            words.extend(saved.concat().into_iter().map(u32::from));
        }
        if tick == 160 {
            let states = (
                CharacterState::from_bytes(&saved[0])?,
                MotorState::from_bytes(&saved[1])?,
            );
            game.edit::<Character<V>>(hero).restore(states.0);
            game.edit::<Motor<V>>(hero).restore(states.1);
        }
        game.edit::<Transform>(platform).translation.x = tick as f32 / 256.0 - 6.0;
        let sticks = [v(0.0, 0.0, 0.0), v(1.0, 0.0, 0.25), v(-0.5, 0.0, -0.5)];
        let stick = sticks[usize::from(tick >= 32) + usize::from(tick >= 384)];
        game.edit::<Motor<V>>(hero).input = MotorInput::new(stick).jump((96..112).contains(&tick));
        game.run(1);

        let motor = game.get::<Motor<V>>(hero).unwrap();
        let [hero, patrol] = [hero, patrol].map(|one| game.get::<Character<V>>(one).unwrap());
        let states = [
            hero.state().hash(),
            motor.state().hash(),
            patrol.state().hash(),
        ];
        words.extend(states.into_iter().flat_map(halves));
        for vector in [hero.position(), hero.report().velocity] {
            words.extend(&vector.to_vec3().to_array().map(f32::to_bits)[..V::DIMENSIONS]);
        }
        words.push(hero.report().ground.is_grounded().into());
        let direction = direction(hero.report().velocity, motor.facing());
        let (weights, world) = (
            blend.weights(direction, 4.0),
            game.resource::<Level<V>>().world(),
        );
        let look = Sight::default().look(world, guard, &[hero.position(), patrol.position()]);
        words.push(direction.unwrap_or(1000.0).to_bits());
        words.extend((0..5).map(|clip| weights.get(clip).to_bits()));
        words.extend([look.strength(), rail.nearest(hero.position()).along].map(f32::to_bits));
    }
    words.extend(halves(game.resource::<Level<V>>().world().hash()));
    Ok(hash_of(words))
}
