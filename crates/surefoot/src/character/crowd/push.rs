//! Passing a push from body to body, after all have stepped.
//!
//! A body's own move keeps to its half of each gap, but a part may carry or push it into a neighbour, and a
//! strong body shoves. Then a wave goes through the bodies: each makes way, by a real move, for those that the
//! wave has passed. Those that the level stops start a wave back. What is left after a few is a crush.

use std::ops::ControlFlow;

use super::index::Solids;
use super::solid::{Solid, Spacing};
use super::{Outcome, Workspace};
use crate::character::mover::{self, LEVERAGE, Limit, Nudge};
use crate::character::planes::{self, Plane};
use crate::character::report::{Bump, Contact};
use crate::character::state::{State, level};
use crate::character::step::Core;
use crate::character::{Character, Report};
use crate::math::scalar::{max, min};
use crate::math::{Vec3, Vector};
use crate::world::Geometry;

/// The waves to and fro before a row counts as stuck. A crowd that can squeeze out sideways needs a few.
const WAVES: u32 = 6;
/// Tries to get out of the way along walls: one, and one more for each side of a corner.
const TRIES: u32 = 3;
/// A body that shoves have moved this often in a step is a wall to further ones, so that they cost no more than the crowd's size.
const SHOVES: u8 = 8;
/// An overlap of this share of a skin is more than rounding.
const PRESS: f32 = 0.04;
/// An overlap of more skins than this is of bodies that were put into each other, which part by themselves.
const PUT: f32 = 4.0;
/// A body that a row leaves this many skins too little room is crushed. Less is left for them to part: it is only their skin.
const CRUSH: f32 = 1.0;
/// Bodies whose normal has turned by more than this cosine in a step may have passed through each other.
const SAME_SIDE: f32 = 0.7;
/// Advances toward the first touch of two bodies. Each gets nearly there, unless they only graze.
const ADVANCES: u32 = 8;

/// Lists that are kept between steps only so that a step need not allocate.
#[derive(Clone, Debug, Default)]
pub(super) struct Waves {
    /// For each body, the last wave that came to it, doubled, and one more once it has passed.
    marks: Vec<u64>,
    wave: u64,
    queue: Vec<usize>,
    stuck: Vec<usize>,
    /// The bodies near the one in hand.
    near: Vec<(usize, Spacing)>,
    planes: Vec<Plane>,
    /// How the bodies were before a shove.
    undo: Vec<(usize, State)>,
}

/// How hard a wave pushes.
#[derive(Clone, Copy, PartialEq)]
enum Force {
    /// This body moves only those that are weaker.
    Of(usize),
    Parts,
    /// The row is stuck both ways, so a body also slips out of a narrow wedge, a little at each wave.
    Squeezing,

    /// A body that cannot make way is pressed into the moving part that stops it.
    Crushing,
}

pub(super) struct Pushes<'a, V: Vector> {
    pub world: &'a Geometry,
    pub solids: &'a Solids,
    pub characters: &'a mut [Character<V>],
    pub reports: &'a mut [Report],
    pub outcomes: &'a mut [Outcome],
    pub workspace: &'a mut Workspace,
    pub waves: &'a mut Waves,
    pub dt: f32,
}

impl<V: Vector> Pushes<'_, V> {
    /// Parts these bodies from those that they were carried or pushed into, then has them shove.
    pub fn pass_on(&mut self, bodies: impl Iterator<Item = usize> + Clone) {
        self.waves.stuck.clear();
        bodies.clone().for_each(|index| self.find_origins(index));
        for wave in 0..WAVES {
            self.wave(if wave < 2 {
                Force::Parts
            } else {
                Force::Squeezing
            });
        }
        // One each way, since the part may be at either end.
        self.wave(Force::Crushing);
        self.wave(Force::Crushing);
        for index in bodies {
            if self.outcomes[index].shove != Vec3::ZERO && self.solids.bodies[index].exists() {
                self.shove(index);
            }
        }
    }

    /// Of each two that a force has brought together, the stronger stands firm, or else the one that was run into.
    fn find_origins(&mut self, index: usize) {
        let Outcome {
            forced, takes_part, ..
        } = self.outcomes[index];
        let own = &self.solids.bodies[index];
        if !(takes_part && own.exists()) || forced == Vec3::ZERO && !own.is_perched {
            return;
        }
        self.look_around(index, |other| own.is_perched || other.forced != forced);
        for &(other, Spacing { gap, normal }) in &self.waves.near {
            let theirs = &self.solids.bodies[other];
            let runs_in = normal.dot(forced + self.outcomes[other].forced) < 0.0;
            let gives_way =
                theirs.strength > own.strength || theirs.strength == own.strength && runs_in;
            if presses(own, theirs, gap) {
                self.waves.stuck.push(if gives_way { other } else { index });
            }
        }
    }

    /// Makes the rest of a strong body's move, as far as the weaker ones can be moved out of its way.
    fn shove(&mut self, index: usize) {
        self.waves.undo.clear();
        let (before, by) = (self.now(index), self.outcomes[index].shove);
        self.look_around_for(index, by.length(), |_| true);
        let solids = self.solids;
        self.limit(index, |other| {
            solids.bodies[other].strength >= before.strength
        });
        self.nudge(index, by, Force::Of(index));
        self.waves.stuck.clear();
        self.waves.stuck.push(index);
        for _ in 0..WAVES {
            self.wave(Force::Of(index));
        }
        if !self.waves.stuck.is_empty() {
            while let Some((index, state)) = self.waves.undo.pop() {
                let core = &mut self.characters[index].core;
                core.restore_in_step(state);
                core.nudge(
                    &mut self.workspace.scratch,
                    self.world,
                    Nudge::default(),
                    &mut self.reports[index],
                );
            }
        }
        let moved = self.now(index).offset_from(&before);
        self.reports[index].velocity += moved / self.dt;
    }

    /// Starts from the bodies that are stuck, and leaves those that then are.
    fn wave(&mut self, force: Force) {
        let Waves {
            marks,
            wave,
            queue,
            stuck,
            ..
        } = self.waves;
        if stuck.is_empty() {
            return;
        }
        marks.resize(self.characters.len(), 0);
        *wave += 2;
        let (queued, passed) = (*wave, *wave + 1);
        queue.clear();
        let is_new = |&index: &usize| std::mem::replace(&mut marks[index], queued) != queued;
        queue.extend(stuck.drain(..).filter(is_new));
        let mut next = 0;
        while let Some(&index) = self.waves.queue.get(next) {
            let is_free = self.make_way(index, force);
            let (own, waves) = (&self.solids.bodies[index], &mut *self.waves);
            waves.marks[index] = passed;
            next += 1;
            if !is_free {
                waves.stuck.push(index);
            }
            // The deepest was met first, so a row keeps its order however far it is pushed.
            waves.near.retain(|&(other, spacing)| {
                waves.marks[other] < queued && presses(own, &self.solids.bodies[other], spacing.gap)
            });
            waves
                .near
                .sort_unstable_by(|a, b| a.1.gap.total_cmp(&b.1.gap).then(a.0.cmp(&b.0)));
            for &(other, _) in &waves.near {
                waves.marks[other] = queued;
                waves.queue.push(other);
            }
        }
    }

    /// Moves a body out of those that the wave has passed, and gives whether that was done. Leaves its neighbours listed.
    fn make_way(&mut self, index: usize, force: Force) -> bool {
        self.look_around(index, |_| true);
        let Some((pusher, pressed)) = self.deepest(index) else {
            return true;
        };
        let strength = |index: usize| self.solids.bodies[index].strength;
        let is_too_strong =
            matches!(force, Force::Of(by) if by != index && strength(index) >= strength(by));
        let is_spent =
            matches!(force, Force::Of(by) if by != index) && self.outcomes[index].shoves >= SHOVES;
        if is_too_strong || is_spent || self.outcomes[index].is_placed {
            return false;
        }
        let (before, frame) = (self.now(index), self.characters[index].core.frame.clone());
        let state = &self.characters[index].core.state;
        // On the ground a body gives way on the level, and the height follows.
        let slope =
            (state.is_grounded() && !state.is_perched()).then_some(state.support.base.slope);
        let waves = &mut *self.waves;
        let behind = waves
            .near
            .iter()
            .filter(|(other, _)| waves.marks[*other] > waves.wave);
        waves.planes.clear();
        waves.planes.extend(behind.filter_map(|(_, spacing)| {
            let normal = frame.to_local(spacing.normal);
            let (normal, rate) =
                slope.map_or(Some((normal, 1.0)), |slope| mover::trace(normal, slope))?;
            Some(Plane {
                normal,
                offset: -spacing.gap / rate,
            })
        }));
        // Where two waves meet, the deeper goes on. Or each would turn back, and neither end feel all of the squeeze.
        if planes::nearest(&waves.planes, Vec3::ZERO).is_none() {
            let deepest = waves
                .planes
                .iter()
                .fold(0.0, |deepest, plane| max(plane.offset, deepest));
            waves.planes.retain(|plane| plane.offset == deepest);
        }
        let (mut moved, longest) = (Vec3::ZERO, LEVERAGE * -pressed.gap);
        for _ in 0..TRIES {
            let goal = planes::nearest(&self.waves.planes, Vec3::ZERO);
            let slips = matches!(force, Force::Squeezing | Force::Crushing);
            let goal = goal.filter(|goal| slips || goal.length() <= longest);
            let goal = goal.map(|goal| goal * min(longest / goal.length(), 1.0));
            let Some(goal) = goal.filter(|goal| *goal != moved) else {
                break;
            };
            self.workspace.limits.clear();
            self.nudge(index, frame.to_world(goal - moved), force);
            moved = frame.to_local(self.now(index).offset_from(&before));
            moved = if slope.is_some() { level(moved) } else { moved };
            let short = moved - goal;
            if short.length() <= self.characters[index].core.body.touch {
                break;
            }
            // Whatever stopped it is a wall for the next try.
            let normal = short.normalize_or_zero();
            self.waves.planes.push(Plane {
                normal,
                offset: normal.dot(moved),
            });
        }
        self.look_around(index, |_| true);
        if force == Force::Crushing {
            self.crush(index);
        }
        self.note_push(index, pusher, pressed, self.now(index).offset_from(&before));
        let slop = self.characters[index].core.body.slop;
        self.deepest(index)
            .is_none_or(|(_, left)| left.gap >= -slop)
    }

    fn crush(&mut self, index: usize) {
        let skin = self.characters[index].core.body.skin;
        if let Some((_, left)) = self
            .deepest(index)
            .filter(|(_, left)| left.gap < -CRUSH * skin)
        {
            let nudge = Nudge {
                by: left.normal * -left.gap,
                crushes: true,
                ..Nudge::default()
            };
            let (core, scratch) = (
                &mut self.characters[index].core,
                &mut self.workspace.scratch,
            );
            core.nudge(scratch, self.world, nudge, &mut self.reports[index]);
            self.look_around(index, |_| true);
        }
    }

    /// A push is a bump, and off the ground it lasts.
    fn note_push(&mut self, index: usize, pusher: usize, pressed: Spacing, moved: Vec3) {
        let (own, dt) = (self.now(index), self.dt);
        let Core {
            state, body, log, ..
        } = &mut self.characters[index].core;
        if !(state.is_grounded() || body.config.top_down || self.outcomes[index].is_free) {
            state.inherited += moved / dt;
        }
        let toward_pusher = self.solids.bodies[pusher].offset_from(&self.solids.bodies[index]);
        let along = toward_pusher
            .dot(own.up)
            .clamp(-own.half_height, own.half_height);
        let point = own.point() + own.up * along - pressed.normal * own.width();
        self.outcomes[index].pushed += moved;
        let depth = max(
            self.outcomes[index].pushed.dot(pressed.normal),
            -pressed.gap,
        );
        log.bumps
            .retain(|old| old.character != Some(pusher) || old.speed >= depth / dt);
        log.add_bump(Bump {
            contact: Contact {
                point,
                normal: pressed.normal,
                part: None,
                tag: 0,
            },
            speed: depth / dt,
            character: Some(pusher),
        });
    }

    /// Of the listed neighbours that the wave has passed, the one that presses most.
    fn deepest(&self, index: usize) -> Option<(usize, Spacing)> {
        let (bodies, waves) = (&self.solids.bodies, &*self.waves);
        let pressing = waves.near.iter().filter(|&&(other, Spacing { gap, .. })| {
            waves.marks[other] > waves.wave && presses(&bodies[index], &bodies[other], gap)
        });
        pressing.min_by(|a, b| a.1.gap.total_cmp(&b.1.gap)).copied()
    }

    /// Makes limits of the listed neighbours that are `walls`.
    fn limit(&mut self, index: usize, walls: impl Fn(usize) -> bool) {
        let frame = &self.characters[index].core.frame;
        let near = self.waves.near.iter().filter(|(other, _)| walls(*other));
        self.workspace.limits.clear();
        self.workspace
            .limits
            .extend(near.map(|&(character, Spacing { gap, normal })| Limit {
                plane: Plane {
                    normal: frame.to_local(normal),
                    offset: min(-gap, 0.0),
                },
                touching: false,
                point: Vec3::ZERO,
                character,
            }));
    }

    /// Within the workspace's limits. A body's ledge guard holds, unless a part leaves its row no other way.
    fn nudge(&mut self, index: usize, by: Vec3, force: Force) {
        let core = &mut self.characters[index].core;
        let is_guarded = matches!(force, Force::Of(_) | Force::Parts);
        if let Force::Of(_) = force {
            self.outcomes[index].shoves = self.outcomes[index].shoves.saturating_add(1);
            self.waves.undo.push((index, core.state));
        }
        let Workspace { limits, scratch } = self.workspace;
        let nudge = Nudge {
            by,
            limits,
            is_guarded,
            crushes: false,
        };
        core.nudge(scratch, self.world, nudge, &mut self.reports[index]);
    }

    fn now(&self, index: usize) -> Solid {
        Solid::of(&self.characters[index].core)
    }

    fn look_around(&mut self, index: usize, matters: impl Fn(&Outcome) -> bool) {
        self.look_around_for(index, 0.0, matters);
    }

    /// Lists the neighbours that a body has met in this step, or could meet in a further move of `more`.
    fn look_around_for(&mut self, index: usize, more: f32, matters: impl Fn(&Outcome) -> bool) {
        let (start, own) = (&self.solids.bodies[index], self.now(index));
        // It meets only those that have come at most as far as it has, and those that have found it by their own search.
        let way = own.offset_from(start).length() + more;
        let range = way + max(way, self.outcomes[index].approach) + own.width();
        let near = &mut self.waves.near;
        near.clear();
        let _ = self.solids.near(index, range, |other, was| {
            let outcome = &mut self.outcomes[other];
            if outcome.takes_part && matters(outcome) {
                outcome.approach = max(outcome.approach, way);
                let theirs = Solid::of(&self.characters[other].core);
                let spacing = meet([start, was], [&own, &theirs]);
                near.extend(spacing.map(|spacing| (other, spacing)));
            }
            ControlFlow::Continue(())
        });
    }
}

fn presses(own: &Solid, other: &Solid, gap: f32) -> bool {
    gap < -PRESS * min(own.skin, other.skin)
}

/// How two bodies lie after going straight from where they `were`. If they have passed into or through each other,
/// the gap is measured from the side on which they met. An overlap that they were put in does not count.
fn meet(were: [&Solid; 2], [own, other]: [&Solid; 2]) -> Option<Spacing> {
    let (from, to) = (were[0].offset_from(were[1]), own.offset_from(other));
    let (mut touch, end) = (own.spacing(other, from), own.spacing(other, to));
    let skin = min(own.skin, other.skin);
    let put = if touch.gap < -PUT * skin {
        touch.gap
    } else {
        0.0
    };
    let beyond = |Spacing { gap, normal }| {
        Some(Spacing {
            gap: gap - put,
            normal,
        })
    };
    if touch.normal == Vec3::ZERO {
        return None;
    } else if touch.normal.dot(end.normal) >= SAME_SIDE {
        return beyond(end);
    }
    let mut at = from;
    for _ in 0..ADVANCES {
        let (room, closing) = (touch.gap - put, -touch.normal.dot(to - at));
        if closing <= max(room, 0.0) {
            break;
        } else if room <= skin {
            return beyond(Spacing {
                gap: touch.gap - closing,
                ..touch
            });
        }
        at += (to - at) * (room / closing);
        touch = own.spacing(other, at);
    }
    beyond(end).filter(|end| end.normal != Vec3::ZERO)
}
