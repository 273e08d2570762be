#[path = "both.rs"]
mod both;

use avian3d as engine;
use avian3d::prelude::*;
use bevy::math::Vec3 as Vector;
use bevy_surefoot::avian::AvianPlugin;
use bevy_surefoot::{Character, Level, Part};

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
