//! A hero with every move, a camera, a door and snapshots.

use surefoot::{
    Character, Config, Error, FollowCamera, Motor, MotorConfig, MotorInput, MotorMode, Part,
    Snapshot, World,
};

use crate::Tally;
use crate::levels::Dimension;

const LADDER: u32 = 1;
const WATER: u32 = 2;
const PAD: u32 = 3;
const DT: f32 = 1.0 / 50.0;

pub fn playground<V: Dimension>(tally: &mut Tally) -> Result<(), Error> {
    let mut world = World::new();
    let block = |size, tag, middle| {
        Ok::<_, Error>(Part::new(V::block(size)?.with_tag(tag)).at(V::at(middle)))
    };
    world.add(block([60.0, 1.0, 60.0], 0, [0.0, -0.5, 0.0])?)?;
    world.add(block([2.0, 2.2, 30.0], 0, [3.0, 1.1, 0.0])?)?;
    world.add(block([1.0, 0.2, 30.0], PAD, [7.0, 0.0, 0.0])?)?;
    world.add(block([2.0, 4.0, 30.0], LADDER, [11.0, 2.0, 0.0])?)?;
    world.add(block([8.0, 3.0, 30.0], WATER, [16.0, 1.5, 0.0])?.trigger())?;
    world.add(block([2.0, 30.0, 30.0], 0, [21.0, 15.0, 0.0])?)?;
    let door = world.add(block([0.2, 1.5, 3.0], 0, [-1.0, 1.0, 0.0])?)?;
    let config = MotorConfig::default()
        .mantle_height(1.5)
        .ladder_tag(LADDER)
        .water_tag(WATER);
    let motor = Motor::new(
        config
            .bounce(PAD, 2.0)
            .wall_jump(5.0, 0.2)
            .dash(12.0, 0.15, 0.4),
    )?;
    let hero = Character::new(Config::default(), V::default())?;
    let (mut camera, mut snapshot) = (FollowCamera::new(&world, &hero, 4.0), Snapshot::new());
    let (mut game, mut modes) = ((world, hero, motor), Vec::<MotorMode>::new());
    for tick in 0..1000_u32 {
        let (world, hero, motor) = &mut game;
        let swing = V::pose(
            V::at([tick.min(90) as f32 / 30.0 - 1.0, 1.0, 0.0]),
            tick.min(9) as f32,
        );
        tally.word(world.try_move_part(door, swing, [&mut *hero])?.is_some());
        let stick = V::at([if tick < 100 { 0.0 } else { 1.0 }, 0.0, 0.0])
            + tally.deal_vector([0.0, 0.2, 0.2]);
        let input = MotorInput::new(stick)
            .jump(tick > 100 && tick % 110 < 20)
            .dash(tick % 170 == 169);
        let report = motor.step(hero, world, input, DT);
        camera.follow(world, hero, &report, DT);
        let view = camera.view(world, hero, stick, 0.4, DT);
        let foot = hero.place_foot(world, stick * 0.2, stick * 0.45);
        tally.vectors([view.eye, report.level_velocity(hero)]);
        tally.numbers(foot.map(|foot| foot.lift));
        modes.extend(Some(motor.mode()).filter(|mode| !modes.contains(mode)));
        if tick % 50 == 7 {
            Snapshot::from_bytes(&snapshot.to_bytes())?.restore(&mut game)?;
        } else if tick % 50 == 0 {
            snapshot.save(&mut game);
            tally.word(snapshot.hash());
        }
    }
    assert_eq!(modes.len(), 5, "it made only {modes:?}");
    Ok(())
}
