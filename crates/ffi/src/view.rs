//! Drawing between steps, and the camera.

use crate::*;

/// Says where to draw one character, and the world's moving parts, between the last two fixed steps.
#[export]
type Interpolator<V> = surefoot::Interpolator<V>;

/// A third-person camera on a spring arm. It is never in or behind a wall, and is smooth on stairs and on platforms.
#[export]
type FollowCamera<V> = surefoot::FollowCamera<V>;

/// Where a camera is in one frame.
#[export(from = surefoot::CameraView<V>)]
#[derive(Default)]
struct CameraView<V> {
    size: u32,
    /// Where to put the camera. Point it along the look.
    eye: V,
    /// The point at the start of the arm, in the middle of the picture.
    focus: V,
    /// No surface is nearer to the eye than this length. Keep the corners of the near plane within it.
    clearance: f32,
}

#[export]
impl Interpolator<V> {
    /// With everything at rest where it is. Make a new one for a cut.
    fn new(world: &World<V>, character: &Character<V>) -> Self;

    /// Call it after each step of `dt` seconds, with the `velocity`, `carried` and `climbed` of that step's report.
    fn follow(
        &mut self,
        world: &World<V>,
        character: &Character<V>,
        velocity: V,
        carried: V,
        climbed: f32,
        dt: f32,
    ) {
        self.follow(world, character, &report_of(velocity, carried, climbed), dt);
    }

    /// Where to draw the character, a `share` from 0 to 1 of the way through the last step.
    fn position(&self, share: f32) -> V;

    /// The same with the jolts of stairs eased out, as if on a ramp.
    fn smooth_position(&self, share: f32) -> V;

    /// Where to draw any part at that share of the last step.
    fn pose(&self, world: &World<V>, part: PartId, share: f32) -> Pose<V> {
        self.pose(world, part, share).ok_or_else(removed)?
    }
}

#[export]
impl FollowCamera<V> {
    /// A camera at most `distance` from a character.
    fn new(world: &World<V>, character: &Character<V>, distance: f32) -> Self;

    /// Call it after each step of `dt` seconds, with the `velocity`, `carried` and `climbed` of that step's report.
    fn follow(
        &mut self,
        world: &World<V>,
        character: &Character<V>,
        velocity: V,
        carried: V,
        climbed: f32,
        dt: f32,
    ) {
        self.follow(world, character, &report_of(velocity, carried, climbed), dt);
    }

    /// The view along `look`, which may have any length, at a `share` of the last step and `dt` seconds after the last view.
    fn view(
        &mut self,
        world: &World<V>,
        character: &Character<V>,
        look: V,
        share: f32,
        dt: f32,
    ) -> CameraView<V>;

    /// A copy of its interpolator as of the last step, which draws the character and the parts so that they agree with it.
    fn interpolator(&self) -> New<Interpolator<V>> {
        *self.interpolator()
    }

    /// The arm's length where nothing is in the way.
    fn distance(&self) -> f32 {
        self.distance
    }

    /// Sets the arm's length, 0 or more.
    fn set_distance(&mut self, distance: f32) {
        self.distance = distance;
    }

    /// How high it looks at the character, as a share of its height; 0.75 by default.
    fn height(&self) -> f32 {
        self.height
    }

    /// Sets that share, from 0 to 10.
    fn set_height(&mut self, height: f32) {
        self.height = height;
    }

    /// How far it moves what it looks at, in the world's axes; zero by default.
    fn offset(&self) -> V {
        self.offset
    }

    /// Moves what it looks at, as far as walls allow: over a shoulder, or in 2D ahead.
    fn set_offset(&mut self, offset: V) {
        self.offset = offset;
    }

    /// How quickly it eases back out, as a rate a second; 4 by default.
    fn recovery(&self) -> f32 {
        self.recovery
    }

    /// Sets that rate, 0 or more.
    fn set_recovery(&mut self, recovery: f32) {
        self.recovery = recovery;
    }

    /// The parts that it keeps out of; by default the character's.
    fn filter(&self) -> Filter {
        self.filter
    }

    /// Sets the parts that it keeps out of.
    fn set_filter(&mut self, filter: Filter) {
        self.filter = filter;
    }
}
