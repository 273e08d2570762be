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

/// Avian's own corners of it take sines from the platform.
#[test]
fn a_regular_polygon_has_the_bits_of_the_librarys_circle_with_a_corner_on_top() {
    let mut game = both::empty();
    let circle = Part::from(bevy_surefoot::surefoot::Mesh2::circle(0.7, 7).unwrap());
    let entities = [
        game.add(Collider::regular_polygon(0.7, 7)),
        game.add(circle),
    ];
    game.run(1);
    let level = game.resource::<Level>();
    let [polygon, circle] = entities.map(|entity| {
        let ends = level.world().segments(level.part(entity).unwrap()).concat();
        ends.into_iter().map(Vector::from).collect::<Vec<_>>()
    });
    assert_eq!(
        polygon,
        circle.into_iter().map(Vector::perp).collect::<Vec<_>>()
    );
}
