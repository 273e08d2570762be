//! No result may depend on the cache or on the instruction set.

use super::*;
use crate::character::rehearsal::Rehearsal;
use crate::dice::Dice;
use crate::spatial::lanes::{Level, all_levels, best_level};
use crate::{Mesh, Part, Pose, Quat};

const DT: f32 = 1.0 / 60.0;

/// Coarse and fine ground, with fixed, one-way and moving clutter; all turned by `turn` and moved by `shift`.
fn clutter(dice: &mut Dice, turn: Quat, shift: Vec3) -> (World, crate::PartId) {
    let place = |point: Vec3| turn * point + shift;
    let mut corners = [[-40.0, 0.0, -40.0], [-40.0, 0.0, 80.0], [80.0, 0.0, -40.0]]
        .map(Vec3::from)
        .to_vec();
    for _ in 0..2500 {
        let centre = dice.point(1.0) * Vec3::new(3.0, 0.2, 3.0);
        corners.extend([(); 3].map(|()| centre + dice.point(0.15)));
    }
    let triangles: Vec<_> = (0..corners.len() as u32 / 3)
        .map(|k| [3 * k, 3 * k + 1, 3 * k + 2])
        .collect();
    let mut world = World::from_triangles(
        &corners.into_iter().map(place).collect::<Vec<_>>(),
        &triangles,
    )
    .unwrap();
    let block = Part::new(Mesh::cuboid([1.5, 0.6, 2.0]).unwrap());
    for number in 0..40 {
        let part = block.clone().pose(Pose::new(
            place(dice.point(1.0) * Vec3::new(8.0, 1.0, 8.0)),
            dice.rotation(),
        ));
        world
            .add(if number % 5 == 0 {
                part.one_way()
            } else {
                part
            })
            .unwrap();
    }
    let platform = world.add(block.moving()).unwrap();
    (world, platform)
}

/// Takes the step, and the same one with a new body that has only the state.
#[track_caller]
fn step_beside_cold(warm: &mut Character, world: &World, wish: Wish, level: Level) -> Report {
    let mut cold = Character::new(warm.config(), Vec3::ZERO).unwrap();
    cold.core.cache.level = level;
    cold.restore(warm.state());
    let [expected, found] = [&mut cold, warm].map(|body| {
        let report = body.step(world, wish, DT);
        let Core { state, log, .. } = &body.core;
        (
            report,
            format!("{state:?} {:?} {:?}", log.bumps, log.path.last()),
        )
    });
    assert_eq!(found, expected);
    found.0
}

/// Runs about near `home`, rests, presses on and jumps.
fn wander(dice: &mut Dice, tick: usize, velocity: &mut Vec3, to_home: Vec3) -> Wish {
    if tick.is_multiple_of(40) {
        *velocity = (dice.point(5.0) + to_home * 0.5) * dice.below(4).min(1) as f32;
    }
    Wish::walk(*velocity).jump(if tick % 110 == 50 { 6.0 } else { 0.0 })
}

#[test]
fn a_new_cache_on_any_instruction_set_gives_the_same_bits() {
    let (mut dice, levels, mut bumps) = (Dice::new(1), all_levels(), 0);
    for round in 0..36 {
        let turn = if round % 3 == 2 {
            dice.rotation()
        } else {
            Quat::IDENTITY
        };
        let shift = dice.point(if round % 2 == 0 { 3000.0 } else { 1.0 });
        let (mut world, platform) = clutter(&mut dice, turn, shift);
        let config = Config::default().flat_foot(round % 4 == 3);
        let mut warm = Character::new(config, turn * Vec3::new(4.0, 1.0, 0.0) + shift).unwrap();
        warm.set_up(turn * Vec3::Y).unwrap();
        let mut velocity = Vec3::ZERO;
        for tick in 0..300 {
            let along = Vec3::X * (6.0 - tick as f32 / 30.0);
            world
                .move_part(platform, Pose::new(turn * along + shift, turn))
                .unwrap();
            if tick % 30 == 0 {
                velocity = dice.point(6.0) + (shift - warm.position());
            }
            let mut wish = Wish::walk(velocity).jump(if tick % 70 == 0 { 6.0 } else { 0.0 });
            if round % 5 == 4 && !warm.is_grounded() {
                // A game with gravity of its own.
                let rise = warm.up() * (warm.vertical_speed() - 0.1);
                wish = Wish::launch(velocity - velocity.project_onto(warm.up()) + rise);
            }
            if round % 7 == 6 && tick % 10 == 0 {
                warm.shift(turn * Vec3::new(0.03, -0.02, 0.01)).unwrap();
            }
            step_beside_cold(&mut warm, &world, wish, levels[tick % levels.len()]);
            bumps += warm.bumps().len();
        }
    }
    assert!(bumps > 1500, "only {bumps} bumps");
}

#[test]
fn parts_that_start_stop_jump_come_and_go_are_never_missed() {
    let (mut dice, mut rides, mut quick) = (Dice::new(2), 0, 0);
    for round in 0..40 {
        let mut world = World::new();
        let floor = Part::new(Mesh::cuboid([60.0, 1.0, 60.0]).unwrap());
        world.add(floor.at([0.0, -0.5, 0.0])).unwrap();
        let place = |dice: &mut Dice| dice.point(1.0) * Vec3::new(7.0, 2.0, 7.0);
        let add = |world: &mut World, dice: &mut Dice| {
            let size = [[3.0, 0.3, 3.0], [0.3, 4.0, 2.0], [4.0, 3.0, 4.0]][dice.below(3)];
            let part = Part::new(Mesh::cuboid(size).unwrap())
                .at(place(dice))
                .moving();
            let part = if dice.below(6) == 0 {
                part.one_way()
            } else {
                part
            };
            (world.add(part).unwrap(), Vec3::ZERO)
        };
        let count = [3, 8, 24][round % 3];
        let mut parts: Vec<_> = (0..count).map(|_| add(&mut world, &mut dice)).collect();
        let mut warm: Character = Character::new(Config::default(), Vec3::Y * 3.0).unwrap();
        let (mut velocity, mut rehearsal) = (Vec3::ZERO, Rehearsal::default());
        for tick in 0..600 {
            for part in &mut parts {
                match dice.below(400) {
                    0 | 1 => part.1 = dice.point(3.0) * Vec3::new(1.0, 0.2, 1.0),
                    2..8 => part.1 = Vec3::ZERO,
                    8 => world
                        .teleport_part(part.0, Pose::at(place(&mut dice)))
                        .unwrap(),
                    9 => {
                        world.remove(part.0).unwrap();
                        *part = add(&mut world, &mut dice);
                    }
                    _ => {}
                }
                let at = world.pose(part.0).unwrap().position() + part.1 * DT;
                world.move_part(part.0, Pose::at(at)).unwrap();
            }
            if round % 4 == 3 && tick % 4 == 0 {
                rehearsal.walk(&mut warm.core, &world.geometry, dice.point(3.0), |_| false);
            }
            let wish = wander(&mut dice, tick, &mut velocity, -warm.position());
            step_beside_cold(&mut warm, &world, wish, best_level());
            rides += u32::from(warm.core.state.ride.is_some());
            quick += u32::from(warm.core.state.ride.is_some() && warm.core.known.is_settled);
        }
    }
    assert!(
        rides > 1_500 && quick > 1_000,
        "{rides} steps on parts, {quick} of them settled"
    );
}

/// A walled deck with steps, a ramp and posts.
fn ship() -> Mesh {
    let mut world = World::new();
    let ramp = Quat::from_axis_angle(Vec3::Z, 20.0);
    let mut blocks = vec![
        ([14.0, 1.0, 14.0], Pose::at([0.0, -0.5, 0.0])),
        ([3.0, 0.4, 3.0], Pose::at([3.0, 0.0, 3.0])),
        ([4.0, 0.2, 3.0], Pose::new([-3.0, 0.4, 3.0], ramp)),
        ([0.4, 6.0, 0.4], Pose::at([0.0, 3.0, -2.0])),
    ];
    for side in 0..4 {
        let turn = Quat::from_axis_angle(Vec3::Y, 90.0 * side as f32);
        blocks.push((
            [14.0, 8.0, 1.0],
            Pose::new(turn * Vec3::new(0.0, 4.0, 6.0), turn),
        ));
    }
    let corners = blocks.into_iter().flat_map(|(size, pose)| {
        let part = world.add(Part::new(Mesh::cuboid(size).unwrap()).pose(pose));
        world.triangles(part.unwrap()).into_flattened()
    });
    let corners: Vec<_> = corners.collect();
    let triangles: Vec<_> = (0..corners.len() as u32 / 3)
        .map(|k| [3 * k, 3 * k + 1, 3 * k + 2])
        .collect();
    Mesh::from_triangles(&corners, &triangles).unwrap()
}

/// The twin's world has a second moving part, out of reach but with a box around everything, so the rule never applies there.
#[test]
fn aboard_a_ship_a_step_is_that_of_the_general_rule_whatever_is_cached() {
    let mut dice = Dice::new(3);
    for round in 0..16 {
        let (start, speed) = (dice.point(50.0), dice.point(12.0));
        let (yaw, spin, roll) = [
            (0.0, 0.0, 0.0),
            (40.0, 0.0, 0.0),
            (10.0, 15.0, 0.0),
            (0.0, 0.0, 5.0),
        ][round % 4];
        let axes = if round >= 12 {
            dice.rotation()
        } else {
            Quat::IDENTITY
        };
        let pose = |time: f32| {
            let heading = Quat::from_axis_angle(Vec3::Y, yaw + spin * time);
            let turn = heading * Quat::from_axis_angle(Vec3::X, roll * libm::sinf(time));
            Pose::new(start + speed * time, axes * turn)
        };
        let mut world = World::new();
        let part = Part::new(ship()).scale(Vec3::splat([1.0, 1.2][round / 4 % 2]));
        let part = world.add(part.pose(pose(0.0)).moving()).unwrap();
        let volume = Part::new(Mesh::cuboid([1.0, 1.0, 1.0]).unwrap()).trigger();
        world.add(volume).unwrap();
        let mut crowded = world.clone();
        let far = Part::new(Mesh::cuboid([2e3, 2e3, 2e3]).unwrap()).one_way();
        crowded.add(far.moving()).unwrap();

        let feet = pose(0.0).transform_point([0.0, 0.02, 0.0]);
        let mut warm: Character = Character::new(Config::default(), feet).unwrap();
        warm.set_up(axes * Vec3::Y).unwrap();
        let (mut velocity, mut astray, mut aboard) = (Vec3::ZERO, 0, 0);
        for tick in 0..900 {
            for world in [&mut world, &mut crowded] {
                world.move_part(part, pose(tick as f32 * DT)).unwrap();
            }
            let wish = wander(&mut dice, tick, &mut velocity, Vec3::ZERO);
            let (mut twin, berth) = (warm.clone(), format!("{:?}", warm.core.berth));
            let found = step_beside_cold(&mut warm, &world, wish, best_level());
            let expected = twin.step(&crowded, wish, DT);
            aboard += u32::from(berth != format!("{:?}", warm.core.berth));
            // On an edge, rounding decides whether one piece is met or two.
            let meets_one = [&warm, &twin].iter().all(|body| body.bumps().len() == 1);
            let marks = |body: &Character, report: Report| {
                let ground = report
                    .ground
                    .contact()
                    .map_or([Vec3::ZERO; 2], |ground| [ground.point, ground.normal]);
                let path = body.last_path();
                let bump = body.bumps().find(|_| meets_one).map(|bump| bump.contact);
                // Along a wall, the height of the touch is anybody's choice.
                let bump = bump.map_or(Vec3::ZERO, |Contact { point, normal, .. }| {
                    normal * normal.dot(body.position() - point) * 0.2
                });
                let speeds = [report.velocity, report.carried, body.core.state.inherited]
                    .map(|speed| speed * 0.1);
                let spin = Vec3::new(report.spin, report.landed.unwrap_or(0.0) * 0.1, 0.0);
                [
                    &[body.position(), path[0], path[path.len() - 1], bump, spin][..],
                    &ground,
                    &speeds,
                ]
                .concat()
            };
            let pairs = marks(&warm, found).into_iter().zip(marks(&twin, expected));
            astray += u32::from(
                pairs
                    .into_iter()
                    .any(|(own, other)| own.distance(other) > 0.01),
            );
            assert!(
                found
                    .ground
                    .contact()
                    .is_none_or(|ground| ground.part == Some(part))
            );
        }
        // A wall that turns into a flight is slid along by one rule, and pushes by the other.
        assert!(
            aboard > 350 && astray < 10,
            "round {round}: {aboard} steps aboard, {astray} astray"
        );
    }
}
