//! The whole wall follower.

use super::feeler::{Feeler, Trials};
use super::tracking::Tracker;
use super::{Side, amount, passes};
use crate::math::scalar::{clamp, sin_cos};
use crate::math::wide::Wide;
use crate::math::{Axes, Axes2, Vec2, Vec3, Vector, angle};
use crate::{Character, Wish, World};

/// The default distance, as a share of the radius.
const DISTANCE: f32 = 0.75;
/// The default turning lag, as a share of the way from the body's axis to the wall.
const LAG: f32 = 0.2;
/// The least and the greatest turning lag, in radii.
const LAGS: (f32, f32) = (0.05, 8.0);
/// The greatest distance, in radii. Beyond it, feeling for the wall would cost too much.
const MAX_DISTANCE: f32 = 12.0;
/// A tick is steered in parts no longer than this share of the lag, so that the tick rate does not matter.
const PART: f32 = 0.5;
/// Past this many parts, they grow longer.
const MAX_PARTS: u32 = 32;

/// Walks ahead until it meets a wall, then runs along it: round inner and outer corners, through
/// any door that the body fits, and out of dead ends. In 2D from the side, it turns back at walls.
///
/// A wall is whatever stops the character: so ramps and steps are ground, and with
/// [`max_drop`](crate::Config::max_drop()) a ledge is a wall. Other characters are none.
/// A setting that is negative or NaN counts as 0.
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct WallFollower {
    speed: f32,
    distance: Option<f32>,
    turn_rate: Option<f32>,
    left_handed: bool,
}

/// All that a [`WallFollower`] carries from one tick to the next. Any field may be changed at any time.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct WallState<V: Vector = Vec3> {
    /// The way that it is going: of length 1 and level after the first tick.
    pub facing: V,
    /// The hand that it keeps walls on. [`Side::Nearer`] gives way to its choice at the first wall.
    pub side: Side,
    /// The level unit normal of the wall that it follows; `None` while it looks for one.
    pub wall: Option<V>,
}

/// A [`WallState`] in 2D.
pub type WallState2 = WallState<Vec2>;

impl<V: Vector> WallState<V> {
    /// Setting off toward `facing`, of any length, with no wall yet. One that is not finite counts as zero.
    pub fn new(facing: impl Into<V>, side: Side) -> Self {
        Self {
            facing: V::from_vec3(Wide::of(facing.into()).narrow_finite()),
            side,
            wall: None,
        }
    }
}

impl WallFollower {
    /// A follower that walks at `speed` lengths a second.
    pub fn new(speed: f32) -> Self {
        Self {
            speed: amount(speed),
            distance: None,
            turn_rate: None,
            left_handed: false,
        }
    }

    /// The gap between the wall and the body, up to 12 radii; three quarters of the radius by default.
    /// In a passage too narrow for it, the follower keeps to the middle.
    pub fn distance(self, distance: f32) -> Self {
        Self {
            distance: Some(amount(distance)),
            ..self
        }
    }

    /// How quickly it turns, per second: see [`angle::smooth_toward`]. It looks as much further
    /// ahead as it turns more slowly. By default the rate grows with the speed, so that the path
    /// does not depend on it. Speed over rate is held within 0.05 to 8 radii.
    pub fn turn_rate(self, turn_rate: f32) -> Self {
        Self {
            turn_rate: Some(amount(turn_rate)),
            ..self
        }
    }

    /// The axes that tell left from right in 3D; [`Axes::Y_UP`] by default. Up is the character's own.
    pub fn axes(self, axes: Axes) -> Self {
        Self {
            left_handed: !axes.is_right_handed(),
            ..self
        }
    }

    /// The axes that tell left from right in 2D; [`Axes2::Y_UP`] by default.
    pub fn axes2(self, axes: Axes2) -> Self {
        Self {
            left_handed: axes.right_of(Vec2::X).y > 0.0,
            ..self
        }
    }

    /// What the character should do in its next step of `dt` seconds, alone or in a crowd.
    ///
    /// It feels for walls with [trial moves](Character::try_move), and keeps their cache in the character,
    /// which does not change otherwise. If `dt` is not positive and finite, nothing changes.
    pub fn wish<V: Vector>(
        &self,
        state: &mut WallState<V>,
        world: &World<V>,
        character: &mut Character<V>,
        dt: f32,
    ) -> Wish<V> {
        Wish::walk(self.velocity(state, world, character, dt))
    }

    /// Does what [`wish`](Self::wish) does, but gives the velocity to walk at, to change or pass on.
    pub fn velocity<V: Vector>(
        &self,
        state: &mut WallState<V>,
        world: &World<V>,
        character: &mut Character<V>,
        dt: f32,
    ) -> V {
        if !passes(dt) || self.speed == 0.0 {
            return V::default();
        }
        let from_side = V::DIMENSIONS == 2 && !character.config().top_down;
        let up = if V::DIMENSIONS == 3 || from_side {
            character.up().to_vec3()
        } else {
            Vec3::Z
        };
        let mut lifted = WallState {
            facing: state.facing.to_vec3(),
            side: state.side,
            wall: state.wall.map(V::to_vec3),
        };
        let radius = character.radius();
        let mut scout = character.scout.take().unwrap_or_default();
        let mut feeler = Trials::new(world, character, &mut scout, up);
        let tracker = self.tracker(&mut feeler, up, radius);
        let velocity = self.steer(&mut lifted, tracker, from_side, dt);
        character.scout = Some(scout);
        *state = WallState {
            facing: V::from_vec3(lifted.facing),
            side: lifted.side,
            wall: lifted.wall.map(V::from_vec3),
        };
        V::from_vec3(velocity)
    }

    fn tracker<'a>(&self, feeler: &'a mut dyn Feeler, up: Vec3, radius: f32) -> Tracker<'a> {
        let distance = self.distance.unwrap_or(DISTANCE * radius);
        let distance = clamp(distance, 0.0, MAX_DISTANCE * radius);
        let lag = self
            .turn_rate
            .map_or(LAG * (radius + distance), |rate| self.speed / rate);
        Tracker {
            feeler,
            clockwise: if self.left_handed { up } else { -up },
            radius,
            distance,
            lag: clamp(lag, LAGS.0 * radius, LAGS.1 * radius),
        }
    }

    /// The mean velocity over the tick.
    fn steer(&self, state: &mut WallState, mut tracker: Tracker, from_side: bool, dt: f32) -> Vec3 {
        let axis = tracker.clockwise;
        let level = |vector: Vec3| vector.slide_direction(axis).try_normalize();
        let any_way = || level(Vec3::X).or_else(|| level(Vec3::Y)).unwrap_or(Vec3::X);
        state.facing = level(state.facing).unwrap_or_else(any_way);
        state.wall = state.wall.and_then(level);

        let length = amount(self.speed * dt);
        let parts = ((length / (PART * tracker.lag)) as u32).min(MAX_PARTS - 1) + 1;
        let part = length / parts as f32;
        let mut sum = Vec3::ZERO;
        for k in 0..parts {
            if k > 0 {
                tracker.feeler.go_back();
                tracker.feeler.pace(state.facing * part);
                tracker.feeler.anchor();
            }
            state.facing = if from_side {
                tracker.aim_from_side(state.facing)
            } else {
                let wanted = tracker.aim(state.facing, &mut state.wall, &mut state.side);
                let turn = state.facing.signed_angle_to(wanted, axis);
                let (sin, cos) = sin_cos(angle::smooth_toward(0.0, turn, 1.0 / tracker.lag, part));
                let turned = state.facing * cos + axis.cross(state.facing) * sin;
                tracker
                    .way_out(turned, wanted, part, state)
                    .unwrap_or(turned)
            };
            sum += state.facing;
        }
        sum * (self.speed / parts as f32)
    }
}
