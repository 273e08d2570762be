//! The moves beyond running and jumping: what they share, and the two that need no look at the level.

use super::drive::{Rider, tamed};
use super::state::Drive;
use super::{MotorConfig, MotorInput};
use crate::PartId;
use crate::character::surroundings::Surroundings;
use crate::hash::Hasher;
use crate::math::Vec3;
use crate::math::scalar::max;

/// A stick that goes less far in some direction does not mean it.
pub(super) const MEANT: f32 = 0.3;
/// A stick pushes into a wall within this cosine of square to it.
const SQUARELY: f32 = 0.5;
/// A wall to jump from leans by no more than this sine (20 degrees), or steep slopes could be climbed.
const UPRIGHT: f32 = 0.35;
/// For this many seconds after letting go of a ladder or a ledge, it takes hold of none.
const GRIP_WAIT: f32 = 0.3;

/// What a [`Motor`](super::Motor) is doing: to pick an animation by.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum MotorMode {
    /// It stands, runs, jumps or falls.
    #[default]
    Normal,
    /// See [`MotorConfig::dash`].
    Dashing,
    /// See [`MotorConfig::mantle_height`](MotorConfig::mantle_height()).
    Mantling,
    /// See [`MotorConfig::ladder_tag`](MotorConfig::ladder_tag()).
    Climbing,
    /// See [`MotorConfig::water_tag`](MotorConfig::water_tag()).
    Swimming,
}

/// It stays as it starts in a motor that has none of these moves.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Moves {
    pub mode: MotorMode,
    /// The key of the part that it mantles on to, and the landing in that part's axes.
    pub ledge: u64,
    pub landing: Vec3,
    /// The unit direction of a dash, or toward a solid ladder. Zero on a ladder that is a trigger.
    pub way: Vec3,
    /// The normal of the wall that it can still jump from.
    pub wall: Vec3,
    /// Seconds: of the dash or the mantle, and of that wall.
    pub time_left: f32,
    pub wall_left: f32,
    /// Seconds until it may dash, and take hold.
    pub dash_wait: f32,
    pub grip_wait: f32,
    pub dash_held: bool,
    /// It has dashed since it was last held up.
    pub dash_spent: bool,
    /// It was on the ground ahead of the last step.
    pub stood: bool,
}

impl Moves {
    pub(super) fn hash(&self, hasher: Hasher) -> Hasher {
        if *self == Self::default() {
            return hasher;
        }
        let flags = [self.dash_held, self.dash_spent, self.stood];
        let flags = flags
            .iter()
            .fold(self.mode as u64, |bits, &on| bits << 1 | u64::from(on));
        [self.landing, self.way, self.wall]
            .into_iter()
            .fold(hasher.word(flags).word(self.ledge), Hasher::vector)
            .pair(self.time_left, self.wall_left)
            .pair(self.dash_wait, self.grip_wait)
    }

    /// Whether it moves without gravity, by what it finds in the level.
    pub(super) fn is_free(&self) -> bool {
        !matches!(self.mode, MotorMode::Normal | MotorMode::Dashing)
    }

    /// What a knock leaves of it.
    pub(super) fn knocked(&self) -> Self {
        Self {
            dash_wait: self.dash_wait,
            dash_held: self.dash_held,
            dash_spent: self.dash_spent,
            grip_wait: if self.is_free() { GRIP_WAIT } else { 0.0 },
            ..Self::default()
        }
    }
}

/// All that goes into one step of a move that looks at the level.
pub(super) struct Scene<'a> {
    pub config: &'a MotorConfig,
    pub rider: &'a Rider,
    pub around: Surroundings<'a>,
    /// Its stick is finite, and no longer than 1.
    pub input: MotorInput,
    pub dt: f32,
}

impl Scene<'_> {
    /// Whether the stick pushes along a level unit direction.
    pub fn pushes(&self, way: Vec3) -> bool {
        let stick = self.rider.level(self.input.stick);
        stick.dot(way) > max(MEANT, SQUARELY * stick.length())
    }
}

/// A free move, relative to the part that is held.
pub(super) struct Stroke {
    pub velocity: Vec3,
    pub held: Option<PartId>,
}

impl Drive {
    /// The move of this step if it mantles, climbs or swims. `dt` is positive and finite.
    pub(super) fn traverse(&mut self, mut scene: Scene) -> Option<Stroke> {
        let stick = tamed(scene.input.stick);
        scene.input.stick = stick / max(stick.length(), 1.0);
        let (scene, dt) = (&scene, scene.dt);
        self.follow_up(scene.rider);
        let stood = std::mem::replace(&mut self.moves.stood, scene.rider.grounded);
        self.moves.grip_wait = max(self.moves.grip_wait - dt, 0.0);
        let stroke = if self.moves.mode == MotorMode::Mantling {
            self.pull_up(scene)
        } else {
            self.climb(scene, stood)
                .or_else(|| self.mantle(scene))
                .or_else(|| self.swim(scene))
        }?;

        if scene.input.jump && !self.jump_held {
            self.buffer_left = scene.config.buffer_time;
        }
        for timer in [
            &mut self.buffer_left,
            &mut self.stun_left,
            &mut self.moves.dash_wait,
        ] {
            *timer = max(*timer - dt, 0.0);
        }
        (self.jump_held, self.moves.dash_held) = (scene.input.jump, scene.input.dash);
        (self.grace_left, self.jump_rise, self.moves.wall_left) = (0.0, 0.0, 0.0);
        (self.slide, self.launching, self.moves.dash_spent) = (None, false, false);
        self.awaits_report = true;
        Some(stroke)
    }

    pub(super) fn can_grip(&self) -> bool {
        self.stun_left == 0.0 && self.moves.grip_wait == 0.0
    }

    /// Ends a free move, with the velocity that it has.
    pub(super) fn let_go(&mut self) {
        (self.moves.mode, self.launching) = (MotorMode::Normal, true);
    }

    /// The same, and it does not take hold again at once.
    pub(super) fn drop_off(&mut self) {
        self.let_go();
        self.moves.grip_wait = GRIP_WAIT;
    }

    /// Jumps out of a free move with this level velocity, if the button has just been pressed.
    pub(super) fn leaps(&mut self, scene: &Scene, level: Vec3) -> bool {
        let speed = scene.rider.speed_for(scene.config.jump_height);
        let leaps = scene.input.jump && !self.jump_held && speed > 0.0 && self.stun_left == 0.0;
        if leaps {
            self.let_go();
            self.velocity = level + scene.rider.up * speed;
            (self.jump_held, self.jump_rise, self.buffer_left) = (true, speed, 0.0);
        }
        leaps
    }

    /// Begins a dash, if one is asked for and due. `stick` is level.
    pub(super) fn begin_dash(
        &mut self,
        config: &MotorConfig,
        rider: &Rider,
        held: bool,
        stick: Vec3,
    ) {
        let moves = &mut self.moves;
        let pressed = !std::mem::replace(&mut moves.dash_held, held) && held;
        let is_dashing = moves.mode == MotorMode::Dashing;
        moves.dash_spent &= is_dashing || !(rider.grounded || rider.top_down);
        let is_due = !is_dashing && !moves.dash_spent && moves.dash_wait == 0.0;
        if pressed && is_due && self.stun_left == 0.0 && config.dash_speed > 0.0 {
            moves.way = stick.normalize_or(self.facing);
            (moves.mode, moves.dash_spent) = (MotorMode::Dashing, true);
            moves.time_left = config.dash_time;
            moves.dash_wait = config.dash_time + config.dash_cooldown;
            (self.facing, self.jump_rise) = (moves.way, 0.0);
        }
    }

    /// Keeps the wall that it has met in the air, to jump from.
    pub(super) fn note_wall(&mut self, config: &MotorConfig, rider: &Rider, wall: Option<Vec3>) {
        if config.wall_jump_speed == 0.0 || rider.top_down || self.moves.is_free() {
            return;
        }
        if rider.grounded {
            self.moves.wall_left = 0.0;
        } else if let Some(wall) = wall.filter(|wall| wall.dot(rider.up).abs() <= UPRIGHT) {
            self.moves.wall = rider.level(wall).normalize_or_zero();
            // With no grace time, it lasts for the next step.
            self.moves.wall_left = max(config.grace_time, f32::MIN_POSITIVE);
        }
    }

    /// Pushes off from that wall. It keeps its speed along it.
    pub(super) fn leave_wall(&mut self, config: &MotorConfig, rider: &Rider) {
        let out = rider.level(self.moves.wall).normalize_or_zero();
        self.velocity = self.velocity.slide(out) + out * config.wall_jump_speed;
        self.facing = self.velocity.normalize_or(self.facing);
        (self.stun_left, self.blocked) = (config.wall_jump_time, Vec3::ZERO);
        (self.moves.wall_left, self.moves.dash_spent) = (0.0, false);
    }
}
