//! What a character looks like.

use surefoot::draw::Drawing;
use surefoot::{Vec3, Vector};
use surefoot_scene::Space;

use crate::palette::{self, Color};
use crate::sketch::{Mark, Shape, Sketch};
use crate::view::View;

/// The length of a thigh, and of a shin, on a body 1.8 tall.
const BONE: f32 = 0.41;

pub fn draw<V: Space>(view: &View<V>, index: usize, sketch: &mut Sketch) {
    let (body, color) = (
        &view.runner.characters()[index],
        palette::of_character(index),
    );
    if V::DIMENSIONS == 2 {
        flat(view, index, color, sketch);
    } else if index < view.gaits.len() {
        person(view, index, color, sketch);
    } else {
        let axis = body.up().to_vec3() * body.height();
        sketch.upright(
            Shape::Pawn,
            view.positions[index],
            axis,
            body.radius(),
            color,
        );
    }
}

/// The body's own shape, with eyes on the side that it faces.
fn flat<V: Space>(view: &View<V>, index: usize, color: Color, sketch: &mut Sketch) {
    let (body, position) = (&view.runner.characters()[index], view.positions[index]);
    let (mut outline, lag) = (Drawing::new(), position - body.position().to_vec3());
    let corners = outline.body(body).lines().iter();
    let corners = corners.map(|line| line.from.to_vec3() + lag).collect();
    sketch.marks.push(Mark::Area(corners, color));

    let facing = view.runner.facing(index).to_vec3() * body.radius();
    let eyes = if view.runner.scenario().is_top_down() {
        [-0.35, 0.35].map(|side| position + facing * 0.45 + facing.cross(Vec3::Z) * side)
    } else {
        let head = position + body.up().to_vec3() * (0.72 * body.height());
        [-0.05, 0.55].map(|ahead| head + facing * ahead)
    };
    for eye in eyes {
        disc(sketch, eye, 0.27 * body.radius(), Color::WHITE);
        disc(
            sketch,
            eye + facing * 0.09,
            0.14 * body.radius(),
            palette::INK,
        );
    }
}

pub fn disc(sketch: &mut Sketch, centre: Vec3, radius: f32, color: Color) {
    let spoke = |k: u8| (surefoot::Vec2::X * radius).rotate(15.0 * f32::from(k));
    let corners = (0..24).map(|k| centre + spoke(k).to_vec3()).collect();
    sketch.marks.push(Mark::Area(corners, color));
}

fn person<V: Space>(view: &View<V>, index: usize, color: Color, sketch: &mut Sketch) {
    let (runner, gait) = (view.runner, view.gaits[index]);
    let (body, axes) = (&runner.characters()[index], runner.scenario().axes3());
    let axes = axes.with_up(body.up().to_vec3()).unwrap_or(axes);
    let tall = runner.scenario().characters[index].height / 1.8;
    let wide = body.radius() / 0.4;
    let (up, right) = (axes.up(), axes.right_of(runner.facing(index).to_vec3()));
    let ahead = axes.turn(right, -90.0);
    let place = |at: Vec3| {
        view.positions[index] + right * (at.x * wide) + (up * at.y + ahead * at.z) * tall
    };
    let thick = wide.min(1.3 * tall);
    let mut limb = |joints: &[Vec3], radius: f32, color| {
        let joints: Vec<Vec3> = joints.iter().map(|&joint| place(joint)).collect();
        sketch.limb(&joints, radius * thick, color);
    };

    let crouch = (1.8 - body.height() / tall).clamp(0.0, 0.9);
    let tuck = if runner.is_grounded(index) || runner.tick() == 0 {
        0.0
    } else {
        0.16
    };
    let lean = 0.02 * gait.motion.speed * gait.motion.direction.to_radians().cos() + 0.5 * crouch;
    let hips = Vec3::new(
        0.0,
        0.88 - 0.012 * gait.motion.speed - 0.62 * crouch,
        -0.25 * crouch,
    );
    let chest = hips + Vec3::new(0.0, 0.36 - 0.2 * crouch, lean);
    let head = chest + Vec3::new(0.0, 0.37 - 0.12 * crouch, 0.3 * lean);
    limb(&[hips + Vec3::Y * 0.1, chest], 0.2, color);
    limb(&[head], 0.19, palette::MARBLE);
    let visor = [-0.06, 0.06].map(|x| head + Vec3::new(x, 0.02, 0.125));
    limb(&visor, 0.075, palette::INK);
    for side in [-1.0, 1.0] {
        let (swing, out) = (gait.foot(side), Vec3::X * side);
        let (hip, ankle) = (
            hips + out * 0.11,
            swing + out * 0.13 + Vec3::Y * (0.08 + tuck),
        );
        limb(&[hip, knee(hip, ankle), ankle], 0.08, palette::ROCK);
        limb(&[ankle, ankle + Vec3::Z * 0.12], 0.085, palette::MARBLE);
        let shoulder = chest + out * 0.24 + Vec3::Y * 0.06;
        let elbow = shoulder + out * 0.06 + Vec3::new(0.0, -0.25, -0.5 * swing.z - 0.03);
        let bend = (gait.motion.speed / 5.0).min(1.0);
        let hand = elbow + Vec3::new(0.0, 0.2 * bend - 0.23, 0.08 + 0.16 * bend);
        limb(&[shoulder, elbow, hand], 0.06, color);
        limb(&[hand], 0.075, palette::MARBLE);
    }
}

/// Bent forward as far as two bones between the hip and the ankle allow.
fn knee(hip: Vec3, ankle: Vec3) -> Vec3 {
    let half = (ankle - hip) / 2.0;
    let out = (BONE * BONE - half.length_squared()).max(0.0).sqrt();
    hip + half + Vec3::Z.slide(half).normalize_or_zero() * out
}
