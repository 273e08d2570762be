//! The shapes that meshes are built from.

use std::f32::consts::PI;

use surefoot::{Filter, Mesh, Mesh2, Part, Vec3, World, World2};

use crate::dice::Dice;
use crate::near::{near, near3};

fn triangles(mesh: Mesh) -> Vec<[Vec3; 3]> {
    let mut world = World::new();
    let part = world.add(Part::new(mesh)).unwrap();
    world.triangles(part)
}

/// Positive if it is wound outward. Checks that every edge has its opposite.
fn volume(mesh: Mesh) -> f32 {
    let triangles = triangles(mesh);
    let edges: Vec<_> = triangles
        .iter()
        .flat_map(|&[a, b, c]| [[a, b], [b, c], [c, a]])
        .collect();
    assert!(
        edges
            .iter()
            .all(|&[a, b]| a != b && edges.contains(&[b, a]))
    );
    triangles
        .iter()
        .map(|&[a, b, c]| a.dot(b.cross(c)) / 6.0)
        .sum()
}

#[test]
fn solids_are_closed_wound_outward_and_of_the_right_size() {
    near(volume(Mesh::cuboid([1.0, 2.0, 3.0]).unwrap()), 6.0, 1e-5);
    near(
        volume(Mesh::cylinder(1.0, 2.0, 64).unwrap()),
        2.0 * PI,
        0.02,
    );
    near(volume(Mesh::sphere(1.0, 32).unwrap()), 4.0 / 3.0 * PI, 0.1);
    near(
        volume(Mesh::capsule(1.0, 5.0, 32).unwrap()),
        13.0 / 3.0 * PI,
        0.2,
    );
    near3(
        Mesh::capsule(1.0, 5.0, 8).unwrap().bounds().unwrap()[1],
        [1.0, 2.5, 1.0],
    );
}

#[test]
fn a_hull_holds_all_its_points_even_those_of_a_lattice() {
    let lattice: Vec<_> = (0..125)
        .map(|k| [k % 5, k / 5 % 5, k / 25].map(|step| step as f32 * 0.1))
        .collect();
    near(volume(Mesh::convex_hull(&lattice).unwrap()), 0.064, 1e-6);
    let mut dice = Dice::new(2);
    for count in [4, 10, 300] {
        let points: Vec<_> = (0..count).map(|_| dice.point(3.0)).collect();
        let hull = Mesh::convex_hull(&points).unwrap();
        assert!(volume(hull.clone()) > 0.0);
        for [a, b, c] in triangles(hull) {
            assert!(
                points
                    .iter()
                    .all(|&point| (point - a).dot((b - a).cross(c - a)) < 1e-4)
            );
        }
    }
}

#[test]
fn a_heightfield_has_its_heights_where_it_says() {
    let mut world = World::new();
    let field = Mesh::heightfield(&[0.0, 1.0, 2.0, 3.0, 4.0, 5.0], 3, [2.0, 10.0]).unwrap();
    let part = world.add(Part::new(field)).unwrap();
    let hit = world
        .cast_ray([3.0, 9.0, 5.0], -Vec3::Y, 20.0, Filter::ALL)
        .unwrap();
    near(hit.point.y, 3.0, 1e-5);
    assert!(
        world
            .triangles(part)
            .iter()
            .all(|&[a, b, c]| (b - a).cross(c - a).y > 0.0)
    );
}

#[test]
fn outlines_are_wound_outward_whichever_way_they_are_given() {
    let area = |mesh: Result<Mesh2, _>| {
        let mut world = World2::new();
        let part = world.add(Part::new(mesh.unwrap())).unwrap();
        world
            .segments(part)
            .iter()
            .map(|&[a, b]| a.cross(b) / 2.0)
            .sum::<f32>()
    };
    near(area(Mesh2::rectangle([2.0, 3.0])), 6.0, 1e-6);
    near(area(Mesh2::circle(1.0, 256)), PI, 1e-3);
    near(
        area(Mesh2::polygon(&[[0.0, 0.0], [0.0, 2.0], [2.0, 0.0]])),
        2.0,
        1e-6,
    );
    assert_eq!(
        Mesh2::polyline(&[[0.0, 0.0], [0.0, 2.0], [2.0, 0.0]])
            .unwrap()
            .len(),
        2
    );
}

#[test]
fn bad_shapes_are_refused_with_the_cause() {
    let flat = [
        [0.0, 0.0, 0.0],
        [1.0, 0.0, 0.0],
        [0.0, 1.0, 0.0],
        [1.0, 1.0, 0.0],
    ];
    for (refusal, cause) in [
        (Mesh::cuboid([1.0, 0.0, 1.0]).err(), "more than 0"),
        (Mesh::sphere(f32::NAN, 8).err(), "radius"),
        (Mesh::sphere(1.0, u32::MAX).err(), "sides"),
        (Mesh::capsule(1.0, 1.0, 8).err(), "height"),
        (Mesh::convex_hull(&flat).err(), "one plane"),
        (Mesh::convex_hull(&[[1.0; 3]; 5]).err(), "one plane"),
        (Mesh::convex_hull(&[[f32::NAN; 3]]).err(), "point 0"),
        (
            Mesh::heightfield(&[0.0; 5], 2, [1.0, 1.0]).err(),
            "5 heights",
        ),
        (
            Mesh::heightfield(&[0.0; 4], 0, [1.0, 1.0]).err(),
            "rows of 0",
        ),
        (Mesh::from_triangles(&flat, &[[0, 1, 4]]).err(), "vertex 4"),
        (Mesh2::polygon(&[[0.0; 2]; 2]).err(), "3 or more"),
        (
            Mesh2::polyline(&[[0.0; 2], [f32::INFINITY; 2]]).err(),
            "segment 0",
        ),
    ] {
        let message = refusal.expect(cause).to_string();
        assert!(message.contains(cause), "{message}");
    }
}
