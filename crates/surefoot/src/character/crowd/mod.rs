//! Many characters in one call, the solid ones as walls to each other.
//!
//! Each solid body may use half of the gap to each neighbour, as the gaps were when the step
//! began. So no two can take the same room, and no body's step depends on another's: any order,
//! and any number of threads, gives the same bits. What does depend on others follows on one thread:
//! [pushes](push), and the steps of those that stand on other bodies.

mod bodies;
mod index;
mod neighbours;
mod push;
mod solid;
mod threads;

pub use bodies::{Bodies, Bodies2, BodyHit, BodyHit2};
pub(crate) use {index::Solids, neighbours::BURIED, solid::Solid, threads::Threads};

use std::any::Any;

use self::neighbours::{Neighbours, bears, climb};
use self::push::{Pushes, Waves};
use self::threads::ROUND;
use super::mover::{Limit, Nudge, Scratch};
use super::state::level;
use super::step::{self, Core, Step};
use super::wish::Manner;
use super::{Character, Report, Wish};
use crate::math::{Vec2, Vec3, Vector};
use crate::spatial::Aabb;
use crate::world::World;

/// A crowd of this many no longer fits the processor's nearer caches...
const LARGE: usize = 2000;
/// ...so its memory is fetched ahead, by this many characters.
const AHEAD: usize = 3;

/// Steps many characters in one call, and keeps the [solid](super::Config::solid()) ones apart.
///
/// The characters stay the caller's. A crowd holds only an index and the last reports, so there
/// is nothing in it to save for a rollback.
#[derive(Clone, Debug, Default)]
pub struct Crowd<V: Vector = Vec3> {
    pub(crate) solids: Solids,
    /// One for each thread.
    workspaces: Vec<Workspace>,
    waves: Waves,
    /// Those that stand on others, from the lowest up.
    riders: Vec<usize>,
    outcomes: Vec<Outcome>,
    reports: Vec<Report<V>>,
    /// In 2D, the wishes and the reports in 3D. One that is read right after its conversion stalls the processor.
    lifted_wishes: Vec<Wish>,
    lifted_reports: Vec<Report>,
}

/// A [`Crowd`] in 2D.
pub type Crowd2 = Crowd<Vec2>;

impl<V: Vector> Crowd<V> {
    /// A crowd that has not stepped yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Steps each character by the wish at the same index, and gives their reports in that order.
    /// Characters past the last wish stand still.
    ///
    /// Solid bodies slide round each other, and push only by their [strength](super::Config::strength()) or when a part
    /// pushes them. Those that overlap all the same, such as two put down on one spot, part sideways.
    pub fn step(
        &mut self,
        world: &World<V>,
        characters: &mut [Character<V>],
        wishes: &[Wish<V>],
        dt: f32,
    ) -> &[Report<V>] {
        self.index(characters);
        self.step_indexed(world, characters, wishes, dt, Threads::One)
    }

    /// [`step`](Self::step) on the threads of rayon's current pool, with the same result to the bit.
    #[cfg(feature = "rayon")]
    pub fn par_step(
        &mut self,
        world: &World<V>,
        characters: &mut [Character<V>],
        wishes: &[Wish<V>],
        dt: f32,
    ) -> &[Report<V>] {
        // One scope, so that the pool's threads are woken once and not for each phase.
        rayon::scope(|_| {
            self.par_index(characters);
            self.step_indexed(world, characters, wishes, dt, Threads::All);
        });
        &self.reports
    }

    /// Notes where the solid characters are.
    pub(crate) fn index(&mut self, characters: &[Character<V>]) -> &Solids {
        self.solids.bodies.clear();
        if characters.iter().any(Character::is_solid) {
            let each = characters.iter().map(|one| Solid::of(&one.core));
            self.solids.bodies.extend(each);
        }
        self.solids.index();
        &self.solids
    }

    #[cfg(feature = "rayon")]
    pub(crate) fn par_index(&mut self, characters: &[Character<V>]) {
        use rayon::prelude::*;

        self.solids.bodies.clear();
        if characters.iter().any(Character::is_solid) {
            let each = characters
                .par_iter()
                .with_min_len(ROUND)
                .map(|one| Solid::of(&one.core));
            each.collect_into_vec(&mut self.solids.bodies);
        }
        self.solids.index();
    }

    /// For characters that have not moved since they were [indexed](Self::index).
    pub(crate) fn step_indexed(
        &mut self,
        world: &World<V>,
        characters: &mut [Character<V>],
        wishes: &[Wish<V>],
        dt: f32,
        threads: Threads,
    ) -> &[Report<V>] {
        let reports = (&mut self.reports as &mut dyn Any).downcast_mut();
        let reports = reports.unwrap_or(&mut self.lifted_reports);
        reports.resize(characters.len(), Report::default());
        if V::DIMENSIONS == 2 {
            let wishes = wishes.iter().take(characters.len());
            self.lifted_wishes.clear();
            self.lifted_wishes.extend(wishes.map(|wish| wish.cleaned()));
        }
        self.outcomes.resize(characters.len(), Outcome::default());
        let task = Task {
            solids: &self.solids,
            world,
            wishes,
            lifted_wishes: &self.lifted_wishes,
            seconds: step::seconds(dt),
        };
        let lists = (&mut *characters, &mut *reports, &mut self.outcomes);
        let runs = move |length| {
            let (characters, reports, outcomes) = lists;
            let lists = reports.chunks_mut(length).zip(outcomes.chunks_mut(length));
            characters.chunks_mut(length).zip(lists)
        };
        threads.share(
            &mut self.workspaces,
            runs,
            |workspace, first, (characters, (reports, outcomes))| {
                task.run_round(first, characters, reports, outcomes, workspace);
            },
        );
        if let Some(dt) = task.seconds.filter(|_| !self.solids.bodies.is_empty()) {
            let mut pushes = Pushes {
                world: &world.geometry,
                solids: &self.solids,
                characters,
                reports,
                outcomes: &mut self.outcomes,
                workspace: &mut self.workspaces[0],
                waves: &mut self.waves,
                dt,
            };
            pushes.pass_on(0..pushes.characters.len());
            task.step_riders(&mut self.riders, &mut pushes);
            pushes.pass_on(self.riders.iter().copied());
        }
        if V::DIMENSIONS == 2 {
            let lifted = self.lifted_reports.iter();
            self.reports.clear();
            self.reports.extend(lifted.map(|report| report.cast()));
        }
        &self.reports
    }

    /// The reports of the last step.
    pub fn reports(&self) -> &[Report<V>] {
        &self.reports
    }
}

/// What one thread needs to step one character after another.
#[derive(Clone, Debug, Default)]
struct Workspace {
    limits: Vec<Limit>,
    scratch: Scratch,
}

/// What a solid body's step leaves for the others.
#[derive(Clone, Copy, Debug, Default)]
struct Outcome {
    /// How far it was carried and pushed by parts.
    forced: Vec3,
    /// How far other bodies have pushed it since.
    pushed: Vec3,
    /// The move that weaker bodies kept it from.
    shove: Vec3,
    /// The longest move of those that have found it near their way.
    approach: f32,
    /// How often shoves have moved it.
    shoves: u8,
    /// Whether pushes reach it: it has stepped, and is not buried in a pile.
    takes_part: bool,
    /// Whether its step waits for that of the body that it stands on.
    rides: bool,
    is_placed: bool,
    is_free: bool,
}

struct Task<'a, V: Vector> {
    solids: &'a Solids,
    world: &'a World<V>,
    wishes: &'a [Wish<V>],
    lifted_wishes: &'a [Wish],
    seconds: Option<f32>,
}

impl<V: Vector> Task<'_, V> {
    /// Steps at most a round of the characters, which begins at index `first`.
    fn run_round(
        &self,
        first: usize,
        characters: &mut [Character<V>],
        reports: &mut [Report],
        outcomes: &mut [Outcome],
        workspace: &mut Workspace,
    ) {
        let is_large = self.wishes.len() >= LARGE;
        // The offsets of those that need the mover: in the air from the front, on the ground from the back.
        let (mut waiting, mut airborne, mut grounded) = ([0_u8; ROUND], 0, ROUND);
        for (offset, report) in reports.iter_mut().enumerate() {
            if is_large {
                fetch_ahead(characters.get(offset + 1), characters.get(offset + AHEAD));
            }
            let (core, mut spare) = (&mut characters[offset].core, None);
            let wish = self.wish_of(first + offset, &mut spare);
            if core.body.config.solid {
                let near = self.survey(first + offset, core, wish, workspace);
                outcomes[offset] = if near.carrier.is_some() && self.moves(wish) {
                    // One that stands on it may step first, and must not find the last step's report.
                    *report = Report::default();
                    Outcome {
                        rides: true,
                        ..Outcome::default()
                    }
                } else {
                    self.step_solid(core, wish, near, workspace, report)
                };
            } else if !core.step_quickly(&mut workspace.scratch, &self.step(wish, &[]), report) {
                if core.state.is_grounded() {
                    grounded -= 1;
                    waiting[grounded] = offset as u8;
                } else {
                    waiting[airborne] = offset as u8;
                    airborne += 1;
                }
                let around_feet = || {
                    Aabb::around(
                        core.state.position(),
                        Vec3::splat(1.25 * core.body.config.radius),
                    )
                };
                core.cache.fetch_packets(&self.world.geometry, around_feet);
            }
        }
        for &offset in waiting[..airborne].iter().chain(&waiting[grounded..]) {
            let offset = usize::from(offset);
            characters[offset].core.step_fully(
                &mut workspace.scratch,
                &self.step(self.wish_of(first + offset, &mut None), &[]),
                &mut reports[offset],
            );
        }
    }

    fn survey(
        &self,
        index: usize,
        core: &Core,
        wish: &Wish,
        workspace: &mut Workspace,
    ) -> Neighbours {
        let dt = self.seconds.unwrap_or(0.0);
        self.solids
            .survey(index, core, wish, dt, &mut workspace.limits)
    }

    fn moves(&self, wish: &Wish) -> bool {
        self.seconds.is_some() && wish.manner != Manner::Placed
    }

    /// Within the workspace's limits.
    #[inline]
    fn step_solid(
        &self,
        core: &mut Core,
        wish: &Wish,
        near: Neighbours,
        Workspace { limits, scratch }: &mut Workspace,
        report: &mut Report,
    ) -> Outcome {
        let (moves, dt) = (self.moves(wish), self.seconds.unwrap_or(0.0));
        if moves && core.state.is_perched() && near.carrier.is_none() {
            core.state.inherited = Vec3::ZERO;
        }
        // In a pile it has not seen all that is in its way.
        let held = near
            .is_buried
            .then(|| wish.with_velocity(Vec3::ZERO).displace(Vec3::ZERO));
        let wish = held.as_ref().unwrap_or(wish);
        core.log.forced = Vec3::ZERO;
        core.step(scratch, &self.step(wish, limits), report);
        let mut outcome = Outcome {
            forced: core.log.forced,
            takes_part: !near.is_buried,
            is_placed: !moves,
            is_free: wish.manner == Manner::Free,
            ..Outcome::default()
        };
        if moves && near.shove > 0.0 {
            let (_, mut wanted) = wish.in_frame(&core.frame, dt);
            let mut made = core.frame.to_local(report.velocity) * dt;
            if !(outcome.is_free || core.body.config.top_down) {
                (wanted, made) = (level(wanted), level(made));
            }
            let (strength, is_perched) = (core.body.config.strength, core.state.is_perched());
            let is_weaker = |limit: &Limit| self.solids.bodies[limit.character].strength < strength;
            if limits.iter().any(|limit| {
                limit.plane.depth(wanted) > 0.0 && is_weaker(limit) && !(is_perched && bears(limit))
            }) {
                outcome.shove = core.frame.to_world((wanted - made) * near.shove);
            }
        }
        if moves && near.parting != Vec3::ZERO {
            let parting = Nudge {
                by: near.parting,
                is_guarded: true,
                ..Nudge::default()
            };
            core.nudge(scratch, &self.world.geometry, parting, report);
        }
        outcome
    }

    /// Steps those that stand on other bodies, each after its carrier and with the move of its head.
    fn step_riders(&self, riders: &mut Vec<usize>, pushes: &mut Pushes<V>) {
        let bodies = &self.solids.bodies;
        let rides = |&index: &usize| bodies[index].exists() && pushes.outcomes[index].rides;
        riders.clear();
        riders.extend((0..bodies.len()).filter(rides));
        let height = |index: usize| bodies[index].centre.dot(bodies[index].up.into());
        riders.sort_unstable_by(|&a, &b| height(a).total_cmp(&height(b)).then(a.cmp(&b)));
        for &index in riders.iter() {
            let mut spare = None;
            let wish = self.wish_of(index, &mut spare);
            let near = self.survey(
                index,
                &pushes.characters[index].core,
                wish,
                pushes.workspace,
            );
            let Some(carrier) = near.carrier else {
                continue;
            };
            let (was, is) = (
                &bodies[carrier],
                Solid::of(&pushes.characters[carrier].core),
            );
            let head = is.offset_from(was) + is.up * is.half_height - was.up * was.half_height;
            // A stair or a crouch is no speed to leave with.
            let Report {
                velocity,
                carried,
                climbed,
                ..
            } = pushes.reports[carrier];
            let speed = velocity + carried - is.up * (climbed / pushes.dt);
            let (core, report) = (
                &mut pushes.characters[index].core,
                &mut pushes.reports[index],
            );
            let rise = climb(core, wish, pushes.dt, &mut pushes.workspace.limits);
            core.state.inherited = (head + core.state.up * rise) / pushes.dt;
            pushes.outcomes[index] = self.step_solid(core, wish, near, pushes.workspace, report);
            (core.state.inherited, report.carried) = (speed, speed);
        }
    }

    #[inline(always)]
    fn wish_of<'b>(&'b self, index: usize, spare: &'b mut Option<Wish>) -> &'b Wish {
        match self.wishes.get(index) {
            Some(_) if V::DIMENSIONS == 2 => &self.lifted_wishes[index],
            Some(wish) => wish.clean(spare),
            None => spare.insert(Wish::default()),
        }
    }

    #[inline(always)]
    fn step<'b>(&'b self, wish: &'b Wish, limits: &'b [Limit]) -> Step<'b> {
        Step {
            world: &self.world.geometry,
            wish,
            seconds: self.seconds,
            limits,
        }
    }
}

/// Asks for one character's lists, and for another character, whose lists are asked for later.
#[inline(always)]
fn fetch_ahead<V: Vector>(next: Option<&Character<V>>, later: Option<&Character<V>>) {
    if let Some(Core { cache, .. }) = next.map(|next| &next.core) {
        cache.fetch();
        later.inspect(|later| cache.fetcher.fetch(&later.core));
    }
}

impl<V: Vector> Character<V> {
    fn is_solid(&self) -> bool {
        self.core.body.config.solid
    }
}
