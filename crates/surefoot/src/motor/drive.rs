//! The motor's rules, for either dimension.

use super::config::LARGEST;
use super::ramp::Ramp;
use super::state::Drive;
use super::{MotorConfig, MotorInput, MotorMode};
use crate::math::scalar::{clamp, max, min};
use crate::math::wide::Wide;
use crate::math::{Quat, Vec3, Vector, angle};
use crate::{Character, Ground};

/// A body that a wall leaves less than this share of its speed is in a corner, or head-on.
const STOPPED: f32 = 0.01;
/// A slide takes off where the ground turns away from it by more than this sine.
const TAKE_OFF: f32 = 0.02;

/// A jump leaves rising ground at no less than this share of its speed, and so clears it by over a third of its height.
const LEAST_CLEARANCE: f32 = 0.6;

/// What the motor needs to know of its character.
pub(super) struct Rider {
    pub up: Vec3,
    pub rise: f32,
    gravity: f32,
    pub grounded: bool,
    /// The normal of the face that it stands on, or up.
    floor: Vec3,
    pub on_one_way: bool,
    tag: u32,
    pub top_down: bool,
    flat: bool,
}

impl Rider {
    #[inline]
    pub fn of<V: Vector>(character: &Character<V>) -> Self {
        let (state, config) = (&character.core.state, &character.core.body.config);
        Self {
            up: state.up,
            rise: state.rise,
            gravity: config.gravity,
            grounded: state.is_grounded(),
            floor: character.floor_normal(),
            on_one_way: state.is_grounded() && state.support.one_way,
            tag: state.support.tag,
            top_down: config.top_down,
            flat: V::DIMENSIONS == 2,
        }
    }

    /// The part of a vector along which it can steer.
    pub fn level(&self, vector: Vec3) -> Vec3 {
        if self.top_down {
            vector
        } else {
            vector.slide(self.up)
        }
    }

    /// What its facing turns about.
    fn axis(&self) -> Vec3 {
        if self.flat && self.top_down {
            Vec3::Z
        } else {
            self.up
        }
    }

    /// The upward speed that lifts it by `height`.
    pub fn speed_for(&self, height: f32) -> f32 {
        min((2.0 * self.gravity * height).sqrt(), LARGEST)
    }
}

/// A wish, not yet in the character's dimension.
pub(super) struct Plan {
    pub velocity: Vec3,
    pub launches: bool,
}

/// What the motor takes from a report.
pub(super) struct Outcome {
    pub velocity: Vec3,
    pub wall: Option<Vec3>,
    pub spin: f32,
    /// The normal of the steep ground that it slides on.
    pub steep: Option<Vec3>,
    pub wedged: bool,
}

impl Outcome {
    #[inline]
    pub fn of<V: Vector>(report: &crate::Report<V>) -> Self {
        Self {
            velocity: report.velocity.to_vec3(),
            wall: report.wall.map(V::to_vec3),
            spin: report.spin,
            steep: match report.ground {
                Ground::Steep(contact) => Some(contact.normal.to_vec3()),
                _ => None,
            },
            wedged: matches!(report.ground, Ground::Wedged(_)),
        }
    }
}

/// The same velocity, finite and of a size that cannot overflow.
pub(super) fn tamed(velocity: Vec3) -> Vec3 {
    let limit = Vec3::splat(LARGEST);
    Wide::of(velocity).narrow_finite().max(-limit).min(limit)
}

impl Drive {
    /// `dt` is positive and finite.
    pub(super) fn plan(
        &mut self,
        config: &MotorConfig,
        rider: &Rider,
        input: MotorInput,
        dt: f32,
    ) -> Plan {
        self.follow_up(rider);
        if self.moves.is_free() {
            self.let_go();
        }
        let stick = rider.level(tamed(input.stick));
        let stick = stick / max(stick.length(), 1.0);
        self.begin_dash(config, rider, input.dash, stick);
        let launch = std::mem::take(&mut self.launching).then(|| self.velocity.dot(rider.up));
        self.velocity = rider.level(self.velocity);
        let rise = if rider.top_down {
            None
        } else {
            self.choose_rise(config, rider, input, launch, dt)
        };

        let speed = clamp(input.speed.unwrap_or(config.speed), 0.0, LARGEST);
        let grip = if rider.top_down {
            1.0
        } else if rider.grounded && rise.is_none_or(|rise| rise <= 0.0) {
            config.frictions.get(rider.tag).unwrap_or(1.0)
        } else {
            config.air_control
        };
        let (mut ramp, fixed_for) = if self.moves.mode == MotorMode::Dashing {
            self.dash(config, rider, speed, dt)
        } else {
            let mut ramp = Ramp::new(self.off_wall(self.velocity, stick * speed), dt);
            ramp.coast(self.stun_left.into());
            (ramp, self.stun_left)
        };
        let rate = |rate: f32| f64::from(min(rate, f32::MAX)) * f64::from(grip);
        ramp.steer(
            stick * speed,
            rate(config.braking),
            rate(config.acceleration),
        );
        let (mean, end) = ramp.finish();
        self.velocity = tamed(end);
        self.face(rider, stick, config.turn_speed, dt - fixed_for);

        let moves = &mut self.moves;
        for timer in [
            &mut self.stun_left,
            &mut moves.dash_wait,
            &mut moves.wall_left,
        ] {
            *timer = max(*timer - dt, 0.0);
        }
        self.awaits_report = true;
        Plan {
            velocity: mean + rider.up * rise.unwrap_or(0.0),
            launches: rise.is_some(),
        }
    }

    /// Tilts its velocity and facing with up, so that it keeps its course round a planet.
    pub(super) fn follow_up(&mut self, rider: &Rider) {
        let axis = rider.axis();
        if axis == self.up {
            return;
        }
        let tilt = Quat::between(self.up, axis);
        let tilted = |vector: Vec3| {
            let vector = tilt * vector;
            Vec3::new(vector.x, vector.y, if rider.flat { 0.0 } else { vector.z })
        };
        self.velocity = tilted(self.velocity);
        let facing = Wide::from(tilted(self.facing)).unit_across(axis.into());
        self.facing = facing.unwrap_or(Wide::from(axis).any_across()).narrow();
        self.up = axis;
    }

    /// The upward speed that replaces the character's in this step, if any does.
    fn choose_rise(
        &mut self,
        config: &MotorConfig,
        rider: &Rider,
        input: MotorInput,
        mut rise: Option<f32>,
        dt: f32,
    ) -> Option<f32> {
        let pressed = input.jump && !self.jump_held;
        self.jump_held = input.jump;
        if pressed {
            self.buffer_left = config.buffer_time;
        }
        if rider.grounded {
            (self.grace_left, self.jump_rise) = (config.grace_time, 0.0);
        }
        let is_dashing = self.moves.mode == MotorMode::Dashing;
        let wants = (pressed || self.buffer_left > 0.0) && self.stun_left == 0.0 && !is_dashing;
        let bounce = config.bounces.get(rider.tag);
        let bounce = bounce.filter(|&height| rider.grounded && height > 0.0);
        let speed = rider.speed_for(config.jump_height);
        if input.drop_through && rider.on_one_way {
            (self.grace_left, self.buffer_left) = (0.0, 0.0);
        } else if rise.is_some_and(|rise| rise > 0.0) {
            self.grace_left = 0.0;
        } else if let Some(height) = bounce {
            (self.grace_left, self.buffer_left) = (0.0, 0.0);
            rise = Some(self.clearing(rider, rider.speed_for(height)));
            self.moves.mode = MotorMode::Normal;
        } else if is_dashing && !rider.grounded {
            // Gravity takes this back within the step.
            rise = Some(min(rider.gravity * dt / 2.0, LARGEST));
        } else if wants && speed > 0.0 && (rider.grounded || self.grace_left > 0.0) {
            (self.grace_left, self.buffer_left) = (0.0, 0.0);
            (self.jump_rise, rise) = (speed, Some(self.clearing(rider, speed)));
        } else if wants && speed > 0.0 && self.moves.wall_left > 0.0 {
            self.leave_wall(config, rider);
            (self.buffer_left, self.jump_rise, rise) = (0.0, speed, Some(speed));
        }

        let excess = self.jump_rise - rider.speed_for(config.short_jump_height);
        if !input.jump && excess > 0.0 {
            rise = Some(rise.unwrap_or(rider.rise) - excess);
            self.jump_rise = 0.0;
        }
        self.jump_rise = max(self.jump_rise - rider.gravity * dt, 0.0);
        self.grace_left = max(self.grace_left - dt, 0.0);
        self.buffer_left = max(self.buffer_left - dt, 0.0);
        rise
    }

    /// An upward speed, or more where the ground rises ahead.
    fn clearing(&self, rider: &Rider, speed: f32) -> f32 {
        let climb = -rider.floor.dot(self.velocity) / rider.floor.dot(rider.up);
        max(speed, climb + LEAST_CLEARANCE * speed)
    }

    /// The step as far as the dash goes, which ends at no more than `speed`; and the seconds that were left of it.
    fn dash(&mut self, config: &MotorConfig, rider: &Rider, speed: f32, dt: f32) -> (Ramp, f32) {
        let (way, left) = (rider.level(self.moves.way), self.moves.time_left);
        let mut ramp = Ramp::new(way * config.dash_speed, dt);
        ramp.coast(left.into());
        self.moves.time_left = max(left - dt, 0.0);
        if left <= dt {
            ramp.limit(speed);
            self.moves.mode = MotorMode::Normal;
        }
        (ramp, left)
    }

    /// A wall takes only the speed that the stick no longer asks for. So it turns away at
    /// once, yet leans on a crate with its whole speed and loses none by grazing a corner.
    pub(super) fn off_wall(&self, velocity: Vec3, target: Vec3) -> Vec3 {
        let unwanted = velocity.dot(self.blocked) - max(target.dot(self.blocked), 0.0);
        velocity - self.blocked * max(unwanted, 0.0)
    }

    pub(super) fn face(&mut self, rider: &Rider, stick: Vec3, speed: f32, dt: f32) {
        let (axis, most) = (rider.axis(), angle::travel(speed, dt));
        let goal = Wide::from(stick).unit_across(axis.into());
        let Some(goal) = goal.filter(|_| most > 0.0).map(Wide::narrow) else {
            return;
        };
        if goal == self.facing {
            return;
        }
        let turn = self.facing.signed_angle_to(goal, axis);
        // From the side there is only left and right.
        if f64::from(turn.abs()) <= most || rider.flat && !rider.top_down {
            self.facing = goal;
        } else {
            self.turn(axis, (most as f32).copysign(turn));
        }
    }

    fn turn(&mut self, axis: Vec3, degrees: f32) {
        let turned = Quat::from_axis_angle(axis, degrees) * self.facing;
        self.facing = turned.slide(axis).normalize_or(self.facing);
    }

    pub(super) fn take(&mut self, config: &MotorConfig, rider: &Rider, outcome: &Outcome) {
        if !std::mem::take(&mut self.awaits_report) {
            return;
        }
        if outcome.spin != 0.0 && !rider.flat {
            self.turn(rider.up, outcome.spin);
        }
        self.note_wall(config, rider, outcome.wall);
        if rider.rise <= 0.0 {
            self.jump_rise = 0.0;
        }
        let real = tamed(outcome.velocity);
        self.blocked = outcome.wall.map_or(Vec3::ZERO, |normal| {
            let stopped = rider.level(real).length() < STOPPED * self.velocity.length();
            let into = if stopped { self.velocity } else { -normal };
            rider.level(into).normalize_or_zero()
        });

        // On steep ground the mover turns a fall into a slide. At its end, that slide is the velocity.
        let ends = |slide: &Vec3| match outcome.steep {
            Some(normal) => slide.dot(normal) > TAKE_OFF * slide.length(),
            None => !outcome.wedged,
        };
        let ended = self.slide.filter(ends);
        self.slide = (outcome.steep.is_some() && ended.is_none()).then_some(real);
        if let Some(slide) = ended {
            self.launching = rider.rise < min(slide.dot(rider.up), 0.0);
            self.velocity = if self.launching {
                slide
            } else {
                rider.level(slide)
            };
        }
    }
}
