//! A camera on a spring arm.

use super::Interpolator;
use crate::blend::smooth_toward;
use crate::character::figure::Figure;
use crate::math::scalar::{clamp, min};
use crate::math::wide::Wide;
use crate::math::{Vec2, Vec3, Vector};
use crate::spatial::Aabb;
use crate::spatial::lanes::best_level;
use crate::world::query::Among;
use crate::world::{Geometry, Passage};
use crate::{Capsule, Character, Filter, MAX_COORDINATE, Report, World};

/// The room that it keeps from every surface, as a share of the body's radius.
const CLEARANCE: f32 = 0.5;
/// Each leg of the arm ends this share of that room early, so that the next starts free.
const SLACK: f32 = 0.02;

/// A third-person camera on a spring arm. It is never in or behind a wall, and is smooth on stairs and on platforms.
///
/// The game says where it looks, and it says where the eye is. A wall brings it in at once, and it eases back out.
/// Its settings may change at any time; a number that is NaN or out of range counts as the nearest in range, or 0.
///
/// ```
/// # use surefoot::*;
/// # let mut world = World::new();
/// # world.add(Part::new(Mesh::cuboid([40.0, 1.0, 40.0])?).at([0.0, -0.5, 0.0]))?;
/// world.add(Part::new(Mesh::cuboid([10.0, 5.0, 1.0])?).at([0.0, 2.5, 3.5]))?;
/// let mut hero = Character::new(Config::default(), [0.0, 0.0, 0.0])?;
/// let mut camera = FollowCamera::new(&world, &hero, 6.0);
///
/// let report = hero.step(&world, Wish::default(), 1.0 / 60.0); // at each step
/// camera.follow(&world, &hero, &report, 1.0 / 60.0);
///
/// let look = Axes::Y_UP.aim(0.0, -15.0); // at each frame
/// let view = camera.view(&world, &hero, look, 1.0, 1.0 / 144.0);
/// assert!(view.eye.z > 2.5 && view.eye.z < 3.0 - view.clearance + 0.001);
/// # Ok::<(), Error>(())
/// ```
#[doc(alias(
    "spring arm",
    "SpringArm",
    "camera boom",
    "orbit camera",
    "third person"
))]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct FollowCamera<V: Vector = Vec3> {
    /// The arm's length where nothing is in the way, 0 or more.
    pub distance: f32,
    /// How high it looks at the character, as a share of its height, from 0 to 10; 0.75 by default. It eases down with a crouch.
    pub height: f32,
    /// Moves what it looks at, in the world's axes and as far as walls allow: over a shoulder, or in 2D ahead. Zero by default.
    pub offset: V,
    /// How quickly it eases back out, as a rate a second, 0 or more; 4 by default.
    pub recovery: f32,
    /// The parts that it keeps out of; by default the character's. It passes through one-way parts.
    pub filter: Filter,
    interpolator: Interpolator<V>,
    /// The height that it looks at, once it has had a view.
    eased_height: Option<f32>,
    /// The shares of the offset and of the arm that walls leave it.
    shares: [f32; 2],
}

/// A [`FollowCamera`] in 2D, where only its focus is of use.
pub type FollowCamera2 = FollowCamera<Vec2>;

/// Where a [`FollowCamera`] is in one frame.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct CameraView<V: Vector = Vec3> {
    /// Where to put the camera. Point it along the look, and not at the focus, which it may reach.
    pub eye: V,
    /// The point at the start of the arm, in the middle of the picture.
    pub focus: V,
    /// No surface is nearer to the eye than this length, half the body's radius. Keep the corners of the near plane within it.
    pub clearance: f32,
}

/// A [`CameraView`] in 2D.
pub type CameraView2 = CameraView<Vec2>;

impl<V: Vector> FollowCamera<V> {
    /// A camera at most `distance` (a length) from a character.
    pub fn new(world: &World<V>, character: &Character<V>, distance: f32) -> Self {
        Self {
            distance,
            height: 0.75,
            offset: V::default(),
            recovery: 4.0,
            filter: character.filter(),
            interpolator: Interpolator::new(world, character),
            eased_height: None,
            shares: [1.0; 2],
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
        self.interpolator.follow(world, character, report, dt);
    }

    /// Where to draw the character and the moving parts, so that they agree with the camera.
    pub fn interpolator(&self) -> &Interpolator<V> {
        &self.interpolator
    }

    /// The view along `look`, which may have any length, at a [`share`](crate::FixedStep::share) of the last step
    /// and `dt` seconds after the last view. Moving parts count where they are drawn. With a look of zero, the eye is at the focus.
    pub fn view(
        &mut self,
        world: &World<V>,
        character: &Character<V>,
        look: impl Into<V>,
        share: f32,
        dt: f32,
    ) -> CameraView<V> {
        let (state, body) = (&character.core.state, &character.core.body);
        let arm = Arm {
            world: &world.geometry,
            filter: self.filter,
            interpolator: &self.interpolator,
            share: clamp(share, 0.0, 1.0),
            radius: CLEARANCE * body.size,
        };
        let centre = Figure::of(character, 0.0).centre;
        let mut start =
            centre + (self.interpolator.position(share) - character.position()).to_vec3();
        // Between two steps, a body cuts corners.
        if arm.is_stuck(start) {
            start = arm.toward(centre, start);
        }

        let wanted = clamp(self.height, 0.0, 10.0) * state.height;
        let eased = self.eased_height.unwrap_or(wanted);
        let height =
            *self
                .eased_height
                .insert(smooth_toward(eased, wanted, 2.0 * self.recovery, dt));
        let height = if body.config.top_down { 0.0 } else { height };
        let pivot = self.interpolator.smooth_position(share).to_vec3() + state.up * height;

        let back = -look.into().to_vec3().normalize_or_zero();
        let offset: Vec3 = Wide::of(self.offset).narrow();
        let legs = [
            offset.normalize_or_zero() * min(offset.length(), MAX_COORDINATE),
            back * clamp(self.distance, 0.0, MAX_COORDINATE),
        ];
        let mut at = arm.toward(start, pivot);
        let [focus, eye] = [0, 1].map(|leg| {
            let (free, share) = (arm.room(at, legs[leg]), &mut self.shares[leg]);
            *share = min(smooth_toward(*share, free, self.recovery, dt), free);
            at += legs[leg] * *share;
            V::from_vec3(at)
        });
        CameraView {
            eye,
            focus,
            clearance: arm.radius,
        }
    }
}

/// A ball that is moved among the parts as they are drawn.
struct Arm<'a, V: Vector> {
    world: &'a Geometry,
    filter: Filter,
    interpolator: &'a Interpolator<V>,
    share: f32,
    radius: f32,
}

impl<V: Vector> Arm<'_, V> {
    fn is_stuck(&self, at: Vec3) -> bool {
        self.cast(at, Vec3::X * (SLACK * self.radius)).is_some()
    }

    fn toward(&self, from: Vec3, to: Vec3) -> Vec3 {
        from + (to - from) * self.room(from, to - from)
    }

    /// The share of a move that is free.
    fn room(&self, from: Vec3, way: Vec3) -> f32 {
        let share = |distance: f32| (distance - SLACK * self.radius) / way.length();
        self.cast(from, way)
            .map_or(1.0, |distance| clamp(share(distance), 0.0, 1.0))
    }

    fn cast(&self, from: Vec3, way: Vec3) -> Option<f32> {
        let (region, mut nearest) = (Aabb::of([from, from + way]).grown(self.radius), None);
        for parts in [&self.world.fixed, &self.world.moving] {
            self.world.visit(parts, &region, &self.filter, |part| {
                // From where the part is drawn to where it is.
                let rest = self.interpolator.passage(part);
                let rest = rest.map(|passage| passage.between(self.share, 1.0));
                let carried = |point: Vec3| {
                    let moved = |rest: Passage| rest.displacement(point.to_array().map(f64::from));
                    point + rest.map_or(Vec3::ZERO, moved)
                };
                let (ball, reach) = (
                    Capsule::ball(carried(from), self.radius),
                    nearest.unwrap_or(way.length()),
                );
                let way = carried(from + way) - ball.ends[0];
                if !part.one_way
                    && let Some(hit) = Among::Only(part).cast(best_level(), ball, way, reach)
                {
                    nearest = Some(hit.distance);
                }
            });
        }
        nearest
    }
}
