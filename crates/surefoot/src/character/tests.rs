//! No result may depend on the cache or on the instruction set.

use super::*;
use crate::dice::Dice;
use crate::spatial::lanes::all_levels;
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
            let mut cold = Character::new(config, Vec3::ZERO).unwrap();
            cold.core.cache.level = levels[tick % levels.len()];
            cold.restore(warm.state());
            assert_eq!(
                cold.step(&world, wish, DT),
                warm.step(&world, wish, DT),
                "round {round}, tick {tick}"
            );
            let [cold, warm_state] =
                [&cold, &warm].map(|character| format!("{:?}", character.core.state));
            assert_eq!(cold, warm_state, "round {round}, tick {tick}");
            bumps += warm.bumps().len();
        }
    }
    assert!(bumps > 1500, "only {bumps} bumps");
}
