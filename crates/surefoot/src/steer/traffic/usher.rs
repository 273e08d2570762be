//! Changing places in a dead end.
//!
//! Two whose goals lie in one passage, in the wrong order, would drive each other to and fro for ever.
//! So one that comes back to its goal, driving another before it with no room to pass, drives that one on until
//! there is room. It goes past, waits for the other to go in first, and then follows.

use super::Manoeuvre;
use super::decide::Decision;
use super::neighbours::Near;
use crate::math::{Vec2, Vec3};

/// It makes for a place this many of its radii past the other.
const PAST: f32 = 3.0;
/// There it waits for these seconds.
const LETS_IN: f32 = 1.5;
/// It gives up after getting nowhere for these seconds: it is the other's turn to try.
const GIVES_UP: f32 = 1.0;

impl Decision<'_> {
    /// `is_open` tells whether the body can walk a way.
    pub fn usher(
        &self,
        manoeuvre: &mut Manoeuvre,
        near: &[Near],
        mut is_open: impl FnMut(Vec3) -> bool,
    ) {
        let is_back = |goal: Vec3| self.way_to(goal).length() < self.radius;
        let may_start = !manoeuvre.has_gathered && manoeuvre.reached.is_some_and(is_back);
        if !(may_start || manoeuvre.ushers_to.is_some()) {
            return;
        }
        let is_driven = |near: &&Near| {
            let presence = self.presence(near);
            presence.leader == Some((self.index as u32, 1))
                && near.gap < self.radius
                && self.relative(presence.made).dot(near.offset) > 0.0
                && !self.shares_goal(near)
        };
        let mut is_hemmed_in = |near: &&Near| {
            let ahead = near.offset.normalize_or_zero();
            let aside = Vec2::new(-ahead.y, ahead.x) * near.radii;
            let mut is_open = |way| is_open(self.floor.lift(way));
            let is_narrow = !is_open(aside / 2.0) && !is_open(-aside / 2.0);
            // In a bend it has room to one side, but that is the passage itself.
            is_narrow || manoeuvre.ushers_to.is_some() && !is_open(ahead * near.radii * 2.0)
        };
        let driven = near
            .iter()
            .find(is_driven)
            .filter(|near| !self.floor.is_line && is_hemmed_in(near));
        if manoeuvre.stalled > GIVES_UP {
            manoeuvre.ushers_to = None;
        } else if let Some(near) = driven {
            let past = near.offset.normalize_or_zero() * (near.radii + PAST * self.radius);
            manoeuvre.ushers_to = Some(self.feet + self.floor.lift(near.offset + past));
        } else if manoeuvre.ushers_to.is_some_and(is_back) {
            (manoeuvre.ushers_to, manoeuvre.aside) = (None, LETS_IN);
        }
    }
}
