//! A body that is put down and walked about in a world where nothing moves, for baking routes.

use super::cache::Source;
use super::moment::Moment;
use super::mover::{self, Scratch};
use super::state::{GroundPlane, Stance, State, Support};
use super::step::{Core, Step};
use super::{Character, Config, Report, Wish};
use crate::Error;
use crate::math::scalar::min;
use crate::math::{Vec2, Vec3, Vector};
use crate::spatial::Aabb;
use crate::world::{Filter, Geometry};

/// The seconds of a step in which a body moves but hardly falls.
pub(super) const INSTANT: f32 = 1.0 / 4096.0;

/// A step that meets something, or being put down, takes about as long as this many plain steps.
const SEARCH: u64 = 8;

#[derive(Clone, Debug)]
pub(crate) struct Probe {
    /// It is 3D only in name.
    pub character: Character,
    scratch: Scratch,
    /// A measure of all its work, in plain steps, that does not depend on its cache.
    pub steps: u64,
}

impl Probe {
    /// It meets every part.
    pub fn new(config: Config, up: Vec3, flat: bool) -> Result<Self, Error> {
        let config = config.filter(Filter::ALL).solid(false);
        let core = if flat {
            core_of(config, Vec2::from_vec3(up))?
        } else {
            core_of(config, up)?
        };
        Ok(Self {
            character: Character::of_core(core),
            scratch: Scratch::default(),
            steps: 0,
        })
    }

    pub fn core(&self) -> &Core {
        &self.character.core
    }

    /// Its frame's axes, of which the second is up.
    pub fn axes(&self) -> [Vec3; 3] {
        self.core().frame.axes
    }

    /// Whether any piece's box overlaps a region.
    pub fn finds_pieces_in(&self, world: &Geometry, region: &Aabb) -> bool {
        let source = Source {
            world,
            filter: &Filter::ALL,
            radius: 0.0,
            travel: Vec3::ZERO,
            moment: &Moment::END,
        };
        !world.fixed.is_empty()
            && self
                .core()
                .cache
                .has_pieces_in(&source, &world.fixed.tree, region)
    }

    pub fn state(&self) -> &State {
        &self.core().state
    }

    /// Whether it is on the ground, or needs none.
    pub fn stands(&self) -> bool {
        self.state().is_grounded() || self.core().body.config.top_down
    }

    /// Whether its ground touches it so gently that it stays there, however it came.
    pub fn stands_firmly(&self) -> bool {
        let (body, state) = (&self.core().body, self.state());
        let highest_touch = body.rounding - (body.rounding + body.skin) * body.gentle;
        body.config.top_down
            || state.stance == Stance::Walkable && state.support.point.y <= highest_touch
    }

    /// Stands it on a point of a surface with this normal, or within `reach` of there; false if it cannot.
    pub fn put_down(&mut self, world: &Geometry, point: Vec3, normal: Vec3, reach: f32) -> bool {
        let (body, normal) = (&self.core().body, self.core().frame.to_local(normal));
        // On a steep face it slides down, to a crease if one is within reach.
        let fall = if normal.y < body.gentle {
            min(reach / normal.y, body.config.height)
        } else {
            0.0
        };
        self.place(world, point, normal);
        self.steps += SEARCH;
        mover::put_down(
            &mut self.character.core,
            &mut self.scratch,
            world,
            reach,
            fall,
        )
    }

    /// The same, but on a steep face it stays where a body would that has walked there.
    pub fn perch(&mut self, world: &Geometry, point: Vec3, reach: f32) -> bool {
        let up = self.state().up;
        self.put_down(world, point, up, reach) && {
            self.place(world, point, Vec3::Y);
            self.pause(world)
        }
    }

    /// Lets it stand still for a moment, and gives whether it still stands.
    pub fn pause(&mut self, world: &Geometry) -> bool {
        self.shift(world, Vec3::ZERO);
        self.stands()
    }

    /// Takes for granted that it stands on a point of a surface. The normal is in its frame.
    fn place(&mut self, world: &Geometry, point: Vec3, normal: Vec3) {
        let core = &mut self.character.core;
        let body = &core.body;
        let shape = body.shape(body.config.height);
        let lift = if body.config.top_down {
            0.0
        } else {
            (shape.reach + shape.half_width * normal.x.abs()) / normal.y - shape.bottom
        };
        let floor = if normal.y < body.gentle {
            Vec3::Y
        } else {
            normal
        };
        let State {
            up,
            height,
            wanted_height,
            ..
        } = core.state;
        let state = State {
            feet: (point + up * lift).to_array().map(f64::from),
            stance: if body.config.top_down {
                Stance::Air
            } else {
                Stance::Walkable
            },
            support: Support {
                base: GroundPlane::through(Vec3::Y * -lift, floor),
                ..Support::default()
            },
            clock: Some(world.clock),
            up,
            height,
            wanted_height,
            ..State::default()
        };
        core.resume(world, &state);
    }

    /// Takes a state in which it has stood in this world.
    #[inline]
    pub fn resume(&mut self, world: &Geometry, state: &State) {
        self.character.core.resume(world, state);
    }

    #[inline]
    pub fn shift(&mut self, world: &Geometry, offset: Vec3) -> Report {
        self.step(world, Wish::walk(offset / INSTANT), INSTANT)
    }

    pub fn step(&mut self, world: &Geometry, wish: Wish, dt: f32) -> Report {
        let (mut spare, mut report) = (None, Report::default());
        let step = Step {
            world,
            wish: wish.clean(&mut spare),
            seconds: Some(dt),
            limits: &[],
        };
        self.character
            .core
            .step(&mut self.scratch, &step, &mut report);
        let is_plain = self.core().log.bumps.is_empty() && report.climbed == 0.0;
        self.steps += if is_plain { 1 } else { SEARCH };
        report
    }
}

fn core_of<V: Vector>(config: Config, up: V) -> Result<Core, Error> {
    let mut character = Character::<V>::new(config, V::default())?;
    character.set_up(up)?;
    Ok(character.core)
}
