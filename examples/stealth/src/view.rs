//! The camera, and drawing between two ticks. Nothing here changes the game.

use macroquad::prelude::{self as mq, Color};
use surefoot::blend::smooth_toward;
use surefoot::math::angle;
use surefoot::{Axes, FollowCamera, MotorMode, Pose, Vec3};

use crate::figure::{Figure, draw_box};
use crate::game::{DT, Game, Outcome, THIEF};
use crate::guard::Task;
use crate::level::{Block, Kind};

const BLUE: Color = Color::from_hex(0x35d0ff);

pub struct View {
    /// Degrees.
    pub heading: f32,
    pub pitch: f32,
    camera: FollowCamera,
    figures: Vec<Figure>,
}

impl View {
    pub fn new(game: &Game) -> Self {
        let figure = |body| Figure::new(&game.world, body);
        Self {
            heading: 0.0,
            pitch: -18.0,
            camera: FollowCamera::new(&game.world, &game.bodies[THIEF], 6.5),
            figures: game.bodies.iter().map(figure).collect(),
        }
    }

    /// Shows the game as it is, with no glide from where it was.
    pub fn cut(&mut self, game: &Game) {
        let new = Self::new(game);
        (self.camera, self.figures) = (new.camera, new.figures);
    }

    /// After each tick.
    pub fn follow(&mut self, game: &Game) {
        let (world, reports, thief) = (&game.world, game.reports(), &game.bodies[THIEF]);
        self.camera.follow(world, thief, &reports[THIEF], DT);
        for (index, figure) in self.figures.iter_mut().enumerate() {
            figure.follow(world, &game.bodies[index], &reports[index]);
        }
    }

    pub fn turn_toward(&mut self, [heading, pitch]: [f32; 2]) {
        self.heading = angle::smooth_toward(self.heading, heading, 2.5, DT);
        self.pitch = smooth_toward(self.pitch, pitch, 2.5, DT);
    }

    /// At a `share` of the last tick, `dt` seconds after the last frame.
    pub fn draw(&mut self, game: &Game, share: f32, dt: f32) {
        let (world, thief) = (&game.world, &game.bodies[THIEF]);
        let look = Axes::Y_UP.aim(self.heading, self.pitch);
        let view = self.camera.view(world, thief, look, share, dt);
        mq::clear_background(Color::from_hex(0x1d2b45));
        mq::set_camera(&mq::Camera3D {
            position: view.eye.into(),
            target: (view.eye + look).into(),
            up: mq::Vec3::Y,
            fovy: 55_f32.to_radians(),
            z_near: view.clearance / 2.0,
            z_far: 100.0,
            ..Default::default()
        });

        if view.eye.distance(view.focus) > thief.radius() {
            let (facing, mode) = (game.motor.facing(), game.motor.mode());
            self.figures[THIEF].draw(world, thief, facing, mode, BLUE, share);
        }
        let color = |guard: usize| match game.guards[guard].task {
            Task::Patrol => Color::from_hex(0xf2e3b3),
            Task::Search => mq::ORANGE,
            Task::Chase => Color::from_hex(0xff4a3d),
        };
        for (index, guard) in game.guards.iter().enumerate() {
            let (body, mode) = (&game.bodies[index], MotorMode::Normal);
            self.figures[index].draw(world, body, guard.facing, mode, color(index), share);
        }
        // What can be seen through comes last: the water, and the guards' vision cones.
        for &Block(kind, part, corners) in &game.level.0 {
            let pose = self.camera.interpolator().pose(world, part, share);
            if let Some(pose) = pose.filter(|_| world.is_enabled(part)) {
                draw_block(kind, corners, pose);
            }
        }
        for (index, guard) in game.guards.iter().enumerate() {
            let feet = self.figures[index].drawn.position(share);
            let cone = game.sight.outline(world, guard.eye(feet));
            let height = feet.y + 0.03 + 0.01 * index as f32;
            draw_fan(&cone, height, color(index).with_alpha(0.22));
        }

        mq::set_default_camera();
        let message = match game.outcome() {
            Some(Outcome::Won) => "Away with the gold!",
            Some(Outcome::Caught) => "Caught.",
            None if game.has_gold() => "Take the ferry",
            None => "Steal the gold",
        };
        mq::draw_text(message, 24.0, 48.0, 48.0, mq::WHITE);
        for life in 0..game.lives {
            mq::draw_circle(36.0 + 32.0 * life as f32, 80.0, 12.0, BLUE);
        }
    }
}

fn draw_block(kind: Kind, [low, high]: [Vec3; 2], pose: Pose) {
    let color = match kind {
        Kind::Grass => Color::from_hex(0x3f6b4a),
        Kind::Yard => Color::from_hex(0x3b3a48),
        Kind::Stone => Color::from_hex(0x9aa3b5),
        Kind::Wood | Kind::Ferry => Color::from_hex(0xb98a5a),
        Kind::Ladder | Kind::Door => Color::from_hex(0x8a4f2a),
        Kind::Pad => Color::from_hex(0x5dff8f),
        Kind::Gold => mq::GOLD,
        Kind::Water => Color::from_hex(0x2f7fd0).with_alpha(0.6),
    };
    let draw = |low: Vec3, size: Vec3| {
        let edges = [Vec3::X, Vec3::Y, Vec3::Z].map(|axis| pose.rotation() * (axis * size));
        draw_box(pose.transform_point(low + size / 2.0), edges, color);
    };
    let size = high - low;
    if kind != Kind::Ladder {
        return draw(low, size);
    }
    for rung in 0..(size.y / 0.4) as u32 {
        let height = 0.3 + 0.4 * rung as f32;
        draw(low + Vec3::Y * height, Vec3 { y: 0.1, ..size });
    }
    for x in [low.x, high.x - 0.08] {
        draw(Vec3 { x, ..low }, Vec3 { x: 0.08, ..size });
    }
}

/// A polygon that is filled from its first corner, laid at one height.
fn draw_fan(corners: &[Vec3], height: f32, color: Color) {
    let vertex = |corner: &Vec3| mq::Vertex::new(corner.x, height, corner.z, 0.0, 0.0, color);
    let fan = (2..corners.len() as u16).flat_map(|k| [0, k - 1, k]);
    mq::draw_mesh(&mq::Mesh {
        vertices: corners.iter().map(vertex).collect(),
        indices: fan.collect(),
        texture: None,
    });
}
