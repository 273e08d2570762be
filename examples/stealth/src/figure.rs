//! A person made of boxes, whose feet are placed on the ground.

use macroquad::prelude::{self as mq, Color};
use surefoot::blend::smooth_toward;
use surefoot::{Axes, Character, Filter, Interpolator, MotorMode, Report, Vec3, World};

use crate::game::DT;

const LEG: f32 = 0.9;

pub struct Figure {
    pub drawn: Interpolator,
    /// Of the walk cycle, in radians; and half the length of a stride.
    phase: f32,
    stride: f32,
}

impl Figure {
    pub fn new(world: &World, body: &Character) -> Self {
        Self {
            drawn: Interpolator::new(world, body),
            phase: 0.0,
            stride: 0.0,
        }
    }

    pub fn follow(&mut self, world: &World, body: &Character, report: &Report) {
        self.drawn.follow(world, body, report, DT);
        // The rise is left out of a walk, or the legs would race on stairs.
        let velocity = if body.is_grounded() {
            report.level_velocity(body)
        } else {
            report.velocity
        };
        self.phase += (5.0 + 1.5 * velocity.length()).min(14.0) * DT;
        self.stride = smooth_toward(self.stride, (0.16 * velocity.length()).min(0.45), 12.0, DT);
    }

    pub fn draw(
        &self,
        world: &World,
        body: &Character,
        facing: Vec3,
        mode: MotorMode,
        color: Color,
        share: f32,
    ) {
        let (feet, right) = (self.drawn.position(share), Axes::Y_UP.right_of(facing));
        let limb = |from: Vec3, to: Vec3, width: f32, depth: f32| {
            let across = (to - from).cross(right).normalize_or_zero();
            let edges = [right * width, to - from, across * depth];
            draw_box(from.lerp(to, 0.5), edges, color);
        };
        let hips = self.drawn.smooth_position(share) + Vec3::Y * (0.92 * LEG);
        let leans = matches!(mode, MotorMode::Dashing | MotorMode::Swimming);
        let spine = (Vec3::Y + facing * if leans { 0.8 } else { 0.1 }).normalize_or_zero();
        limb(hips, hips + spine * 0.62, 0.46, 0.28);
        limb(hips + spine * 0.68, hips + spine * 0.97, 0.28, 0.28);
        for side in [-1.0, 1.0] {
            let swing = side * self.phase.sin() * self.stride;
            let rise = side * self.phase.cos() * self.stride;
            let heel = right * (0.13 * side) + facing * (swing - 0.08);
            let ground = body.place_foot(world, heel, heel + facing * 0.26);
            let (lift, normal) = ground.map_or((0.1, Vec3::Y), |foot| (foot.lift, foot.normal));
            let ankle = feet + heel + Vec3::Y * (lift + 0.05 + 0.4 * rise.max(0.0));
            let hip = hips + right * (0.13 * side);
            let bend = (LEG * LEG - (hip - ankle).length_squared()).max(0.0).sqrt() / 2.0;
            let knee = hip.lerp(ankle, 0.5) + facing * bend;
            limb(hip, knee, 0.18, 0.2);
            limb(knee, ankle, 0.15, 0.16);
            let toe = ankle + facing.slide_direction(normal) * 0.26;
            limb(ankle, toe, 0.15, 0.1);

            let shoulder = hips + spine * 0.56 + right * (0.3 * side);
            let arm = match mode {
                MotorMode::Climbing | MotorMode::Mantling => {
                    facing * 0.7 + Vec3::Y * (0.8 - 2.0 * swing)
                }
                MotorMode::Swimming => facing + Vec3::Y * (2.0 * swing),
                _ => facing * (-2.0 * swing) - Vec3::Y,
            };
            let hand = shoulder + arm.normalize_or_zero() * 0.6;
            limb(shoulder, hand, 0.12, 0.13);
        }
        // In the air, a shadow shows where it will come down.
        let below = world.cast_ray(hips, -Vec3::Y, 20.0, Filter::ALL);
        if let Some(below) = below.filter(|_| !body.is_grounded()) {
            let edges = [right * 0.5, Vec3::Y * 0.02, facing * 0.5];
            draw_box(below.point, edges, Color::from_hex(0x2a3040));
        }
    }
}

/// Each face is shaded by the way that it looks.
pub fn draw_box(middle: Vec3, edges: [Vec3; 3], color: Color) {
    let light = Vec3::new(0.3, 0.85, 0.43);
    for (axis, side) in (0..3).flat_map(|axis| [(axis, -0.5), (axis, 0.5)]) {
        let [out, a, b] = [0, 1, 2].map(|next| edges[(axis + next) % 3]);
        let out = out * side;
        let shade = 0.68 + 0.36 * out.normalize_or_zero().dot(light);
        let shaded = Color::new(color.r * shade, color.g * shade, color.b * shade, color.a);
        let corner = middle + out - (a + b) / 2.0;
        mq::draw_affine_parallelogram(corner.into(), a.into(), b.into(), None, shaded);
    }
}
