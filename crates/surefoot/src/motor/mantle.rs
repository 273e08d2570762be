//! Pulling up on to a ledge: straight up, then over.

use super::config::LARGEST;
use super::moves::{Scene, Stroke};
use super::state::Drive;
use super::{MotorMode, drive};
use crate::math::Vec3;
use crate::math::scalar::{clamp, max, min};

/// A mantle that takes this many times as long as it should has been blocked, and is given up.
const PATIENCE: f32 = 2.0;

/// A wall is looked for this many radii from the axis, which finds one that is met at an angle.
const SIGHT: f32 = 2.5;

/// The ways into the wall that the stick points at, and into the one that it would slide on to.
/// In a corner, what blocks it is neither of them.
fn walls_ahead(scene: &Scene) -> impl Iterator<Item = Vec3> {
    let (around, stick) = (&scene.around, scene.rider.level(scene.input.stick));
    let wall = |look: Vec3| {
        let hit = around.ray(
            around.axis(around.step),
            look.try_normalize()?,
            SIGHT * around.radius,
        )?;
        let is_touched = around.gap(hit.point, hit.normal) <= around.skin;
        (-hit.normal)
            .slide(around.up)
            .try_normalize()
            .filter(|_| is_touched)
    };
    let first = wall(stick);
    first
        .into_iter()
        .chain(first.and_then(|way| wall(stick.slide(way))))
}

impl Drive {
    /// Takes hold of the wall that it pushes into, in the air or in water, if its top is within reach.
    pub(super) fn mantle(&mut self, scene: &Scene) -> Option<Stroke> {
        let Scene {
            config,
            rider,
            around,
            ..
        } = scene;
        let highest = match self.moves.mode {
            // Every pool can be left.
            MotorMode::Swimming => max(config.mantle_height, around.height),
            // A jump that is quicker than a mantle is left to go on.
            _ if rider.grounded || rider.rise > config.mantle_speed => return None,
            _ => config.mantle_height,
        };
        let blocked = self.blocked;
        if !(scene.pushes(blocked) && self.can_grip() && highest > around.step) {
            return None;
        }
        self.begin_mantle(scene, blocked, around.step, highest)
            .or_else(|| {
                let mut others =
                    walls_ahead(scene).filter(|&way| way != blocked && scene.pushes(way));
                others.find_map(|way| self.begin_mantle(scene, way, around.step, highest))
            })
    }

    pub(super) fn begin_mantle(
        &mut self,
        scene: &Scene,
        way: Vec3,
        lowest: f32,
        highest: f32,
    ) -> Option<Stroke> {
        let (around, speed) = (&scene.around, scene.config.mantle_speed);
        if speed == 0.0 || highest <= lowest {
            return None;
        }
        let found = around.mantle(way, lowest, highest)?;
        let part = around.world.get(found.part)?;
        let (rise, across) = (found.landing - around.feet).split(around.up);
        let turn = part.pose.rotation.try_normalize()?.inverse();
        self.moves.mode = MotorMode::Mantling;
        self.moves.ledge = part.key;
        self.moves.landing = turn * (found.landing - part.pose.position);
        let takes = (rise.length() + across.length()) / speed;
        self.moves.time_left = min(PATIENCE * (takes + scene.dt), LARGEST);
        self.facing = way;
        self.pull_up(scene)
    }

    /// The landing is kept on its part, so the way there is right however that moves.
    pub(super) fn pull_up(&mut self, scene: &Scene) -> Option<Stroke> {
        let (config, dt) = (scene.config, scene.dt);
        let part = scene.around.part(self.moves.ledge);
        let Some(part) = part.filter(|_| self.moves.time_left > 0.0) else {
            self.velocity = Vec3::ZERO;
            self.drop_off();
            return None;
        };
        let around = scene.around.holding(part);
        let way = part.pose.transform_point(self.moves.landing) - around.feet;
        let (rise, across) = (max(way.dot(around.up), 0.0), way.slide(around.up));
        if across.length() <= around.skin && rise <= around.skin {
            let stick = scene.rider.level(scene.input.stick);
            self.velocity = stick * min(config.speed, config.mantle_speed);
            self.let_go();
            return None;
        }
        let length = config.mantle_speed * dt;
        let over = clamp(length - rise, 0.0, across.length());
        let moved = around.up * min(rise, length) + across.normalize_or_zero() * over;
        self.moves.time_left = max(self.moves.time_left - dt, 0.0);
        self.velocity = drive::tamed(moved / dt);
        Some(Stroke {
            velocity: self.velocity,
            held: Some(part.id),
        })
    }
}
