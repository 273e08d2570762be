//! One agent's decision: whom it makes way for, whether it is as near to its goal as it will get, and how it walks.

use super::aim::{Aim, Presence, is_along};
use super::choice::{Bound, Choice, Disc};
use super::neighbours::Near;
use super::rank::Role;
use super::{Manoeuvre, Mode};
use crate::Character;
use crate::character::crowd::Solids;
use crate::character::planes::{self, Plane};
use crate::character::rehearsal::{Barrier, Rehearsal};
use crate::math::scalar::{max, min};
use crate::math::{Vec2, Vec3, Vector};
use crate::steer::agent::{Agent, Errand};
use crate::steer::floor::Floor;
use crate::world::Geometry;

/// The seconds between an agent's decisions, so that it behaves alike at any tick rate from 15 Hz up.
pub(super) const INTERVAL: f32 = 1.0 / 15.0;
/// Agents take turns to decide, in this many groups.
const GROUPS: usize = 4;
/// It closes the gap to a body in no fewer seconds than these.
const GENTLY: f32 = 0.15;
/// A velocity is rehearsed for these seconds, and given up for another this often.
const REHEARSED: f32 = 0.25;
const REHEARSALS: usize = 3;
/// After getting nowhere for these seconds it looks for a way round a standing body;
/// and gives up its turn, since those that should make way may have nowhere to go.
const BLOCKED_AFTER: f32 = 0.5;
const CONCEDE_AFTER: f32 = 1.5;
/// After these it gives up a detour, and after these it takes a body that it touches to have wedged it.
const DETOUR_FAILS: f32 = 1.2;
const WEDGED_AFTER: f32 = 0.2;
/// It touches a body within this share of its radius.
const TOUCHING: f32 = 0.1;
/// One that has made way at its goal, or where it leaps, goes back there once nobody has pressed on it for these seconds.
const STAYS_ASIDE: f32 = 0.4;
/// One that rests would rather step out of another's path at this share of its speed than be driven along it.
const STEPS_ASIDE: f32 = 0.5;
/// After these seconds of calm it claims its turn again.
const RECOVERY: f32 = 2.0;

/// After this many setbacks at standing bodies it looks for a way round only when it gives up its turn.
const SETBACKS: u32 = 3;

/// All that every agent sees.
#[derive(Clone, Copy)]
pub(super) struct Scene<'a> {
    pub world: &'a Geometry,
    pub solids: &'a Solids,
    pub presences: &'a [Presence],
    pub dt: f32,
}

/// What one thread needs to decide for one agent after another.
#[derive(Clone, Debug, Default)]
pub(super) struct Workspace {
    pub rehearsal: Rehearsal,
    pub cluster: Vec<usize>,
    /// The nearest first.
    pub near: Vec<Near>,
    pub discs: Vec<Disc>,
    bounds: Vec<Bound>,
    planes: Vec<Plane>,
}

/// One agent as it decides. Velocities are shares of its speed.
pub(super) struct Decision<'a> {
    pub scene: Scene<'a>,
    pub index: usize,
    pub floor: Floor,
    pub feet: Vec3,
    pub radius: f32,
    pub speed: f32,
    pub inherited: Vec3,
    pub preferred: Vec2,
}

impl Scene<'_> {
    #[inline]
    pub fn decide<V: Vector>(
        self,
        index: usize,
        character: &mut Character<V>,
        agent: &mut Agent<V>,
        aim: &mut Aim,
        workspace: &mut Workspace,
    ) {
        let (manoeuvre, speed) = (&mut agent.manoeuvre, agent.traveller.speed);
        if aim.role == Role::Unyielding || !character.core.body.config.solid {
            (manoeuvre.mode, manoeuvre.leader, manoeuvre.holds_back) = (Mode::Free, None, false);
            (manoeuvre.has_gathered, manoeuvre.aside, manoeuvre.ushers_to) = (false, 0.0, None);
            return;
        }
        manoeuvre.note_headway(aim.controls.velocity, self.dt);
        manoeuvre.holds_back = aim
            .leap
            .is_some_and(|leap| self.is_leap_barred(index, character, leap, aim));
        let first = || INTERVAL * (index % GROUPS) as f32 / GROUPS as f32;
        let wait = manoeuvre.wait.unwrap_or_else(first) - self.dt;
        // The step that comes nearest to the time.
        let is_due = wait < -self.dt / 2.0;
        manoeuvre.wait = Some(if is_due {
            max(wait + INTERVAL, -INTERVAL)
        } else {
            wait
        });
        if !is_due {
            return;
        }

        let floor = Floor::of(character);
        let mut decision = Decision {
            scene: self,
            index,
            floor,
            feet: character.position().to_vec3(),
            radius: character.radius(),
            speed,
            inherited: character.core.state.inherited,
            preferred: floor.flatten(aim.controls.velocity) / speed,
        };
        decision.look_around(&mut workspace.near);
        let (errand, rehearsal) = (&agent.errand, &mut workspace.rehearsal);
        decision.gather(manoeuvre, aim, &workspace.near, |way| {
            rehearsal
                .walk(&mut character.core, self.world, *way, |tag| {
                    errand.bars(tag)
                })
                .is_none()
        });
        if let (Errand::Path(path), Some(point)) = (&mut agent.errand, aim.passing)
            && let Some(near) = decision.taker_of(point, &workspace.near)
        {
            let next = (path.trip.waypoint as usize + 1) % path.points.len();
            let rehearsal = &mut workspace.rehearsal;
            let is_open = |way: &Vec3| {
                rehearsal
                    .walk(&mut character.core, self.world, *way, |_| false)
                    .is_none()
            };
            let round = decision
                .round_bend(near, [point, path.points[next].to_vec3()])
                .filter(is_open);
            (path.trip.waypoint, manoeuvre.detour) =
                (next as u32, round.map(|way| decision.feet + way));
        }
        let (errand, rehearsal) = (&agent.errand, &mut workspace.rehearsal);
        decision.usher(manoeuvre, &workspace.near, |way| {
            let barrier =
                rehearsal.walk(&mut character.core, self.world, way, |tag| errand.bars(tag));
            barrier.is_none()
        });
        manoeuvre.is_queuing = workspace
            .near
            .iter()
            .any(|near| decision.waits_behind(near));
        let (rank, aside) = decision.find_rank(&workspace.near);
        manoeuvre.leader = rank.leader();
        if (manoeuvre.reached.is_some() || aim.leap.is_some()) && manoeuvre.leader.is_some() {
            manoeuvre.aside = max(manoeuvre.aside, STAYS_ASIDE);
            manoeuvre.ushers_to = None;
        }
        let is_waiting = decision.list_discs(rank, aim.horizon(&agent.traveller), workspace);
        decision.review(manoeuvre, aim, is_waiting, &workspace.near);

        let is_clear = workspace
            .discs
            .iter()
            .all(|disc| disc.threat(decision.preferred) == 0.0);
        // Its way may lead along a wall, and that into a body.
        let is_wedged = is_clear
            && manoeuvre.stalled > WEDGED_AFTER
            && workspace
                .near
                .first()
                .is_some_and(|near| decision.touches(near));
        if is_clear && !is_wedged {
            manoeuvre.mode = if manoeuvre.mode == Mode::Free {
                Mode::Free
            } else {
                Mode::Rejoining
            };
            return;
        }
        if decision.preferred == Vec2::ZERO {
            decision.preferred = aside * STEPS_ASIDE;
        }
        let last = if manoeuvre.mode == Mode::Avoiding {
            manoeuvre.intent
        } else {
            manoeuvre.velocity
        };
        let errand = &agent.errand;
        let intent = decision.choose(
            floor.flatten(last) / speed,
            manoeuvre.leader.is_none()
                && manoeuvre.detour.or(manoeuvre.ushers_to).is_none()
                && !is_wedged,
            workspace,
            |rehearsal, way| {
                rehearsal.walk(&mut character.core, self.world, way, |tag| errand.bars(tag))
            },
        );
        let target = decision.soften(intent, workspace);
        [manoeuvre.intent, manoeuvre.target] = [intent, target].map(|share| {
            // Speeds that are worlds apart may have overflowed.
            floor.lift(share.normalize_or_zero() * min(share.length(), 1.0) * speed)
        });
        manoeuvre.mode = Mode::Avoiding;
    }
}

impl Decision<'_> {
    fn touches(&self, near: &Near) -> bool {
        near.gap < TOUCHING * self.radius
    }

    /// What to do about getting nowhere.
    fn review(&self, manoeuvre: &mut Manoeuvre, aim: &mut Aim, is_waiting: bool, near: &[Near]) {
        if manoeuvre.calm > RECOVERY {
            (manoeuvre.concessions, manoeuvre.setbacks) = (0, 0);
        }
        // One at its side may wedge it against a wall.
        let mut in_the_way = near.iter().filter(|near| {
            near.gap < self.radius && self.preferred.dot(near.offset) > 0.0 || self.touches(near)
        });
        let stands = |near: &&Near| {
            self.presence(near).role == Role::Unyielding && !self.presence(near).is_walking
        };
        let blocker = in_the_way
            .clone()
            .find(stands)
            .filter(|near| !self.is_quarry(near));
        if manoeuvre.stalled >= BLOCKED_AFTER && manoeuvre.setbacks < SETBACKS {
            aim.blocker = aim.blocker.or(blocker.map(|near| near.index as u32));
        }
        if manoeuvre.stalled > DETOUR_FAILS {
            manoeuvre.detour = None;
        }
        if is_waiting || manoeuvre.leader.is_some() {
            // Only its own turn counts.
            manoeuvre.stalled = min(manoeuvre.stalled, BLOCKED_AFTER);
        } else if let Some(most) = in_the_way
            .clone()
            .map(|near| self.presence(near).concessions)
            .max()
            && manoeuvre.stalled > CONCEDE_AFTER
        {
            // If only those at rest are in its way, they have had their turn.
            let is_over = manoeuvre.concessions > most.into()
                && in_the_way.all(|near| self.presence(near).role != Role::Going);
            manoeuvre.concessions = if is_over {
                0
            } else {
                (manoeuvre.concessions.max(most.into()) + 1).min(255)
            };
            manoeuvre.stalled = BLOCKED_AFTER;
            aim.blocker = blocker.map(|near| near.index as u32);
        }
    }

    /// The best velocity that the real body can walk.
    fn choose(
        &self,
        last: Vec2,
        is_proven: bool,
        workspace: &mut Workspace,
        mut rehearse: impl FnMut(&mut Rehearsal, Vec3) -> Option<Barrier>,
    ) -> Vec2 {
        let Workspace {
            discs,
            bounds,
            rehearsal,
            ..
        } = workspace;
        bounds.clear();
        if self.floor.is_line {
            bounds.extend([Vec2::Y, -Vec2::Y].map(|normal| Bound { normal, most: 0.0 }));
        }
        let (reach, mut tries) = (self.speed * max(REHEARSED, self.scene.dt), 0..REHEARSALS);
        loop {
            let best = Choice {
                preferred: self.preferred,
                last,
                discs,
                bounds,
                is_proven,
            }
            .best();
            let way = self.floor.lift(best * reach);
            let barrier = (!(best == Vec2::ZERO
                || is_proven && is_along(best.to_vec3(), self.preferred.to_vec3()))
                && tries.next().is_some())
            .then(|| rehearse(rehearsal, way))
            .flatten();
            let Some(barrier) = barrier else { return best };
            bounds.push(Bound {
                normal: self.floor.flatten(barrier.normal),
                most: max(barrier.distance, 0.0) / reach,
            });
        }
    }

    /// The nearest velocity that comes up gently to each neighbour.
    fn soften(
        &self,
        intent: Vec2,
        Workspace {
            near,
            bounds,
            planes,
            ..
        }: &mut Workspace,
    ) -> Vec2 {
        let gently = near
            .iter()
            .take_while(|near| near.gap < GENTLY * self.speed)
            .filter(|near| !self.can_shove(near))
            .map(|near| {
                let normal = near.offset.normalize_or_zero();
                let leaves = max(normal.dot(self.relative(self.presence(near).made)), 0.0);
                Bound {
                    normal,
                    most: max(near.gap, 0.0) / (GENTLY * self.speed) + leaves,
                }
            });
        planes.clear();
        planes.extend(
            bounds
                .iter()
                .copied()
                .chain(gently)
                .map(|Bound { normal, most }| Plane {
                    normal: -normal.to_vec3(),
                    offset: -most,
                }),
        );
        planes::nearest(planes, intent.to_vec3()).map_or(Vec2::ZERO, Vec2::from_vec3)
    }
}
