//! The commonest step, without the solver: on along the face that the body stands on, and along
//! the one wall that it pressed against. Whatever is not that simple is left to the walker.
//!
//! Whether a step is a stroll depends only on the state and the world. What is kept here between
//! steps only saves working the same answers out again.

mod clearing;
mod floor;
#[cfg(test)]
mod tests;
mod track;
mod wall;

use std::ops::ControlFlow;

pub(super) use self::track::Track;
use super::Core;
use super::frame::Frame;
use super::report::{Bump, Contact, Ground, Report};
use super::state::{Lean, Stance, beyond, narrow, shifted};
use super::step::Step;
use super::walker::{self, level};
use super::wish::Manner;
use crate::math::Vec3;
use crate::spatial::lanes::dispatch;
use crate::world::Geometry;

/// Where one part of a stroll ends.
#[derive(Clone, Copy)]
struct Pace {
    feet: [f64; 3],
    moved: Vec3,
    /// Where it touches the wall, if that turned it aside.
    touch: Option<Vec3>,
}

impl Core {
    /// Whether the state allows a stroll, as it does after one. If so, the track is laid.
    #[inline(always)]
    pub(super) fn is_ready_to_stroll(&mut self, world: &Geometry) -> bool {
        if self.state.stance != Stance::Walkable || self.state.support.face.is_none() {
            return false;
        }
        // Fixed parts have come or gone. If that was elsewhere, the step must go as it would have.
        if self
            .state
            .settled_in
            .is_some_and(|hash| hash != world.fixed_hash)
            && self.is_on_track(world)
        {
            self.state.settled_in = Some(world.fixed_hash);
        }
        let state = &self.state;
        let is_calm = (state.settled_in == Some(world.fixed_hash))
            & (state.wanted_height == state.height)
            & (state.anchor.is_none() & state.beneath.is_none() & state.crusher.is_none());
        // What turned it aside last time, if not one plain wall, is likely to again.
        let is_hindered = state.lean.is_none() && state.last_slide != Vec3::ZERO;
        is_calm && !is_hindered && self.lay_track(world).is_some()
    }

    /// Takes the step if it is a stroll. If not, neither the state nor the report changes.
    #[inline(always)]
    pub(super) fn stroll(&mut self, step: &Step, dt: f32, report: &mut Report) -> Option<()> {
        let Step { world, wish, .. } = step;
        let is_plain = (wish.manner == Manner::Walk) & (wish.jump <= 0.0) & !wish.drop_through;
        if !is_plain || !world.moving.is_empty() && self.has_moving_neighbour(world) {
            return None;
        }
        // The same code three times: without its rare branches, the compiler keeps all in registers.
        let is_short = level(wish.velocity * dt + wish.displacement).length_squared()
            <= self.body.part * self.body.part;
        if !(self.frame.is_identity && is_short) || self.body.config.speed_along_slope {
            self.stroll_anyhow(step, dt, report)
        } else if self.state.lean.is_some() {
            self.stroll_along_wall(step, dt, report)
        } else {
            self.stroll_as::<false, false>(&Frame::IDENTITY, step, dt, report)
        }
    }

    #[inline(never)]
    fn stroll_along_wall(&mut self, step: &Step, dt: f32, report: &mut Report) -> Option<()> {
        self.stroll_as::<true, false>(&Frame::IDENTITY, step, dt, report)
    }

    #[inline(never)]
    fn stroll_anyhow(&mut self, step: &Step, dt: f32, report: &mut Report) -> Option<()> {
        self.stroll_as::<true, true>(&self.frame.clone(), step, dt, report)
    }

    /// The state names a wall only if `WALL`. Only if `RARE` is the move long, or measured along the slope.
    #[inline(always)]
    fn stroll_as<const WALL: bool, const RARE: bool>(
        &mut self,
        frame: &Frame,
        step: &Step,
        dt: f32,
        report: &mut Report,
    ) -> Option<()> {
        let Step {
            world,
            ref wish,
            limits,
            ..
        } = *step;
        let across = level(frame.to_local(wish.velocity * dt + wish.displacement));
        if across == Vec3::ZERO {
            return None;
        }
        let wanted = if RARE && self.body.config.speed_along_slope {
            walker::along_slope(across, self.track.floor.as_ref()?.support.base.slope)
        } else {
            across
        };
        let pace = if RARE && wanted.length_squared() > self.body.part * self.body.part {
            self.two_paces(world, frame, wanted)?
        } else {
            self.pace::<WALL>(world, frame, self.state.feet, wanted)?
        };
        if !limits.is_empty() && !limits.iter().all(|limit| limit.allows(wanted, pace.moved)) {
            return None;
        }

        self.log.bumps.clear();
        self.log.path.clear();
        let wall = match pace.touch {
            Some(touch) => self.lean_on_wall(wanted, &pace, frame.to_world(touch), across / dt)?,
            None => {
                if WALL && self.state.lean.take().is_some() {
                    self.state.last_slide = Vec3::ZERO;
                    self.track.leave_wall();
                }
                None
            }
        };
        let (state, floor) = (&mut self.state, self.track.floor.as_ref()?);
        let before = state.feet;
        (state.feet, state.support, state.drift) = (pace.feet, floor.support, Vec3::ZERO);
        if !world.triggers.is_empty() {
            self.log.path.extend([narrow(before), narrow(pace.feet)]);
        }
        *report = Report {
            ground: Ground::Walkable(Contact {
                point: narrow(shifted(pace.feet, floor.contact.point)),
                ..floor.contact
            }),
            velocity: frame.to_world(pace.moved / dt),
            wall,
            ..Report::default()
        };
        Some(())
    }

    #[inline(never)]
    fn has_moving_neighbour(&self, world: &Geometry) -> bool {
        if self.cache.stayed_calm() {
            return false;
        }
        let around = self.body.surroundings(&self.state);
        let visit = |slot| match world.in_slot(slot) {
            Some(part) if part.bounds.overlaps(&around) && self.body.config.filter.admits(part) => {
                ControlFlow::Break(())
            }
            _ => ControlFlow::Continue(()),
        };
        dispatch!(self.cache.level, simd => world.moving.tree.overlapping(simd, &around, visit))
            .is_break()
    }

    #[inline(always)]
    fn pace<const WALL: bool>(
        &mut self,
        world: &Geometry,
        frame: &Frame,
        from: [f64; 3],
        wanted: Vec3,
    ) -> Option<Pace> {
        let body = &self.body;
        let (across, touch) = if WALL && self.state.lean.is_some() {
            self.track.wall.as_ref()?.slide(body, frame, from, wanted)?
        } else {
            (wanted, None)
        };
        let floor = self.track.floor.as_ref()?;
        let moved = Vec3 {
            y: floor.rise(frame, from, across, body.slop)?,
            ..across
        };
        let travel = frame.to_world(moved);
        let feet = shifted(from, travel);
        self.is_clear(world, feet, touch.is_some(), travel)
            .then_some(Pace { feet, moved, touch })
    }

    /// A faster body is rare enough, and would need to look further for moving parts.
    #[inline(never)]
    fn two_paces(&mut self, world: &Geometry, frame: &Frame, wanted: Vec3) -> Option<Pace> {
        let half = wanted / 2.0;
        if half.length_squared() > self.body.part * self.body.part {
            return None;
        }
        let first = self.pace::<true>(world, frame, self.state.feet, half)?;
        let second = self.pace::<true>(world, frame, first.feet, half)?;
        (first.touch.is_some() == second.touch.is_some()).then_some(Pace {
            moved: first.moved + second.moved,
            ..second
        })
    }

    /// Notes a slide along the wall, and gives what to report of it; `None` if the walker should judge it.
    #[inline(always)]
    fn lean_on_wall(
        &mut self,
        wanted: Vec3,
        pace: &Pace,
        touch: Vec3,
        intent: Vec3,
    ) -> Option<Option<Vec3>> {
        let (wall, lean) = (self.track.wall.as_ref()?, self.state.lean?);
        let trust = lean.trust - if wall.is_high { 0.0 } else { wanted.length() };
        if trust < 0.0 || self.state.shakes(wanted, level(pace.moved)) {
            return None;
        }
        self.state.lean = Some(Lean { trust, ..lean });
        self.log.bumps.push(Bump {
            contact: Contact {
                point: narrow(shifted(pace.feet, touch)),
                ..wall.contact
            },
            speed: wall.speed_into(intent),
            character: None,
        });
        Some(wall.is_upright.then_some(wall.contact.normal))
    }
}

/// From a point of the world to the feet, in the body's frame.
#[inline(always)]
fn offset_from(origin: Vec3, frame: &Frame, feet: [f64; 3]) -> Vec3 {
    frame.to_local(beyond(origin, feet))
}
