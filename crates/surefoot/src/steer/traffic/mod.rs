//! Stepping many agents, who keep out of each other's way.
//!
//! | phase | file | threads | what it does |
//! |---|---|---|---|
//! | aim | [`aim`] | one | asks each errand for its velocity, and shows each body to the others as a [`Presence`] |
//! | decide | [`decide`] | all | looks at its [`neighbours`], settles [who goes first](rank) or [comes to rest](gather), and [chooses a velocity](choice) that the real body can walk |
//! | get round | [`blockade`] | one | finds another way for those that standing bodies have stopped |
//! | step | [`Crowd`] | all | moves the bodies, and keeps them apart whatever was decided |
//!
//! An agent decides from what the others meant to do in the last step, so no decision depends on another of the same step.

mod aim;
mod blockade;
mod choice;
mod decide;
mod gather;
mod manoeuvre;
mod neighbours;
mod rank;
mod usher;

pub(crate) use self::manoeuvre::{Manoeuvre, Mode};

use self::aim::{Aim, Presence};
use self::decide::{Scene, Workspace};
use super::{Agent, passes};
use crate::character::crowd::Threads;
use crate::math::{Vec2, Vec3, Vector};
use crate::route::Map;
use crate::{Bodies, Character, Crowd, Report, Wish, World};

/// Steps a crowd of [agents](Agent) in one call: their routes, their avoidance and their bodies.
///
/// The characters and agents stay the caller's, and there is nothing in it to save for a rollback.
#[doc(alias("local avoidance", "crowd simulation", "RVO"))]
#[derive(Clone, Debug, Default)]
pub struct Traffic<V: Vector = Vec3> {
    crowd: Crowd<V>,
    aims: Vec<Aim>,
    presences: Vec<Presence>,
    wishes: Vec<Wish<V>>,
    /// One for each thread.
    workspaces: Vec<Workspace>,
}

/// A [`Traffic`] in 2D.
pub type Traffic2 = Traffic<Vec2>;

impl<V: Vector> Traffic<V> {
    /// A traffic that has not stepped yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Steps each character as the agent at the same index wants, and gives their reports in that order.
    /// Characters past the last agent stand still. If `dt` is zero, negative or not finite, nothing changes.
    ///
    /// Call [`Map::update`] before it in a level that changes. Agents that follow waypoints need no map.
    pub fn step(
        &mut self,
        world: &World<V>,
        maps: &mut [Map<V>],
        characters: &mut [Character<V>],
        agents: &mut [Agent<V>],
        dt: f32,
    ) -> &[Report<V>] {
        self.crowd.index(characters);
        self.aim(maps, characters, agents, dt);
        self.steer(world, maps, characters, agents, dt, Threads::One);
        self.crowd.reports()
    }

    /// [`step`](Self::step) on the threads of rayon's current pool, with the same result to the bit.
    #[cfg(feature = "rayon")]
    pub fn par_step(
        &mut self,
        world: &World<V>,
        maps: &mut [Map<V>],
        characters: &mut [Character<V>],
        agents: &mut [Agent<V>],
        dt: f32,
    ) -> &[Report<V>] {
        // One scope, so that the pool's threads are woken once and not for each phase.
        rayon::scope(|_| {
            self.crowd.par_index(characters);
            self.aim(maps, characters, agents, dt);
            self.steer(world, maps, characters, agents, dt, Threads::All);
        });
        self.crowd.reports()
    }

    /// The reports of the last step.
    pub fn reports(&self) -> &[Report<V>] {
        self.crowd.reports()
    }

    /// As [`Crowd::bodies`].
    pub fn bodies<'a>(&'a mut self, characters: &'a [Character<V>]) -> Bodies<'a, V> {
        self.crowd.bodies(characters)
    }

    fn aim(
        &mut self,
        maps: &mut [Map<V>],
        characters: &[Character<V>],
        agents: &mut [Agent<V>],
        dt: f32,
    ) {
        self.aims.clear();
        self.presences.clear();
        for (character, agent) in characters.iter().zip(agents).filter(|_| passes(dt)) {
            let aim = agent.aim(maps, character, dt);
            self.presences
                .push(Presence::of(agent, &aim, character, dt));
            self.aims.push(aim);
        }
        self.presences.resize(characters.len(), Presence::default());
    }

    fn steer(
        &mut self,
        world: &World<V>,
        maps: &[Map<V>],
        characters: &mut [Character<V>],
        agents: &mut [Agent<V>],
        dt: f32,
        threads: Threads,
    ) {
        let count = self.aims.len();
        self.wishes.resize(count, Wish::default());
        let scene = Scene {
            world: &world.geometry,
            solids: &self.crowd.solids,
            presences: &self.presences,
            dt,
        };
        let (bodies, minds, aims, wishes) = (
            &mut characters[..count],
            &mut agents[..count],
            &mut self.aims,
            &mut self.wishes,
        );
        let runs = move |length| {
            let (bodies, minds, aims, wishes) = (bodies, minds, aims, wishes);
            let lists = aims.chunks_mut(length).zip(wishes.chunks_mut(length));
            bodies
                .chunks_mut(length)
                .zip(minds.chunks_mut(length))
                .zip(lists)
        };
        threads.share(
            &mut self.workspaces,
            runs,
            |workspace, first, ((bodies, minds), (aims, wishes))| {
                for (offset, (character, agent)) in bodies.iter_mut().zip(minds).enumerate() {
                    let aim = &mut aims[offset];
                    scene.decide(first + offset, character, agent, aim, workspace);
                    wishes[offset] = agent.make_wish(aim, character, dt);
                }
            },
        );
        for (index, aim) in self
            .aims
            .iter()
            .enumerate()
            .filter(|(_, aim)| aim.blocker.is_some())
        {
            scene.get_round(
                index,
                &mut characters[index],
                &mut agents[index],
                aim,
                maps,
                &mut self.workspaces[0],
            );
        }
        let reports = self
            .crowd
            .step_indexed(world, characters, &self.wishes, dt, threads);
        for (((agent, aim), character), report) in agents
            .iter_mut()
            .zip(&self.aims)
            .zip(&*characters)
            .zip(reports)
        {
            agent.take_report(aim, character, report);
        }
    }
}
