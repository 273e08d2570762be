//! Many characters in one call, the solid ones as walls to each other.
//!
//! Each solid body may use half of the gap to each neighbour, as the gaps were when the step
//! began. So no two can take the same room, and no body's step depends on another's: any order,
//! and any number of threads, gives the same bits.

mod bodies;
mod solid;

pub use bodies::{Bodies, Bodies2, BodyHit, BodyHit2};

use self::solid::{Solid, Solids};
use super::mover::{Limit, Scratch};
use super::step::{self, Core, Step};
use super::{Character, Report, Wish};
use crate::math::{Vec2, Vec3, Vector};
use crate::spatial::Aabb;
use crate::world::World;

/// Characters for each task of a parallel step: enough to hide the cost of handing it out.
#[cfg(feature = "rayon")]
const TASK: usize = 64;

/// A crowd of this many no longer fits the processor's nearer caches...
const LARGE: usize = 2000;
/// ...so its memory is fetched ahead, by this many characters.
const AHEAD: usize = 3;
/// Characters that take their quick steps first and their full ones after. Like steps in a row
/// keep the processor's guesses right and its code at hand; this many are still in its cache then.
const ROUND: usize = 1 << u8::BITS;

/// Steps many characters in one call, and keeps the [solid](super::Config::solid()) ones apart.
///
/// The characters stay the caller's. A crowd holds only an index and the last reports, so there
/// is nothing in it to save for a rollback.
#[derive(Clone, Debug, Default)]
pub struct Crowd<V: Vector = Vec3> {
    solids: Solids,
    workspace: Workspace,
    reports: Vec<Report<V>>,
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
    /// Solid bodies slide round each other and never push. Those that overlap all the same, such
    /// as two put down on one spot, part sideways.
    pub fn step(
        &mut self,
        world: &World<V>,
        characters: &mut [Character<V>],
        wishes: &[Wish<V>],
        dt: f32,
    ) -> &[Report<V>] {
        self.solids.bodies.clear();
        if characters.iter().any(Character::is_solid) {
            self.solids.bodies.extend(
                characters
                    .iter()
                    .map(|character| Solid::of(&character.core)),
            );
        }
        self.reports.resize(characters.len(), Report::default());
        let task = Task::new(&mut self.solids, world, wishes, dt);
        task.run(0, characters, &mut self.reports, &mut self.workspace);
        &self.reports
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
        use rayon::prelude::*;

        // One scope, so that the pool's threads are woken once and not for each phase.
        rayon::scope(|_| {
            if characters.iter().any(Character::is_solid) {
                let bodies = characters
                    .par_iter()
                    .with_min_len(TASK)
                    .map(|character| Solid::of(&character.core));
                bodies.collect_into_vec(&mut self.solids.bodies);
            } else {
                self.solids.bodies.clear();
            }
            self.reports.resize(characters.len(), Report::default());
            let task = Task::new(&mut self.solids, world, wishes, dt);
            let groups = characters
                .par_chunks_mut(TASK)
                .zip(self.reports.par_chunks_mut(TASK))
                .enumerate();
            groups.for_each_init(
                Workspace::default,
                |workspace, (group, (characters, reports))| {
                    task.run(group * TASK, characters, reports, workspace)
                },
            );
        });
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

struct Task<'a, V: Vector> {
    solids: &'a Solids,
    world: &'a World<V>,
    wishes: &'a [Wish<V>],
    seconds: Option<f32>,
}

impl<'a, V: Vector> Task<'a, V> {
    /// For solids that have just been listed.
    fn new(solids: &'a mut Solids, world: &'a World<V>, wishes: &'a [Wish<V>], dt: f32) -> Self {
        solids.index();
        Self {
            solids,
            world,
            wishes,
            seconds: step::seconds(dt),
        }
    }

    /// Steps a run of the characters, which begins at index `first`.
    fn run(
        &self,
        first: usize,
        characters: &mut [Character<V>],
        reports: &mut [Report<V>],
        workspace: &mut Workspace,
    ) {
        let rounds = characters.chunks_mut(ROUND).zip(reports.chunks_mut(ROUND));
        for (round, (characters, reports)) in rounds.enumerate() {
            self.run_round(first + round * ROUND, characters, reports, workspace);
        }
    }

    fn run_round(
        &self,
        first: usize,
        characters: &mut [Character<V>],
        reports: &mut [Report<V>],
        Workspace { limits, scratch }: &mut Workspace,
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
                let mut wish = *wish;
                limits.clear();
                self.solids.limit(
                    first + offset,
                    core,
                    &mut wish,
                    self.seconds.unwrap_or(0.0),
                    limits,
                );
                core.step(scratch, &self.step(&wish, limits), report);
            } else if !core.step_quickly(&self.step(wish, &[]), report) {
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
                scratch,
                &self.step(self.wish_of(first + offset, &mut None), &[]),
                &mut reports[offset],
            );
        }
    }

    #[inline(always)]
    fn wish_of<'b>(&'b self, index: usize, spare: &'b mut Option<Wish>) -> &'b Wish {
        match self.wishes.get(index) {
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
