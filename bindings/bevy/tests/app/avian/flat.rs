#[path = "both.rs"]
mod both;

use avian2d as engine;
use avian2d::prelude::*;
use bevy::math::Vec2 as Vector;
use bevy_surefoot::avian::AvianPlugin2 as AvianPlugin;
use bevy_surefoot::{Character2 as Character, Level2 as Level, Part2 as Part};

fn block(width: f32, height: f32) -> Collider {
    Collider::rectangle(width, height)
}

/// Each reaches up to y = 1 at x = 0.
fn shapes() -> Vec<Collider> {
    let [left, right] = [Vector::new(-1.0, 1.0), Vector::ONE];
    vec![
        Collider::circle(1.0),
        Collider::ellipse(0.5, 1.0),
        Collider::round_rectangle(1.0, 1.0, 0.5),
        Collider::segment(left, right),
        Collider::polyline(vec![left, right, Vector::X], None),
        Collider::triangle(left, right, Vector::ZERO),
        Collider::trimesh(vec![left, right, Vector::ZERO], vec![[0, 1, 2]]),
        Collider::convex_hull(vec![left, right, Vector::ZERO]).unwrap(),
        Collider::heightfield(vec![1.0; 3], Vector::ONE),
    ]
}
