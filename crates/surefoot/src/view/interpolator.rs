//! Where to draw a body and the moving parts between two steps.

use std::marker::PhantomData;

use crate::blend::smooth_toward;
use crate::math::scalar::clamp;
use crate::math::{Vec2, Vec3, Vector};
use crate::world::{Passage, Placed};
use crate::{Character, PartId, Pose, Report, World};

/// The rate, a second, at which the height of a stair is made up for.
const STAIR_RATE: f32 = 8.0;

/// Says where to draw one character, and the world's moving parts, between the last two fixed steps.
///
/// A body on a turning platform goes round with it, and so does not slip on the deck. A teleport is not blended.
/// It is no part of a [snapshot](crate::Snapshot): after a rollback it glides to the corrected place within a step.
#[doc(alias("interpolation", "physics interpolation", "lerp"))]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Interpolator<V: Vector = Vec3> {
    /// Each pair is of the step before the last, and of the last.
    feet: [Vec3; 2],
    /// The height of the stairs that it has not made up for yet.
    lag: [f32; 2],
    /// The world's clock.
    clock: [u64; 2],
    up: Vec3,
    /// How the part that it rides moved in the last step.
    ride: Option<Passage>,
    dimension: PhantomData<V>,
}

/// An [`Interpolator`] in 2D.
pub type Interpolator2 = Interpolator<Vec2>;

impl<V: Vector> Interpolator<V> {
    /// With everything at rest where it is. Make a new one for a cut.
    pub fn new(world: &World<V>, character: &Character<V>) -> Self {
        Self {
            feet: [character.position().to_vec3(); 2],
            lag: [0.0; 2],
            clock: [world.geometry.clock; 2],
            up: character.up().to_vec3(),
            ride: None,
            dimension: PhantomData,
        }
    }

    /// Call it after each step of `dt` seconds, with that step's report.
    pub fn follow(
        &mut self,
        world: &World<V>,
        character: &Character<V>,
        report: &Report<V>,
        dt: f32,
    ) {
        let (state, world) = (&character.core.state, &world.geometry);
        self.clock = [self.clock[1], world.clock];
        let ride = state.ride.and_then(|ride| world.find(ride.key));
        (self.ride, self.up) = (ride.and_then(|part| self.passage(part)), state.up);
        self.feet = [self.feet[1], state.position()];

        let most = state.height / 2.0;
        let lag = clamp(self.lag[1] + report.climbed, -most, most);
        self.lag = [self.lag[1], smooth_toward(lag, 0.0, STAIR_RATE, dt)];
        let explained = (report.velocity + report.carried).to_vec3() * dt;
        let jump = self.feet[1].distance(self.feet[0] + explained);
        if jump > state.height + 2.0 * character.radius() {
            (self.feet[0], self.lag, self.ride) = (self.feet[1], [0.0; 2], None);
        }
    }

    /// Where to draw the character, a `share` from 0 to 1 of the way through the last step: see [`FixedStep::share`](crate::FixedStep::share).
    pub fn position(&self, share: f32) -> V {
        let ([before, now], share) = (self.feet, clamp(share, 0.0, 1.0));
        let Some(ride) = self.ride else {
            return V::from_vec3(before + (now - before) * share);
        };
        let carried = |point: Vec3, from: f32| {
            point
                + ride
                    .between(from, share)
                    .displacement(point.to_array().map(f64::from))
        };
        let [before, now] = [carried(before, 0.0), carried(now, 1.0)];
        V::from_vec3(before + (now - before) * share)
    }

    /// The same with the jolts of stairs eased out, as if on a ramp: for a camera, or for a body whose [feet are placed](Character::place_foot).
    /// Jumps, slopes and lifts are followed at once.
    #[doc(alias("stair smoothing", "step smoothing"))]
    pub fn smooth_position(&self, share: f32) -> V {
        let [before, now] = self.lag;
        let lag = before + (now - before) * clamp(share, 0.0, 1.0);
        self.position(share) - V::from_vec3(self.up * lag)
    }

    /// Where to draw any part at that share of the last step; `None` if it has been removed.
    pub fn pose(&self, world: &World<V>, part: PartId, share: f32) -> Option<Pose<V>> {
        let part = world.geometry.get(part)?;
        let drawn = self
            .passage(part)
            .map(|passage| passage.pose_at(clamp(share, 0.0, 1.0)));
        Some(drawn.unwrap_or(part.pose).cast())
    }

    /// A part's move, if it made one in the last step.
    pub(super) fn passage(&self, part: &Placed) -> Option<Passage> {
        let (from, to) = (part.motion.from, part.pose);
        (part.motion.moved_at > self.clock[0] && from != to).then_some(Passage { from, to })
    }
}
