//! A body that walks, jumps, slides and rides.

mod aboard;
pub(crate) mod body;
mod cache;
mod config;
pub(crate) mod crowd;
pub(crate) mod figure;
mod foot;
pub(crate) mod frame;
mod kernel;
mod ledge;
mod mantle;
mod moment;
mod mover;
mod open_air;
mod packet;
mod planar;
pub(crate) mod planes;
mod probe;
pub(crate) mod rehearsal;
mod report;
mod scout;
pub(crate) mod state;
mod step;
pub(crate) mod surroundings;
#[cfg(test)]
mod tests;
mod up;
mod watch;
mod wish;
mod would_hit;

use std::marker::PhantomData;

pub use config::Config;
pub use crowd::{Bodies, Bodies2, BodyHit, BodyHit2, Crowd, Crowd2};
pub use foot::{Foot, Foot2};
pub use ledge::{Ledge, Ledge2};
pub use mantle::{Mantle, Mantle2};
pub use report::{Bump, Bump2, Contact, Contact2, Ground, Ground2, Report, Report2};
pub use scout::{Move, Move2, Scout, Scout2};
pub use state::{CharacterState, CharacterState2};
pub use wish::{Wish, Wish2};

use self::body::Body;
use self::mover::Scratch;
pub(crate) use self::probe::Probe;
use self::state::State;
use self::step::{Core, Step};
use crate::Error;
use crate::error::check_range;
use crate::math::{Vec2, Vec3, Vector};
use crate::world::{Filter, MAX_COORDINATE, World};

/// An upright capsule (in 2D, a capsule or a box) that follows slopes, slides along walls, takes
/// stairs and rides platforms. Its position is its feet: the lowest point of the body.
///
/// It keeps a cache of the triangles around it, so a step allocates nothing once that has grown.
/// The cache never changes a result, and one character may be stepped in any world.
#[doc(alias(
    "character controller",
    "kinematic character controller",
    "CharacterController",
    "CharacterBody3D",
    "CharacterVirtual",
    "KCC"
))]
#[derive(Clone, Debug)]
pub struct Character<V: Vector = Vec3> {
    pub(crate) core: Core,
    /// Made by the first step outside a crowd.
    scratch: Option<Box<Scratch>>,
    /// Made when something first steers it by trial moves.
    pub(crate) scout: Option<Box<Scout<V>>>,
    dimension: PhantomData<V>,
}

/// A [`Character`] in 2D.
pub type Character2 = Character<Vec2>;

impl<V: Vector> Character<V> {
    /// A character at rest with its feet at `position` (a [top-down](Config::top_down()) body: its centre), and +y as up.
    /// If it overlaps something, its first step gets it out.
    ///
    /// # Errors
    /// If a setting is out of range, or the position is not finite or beyond [`MAX_COORDINATE`].
    pub fn new(config: Config, position: impl Into<V>) -> Result<Self, Error> {
        let mut character = Self::of_core(Core::new(Body::new(config, V::DIMENSIONS == 2)?));
        character.teleport(position)?;
        Ok(character)
    }

    fn of_core(core: Core) -> Self {
        Self {
            core,
            scratch: None,
            scout: None,
            dimension: PhantomData,
        }
    }

    /// Moves on by `dt` seconds. If `dt` is zero, negative or not finite, nothing changes.
    ///
    /// 1. The platform under it carries it, by the platform's change of pose.
    /// 2. It is pushed out of whatever moves into it meanwhile.
    /// 3. It makes the wished move, in substeps too short to pass through anything, sliding along what is in the way.
    ///
    /// One step goes at most about 2,000 radii; a longer move is cut short.
    #[doc(alias("move and slide", "move_and_slide", "collide and slide", "move_shape"))]
    pub fn step(&mut self, world: &World<V>, wish: Wish<V>, dt: f32) -> Report<V> {
        let scratch = self.scratch.get_or_insert_default();
        let mut spare = None;
        let step = Step {
            world: &world.geometry,
            wish: wish.clean(&mut spare),
            seconds: step::seconds(dt),
            limits: &[],
        };
        let mut report = Report::default();
        report.write_lifted(|report| self.core.step(scratch, &step, report));
        report
    }

    /// What it ran into or landed on in the last step, and how hard: to push a crate or play a sound.
    #[doc(alias("slide collisions", "get_slide_collision"))]
    pub fn bumps(&self) -> impl ExactSizeIterator<Item = Bump<V>> {
        self.core.log.bumps.iter().map(|bump| bump.cast())
    }

    /// Where its feet are; for a top-down body, its centre.
    pub fn position(&self) -> V {
        V::from_vec3(self.core.state.position())
    }

    /// The position with all its digits, which matter far from the origin. In 2D the third number is 0.
    pub fn position_f64(&self) -> [f64; 3] {
        self.core.state.feet
    }

    /// Whether it stood on something, or was wedged, at the end of the last step.
    #[doc(alias("is_on_floor", "ground check"))]
    pub fn is_grounded(&self) -> bool {
        self.core.state.is_grounded()
    }

    /// Its speed along up, in lengths per second: positive while it rises, and 0 on the ground.
    /// It is relative to the platform that it left, whose velocity is [`Report::carried`].
    pub fn vertical_speed(&self) -> f32 {
        self.core.state.rise
    }

    /// Puts it somewhere else, at rest. If it overlaps something there, its next step gets it out.
    ///
    /// # Errors
    /// If the position is not finite or beyond [`MAX_COORDINATE`].
    #[doc(alias("warp", "set_position"))]
    pub fn teleport(&mut self, position: impl Into<V>) -> Result<(), Error> {
        let position = position.into().to_vec3().to_array();
        for coordinate in position {
            check_range(
                "each coordinate of the position",
                coordinate,
                -MAX_COORDINATE..=MAX_COORDINATE,
            )?;
        }
        let State {
            up,
            height,
            wanted_height,
            ..
        } = self.core.state;
        self.core.log.path.clear();
        self.core.invalidate();
        self.core.state = State {
            feet: position.map(f64::from),
            up,
            height,
            wanted_height,
            ..State::default()
        };
        Ok(())
    }

    /// Moves it a little without a step, as when a game rounds its position to pixels. Unlike after a
    /// [`teleport`](Self::teleport), it keeps its speed, its ground and its platform. If it then overlaps something,
    /// its next step gets it out.
    ///
    /// # Errors
    /// If the offset is not finite, or longer than its height and its width together.
    pub fn shift(&mut self, offset: impl Into<V>) -> Result<(), Error> {
        let offset = offset.into().to_vec3();
        let longest = self.height() + 2.0 * self.radius();
        let length = offset.length_squared().sqrt();
        check_range("the offset's length", length, 0.0..=longest)?;
        let state = &mut self.core.state;
        (state.feet, state.wall) = (state::shifted(state.feet, offset), None);
        state.support.face = None;
        self.core.log.path.clear();
        self.core.invalidate();
        Ok(())
    }

    /// The direction against gravity, of length 1.
    pub fn up(&self) -> V {
        V::from_vec3(self.core.state.up)
    }

    /// Sets the direction against gravity, of any length. It may change at every step, as on a small planet.
    /// A grounded body turns about the centre of its round foot, and so stays on its ground; in the air,
    /// or when turned upside down, about its middle; and when just put somewhere, about its feet.
    ///
    /// # Errors
    /// If `up` is zero or not finite.
    #[doc(alias("up_direction", "gravity direction"))]
    pub fn set_up(&mut self, up: impl Into<V>) -> Result<(), Error> {
        let up = up.into();
        let unit = up.to_vec3().try_normalize();
        self.core.set_up(unit.ok_or_else(|| {
            Error::invalid(format!("up must be finite and not zero, but is {up:?}"))
        })?);
        Ok(())
    }

    /// Its height now, which is not yet the one last asked for while there is no room.
    pub fn height(&self) -> f32 {
        self.core.state.height
    }

    /// Asks for another height (a length), to crouch or stand. It is taken at the first step at which there
    /// is room. The feet do not move, unless it [keeps its head](Config::keep_head()) in the air.
    ///
    /// # Errors
    /// If the height is below its radius or twice its (corner) radius, or above 1,000 radii.
    #[doc(alias = "crouch")]
    pub fn set_height(&mut self, height: f32) -> Result<(), Error> {
        check_range("height", height, self.core.body.heights())?;
        if height != self.core.state.wanted_height {
            self.core.state.wanted_height = height;
            self.core.invalidate();
        }
        Ok(())
    }

    /// Half its width, as a length.
    pub fn radius(&self) -> f32 {
        self.core.body.config.radius
    }

    /// Its settings.
    pub fn config(&self) -> Config {
        self.core.body.config
    }

    /// Changes its settings at once, its size included. If it then overlaps something, its next step gets it out.
    ///
    /// # Errors
    /// If a setting is out of range.
    pub fn set_config(&mut self, config: Config) -> Result<(), Error> {
        let body = Body::new(config, V::DIMENSIONS == 2)?;
        let Core {
            state,
            body: old,
            cache,
            ..
        } = &mut self.core;
        if body.config == old.config {
            return Ok(());
        }
        let crouch_fits = [state.height, state.wanted_height]
            .iter()
            .all(|height| body.heights().contains(height));
        if body.config.height != old.config.height || !crouch_fits {
            (state.height, state.wanted_height) = (body.config.height, body.config.height);
        }
        cache.forget();
        *old = body;
        self.core.invalidate();
        Ok(())
    }

    /// Which parts it collides with.
    pub(crate) fn filter(&self) -> Filter {
        self.core.body.config.filter
    }

    /// All that it carries from one step to the next.
    pub fn state(&self) -> CharacterState<V> {
        CharacterState {
            inner: self.core.state,
            dimension: PhantomData,
        }
    }

    /// Goes back to a saved state. With the same settings, world and wishes, it then takes the same steps to the bit.
    pub fn restore(&mut self, state: CharacterState<V>) {
        self.core.restore(state.inner);
    }

    /// Where the last step went, if its world had triggers.
    pub(crate) fn last_path(&self) -> &[Vec3] {
        &self.core.log.path
    }

    /// The normal of the walkable ground under it; up if there is none.
    pub(crate) fn floor_normal(&self) -> Vec3 {
        let state = &self.core.state;
        if !state.is_grounded() {
            return state.up;
        }
        self.core
            .frame
            .to_world((Vec3::Y - state.support.base.slope).normalize_or(Vec3::Y))
    }

    /// From the feet to where it last touched the ground.
    pub(crate) fn foothold(&self) -> Vec3 {
        self.core.frame.to_world(self.core.state.support.point)
    }

    /// The bytes of memory that it takes, its cache included.
    pub fn memory_used(&self) -> usize {
        size_of::<Self>()
            + self.core.heap_size()
            + self.scout.as_ref().map_or(0, |scout| scout.memory_used())
            + self
                .scratch
                .as_ref()
                .map_or(0, |scratch| size_of::<Scratch>() + scratch.heap_size())
    }
}
