#[path = "both.rs"]
mod both;

use avian3d as engine;
use avian3d::prelude::*;
use bevy::math::Vec3 as Vector;
use bevy::prelude::*;
use bevy_surefoot::avian::AvianPlugin;
use bevy_surefoot::{Character, Level, Part};

use crate::game::at;

fn block(width: f32, height: f32) -> Collider {
    Collider::cuboid(width, height, width)
}

/// Each reaches up to y = 1 at x = 0.
fn shapes() -> Vec<Collider> {
    vec![
        Collider::sphere(1.0),
        Collider::cylinder(3.0, 2.0),
        Collider::cone(1.0, 2.0),
        Collider::round_cuboid(1.0, 1.0, 1.0, 0.5),
        Collider::triangle(
            Vector::new(-1.0, 1.0, -1.0),
            Vector::ONE,
            Vector::new(0.0, 1.0, 5.0),
        ),
        Collider::heightfield(vec![vec![1.0; 3]; 3], Vector::ONE),
    ]
}

fn triangles(bundle: impl Bundle) -> Vec<[Vector; 3]> {
    let mut game = both::empty();
    let entity = game.add(bundle);
    game.run(1);
    let level = game.resource::<Level>();
    let triangles = level.world().triangles(level.part(entity).unwrap());
    triangles.iter().map(|one| one.map(Vector::from)).collect()
}

/// Parry's own meshes of them take sines from the platform.
#[test]
fn round_shapes_have_the_bits_of_the_librarys_meshes() {
    for (collider, part) in [
        (Collider::sphere(0.7), Part::from(Sphere::new(0.7))),
        (Collider::capsule(0.7, 3.0), Capsule3d::new(0.7, 3.0).into()),
        (Collider::cylinder(0.7, 3.0), Cylinder::new(0.7, 3.0).into()),
    ] {
        assert!(triangles(collider.clone()) == triangles(part.clone()));
        let compound = Collider::compound(vec![(Vector::X, Rotation::IDENTITY, collider)]);
        assert!(triangles(compound) == triangles((part, at(1.0, 0.0, 0.0))));
    }
}

#[test]
fn a_cone_has_the_base_of_the_librarys_cylinder_and_faces_out() {
    let cylinder = triangles(Part::from(Cylinder::new(0.7, 3.0)));
    let on_base = |corner: &Vector| corner.y < 0.0 && cylinder.as_flattened().contains(corner);
    let cone = triangles(Collider::cone(0.7, 3.0));
    for [a, b, c] in &cone {
        assert!(
            [a, b, c]
                .iter()
                .all(|&it| on_base(it) || *it == Vector::Y * 1.5)
        );
        assert!((b - a).cross(c - a).dot(*a) > 0.0);
    }
    assert_eq!(cone.len(), 64);
}

#[test]
fn a_capsule_lies_between_its_ends() {
    let start = Vector::new(1.0, 2.0, 3.0);
    for end in [Vector::new(4.0, 0.0, 1.0), start - Vector::Y, start] {
        let corners = triangles(Collider::capsule_endpoints(0.5, start, end)).concat();
        let way = (end - start).normalize_or(Vector::Y);
        for tip in [start - way * 0.5, end + way * 0.5] {
            assert!(corners.iter().any(|corner| corner.distance(tip) < 1e-5));
        }
    }
}
