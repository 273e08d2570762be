//! Swimming in a closed trigger, and floating at its top.

use super::moves::{MEANT, Scene, Stroke};
use super::ramp::Ramp;
use super::state::Drive;
use super::{MotorMode, drive};
use crate::math::scalar::{clamp, max, min};

/// It floats with this share of its height under water.
const DRAUGHT: f32 = 0.7;
/// It swims on until it is this share of its height higher, so that it does not flicker between swimming and wading.
const SHALLOWER: f32 = 0.1;
/// Left alone it drifts to the surface at this share of its speed at most, closing the gap at this rate a second.
const DRIFT: f32 = 0.5;
const DRIFT_RATE: f32 = 4.0;
/// The share of its acceleration and braking that it has in water.
const GRIP: f64 = 0.5;

impl Drive {
    pub(super) fn swim(&mut self, scene: &Scene) -> Option<Stroke> {
        let was_swimming = self.moves.mode == MotorMode::Swimming;
        let stroke = self.stroke(scene, was_swimming);
        if was_swimming && stroke.is_none() {
            self.let_go();
        }
        stroke
    }

    fn stroke(&mut self, scene: &Scene, was_swimming: bool) -> Option<Stroke> {
        let &Scene {
            config,
            rider,
            ref around,
            input,
            dt,
        } = scene;
        let (line, margin) = (DRAUGHT * around.height, SHALLOWER * around.height);
        let (water, depth) = around.volume(config.water_tag?, line - margin)?;
        let (up, speed, sunk) = (around.up, config.swim_speed, depth - line);
        let mut velocity = self.velocity;
        if !(was_swimming || self.launching) {
            velocity = rider.level(velocity) + up * rider.rise;
        }
        // A jump or a knock carries it out.
        let is_thrown = velocity.dot(up) > speed;
        if !was_swimming && sunk < if velocity.dot(up) > 0.0 { margin } else { 0.0 }
            || was_swimming && sunk <= margin && self.leaps(scene, rider.level(velocity))
        {
            return None;
        }

        let dives = if input.jump { 1.0 } else { input.stick.dot(up) };
        let rise = if dives < -MEANT || dives > MEANT && sunk > 0.0 {
            dives * speed
        } else {
            clamp(
                sunk * min(DRIFT_RATE, 1.0 / dt),
                -DRIFT * speed,
                DRIFT * speed,
            )
        };
        let rate = |rate: f32| f64::from(min(rate, f32::MAX)) * GRIP;
        let target = rider.level(input.stick) * speed + up * rise;
        let mut ramp = Ramp::new(self.off_wall(velocity, target), dt);
        ramp.coast(self.stun_left.into());
        ramp.steer(target, rate(config.braking), rate(config.acceleration));
        let (mut mean, mut end) = ramp.finish();
        let to_surface = max(sunk, 0.0) / dt;
        if !is_thrown && mean.dot(up) > to_surface {
            (mean, end) = (rider.level(mean) + up * to_surface, rider.level(end));
        }
        self.face(rider, input.stick, config.turn_speed, dt - self.stun_left);
        (self.moves.mode, self.velocity) = (MotorMode::Swimming, drive::tamed(end));
        Some(Stroke {
            velocity: mean,
            // It goes with a pool on a ship, or with a tide. A carrier takes it along by itself.
            held: (water.moving && !water.carrier).then_some(water.id),
        })
    }
}
