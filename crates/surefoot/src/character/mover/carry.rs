//! The first two phases of a step, in which the moving parts go from their last poses to their new ones.
//!
//! The body goes with what it rides, or in the air with the velocity of what it left. What matters
//! then is how the parts around it move relative to it. Time is cut into slices in which none comes
//! nearer by more than a substep, and the body is depenetrated after each. On a steady train that
//! is one slice, at any speed.

use super::{MAX_SUBSTEPS, Mover};
use crate::character::kernel::{Among, BOX_ROUNDING};
use crate::character::state::{Stance, narrow, shifted};
use crate::character::wish::Wish;
use crate::math::Vec3;
use crate::math::scalar::{max, min};
use crate::spatial::Aabb;
use crate::world::{Passage, Placed};

/// What takes the body along.
#[derive(Clone, Copy)]
enum Conveyance {
    Part(Passage),
    /// By this much in the whole step, in the world's axes.
    Inertia(Vec3),
}

/// A stretch of the step's time, which ends at the present moment.
#[derive(Clone, Copy)]
pub(super) struct Slice {
    pub start: f32,
    /// How far the body was carried in it.
    pub carried: Vec3,
    /// Whether a part near the body moves relative to it.
    pub is_stirred: bool,
    /// Whether it may have been carried past fixed pieces.
    pub passes_fixed: bool,
}

/// What is near the body's way.
#[derive(Default)]
struct Traffic {
    /// The most that a part could come nearer in a whole step.
    speed: f32,
    is_stirred: bool,
    has_teleported: bool,
    /// Whether fixed pieces may be in the way of the carry.
    has_fixed: bool,
}

impl<'a> Mover<'a> {
    /// The part that takes the body along in this step: its ground, or what it holds or floats in.
    #[inline]
    pub(super) fn find_ride(&mut self, wish: &Wish) -> Option<&'a Placed> {
        let part = if let Some(held) = wish.hold.filter(|_| self.is_free) {
            self.world.get(held)
        } else if self.state.is_grounded() {
            let may_move = !self.known.is_settled || self.state.ride.is_some();
            let ground = may_move.then(|| self.ground_part()).flatten();
            ground.filter(|part| part.moving || part.is_belt())
        } else if self.is_free && self.world.carriers > 0 {
            self.find_carrier()
        } else {
            None
        };
        part.filter(|part| !self.moment.has_teleported(part))
    }

    /// Of the carriers that held the body's middle before they moved, the one with the lowest key.
    fn find_carrier(&self) -> Option<&'a Placed> {
        let middle = self.middle();
        let (world, mut found) = (self.world, None::<&Placed>);
        let around = Aabb::of([narrow(middle)]);
        world.visit(&world.triggers, &around, &self.body.config.filter, |part| {
            if part.carrier && found.is_none_or(|old| part.key < old.key) {
                let passage = self.moment.passage(part);
                let way = passage.map_or(Vec3::ZERO, |passage| passage.displacement(middle));
                if part.encloses(self.cache.level, narrow(shifted(middle, way))) {
                    found = Some(part);
                }
            }
        });
        found
    }

    pub(super) fn middle(&self) -> [f64; 3] {
        let height = (self.shape.bottom + self.shape.top) / 2.0;
        shifted(self.place.feet, self.state.up * height)
    }

    /// Sets the inherited velocity, and gives how far the surface of the ride moves in this step.
    /// The crowd has set that of a body that stands on a neighbour.
    #[inline]
    pub(super) fn carry_and_depenetrate(
        &mut self,
        ride: Option<&Placed>,
        has_neighbours: bool,
    ) -> Vec3 {
        let coasts = self.is_flying() || has_neighbours && self.state.is_perched();
        if ride.is_none() && !coasts && self.dt > 0.0 {
            self.state.inherited = Vec3::ZERO;
        }
        let inertia = self.state.inherited * if coasts { self.dt } else { 0.0 };
        // Among fixed things alone, the inherited velocity is simply a part of the move.
        self.move_adds_inherited =
            inertia != Vec3::ZERO && !has_neighbours && !self.has_moving_along(inertia);
        let conveyance = match ride.and_then(|part| self.moment.passage(part)) {
            Some(passage) => Conveyance::Part(passage),
            None if self.move_adds_inherited => Conveyance::Inertia(Vec3::ZERO),
            None => Conveyance::Inertia(inertia),
        };
        let is_carried = !matches!(conveyance, Conveyance::Inertia(way) if way == Vec3::ZERO);
        let surface = ride.map_or(Vec3::ZERO, Placed::surface_velocity);
        if ride.is_some() && self.dt > 0.0 {
            let way = conveyance.displacement(self.pivot(), 0.0, 1.0);
            self.state.inherited = way / self.dt + surface;
        }
        if is_carried || !self.known.is_settled {
            self.carry(conveyance);
            self.log.forced = self.frame.to_world(std::mem::take(&mut self.place.moved));
        }
        if let Conveyance::Part(passage) = conveyance {
            self.report.spin = passage.twist(self.state.up);
        }
        self.frame.to_local(surface) * self.dt
    }

    /// Takes the step's time from 0 to 1.
    fn carry(&mut self, mut conveyance: Conveyance) {
        let mut start = 0.0;
        let mut may_be_enclosed = self.state.stance == Stance::Placed || self.state.crush.is_some();
        let has_left = |key| {
            self.world
                .find(key)
                .is_none_or(|part| self.moment.has_teleported(part))
        };
        let mut may_be_out = !self.known.is_settled || self.state.enclosure.is_some_and(has_left);
        while start < 1.0 {
            let traffic = self.survey(conveyance, start);
            let duration = max(self.body.substep / traffic.speed, 1.0 / MAX_SUBSTEPS as f32);
            let end = min(start + duration, 1.0);
            if end != self.moment.time {
                self.moment.time = end;
                self.cache.forget_moving();
            }
            let way = self
                .frame
                .to_local(conveyance.displacement(self.pivot(), start, end));
            let (before, inherited) = (self.place.moved, self.state.inherited);
            if traffic.has_fixed {
                self.shove(way);
            } else if way != Vec3::ZERO {
                self.advance(way);
            }
            let slice = Slice {
                start,
                carried: self.place.moved - before,
                is_stirred: traffic.is_stirred,
                passes_fixed: traffic.has_fixed,
            };
            self.depenetrate(slice);
            if self.state.inherited != inherited && !self.move_adds_inherited {
                conveyance = Conveyance::Inertia(self.state.inherited * self.dt);
            }
            may_be_enclosed |= traffic.has_teleported || self.state.crush.is_some();
            may_be_out |= traffic.is_stirred;
            start = end;
        }
        if may_be_enclosed || may_be_out && self.state.enclosure.is_some() {
            self.find_enclosure();
        }
    }

    /// The centre of the round foot, which keeps its distance from a surface that tilts.
    fn pivot(&self) -> [f64; 3] {
        shifted(self.place.feet, self.state.up * self.shape.bottom)
    }

    /// The body's surroundings all along a way, which is in the world's axes.
    fn surroundings_along(&self, way: Vec3) -> Aabb {
        let around = self.body.surroundings(self.state);
        Aabb::of([around.min, around.max, around.min + way, around.max + way])
    }

    fn has_moving_along(&self, way: Vec3) -> bool {
        let (world, filter, mut found) = (self.world, &self.body.config.filter, false);
        world.visit(&world.moving, &self.surroundings_along(way), filter, |_| {
            found = true
        });
        found
    }

    /// Looks at the parts near the rest of the body's way, from this time on.
    fn survey(&self, conveyance: Conveyance, time: f32) -> Traffic {
        let (world, pivot) = (self.world, self.pivot());
        let (point, way) = (narrow(pivot), conveyance.displacement(pivot, time, 1.0));
        let own = match conveyance {
            Conveyance::Part(passage) => passage.velocity(point, time),
            Conveyance::Inertia(way) => way,
        };
        // No path strays further than this from its chord.
        let bulge =
            max(own.length() * (1.0 - time) - way.length(), 0.0).sqrt() * own.length().sqrt();
        let region = self.surroundings_along(way).grown(bulge);
        // A body that stays where it is notices only what touches it, so the shortcuts need watch no more.
        let noticed = if own == Vec3::ZERO {
            self.body.bounds(self.state)
        } else {
            region
        };
        let mut traffic = Traffic::default();
        let is_ride =
            |part: &Placed| matches!(conveyance, Conveyance::Part(ride) if ride.to == part.pose);
        world.visit(&world.moving, &region, &self.body.config.filter, |part| {
            let passage = self.moment.passage(part);
            let speed = passage.map_or(own.length(), |passage| {
                let (turn, relative) = (passage.turn(), passage.velocity(point, time) - own);
                // A part that turns as it goes comes faster as its origin gets away from the body.
                let shift = passage.to.position - passage.from.position - own;
                let gain = if is_ride(part) {
                    0.0
                } else {
                    turn.cross(shift).length()
                };
                relative.length()
                    + gain * (1.0 - time)
                    + turn.cross(self.state.up).length() * self.state.height
            });
            traffic.speed = max(traffic.speed, speed);
            if part.swept.overlaps(&noticed) {
                traffic.is_stirred |= speed > BOX_ROUNDING * part.magnitude;
                traffic.has_teleported |= self.moment.has_teleported(part);
            }
        });
        let (source, speed) = (self.source(&self.moment), own.length());
        let is_fast = speed > self.body.substep;
        traffic.has_fixed = speed > 0.0
            && !world.fixed.is_empty()
            && (!is_fast
                || self
                    .cache
                    .has_pieces_in(&source, &world.fixed.tree, &region));
        if traffic.has_fixed {
            traffic.speed = max(traffic.speed, speed);
        }
        traffic
    }

    /// A move that the body did not wish, and that no moving part can stop.
    pub(super) fn shove(&mut self, wanted: Vec3) {
        let (substep, count) = Self::divide(wanted, self.body.substep);
        for _ in 0..if wanted == Vec3::ZERO { 0 } else { count } {
            let found = self.slide_freely(substep, Among::Fixed);
            self.bump_blocks();
            if self.is_flying() {
                for index in 0..self.scratch.blocks.len() {
                    let block = self.scratch.blocks[index];
                    self.clip_velocity(block.point, block.normal, block.source);
                }
            }
            let Some(at) = found else { break };
            self.advance(at);
            // Or a body that steers against its inherited velocity would meet the floor at every step, and never land.
            if self.is_flying() && self.impact.is_some() {
                self.snap_to_near_floor();
            }
        }
    }
}

impl Conveyance {
    /// How far it takes a point between two times.
    fn displacement(self, point: [f64; 3], start: f32, end: f32) -> Vec3 {
        match self {
            Self::Part(passage) => passage.between(start, end).displacement(point),
            Self::Inertia(way) => way * (end - start),
        }
    }
}
