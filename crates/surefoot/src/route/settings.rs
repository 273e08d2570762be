//! What a map is baked for.

use std::marker::PhantomData;

use super::Map;
use super::atlas::Atlas;
use super::plan::Plan;
use crate::error::check_range;
use crate::hash::Hasher;
use crate::math::scalar::{max, min};
use crate::math::{Vec2, Vec3, Vector};
use crate::spatial::Aabb;
use crate::{Config, Error, MAX_COORDINATE, MotorConfig, World};

/// Ground with no grip at all is planned for as if a run-up were this many seconds long.
const LONGEST_RUN_UP: f32 = 0.5;
/// A jump's range counts a fall of no more than this many times its height.
const DEEPEST_FALL: f32 = 4.0;
/// Of a tile's width. A leap ends in the tile where it starts, or in the next.
const LONGEST_LEAP: f32 = 0.7;

/// The settings for baking a [`Map`], where [`Map::bake`] is too plain.
#[derive(Clone, Debug)]
#[must_use]
pub struct Bake<V: Vector = Vec3> {
    pub(super) settings: Settings,
    dimension: PhantomData<V>,
}

/// A [`Bake`] in 2D.
pub type Bake2 = Bake<Vec2>;

/// Points are in the world's coordinates.
#[derive(Clone, Debug)]
pub(crate) struct Settings {
    pub config: Config,
    pub up: Vec3,
    pub abilities: Abilities,
    /// None means the whole level.
    pub starts: Vec<Vec3>,
    pub region: Option<Aabb>,
    pub is_parallel: bool,
}

/// How a body gets through the air.
#[derive(Clone, Debug, Default)]
pub(crate) struct Abilities {
    pub speed: f32,
    /// The upward speed of a jump.
    pub jump: f32,
    pub drop: f32,
    pub motor: Option<MotorConfig>,
}

impl<V: Vector> Bake<V> {
    /// For a body with these settings that keeps to the ground, over the whole level, with +y up.
    pub fn new(config: Config) -> Self {
        Self {
            settings: Settings {
                config,
                up: Vec3::Y,
                abilities: Abilities::default(),
                starts: Vec::new(),
                region: None,
                is_parallel: false,
            },
            dimension: PhantomData,
        }
    }

    /// Which way is up for the body: any finite vector but zero.
    pub fn up(mut self, up: impl Into<V>) -> Self {
        self.settings.up = up.into().to_vec3();
        self
    }

    /// Lets routes leave the ground. The body crosses the air at `speed`, takes off upward at `jump` (both in
    /// lengths a second; a `jump` of 0 only walks off edges), and lands at most `drop` below its take-off. All are 0 or more.
    pub fn leaps(mut self, speed: f32, jump: f32, drop: f32) -> Self {
        self.settings.abilities = Abilities {
            speed,
            jump,
            drop,
            motor: None,
        };
        self
    }

    /// The same for a body that a [`Motor`](crate::Motor) with these settings drives. Its jumps get a run-up.
    pub fn motor(mut self, motor: &MotorConfig, drop: f32) -> Self {
        let jump = (2.0 * self.settings.config.gravity * motor.jump_height).sqrt();
        self.settings.abilities = Abilities {
            speed: motor.speed,
            jump,
            drop,
            motor: Some(motor.clone()),
        };
        self
    }

    /// Bakes only the tiles that can be reached from these places, now or after any later change.
    pub fn reachable_from<P: Into<V>>(mut self, starts: impl IntoIterator<Item = P>) -> Self {
        self.settings
            .starts
            .extend(starts.into_iter().map(|start| start.into().to_vec3()));
        self
    }

    /// Bakes only the tiles over and under the box between two corners. A tile is 40 radii wide.
    pub fn within(mut self, corner: impl Into<V>, opposite: impl Into<V>) -> Self {
        let [min, max] = [corner.into(), opposite.into()].map(V::to_vec3);
        self.settings.region = Some(Aabb { min, max });
        self
    }

    /// Bakes on all of rayon's threads: now, and in updates with an [unlimited](super::Budget::UNLIMITED) budget. The map is the same.
    #[cfg(feature = "rayon")]
    pub fn parallel(mut self) -> Self {
        self.settings.is_parallel = true;
        self
    }

    /// Bakes the map.
    ///
    /// # Errors
    /// If a setting is out of range, or there are more than [`Map::MAX_TILES`] tiles to bake.
    pub fn bake(&self, world: &World<V>) -> Result<Map<V>, Error> {
        let mut atlas = Atlas::new(&self.settings, &world.geometry)?;
        atlas.bake_all()?;
        Ok(Map::of(atlas))
    }

    /// The map that gave these [bytes](Map::to_bytes). Only where moving parts now stand elsewhere is it baked
    /// again; or all of it, if it was saved under another [`SIMULATION_VERSION`](crate::SIMULATION_VERSION).
    ///
    /// # Errors
    /// If the bytes are damaged, or the map was baked with other settings or among other fixed parts.
    pub fn load(&self, world: &World<V>, bytes: &[u8]) -> Result<Map<V>, Error> {
        let mut atlas = Atlas::new(&self.settings, &world.geometry)?;
        atlas.load(crate::save::read_map::<V>(bytes)?)?;
        Ok(Map::of(atlas))
    }
}

impl Settings {
    pub(super) fn check(&self) -> Result<(), Error> {
        let Abilities {
            speed,
            jump,
            drop,
            motor,
        } = &self.abilities;
        motor.iter().try_for_each(MotorConfig::check)?;
        for (name, value) in [("speed", speed), ("jump", jump), ("drop", drop)] {
            check_range(
                &format!("the {name} of a leap"),
                *value,
                0.0..=MAX_COORDINATE,
            )?;
        }
        let corners = self
            .region
            .iter()
            .flat_map(|region| [region.min, region.max]);
        let mut coordinates = self
            .starts
            .iter()
            .copied()
            .chain(corners)
            .flat_map(Vec3::to_array);
        coordinates.try_for_each(|coordinate| {
            check_range(
                "each coordinate of a start or a region",
                coordinate,
                -MAX_COORDINATE..=MAX_COORDINATE,
            )
        })
    }

    /// Of all that a tile depends on.
    pub(super) fn hash(&self) -> u64 {
        let (
            config,
            Abilities {
                speed,
                jump,
                drop,
                motor,
            },
        ) = (&self.config, &self.abilities);
        let flags = [config.top_down, config.flat_foot, config.speed_along_slope];
        let grip = motor.as_ref().map_or([-1.0; 3], |motor| {
            [motor.acceleration, motor.braking, motor.air_control]
        });
        let hasher = flags
            .into_iter()
            .map(u64::from)
            .fold(Hasher::new(), Hasher::word);
        hasher
            .pair(config.radius, config.height)
            .pair(config.max_slope, config.step_height)
            .pair(config.gravity, config.corner_nudge)
            .pair(
                config.max_drop.unwrap_or(-1.0),
                config.corner_radius.unwrap_or(-1.0),
            )
            .vector(self.up)
            .vector([*speed, *jump, *drop].into())
            .vector(grip.into())
            .finish()
    }
}

impl Abilities {
    pub(super) fn can_leap(&self) -> bool {
        self.speed > 0.0 && (self.jump > 0.0 || self.drop > 0.0)
    }

    /// How far it must run to reach its speed.
    pub(super) fn run_up(&self) -> f32 {
        let seconds = |motor: &MotorConfig| min(self.speed / motor.acceleration, LONGEST_RUN_UP);
        self.motor
            .as_ref()
            .map_or(0.0, |motor| self.speed * seconds(motor))
    }

    /// How far across its longest jump takes it.
    pub(super) fn range(&self, gravity: f32, plan: &Plan) -> f32 {
        let rise = self.jump / gravity;
        let fall = min(
            rise * rise + 2.0 * self.drop / gravity,
            (1.0 + DEEPEST_FALL) * rise * rise,
        )
        .sqrt();
        min(
            self.speed * (rise + fall) + plan.spacing,
            LONGEST_LEAP * plan.tile_width(),
        )
    }

    /// The highest speed from which it can stop within `distance`.
    pub(crate) fn speed_to_stop_in(&self, distance: f32, is_grounded: bool, dt: f32) -> f32 {
        let by_braking = self.motor.as_ref().map_or(f32::INFINITY, |motor| {
            let grip = if is_grounded { 1.0 } else { motor.air_control };
            (max(motor.braking * grip, 0.0) * distance).sqrt()
        });
        min(by_braking, distance / dt)
    }
}
