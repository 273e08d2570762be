//! The bodies near an agent: which it heeds, which it makes way for, and which it waits behind.

use std::ops::ControlFlow;

use super::aim::{HORIZON, Presence};
use super::choice::Disc;
use super::decide::{Decision, Workspace};
use super::rank::{Rank, Role};
use crate::character::crowd::BURIED;
use crate::math::scalar::{max, min};
use crate::math::{Vec2, Vec3};

/// It heeds this many of the nearest bodies...
const HEEDED: usize = 10;
/// ...within this many horizons of its walk, but within this range of its radii.
const RANGE: (f32, [f32; 2]) = (1.3, [3.0, 16.0]);
/// Bodies are on one floor if the square of their difference in height is under this share of that at which they part.
const SAME_FLOOR: f32 = 0.8;
/// The gap that it likes to keep, as a share of the smaller radius.
pub(super) const COMFORT: f32 = 0.25;
/// It lets a gap shrink by this share of its radius, which is more than rounding.
const AT_EASE: f32 = 1e-3;
/// A body that rests makes way, and any borrows a rank, only for one that will be there within these seconds.
pub(super) const SOON: f32 = 0.5;

/// A neighbour, on the floor.
#[derive(Clone, Copy, Debug)]
pub(super) struct Near {
    pub index: usize,
    pub offset: Vec2,
    /// The sum of the two radii, and the gap.
    pub radii: f32,
    pub gap: f32,
}

impl Decision<'_> {
    pub fn look_around(&self, near: &mut Vec<Near>) {
        let (solids, mut overlaps) = (self.scene.solids, 0);
        let (own, [least, most]) = (
            &solids.bodies[self.index],
            RANGE.1.map(|radii| radii * self.radius),
        );
        let range = max(min(RANGE.0 * HORIZON * self.speed, most), least);
        near.clear();
        let _ = solids.near(self.index, range, |index, other| {
            let apart = other.offset_from(own);
            let (offset, radii) = (self.floor.flatten(apart), own.width() + other.width());
            let height = own.half_height + other.half_height + own.rounding + other.rounding;
            let gap = offset.length() - radii;
            let is_on_this_floor =
                (apart - self.floor.lift(offset)).length_squared() < SAME_FLOOR * height * height;
            let furthest = near.get(HEEDED - 1).map_or(range, |last| last.gap);
            if is_on_this_floor && gap < furthest {
                near.truncate(HEEDED - 1);
                near.insert(
                    near.partition_point(|nearer| nearer.gap <= gap),
                    Near {
                        index,
                        offset,
                        radii,
                        gap,
                    },
                );
            }
            overlaps += u32::from(is_on_this_floor && gap < 0.0);
            if overlaps < BURIED {
                ControlFlow::Continue(())
            } else {
                ControlFlow::Break(())
            }
        });
    }

    pub fn presence(&self, near: &Near) -> &Presence {
        &self.scene.presences[near.index]
    }

    /// A velocity of the world as this body sees it.
    pub fn relative(&self, velocity: Vec3) -> Vec2 {
        self.floor.flatten(velocity - self.inherited) / self.speed
    }

    /// Whether a neighbour does not make way by itself, but is weaker.
    pub fn can_shove(&self, near: &Near) -> bool {
        let bodies = &self.scene.solids.bodies;
        self.presence(near).role == Role::Unyielding
            && bodies[near.index].strength < bodies[self.index].strength
    }

    pub fn way_to(&self, point: Vec3) -> Vec2 {
        self.floor.flatten(point - self.feet)
    }

    fn disc(&self, near: &Near, velocity: Vec3, horizon: f32, is_superior: bool) -> Disc {
        let comfort = COMFORT * min(self.radius, near.radii - self.radius);
        Disc {
            offset: near.offset / self.speed,
            velocity: self.relative(velocity),
            // Standing still beside a body that does is no threat.
            clearance: (near.radii + min(comfort, near.gap) - AT_EASE * self.radius) / self.speed,
            horizon,
            is_superior,
        }
    }

    /// Of two equals who go the same way, how far the neighbour is ahead; 0 for any others.
    fn lead_of(&self, near: &Near) -> f32 {
        let (own, other) = (&self.scene.presences[self.index], self.presence(near));
        let are_equals =
            other.role == Role::Going && (own.role, own.priority) == (other.role, other.priority);
        match are_equals && own.heading.dot(other.heading) > 0.0 {
            true => self
                .floor
                .flatten(own.heading + other.heading)
                .dot(near.offset),
            false => 0.0,
        }
    }

    pub fn waits_behind(&self, near: &Near) -> bool {
        let disc = || self.disc(near, self.presence(near).made, SOON, true);
        near.gap < self.radius && self.lead_of(near) > 0.0 && disc().threat(self.preferred) > 0.0
    }

    /// It does not make way for one who queues behind it, nor for the sake of one who comes to the goal that it rests at.
    /// Nor does it go on trying to get round one that it can shove.
    fn ignores(&self, near: &Near) -> bool {
        let (presences, leader) = (self.scene.presences, self.presence(near).leader);
        if presences[self.index].role == Role::Resting {
            let index = leader.map_or(near.index, |(leader, _)| leader as usize);
            return index < presences.len()
                && self.shares_goal(near)
                && self.shares_goal(&Near { index, ..*near });
        }
        leader.is_none() && self.lead_of(near) < 0.0
            || near.gap < self.radius && self.can_shove(near)
    }

    /// Also gives the way out of the path of the one that it makes way for.
    pub fn find_rank(&self, near: &[Near]) -> (Rank, Vec2) {
        let (presences, index) = (self.scene.presences, self.index);
        let before = Rank::of(presences, index);
        let lent = near.iter().filter_map(|near| {
            let presence = self.presence(near);
            let disc = self.disc(near, presence.intent, min(SOON, presence.horizon), true);
            let presses =
                presence.is_walking && disc.threat(Vec2::ZERO) > 0.0 && !self.ignores(near);
            // Not from one that has borrowed from this body.
            let rank = presses
                .then(|| Rank::of(presences, near.index))
                .filter(|&rank| rank < before)?;
            let right = Vec2::new(-disc.velocity.y, disc.velocity.x).normalize_or_zero();
            Some((
                rank.lent_to(index)?,
                if right.dot(near.offset) < 0.0 {
                    right
                } else {
                    -right
                },
            ))
        });
        lent.fold((Rank::own(presences, index), Vec2::ZERO), |best, next| {
            if next.0 < best.0 { next } else { best }
        })
    }

    /// Gives whether another agent that goes first is in its way.
    pub fn list_discs(
        &self,
        rank: Rank,
        horizon: f32,
        Workspace { near, discs, .. }: &mut Workspace,
    ) -> bool {
        let horizon = if self.preferred == Vec2::ZERO {
            SOON
        } else if rank.leader().is_some() {
            max(horizon, SOON)
        } else {
            horizon
        };
        let mut is_waiting = false;
        discs.clear();
        let is_at_rest = self.preferred == Vec2::ZERO && rank.leader().is_none();
        for near in near
            .iter()
            .filter(|near| !is_at_rest && !self.ignores(near))
        {
            let presence = self.presence(near);
            let outranks = Rank::of(self.scene.presences, near.index) < rank
                && !self.is_quarry(near)
                && !self.can_shove(near);
            let is_superior = outranks || rank.leader().is_none() && self.lead_of(near) > 0.0;
            let known = discs.len();
            if is_superior || rank.leader().is_some() || self.preferred.dot(near.offset) > 0.0 {
                discs.push(self.disc(
                    near,
                    presence.made,
                    if outranks {
                        min(max(horizon, SOON), max(presence.horizon, SOON))
                    } else {
                        horizon
                    },
                    is_superior,
                ));
            }
            // It may be held up now, and free at any moment.
            let (intent, made) = (self.relative(presence.intent), self.relative(presence.made));
            if outranks && (intent - made).dot(near.offset) < 0.0 {
                discs.push(self.disc(
                    near,
                    presence.intent,
                    min(max(horizon, SOON), presence.horizon),
                    true,
                ));
            }
            let hinders = |disc: &Disc| disc.threat(self.preferred) > 0.0;
            is_waiting |= is_superior
                && matches!(presence.role, Role::Going | Role::Riding)
                && discs[known..].iter().any(hinders);
        }
        is_waiting
    }
}
