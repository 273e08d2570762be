//! Changing velocity over one step, in closed form.

use crate::math::Vec3;
use crate::math::wide::Wide;

/// A velocity through a step, and how far it has led.
pub(super) struct Ramp {
    velocity: Wide,
    distance: Wide,
    dt: f64,
    time_left: f64,
}

impl Ramp {
    /// `dt` is positive.
    pub fn new(velocity: Vec3, dt: f32) -> Self {
        Self {
            velocity: velocity.into(),
            distance: Wide::ZERO,
            dt: dt.into(),
            time_left: dt.into(),
        }
    }

    /// Keeps the velocity for this long, or to the end of the step.
    pub fn coast(&mut self, seconds: f64) {
        self.change(Wide::ZERO, seconds);
    }

    /// Slows down to this speed at once, if it is faster.
    pub fn limit(&mut self, speed: f32) {
        let (length, speed) = (self.velocity.length(), f64::from(speed));
        if length > speed {
            self.velocity = self.velocity * (speed / length);
        }
    }

    /// Takes the velocity toward `target` in a straight line: at `braking` while that lowers the
    /// speed, and at `acceleration` from there on. The line is the same however time is cut up.
    pub fn steer(&mut self, target: Vec3, braking: f64, acceleration: f64) {
        let target = Wide::from(target);
        let gap = target - self.velocity;
        let slowest = self.velocity + gap * (-self.velocity).share_of(gap).clamp(0.0, 1.0);
        self.approach(slowest, braking);
        self.approach(target, acceleration);
    }

    fn approach(&mut self, goal: Wide, rate: f64) {
        let gap = goal - self.velocity;
        let length = gap.length();
        if length == 0.0 || self.time_left == 0.0 {
            return;
        }
        let needed = length / rate;
        let arrives = needed <= self.time_left;
        self.change(gap * (rate / length), needed);
        if arrives {
            self.velocity = goal;
        }
    }

    fn change(&mut self, acceleration: Wide, seconds: f64) {
        let seconds = if seconds < self.time_left {
            seconds
        } else {
            self.time_left
        };
        let end = self.velocity + acceleration * seconds;
        self.distance = self.distance + (self.velocity + end) * (0.5 * seconds);
        self.velocity = end;
        self.time_left -= seconds;
    }

    /// The mean velocity of the step, and the velocity at its end.
    pub fn finish(mut self) -> (Vec3, Vec3) {
        self.coast(self.time_left);
        let mean = self.distance * (1.0 / self.dt);
        (mean.narrow(), self.velocity.narrow())
    }
}
