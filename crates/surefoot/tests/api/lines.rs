//! No line of sight slips through a seam.

use surefoot::{Filter, Mesh, Mesh2, Part, Pose, Pose2, Vec2, Vec3, Vector, World, World2};

use crate::dice::Dice;

/// Every way of asking must find each line from the eye through a seam blocked.
fn assert_tight<V: Vector>(world: &World<V>, eye: V, seams: &[V]) {
    let ends: Vec<_> = seams.iter().map(|&seam| seam * 2.0 - eye).collect();
    let mut clear = Vec::new();
    world.are_clear(eye, &ends, Filter::ALL, &mut clear);
    assert_eq!(clear, vec![false; ends.len()]);
    for end in ends {
        assert!(!world.is_clear(eye, end, Filter::ALL) && !world.is_clear(end, eye, Filter::ALL));
        assert!(
            world
                .cast_ray(eye, end - eye, f32::INFINITY, Filter::ALL)
                .is_some()
        );
    }
}

fn corners_and_edges(world: &World) -> Vec<Vec3> {
    let triangles = world.parts().flat_map(|part| world.triangles(part));
    triangles
        .flat_map(|[a, b, c]| [a, a.lerp(b, 0.5), b.lerp(c, 0.3), c.lerp(a, 0.9)])
        .collect()
}

#[test]
fn nothing_gets_out_of_a_ball_of_any_size_anywhere() {
    let mut dice = Dice::new(1);
    for (radius, away) in [(5.0, 0.0), (5.0, 30.0), (1e-3, 0.0), (2.0, 5e3), (1e6, 1e7)] {
        let (mut world, centre) = (World::new(), dice.point(away));
        let mut part = Part::new(Mesh::sphere(radius, 20).unwrap());
        if away > 0.0 {
            part = part
                .scale([1.0, -1.3, 2.0])
                .pose(Pose::new(centre, dice.rotation()));
        }
        world.add(part).unwrap();
        assert_tight(
            &world,
            centre + dice.point(0.4 * radius),
            &corners_and_edges(&world),
        );
    }
}

#[test]
fn nothing_gets_between_placed_parts_that_only_meet() {
    let mut dice = Dice::new(2);
    let square = Mesh::heightfield(&[0.0; 4], 2, [1.0, 1.0]).unwrap();
    for _ in 0..20 {
        let (mut world, floor) = (World::new(), Pose::new(dice.point(40.0), dice.rotation()));
        let mut seams = Vec::new();
        // Rows of different widths, so that most corners are T-junctions.
        for (row, width) in [(0.0, 0.7), (1.0, 1.1), (2.0, 0.3)] {
            for x in (0..10).map(|column| column as f32 * width) {
                let pose = floor.with_child(Pose::at([x, 0.0, row]));
                world
                    .add(
                        Part::new(square.clone())
                            .scale([width, 1.0, 1.0])
                            .pose(pose),
                    )
                    .unwrap();
                if 0.1 < x && x < 2.9 {
                    seams.extend(
                        [[x, 0.0, row + 0.5], [x, 0.0, 1.0], [x, 0.0, 2.0]]
                            .map(|at| floor.transform_point(at)),
                    );
                }
            }
        }
        assert_tight(
            &world,
            floor.transform_point(dice.point(3.0) + Vec3::Y * 3.1),
            &seams,
        );
    }
}

#[test]
fn nothing_gets_through_a_t_junction_within_a_mesh() {
    let mut dice = Dice::new(3);
    for _ in 0..200 {
        let pose = Pose::new(dice.point(100.0), dice.rotation());
        let plan = [[-1.0, 0.0], [1.0, 0.0], [0.0, 1.0], [0.3, 0.0], [0.0, -1.0]];
        let corners = plan.map(|[x, z]| pose.transform_point([x, 0.0, z]));
        let world = World::from_triangles(&corners, &[[0, 1, 2], [0, 3, 4], [3, 1, 4]]).unwrap();
        let seams = [0.3, 0.5, 0.65, 0.8].map(|share| corners[0].lerp(corners[1], share));
        assert_tight(
            &world,
            pose.transform_point(dice.point(1.0) + Vec3::Y * 1.1),
            &seams,
        );
    }
}

#[test]
fn nothing_gets_out_of_a_ring_of_separate_segments() {
    let (mut dice, side) = (
        Dice::new(4),
        Mesh2::polyline(&[Vec2::ZERO, Vec2::X]).unwrap(),
    );
    for _ in 0..50 {
        let (mut world, centre) = (World2::new(), Vec2::from_vec3(dice.point(500.0)));
        let start = dice.between(0.0, 60.0);
        let corners = [0, 1, 2, 3, 4, 5].map(|k| {
            let degrees = start + 60.0 * k as f32;
            let corner = centre + Vec2::X.rotate(degrees) * 7.0;
            let pose = Pose2::at(corner).turned(degrees + 120.0);
            world
                .add(Part::new(side.clone()).scale([7.0, 1.0]).pose(pose))
                .unwrap();
            corner
        });
        assert_tight(&world, centre + Vec2::from_vec3(dice.point(3.0)), &corners);
    }
}

#[test]
fn a_line_that_ends_on_a_surface_or_lies_in_it_is_clear() {
    let mut world = World::new();
    world
        .add(Part::new(
            Mesh::heightfield(&[0.0; 4], 2, [4.0, 4.0]).unwrap(),
        ))
        .unwrap();
    assert!(world.is_clear([1.0, 1.0, 1.0], [2.0, 0.0, 3.0], Filter::ALL));
    assert!(world.is_clear([-1.0, 0.0, 1.0], [5.0, 0.0, 3.0], Filter::ALL));
    assert!(!world.is_clear([1.0, 1.0, 1.0], [2.0, -1e-4, 3.0], Filter::ALL));
}
