//! A planar move must end close to where the search would have gone, and must not depend on the track.

use crate::character::mover::Scratch;
use crate::character::step::Step;
use crate::dice::Dice;
use crate::{Character, Config, Mesh, Part, Pose, Quat, Report, Vec2, Vec3, Vector, Wish, World};

#[derive(Default)]
struct Counts {
    planar: u32,
    along_walls: u32,
    /// Planar moves that end more than the slop from the search's, or on another face.
    astray: u32,
}

/// Lets a body wander around `home`, and checks each step against its two twins.
fn wander<V: Vector>(
    world: &World<V>,
    mut body: Character<V>,
    dice: &mut Dice,
    counts: &mut Counts,
) {
    let (home, dt) = (
        body.position(),
        [1.0 / 30.0, 1.0 / 60.0, 1.0 / 240.0][dice.below(3)],
    );
    let (mut velocity, mut scratch) = (V::default(), Scratch::default());
    for tick in 0..700 {
        if tick % 70 == 0 {
            velocity = V::from_vec3(dice.point(7.0)) + (home - body.position()) * 0.3;
        }
        // Half of the time it also keeps turning, as under a mouse.
        velocity = velocity + V::from_vec3(dice.point(if tick % 140 < 70 { 0.3 } else { 0.0 }));
        let wish = Wish::walk(velocity);
        let step = Step {
            world: &world.geometry,
            wish: &wish.cleaned(),
            seconds: Some(dt),
            limits: &[],
        };
        let (mut searched, mut cold) = (body.clone(), Character::new(body.config(), home).unwrap());
        cold.restore(body.state());
        let is_planar =
            (body.clone().core).step_quickly(&mut scratch, &step, &mut Report::default());
        let report = body.step(world, wish, dt);
        assert_eq!(
            format!("{:?}", cold.step(world, wish, dt)),
            format!("{report:?}")
        );
        assert_eq!(cold.state().to_bytes(), body.state().to_bytes());
        assert!(cold.bumps().eq(body.bumps()));
        // The other shortcut repeats a step that went nowhere.
        if !is_planar || body.position() == searched.position() {
            continue;
        }

        let mut expected = Report::default();
        searched.core.begin(step.world);
        searched.core.known.is_not_planar = true;
        searched.core.step_fully(&mut scratch, &step, &mut expected);
        let apart = (searched.position() - body.position()).to_vec3().length();
        counts.planar += 1;
        counts.along_walls += u32::from(body.bumps().len() > 0);
        if apart > body.core.body.slop {
            counts.astray += 1;
            continue;
        }
        let [found, expected] =
            [report, expected.cast()].map(|report| report.ground.contact().unwrap());
        // In a valley, either face may be the one that is told.
        if (found.normal - expected.normal).to_vec3().length() < 1e-5
            && searched.core.state.support.face.is_some()
        {
            assert!(
                (found.point - expected.point).to_vec3().length() < 0.005,
                "{found:?} {expected:?}"
            );
        } else {
            counts.astray += 1;
        }
    }
}

#[test]
fn among_walls_banks_and_rails_it_goes_where_the_search_would() {
    let (mut dice, mut counts) = (Dice::new(1), Counts::default());
    for round in 0..48 {
        let turn = if round % 3 == 2 {
            dice.rotation()
        } else {
            Quat::IDENTITY
        };
        let shift = dice.point(if round % 4 == 0 { 300.0 } else { 1.0 });
        let place = |at: Vec3, rotation: Quat| Pose::new(turn * at + shift, turn * rotation);
        let roughness = if round % 2 == 0 { 0.0 } else { 0.5 };
        let heights: Vec<_> = (0..144)
            .map(|_| dice.between(-1.0, 0.0) * roughness)
            .collect();
        let ground = Mesh::heightfield(&heights, 12, [4.0, 4.0]).unwrap();
        let centre = ground
            .bounds()
            .map(|[low, high]| (low + high) * Vec3::new(0.5, 0.0, 0.5));
        let mut world = World::new();
        world
            .add(Part::new(ground).pose(place(-centre.unwrap(), Quat::IDENTITY)))
            .unwrap();
        for side in 0..7 {
            let around =
                Quat::from_axis_angle(Vec3::Y, 360.0 / 7.0 * side as f32 + dice.between(0.0, 9.0));
            let (size, height, lean) = [
                ([12.0, 5.0, 0.5], 0.0, 0.0),
                ([12.0, 5.0, 0.5], 0.0, dice.between(-40.0, 40.0)),
                ([12.0, 0.1, 0.1], dice.between(0.3, 1.7), 0.0),
            ][dice.below(3)];
            let rotation = around * Quat::from_axis_angle(Vec3::X, lean);
            let wall = Part::new(Mesh::cuboid(size).unwrap());
            world
                .add(wall.pose(place(around * Vec3::new(0.0, height, 4.0), rotation)))
                .unwrap();
        }
        let config = Config::default().speed_along_slope(round % 5 == 0);
        let mut body = Character::new(config, shift).unwrap();
        body.set_up(turn * Vec3::Y).unwrap();
        wander(&world, body, &mut dice, &mut counts);
    }
    let Counts {
        planar,
        along_walls,
        astray,
    } = counts;
    assert!(
        planar > 15_000 && along_walls > 2_000,
        "{planar} planar moves, {along_walls} along walls"
    );
    // The search's plane for a curved contact is taken elsewhere on the curve.
    assert!(astray * 500 < planar, "{astray} of {planar}");
}

#[test]
fn in_2d_it_goes_where_the_search_would() {
    let (mut dice, mut counts) = (Dice::new(2), Counts::default());
    for round in 0..60 {
        let mut point = Vec2::new(-30.0, 0.0);
        let mut next = || {
            point += Vec2::new(dice.between(0.2, 5.0), dice.between(-1.0, 1.0));
            point
        };
        let points: Vec<_> = (0..30).map(|_| next()).collect();
        let mut world = World::new();
        world
            .add(Part::new(Mesh::polyline(&points).unwrap()))
            .unwrap();
        // Posts and beams that a clearing must not reach through.
        for place in [&points[8..13], &points[18..23]]
            .concat()
            .into_iter()
            .filter(|_| round % 2 == 1)
        {
            let low = place + Vec2::new(0.0, dice.between(-0.5, 3.0));
            let beam = Mesh::polyline(&[low, low + Vec2::new(dice.between(-3.0, 3.0), 1.0)]);
            world.add(Part::new(beam.unwrap())).unwrap();
        }
        let config = Config::default().corner_radius([0.0, 0.2, 0.4][round % 3]);
        let body = Character::new(config, points[15] + Vec2::Y).unwrap();
        wander(&world, body, &mut dice, &mut counts);
    }
    assert!(counts.planar > 15_000, "{}", counts.planar);
    assert!(counts.astray * 500 < counts.planar, "{}", counts.astray);
}
