//! One step of one character: carry, push out, land again, take the wish, move.
//!
//! All vectors here are in the character's frame (y is up) and around its position at that moment.

mod air;
mod carry;
mod fall;
mod footing;
mod free;
mod ledge;
mod push_out;
mod reground;
mod sense;
mod slide;
mod stride;

pub(super) use self::slide::{is_still, trace};
pub(super) use self::stride::along_slope;
use super::body::Body;
use super::cache::Cache;
use super::frame::Frame;
use super::kernel::{Among, Rests, Shape, Shortlist};
use super::planes::Plane;
use super::report::{Contact, Ground, Report};
use super::state::{Stance, State, beyond};
use super::step::{Core, Log, Step};
use super::wish::{Manner, Wish};
use crate::math::Vec3;
use crate::math::scalar::{clamp, max, min};
use crate::world::{Geometry, MAX_COORDINATE};

/// A longer move is shortened to this many parts, which bounds the time that a step can take.
const MAX_PARTS: u32 = 4096;

/// Lists that are kept between steps only so that a step need not allocate. A crowd shares them.
#[derive(Clone, Debug, Default)]
pub(super) struct Scratch {
    rests: Rests,
    shortlist: Shortlist,
    planes: Vec<Plane>,
    blocks: Vec<slide::Block>,
}

impl Scratch {
    pub fn size(&self) -> usize {
        size_of::<Self>()
            + self.rests.heap_size()
            + self.shortlist.heap_size()
            + self.planes.capacity() * size_of::<Plane>()
            + self.blocks.capacity() * size_of::<slide::Block>()
    }
}

/// How far a body may go toward a neighbour in this step, in the body's frame.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Limit {
    pub plane: Plane,
    /// Whether the two are close enough for being stopped to count as a touch.
    pub touching: bool,
    pub point: Vec3,
    pub character: usize,
}

impl Limit {
    /// Whether it is in the way of neither the move wanted nor the one made.
    #[inline]
    pub(super) fn allows(&self, wanted: Vec3, moved: Vec3) -> bool {
        [wanted, level(moved)]
            .iter()
            .all(|&step| self.plane.depth(step) <= 0.0)
    }
}

struct Walker<'a> {
    world: &'a Geometry,
    body: &'a Body,
    frame: &'a Frame,
    state: &'a mut State,
    cache: &'a mut Cache,
    scratch: &'a mut Scratch,
    log: &'a mut Log,
    /// Empty while the body is carried or pushed.
    limits: &'a [Limit],
    shape: Shape,
    /// The position, split for the kernels.
    coarse: Vec3,
    fine: Vec3,
    /// The velocity that it wants, and how far it has got.
    intent: Vec3,
    moved: Vec3,
    /// How far above the feet a one-way surface may be, and still be one that the body has come down on.
    sunk: f32,
    report: &'a mut Report,
}

/// Takes a step, and writes its log and its report.
#[inline]
pub(super) fn step(core: &mut Core, scratch: &mut Scratch, step: &Step, report: &mut Report) {
    let mut walker = start(core, scratch, step.world, report);
    match step.seconds {
        None => {}
        Some(_) if step.wish.manner == Manner::Placed => walker.stay(),
        Some(dt) => walker.tick(&step.wish, dt, step.limits),
    }
    walker.finish();
}

/// Only pushes out and finds the ground again.
pub(super) fn settle(
    core: &mut Core,
    scratch: &mut Scratch,
    world: &Geometry,
    report: &mut Report,
) {
    start(core, scratch, world, report).settle(false);
}

#[inline(always)]
fn start<'a>(
    core: &'a mut Core,
    scratch: &'a mut Scratch,
    world: &'a Geometry,
    report: &'a mut Report,
) -> Walker<'a> {
    let Core {
        state,
        body,
        frame,
        cache,
        log,
        ..
    } = core;
    log.bumps.clear();
    log.path.clear();
    *report = Report::default();
    let mut walker = Walker {
        shape: body.shape(state.height),
        world,
        body,
        frame,
        state,
        cache,
        scratch,
        log,
        limits: &[],
        coarse: Vec3::ZERO,
        fine: Vec3::ZERO,
        intent: Vec3::ZERO,
        moved: Vec3::ZERO,
        sunk: 0.0,
        report,
    };
    walker.locate();
    walker
}

impl<'a> Walker<'a> {
    fn stay(&mut self) {
        let state = &mut *self.state;
        (state.height, state.anchor, state.settled_in) = (state.wanted_height, None, None);
    }

    #[inline]
    fn tick(&mut self, wish: &Wish, dt: f32, limits: &'a [Limit]) {
        let (velocity, displacement) = (
            self.frame.to_local(wish.velocity),
            self.frame.to_local(wish.displacement),
        );
        let free = wish.manner == Manner::Free || self.body.config.top_down;
        self.intent = if displacement == Vec3::ZERO {
            velocity
        } else {
            velocity + displacement / dt
        };
        self.state.lean = None;
        let was_grounded = self.state.is_grounded();
        if was_grounded {
            self.state.drift = Vec3::ZERO;
        }
        let platform_velocity = self.carry(dt);
        let disturbed = self.settle(free);

        (self.limits, self.moved, self.sunk) = (limits, Vec3::ZERO, 0.0);
        if self.state.wanted_height != self.state.height {
            self.resize();
        }
        if free {
            self.fly_freely(velocity * dt + displacement);
        } else {
            self.take_wish(wish, velocity, platform_velocity.y, dt);
            self.walk(level(velocity) * dt, displacement, dt, disturbed);
        }
        self.report.velocity = self.frame.to_world(self.moved / dt) - self.state.drift;
        self.report.carried = if was_grounded {
            self.frame.to_world(platform_velocity)
        } else {
            self.state.drift
        };

        let grounded = self.state.is_grounded();
        if grounded || (was_grounded && !free) {
            self.state.rise = if grounded {
                0.0
            } else {
                self.state.rise + platform_velocity.y
            };
            self.state.drift = self.frame.to_world(level(platform_velocity));
        }
        self.note_platforms();
    }

    /// Pushes out and finds the ground again if anything around may have changed, and says whether it did.
    #[inline]
    fn settle(&mut self, free: bool) -> bool {
        // Unless it was carried, it is still where the cache looked for calm.
        let near_moving =
            (!self.cache.stayed_calm() || self.moved != Vec3::ZERO) && self.has_near(Among::Moving);
        let unchanged = self.state.settled_in == Some(self.world.fixed_hash);
        if unchanged && !near_moving {
            return false;
        }
        self.push_out(near_moving);
        if !free {
            self.land_again();
        }
        // What is near now may be gone by the next step.
        self.state.settled_in = (!near_moving).then_some(self.world.fixed_hash);
        true
    }

    #[inline]
    fn take_wish(&mut self, wish: &Wish, velocity: Vec3, platform_rise: f32, dt: f32) {
        let grounded = self.state.is_grounded();
        if wish.drop_through && grounded && self.state.support.one_way {
            self.drop_through(velocity, platform_rise, dt);
        } else if wish.jump > 0.0 && grounded {
            (self.state.stance, self.state.rise) = (Stance::Air, wish.jump);
        } else if wish.manner == Manner::Launch && (velocity.y > 0.0 || !grounded) {
            (self.state.stance, self.state.rise) = (Stance::Air, velocity.y);
        }
    }

    #[inline]
    fn walk(&mut self, walked: Vec3, displacement: Vec3, dt: f32, disturbed: bool) {
        let across = walked + level(displacement);
        self.intent.y = 0.0;
        match self.state.stance {
            Stance::Walkable if across == Vec3::ZERO => {}
            // Another character may have walked away from under it.
            Stance::Wedged
                if across == Vec3::ZERO && !disturbed && self.state.support.part.is_some() => {}
            Stance::Walkable | Stance::Wedged => self.travel(across),
            Stance::Air | Stance::Steep | Stance::Placed => {
                let (rise, gravity) = (self.state.rise, self.body.config.gravity);
                let drift = level(self.frame.to_local(self.state.drift));
                // The exact parabola, so that jumps are the same at every tick rate.
                let lift = (rise - 0.5 * gravity * dt) * dt + displacement.y;
                let fastest = MAX_PARTS as f32 * self.body.part / dt;
                self.state.rise = clamp(rise - gravity * dt, -fastest, fastest);
                self.intent += drift + Vec3::Y * self.state.rise;
                self.travel(across + drift * dt + Vec3::Y * lift);
                if self.state.is_grounded() {
                    let fallen = -min(self.moved.y, 0.0);
                    let speed = max(min(rise, 0.0) * rise + 2.0 * gravity * fallen, 0.0).sqrt();
                    self.report.landed = Some(speed);
                }
            }
        }
    }

    /// Moves in parts that are too short to pass through anything.
    #[inline]
    fn travel(&mut self, wanted: Vec3) {
        let (mut part, count) = self.divide(wanted);
        if count > 1 && !self.state.is_grounded() && self.cross_void(part, count) {
            self.state.stance = Stance::Air;
            return;
        }
        for _ in 0..count {
            let before = (self.moved, self.state.stance);
            match self.state.stance {
                Stance::Walkable => {
                    part.y = 0.0;
                    self.stride(part);
                }
                Stance::Wedged => {
                    part.y = 0.0;
                    self.shuffle(part);
                }
                Stance::Air | Stance::Steep | Stance::Placed => self.fly(part),
            }
            if self.report.hit_ceiling {
                part.y = 0.0;
            }
            if before == (self.moved, self.state.stance) {
                break;
            }
        }
    }

    /// Equal parts of a move, and how many.
    #[inline]
    fn divide(&self, wanted: Vec3) -> (Vec3, u32) {
        let longest = self.body.part;
        if wanted.length_squared() <= longest * longest {
            return (wanted, 1);
        }
        let count = wanted.length() / longest + 1.0;
        if count >= MAX_PARTS as f32 {
            return (wanted.normalize_or_zero() * longest, MAX_PARTS);
        }
        (wanted / (count as u32) as f32, count as u32)
    }

    #[inline]
    fn advance(&mut self, by: Vec3) {
        let add = |old: f64, change: f32| {
            let new = old + f64::from(change);
            if new.abs() <= 2.0 * f64::from(MAX_COORDINATE) {
                new
            } else {
                old
            }
        };
        let ([x, y, z], change) = (self.state.feet, self.frame.to_world(by));
        self.state.feet = [add(x, change.x), add(y, change.y), add(z, change.z)];
        self.moved += by;
        self.locate();
    }

    #[inline]
    fn locate(&mut self) {
        self.coarse = self.state.position();
        self.fine = beyond(self.coarse, self.state.feet);
        if !self.world.triggers.is_empty() {
            self.log.path.push(self.coarse);
        }
    }

    #[inline]
    fn finish(&mut self) {
        self.report.ground = match self.state.stance {
            Stance::Air | Stance::Placed => Ground::Air,
            Stance::Steep => Ground::Steep(self.ground_contact()),
            Stance::Wedged => Ground::Wedged(self.ground_contact()),
            Stance::Walkable => Ground::Walkable(self.ground_contact()),
        };
        self.report.crushed = self
            .state
            .crusher
            .and_then(|key| self.world.find(key))
            .map(|part| part.id);
    }

    #[inline]
    fn ground_contact(&mut self) -> Contact {
        let part = self.ground_part().map(|part| part.id);
        let support = &self.state.support;
        Contact {
            point: self.point_in_world(support.point),
            normal: self.frame.to_world(support.normal),
            part,
            tag: support.tag,
        }
    }

    #[inline]
    fn ground_part(&mut self) -> Option<&'a crate::world::Placed> {
        let part = self.log.find(self.world, self.state.support.part?)?;
        self.log.ground = Some(part.id);
        Some(part)
    }

    #[inline]
    fn point_in_world(&self, point: Vec3) -> Vec3 {
        self.coarse + (self.fine + self.frame.to_world(point))
    }
}

/// The part of a vector that is across up.
#[inline]
pub(super) fn level(vector: Vec3) -> Vec3 {
    Vec3::new(vector.x, 0.0, vector.z)
}
