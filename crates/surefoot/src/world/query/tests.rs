//! On every instruction set, the trees and shadows must change nothing about what each piece alone would say.

use super::line::blocks;
use super::{Among, Capsule, Piece, are_clear, cast, is_clear};
use crate::dice::Dice;
use crate::spatial::lanes::all_levels;
use crate::world::Geometry;
use crate::{Filter, Mesh, Mesh2, Part, Pose, Pose2, Vec2, Vec3, Vector, World, World2};

/// Slivers, points, lattice triangles and ordinary ones, as one fixed part and several placed ones.
fn rubble(dice: &mut Dice, size: f32, centre: Vec3, flat: bool) -> Geometry {
    let mut corners = Vec::new();
    for kind in 0..90 {
        let (a, b) = (dice.point(4.0), dice.point(1.5));
        let triangle = match kind % 6 {
            0 => [a, a + b, a + b * 0.5 + dice.point(1e-5)],
            1 => [a, a, a + b * (kind % 4) as f32],
            2 => [a, a + b, a + dice.point(2.0)]
                .map(|corner| corner.to_array().map(f32::round).into()),
            _ => [a, a + b, a + dice.point(1.5)],
        };
        corners.extend(triangle.map(|corner| corner * size + centre));
    }
    let mut place = |k: usize| {
        (
            centre + dice.point(9.0 * size),
            dice.rotation(),
            [0.5 * size, -size, [1.0, 1e-3][k % 2] * size],
        )
    };
    if flat {
        let segments: Vec<_> = corners
            .chunks(9)
            .map(|ends| [ends[0], ends[1]].map(Vec2::from_vec3))
            .collect();
        let mut world = World2::from_segments(&segments).unwrap();
        for (at, _, [x, _, y]) in (0..12).map(&mut place) {
            let pose = Pose2::at(Vec2::from_vec3(at)).turned(at.z / size * 99.0);
            world
                .add(
                    Part::new(Mesh2::circle(1.0, 11).unwrap())
                        .scale([x, y])
                        .pose(pose),
                )
                .unwrap();
        }
        return world.geometry;
    }
    let triangles: Vec<_> = (0..90).map(|k| [3 * k, 3 * k + 1, 3 * k + 2]).collect();
    let mut world = World::from_triangles(&corners, &triangles).unwrap();
    for (at, rotation, scale) in (0..12).map(&mut place) {
        let part = Part::new(Mesh::sphere(3.0, 4).unwrap())
            .scale(scale)
            .pose(Pose::new(at, rotation));
        world
            .add(if at.x > centre.x { part.moving() } else { part })
            .unwrap();
    }
    world.geometry
}

fn pieces(geometry: &Geometry) -> Vec<Piece<'_>> {
    let mut pieces = Vec::new();
    for part in geometry.parts() {
        pieces.extend(
            (0..)
                .zip(part.placed_pieces())
                .map(|(index, corners)| Piece {
                    part,
                    index,
                    corners,
                }),
        );
    }
    pieces
}

/// A point on a piece's corner, edge or face, or a few roundings from there, or anywhere near.
fn awkward(dice: &mut Dice, pieces: &[Piece], size: f32) -> Vec3 {
    let Piece {
        corners: [a, b, c],
        part,
        ..
    } = pieces[dice.below(pieces.len())];
    let point = [a, a.lerp(b, 0.4), a.lerp(b, 0.4).lerp(c, 0.3)][dice.below(3)];
    let nudge = [
        0.0,
        1e-7 * point.length(),
        1e-6 * point.length(),
        1e-5 * size,
        size,
    ][dice.below(5)];
    let mut point = point + dice.point(nudge);
    point.z *= f32::from(!part.flat);
    point
}

#[test]
fn lines_alone_and_in_fans_agree_with_asking_every_piece() {
    let (mut dice, mut counts) = (Dice::new(1), [0; 2]);
    let places = [
        (1.0, 0.0),
        (1.0, 3e3),
        (1e-4, 0.0),
        (1e6, 0.0),
        (0.05, 10.0),
    ];
    for (flat, (size, away)) in [false, true]
        .into_iter()
        .flat_map(|flat| places.map(|place| (flat, place)))
    {
        let centre = dice.point(away);
        let geometry = rubble(&mut dice, size, centre, flat);
        let pieces = pieces(&geometry);
        for _ in 0..40 {
            let eye = awkward(&mut dice, &pieces, size);
            let mut end = |k: usize| {
                eye.lerp(
                    awkward(&mut dice, &pieces, size),
                    [1.0, 2.0, 1e-3, 1.001, 0.0][k % 5],
                )
            };
            let mut ends: Vec<_> = (0..70).map(&mut end).collect();
            let mut wanted: Vec<_> = ends
                .iter()
                .map(|&end| !pieces.iter().any(|piece| blocks(piece, eye, end)))
                .collect();
            wanted
                .iter()
                .for_each(|&clear| counts[usize::from(clear)] += 1);
            (ends[7], ends[9], wanted[7], wanted[9]) =
                (Vec3::splat(f32::NAN), Vec3::splat(1e30), false, false);
            for level in all_levels() {
                let mut clear = vec![true; ends.len()];
                are_clear(level, &geometry, eye, &ends, Filter::ALL, &mut clear);
                assert_eq!(clear, wanted, "from {eye:?} on {level:?}");
                for (&end, &wanted) in ends.iter().zip(&wanted) {
                    assert_eq!(is_clear(level, &geometry, eye, end, Filter::ALL), wanted);
                    assert_eq!(is_clear(level, &geometry, end, eye, Filter::ALL), wanted);
                }
            }
        }
    }
    assert!(counts.iter().all(|&count| count > 5000), "{counts:?}");
}

#[test]
fn lines_from_within_the_largest_part_follow_its_filter_its_moves_and_its_removal() {
    let mut world = World::new();
    let ball = Mesh::sphere(3.0, 12).unwrap();
    let room = world.add(Part::new(ball.clone()).layers(2)).unwrap();
    let seen = |world: &World, filter| {
        let ends = [Vec3::X, Vec3::X * 9.0, Vec3::Y, Vec3::Y * 2.0];
        // Enough lines to go as a fan.

        let mut clear = Vec::new();
        world.are_clear(Vec3::ZERO, &ends.repeat(4), filter, &mut clear);
        clear.truncate(ends.len());
        assert_eq!(
            clear,
            ends.map(|end| world.is_clear(Vec3::ZERO, end, filter))
        );
        clear
    };
    assert_eq!(seen(&world, Filter::ALL), [true, false, true, true]);
    assert_eq!(seen(&world, Filter::layers(1)), [true; 4]);
    let lid = Part::new(Mesh::cuboid([1.0, 0.1, 1.0]).unwrap()).at([0.0, 1.5, 0.0]);
    world.add(lid).unwrap();
    assert_eq!(seen(&world, Filter::ALL), [true, false, true, false]);
    assert_eq!(seen(&world, Filter::layers(1)), [true, true, true, false]);
    let mut moved = world.clone();
    moved
        .teleport_part(room, Pose::at([-2.5, 0.0, 0.0]))
        .unwrap();
    assert_eq!(seen(&moved, Filter::ALL), [false, false, true, false]);
    // The trigger takes the room's slot.
    world.remove(room).unwrap();
    world.add(Part::new(ball).trigger()).unwrap();
    assert_eq!(seen(&world, Filter::ALL), [true, true, true, false]);
}

#[test]
fn casts_give_the_same_bits_on_every_instruction_set() {
    let (mut dice, mut hits) = (Dice::new(2), 0);
    for flat in [false, true] {
        let geometry = rubble(&mut dice, 1.0, Vec3::ZERO, flat);
        let (pieces, among) = (pieces(&geometry), Among::Solid(&geometry, Filter::ALL));
        for round in 0..200 {
            let [from, to] = [(); 2].map(|()| awkward(&mut dice, &pieces, 1.0));
            let capsule = Capsule::ball(from, [0.0, 0.1][round % 2]);
            let answer = |level| {
                let nearest = cast::nearest(level, &geometry, from, 9.0, Filter::ALL);
                (
                    among.cast(level, capsule, to - from, 9.0),
                    among.overlaps(level, capsule),
                    nearest,
                )
            };
            let answers: Vec<_> = all_levels().into_iter().map(answer).collect();
            assert!(answers.iter().all(|answer| *answer == answers[0]));
            hits += usize::from(answers[0].0.is_some());
        }
    }
    assert!(hits > 200, "{hits}");
}
