//! Eight agents who swap sides through one door.

use surefoot::route::Map;
use surefoot::steer::{Agent, AgentState, Status, Traffic, Traveller};
use surefoot::{Character, CharacterState, Config, Error, Mesh, Part, Vec2, Vec3, Vector, World};

use crate::{DT, Fold};

pub fn in_3d() -> Result<u64, Error> {
    let mut world = World::new();
    world.add(
        Part::new(Mesh::cuboid([24.0, 1.0, 12.0])?)
            .at([0.0, -0.5, 0.0])
            .key(1),
    )?;
    for (key, z) in [(2, -3.5), (3, 3.5)] {
        world.add(
            Part::new(Mesh::cuboid([1.0, 3.0, 5.0])?)
                .at([0.0, 1.5, z])
                .key(key),
        )?;
    }
    run(&world, Config::default().solid(true), |x, z| {
        Vec3::new(x, 0.0, z)
    })
}

pub fn in_2d() -> Result<u64, Error> {
    let mut world = World::new();
    world.add(Part::new(Mesh::rectangle([24.0, 12.0])?).key(1))?;
    for (key, y) in [(2, -3.5), (3, 3.5)] {
        world.add(
            Part::new(Mesh::rectangle([1.0, 5.0])?)
                .at([0.0, y])
                .key(key),
        )?;
    }
    run(&world, Config::top_down(0.5).solid(true), Vec2::new)
}

fn run<V: Vector>(
    world: &World<V>,
    config: Config,
    at: impl Fn(f32, f32) -> V,
) -> Result<u64, Error> {
    let (mut maps, mut fold) = ([Map::bake(world, config)?], Fold::START);
    fold.float(
        maps[0]
            .route(at(-6.0, -3.0), at(6.0, -3.0))
            .expect("the door is open")
            .length(),
    );
    let (mut characters, mut agents) = (Vec::new(), Vec::new());
    for x in [-6.0, 6.0] {
        for z in [-3.0, -1.0, 1.0, 3.0] {
            let mut agent = Agent::<V>::new(Traveller::new(3.0));
            agent.go_to(at(-x, z));
            agents.push(agent);
            characters.push(Character::<V>::new(config, at(x, z))?);
        }
    }
    agents[0].set_priority(1);

    let (mut traffic, mut saved) = (Traffic::new(), Vec::new());
    for tick in 0..768 {
        for (index, (character, agent)) in characters.iter_mut().zip(&mut agents).enumerate() {
            if tick == 128 {
                saved.push([character.state().to_bytes(), agent.state().to_bytes()]);
                saved[index]
                    .concat()
                    .iter()
                    .for_each(|&byte| fold.word(byte.into()));
            } else if tick == 192 {
                character.restore(CharacterState::from_bytes(&saved[index][0])?);
                agent.restore(&AgentState::from_bytes(&saved[index][1])?);
            }
        }
        traffic.step(world, &mut maps, &mut characters, &mut agents, DT);
        for (character, agent) in characters.iter().zip(&agents) {
            fold.long(character.state().hash());
            fold.word((agent.status() == Status::Arrived).into());
        }
    }
    assert!(
        agents.iter().any(|agent| agent.status() == Status::Arrived),
        "nobody got through the door"
    );
    Ok(fold.0)
}
