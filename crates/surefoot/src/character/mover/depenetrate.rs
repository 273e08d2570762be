//! Getting out of overlaps: after being put down, and when parts move in.

use super::Mover;
use super::carry::Slice;
use super::classify::Window;
use super::slide::{Blocker, trace};
use crate::character::kernel::{Among, Penetration};
use crate::character::planes::{self, Plane};
use crate::character::state::{Crush, Stance, narrow};
use crate::math::Vec3;
use crate::math::scalar::{max, min};
use crate::spatial::Aabb;
use crate::world::Placed;

/// Enough to cross the whole body in substeps and meet a few planes on the way.
const ROUNDS: u32 = 32;
/// A moving part pushes a body at most this many times as far as it has come into it. More means a
/// wedge of under 20 degrees, which would shoot the body out: that is a crush.
pub(in crate::character) const LEVERAGE: f32 = 3.0;
/// A crusher whose push has turned by more than this cosine in a step has passed into the body.
const SAME_SIDE: f32 = 0.5;
/// A move leaves overlaps of up to one slop. This many are surely none of those, whatever the rounding.
const LEFT_BY_MOVES: f32 = 3.0;
/// A body that is stuck in the fixed level looks this many of its heights away for room.
const SEARCH_HEIGHTS: f32 = 2.0;
/// A body that is put down this close above the ground, as a share of its size, stands on it at once.
const PLACING_SNAP: f32 = 0.1;

impl Mover<'_> {
    /// Changes nothing for a body that a move has left among still things, so the shortcuts may skip it.
    pub(super) fn depenetrate(&mut self, slice: Slice) {
        if (slice.is_stirred || slice.passes_fixed) && !self.is_free {
            self.step_up_in_place(slice);
        }
        self.push_out(slice.is_stirred);
        if self.state.stance == Stance::Placed {
            self.state.stance = Stance::Air;
            if !self.is_free {
                self.snap_to_near_floor();
            }
        }
    }

    /// Gets on to ground that has come up under the body, as if the body had moved on to it.
    /// A one-way part pushes in no other way.
    fn step_up_in_place(&mut self, slice: Slice) {
        let window = Window {
            low: self.body.touch,
            high: max(self.body.step, 2.0 * self.body.substep),
            slice: Some(slice),
            ..self.window(Vec3::ZERO)
        };
        let Some(ground) = self.probe_ground(Vec3::ZERO, &window).ground else {
            return;
        };
        let rest = ground.rest;
        if self.state.is_grounded() {
            if self.has_room(Vec3::Y * rest.height) {
                self.stand_on(&ground, Vec3::ZERO);
            }
        } else if rest.one_way && self.has_room(Vec3::Y * rest.height) {
            self.clip_velocity(rest.point, rest.face, Blocker::Piece(rest.piece));
            self.advance(Vec3::Y * rest.height);
        }
    }

    pub(super) fn snap_to_near_floor(&mut self) {
        // Put down with its feet on a one-way surface, it has yet to get its skin.
        let (lift, place) = (Vec3::Y * self.body.skin, self.place);
        self.place = place.shifted(self.frame, lift);
        let window = Window {
            low: -PLACING_SNAP * self.body.size - lift.y,
            high: self.body.slop,
            ..self.window(Vec3::ZERO)
        };
        let ground = self.probe_ground(Vec3::ZERO, &window).ground;
        match ground.filter(|ground| self.has_room(Vec3::Y * ground.rest.height)) {
            Some(ground) => self.stand_on(&ground, Vec3::ZERO),
            None => self.place = place,
        }
    }

    fn push_out(&mut self, is_stirred: bool) {
        let body = self.body;
        let crush = self.state.crush.take();
        let squeeze = std::mem::take(&mut self.state.squeeze);
        // A slow platform must push smoothly, but what a move has left within the slop needs no push.
        let is_pressed = (is_stirred || crush.is_some())
            && self.overlap_here(Among::Moving, body.touch).is_some();
        let least = if is_pressed {
            body.touch
        } else {
            LEFT_BY_MOVES * body.slop
        };
        let Some(deepest) = self.overlap_here(Among::All, least) else {
            return;
        };
        if !is_pressed && squeeze <= body.skin + body.touch && deepest.depth <= squeeze + body.slop
        {
            self.state.squeeze = squeeze;
            return;
        }
        let far = SEARCH_HEIGHTS * self.state.height;
        let Some(pusher) = self.find_pusher(crush, least) else {
            if !self.escape_somehow(Among::All, far) {
                self.search_for_room(far);
            }
            return self.note_squeeze();
        };
        let (slot, source) = (pusher.piece.slot, Blocker::Piece(pusher.piece));
        self.bump(pusher.point, pusher.normal, source);

        let Some(part) = self.part_of(source) else {
            return;
        };
        let longest = |squeeze| {
            if is_pressed {
                LEVERAGE * (deepest.depth - squeeze)
            } else {
                far
            }
        };
        // A press that has closed past the body's middle must not push it on through itself.
        let first_push = crush
            .filter(|crush| crush.key == part.key)
            .map(|crush| self.frame.to_local(crush.normal));
        let first_push = first_push.filter(|first_push| first_push.dot(pusher.normal) < SAME_SIDE);
        if self.is_flying() {
            self.clip_velocity(pusher.point, first_push.unwrap_or(pusher.normal), source);
        }
        let is_out = match first_push {
            Some(first_push) => {
                self.back_out(slot, first_push, far) || self.slip_out(slot, pusher.normal)
            }
            // In turn: the shortest way out, walking out, giving up the skin, and backing out along the push.
            None => {
                self.escape(Among::All, 0.0, longest(0.0))
                    || self.give_way(pusher)
                    || crush.is_none() && self.escape(Among::All, body.skin, longest(body.skin))
                    || self.back_out(slot, pusher.normal, far)
            }
        };
        if is_out {
            return;
        }

        // It is crushed, and keeps out of all else; failing that, out of the fixed level.
        if !self.escape_somehow(Among::AllBut(slot), far) && !self.escape_somehow(Among::Fixed, far)
        {
            self.search_for_room(far);
        }
        if self.overlap_here(Among::Moving, least).is_some() {
            let normal = self.frame.to_world(first_push.unwrap_or(pusher.normal));
            self.state.crush = Some(Crush {
                key: part.key,
                normal,
            });
            self.report.crushed = Some(part.id);
        }
        self.note_squeeze();
    }

    /// The overlap with the moving part that pushes: the one that crushes the body already, or else
    /// one that it does not ride. What it rides is to it as the fixed level.
    fn find_pusher(&mut self, crush: Option<Crush>, least: f32) -> Option<Penetration> {
        let world = self.world;
        let slot_of = |key| Some(world.find(key)?.id.slot);
        let crusher = crush.and_then(|crush| slot_of(crush.key)).map(Among::Part);
        let ride = self
            .moment
            .ride
            .and_then(|ride| slot_of(ride.key))
            .map(Among::AllBut);
        let moves = |hit: &Penetration| {
            world
                .in_slot(hit.piece.slot as usize)
                .is_some_and(|part| part.moving)
        };
        let mut candidates = [crusher, ride, Some(Among::Moving)].into_iter().flatten();
        candidates.find_map(|among| self.overlap_here(among, least).filter(moves))
    }

    /// Gets out, giving up the skin if there is no other way.
    fn escape_somehow(&mut self, among: Among, longest: f32) -> bool {
        self.escape(among, 0.0, longest) || self.escape(among, self.body.skin, longest)
    }

    pub(super) fn note_squeeze(&mut self) {
        let left = self.overlap_here(Among::All, self.body.touch);
        self.state.squeeze = left.map_or(0.0, |hit| hit.depth);
    }

    /// The deepest overlap where the body is, if that is beyond `least`.
    fn overlap_here(&mut self, among: Among, least: f32) -> Option<Penetration> {
        self.overlap(self.shape, Vec3::ZERO, among, least)
    }

    /// Walks out of a pusher's way, which takes the body up steps that would be a wedge to a push.
    fn give_way(&mut self, pusher: Penetration) -> bool {
        let way = trace(pusher.normal, Vec3::ZERO).filter(|&(_, rate)| LEVERAGE * rate >= 1.0);
        let Some((out, rate)) = way.filter(|_| self.state.is_grounded()) else {
            return false;
        };
        let (state, place) = (*self.state, self.place);
        self.unguarded_substep(out * min(pusher.depth / rate, 2.0 * self.body.substep));
        let is_out = self.overlap_here(Among::All, self.body.touch).is_none();
        if !is_out {
            (*self.state, self.place) = (state, place);
        }
        is_out
    }

    /// Moves one way, by at most `longest`, until the body is out of the part in this slot or is
    /// pinned by another. This is for a body that is so deep in it that its far side pushes back.
    fn back_out(&mut self, slot: u32, way: Vec3, mut longest: f32) -> bool {
        for _ in 0..ROUNDS {
            let Some(hit) = self.overlap_here(Among::All, self.body.touch) else {
                return true;
            };
            let length = min(hit.depth, self.body.substep);
            longest -= length;
            let found = self.slide_freely(way * length, Among::AllBut(slot));
            // Turned aside by a wall, it must not go through another face of the part.
            let is_far_side = hit.normal.dot(way) < -SAME_SIDE;
            let gains = |at: &Vec3| {
                LEVERAGE * LEVERAGE * at.dot(way) >= length
                    && (is_far_side
                        || hit.normal.dot(*at - way * at.dot(way)) >= -self.body.epsilon
                        || hit.normal.dot(*at) > 0.0)
            };
            match found.filter(|at| longest >= 0.0 && gains(at)) {
                Some(at) => self.advance(at),
                None => break,
            }
        }
        false
    }

    /// Gets out on the far side of a crusher that has all but passed.
    fn slip_out(&mut self, slot: u32, way: Vec3) -> bool {
        let place = self.place;
        let is_out = self.back_out(slot, way, self.body.size);
        if !is_out {
            self.go_to(place);
        }
        is_out
    }

    /// Takes the shortest way out that leaves an overlap of `squeeze`; false if none is within `longest`.
    pub(super) fn escape(&mut self, among: Among, squeeze: f32, longest: f32) -> bool {
        self.scratch.planes.clear();
        let mut at = Vec3::ZERO;
        for _ in 0..ROUNDS {
            let least = squeeze + self.body.touch;
            let Some(Penetration { normal, depth, .. }) =
                self.overlap(self.shape, at, among, least)
            else {
                self.advance(at);
                self.state.squeeze = squeeze;
                return true;
            };
            self.scratch.planes.push(Plane {
                normal,
                offset: normal.dot(at) + depth - squeeze,
            });
            let goal = planes::nearest(&self.scratch.planes, Vec3::ZERO);
            let Some(goal) = goal.filter(|goal| goal.length() <= longest) else {
                break;
            };
            // In substeps, so that a wall on the way is met from its near side.
            at += (goal - at) * min(self.body.substep / at.distance(goal), 1.0);
        }
        false
    }

    /// For a body that straddles surfaces which push both ways, such as the two sides of a wall.
    fn search_for_room(&mut self, farthest: f32) {
        if self.moment.time < 1.0 {
            return;
        }
        let [x, y, z] = [Vec3::X, Vec3::Y, Vec3::Z];
        let directions =
            [y, x, -x, -y, z, -z, x + z, x - z, z - x, -x - z].map(Vec3::normalize_or_zero);
        let directions = &directions[..if self.world.flat { 4 } else { directions.len() }];
        for stage in 1..=ROUNDS {
            for &direction in directions {
                let at = direction * (farthest * stage as f32 / ROUNDS as f32);
                if self.overlap(self.shape, at, Among::All, 0.0).is_none() {
                    return self.advance(at);
                }
            }
        }
    }

    /// Of the closed parts around the body's middle, notes the one with the lowest key.
    pub(super) fn find_enclosure(&mut self) {
        let (world, middle, mut found) = (self.world, narrow(self.middle()), None);
        for parts in [&world.fixed, &world.moving] {
            let visit = |part: &Placed| {
                let is_solid = part.outward() != 0.0 && !part.one_way;
                if is_solid
                    && found.is_none_or(|key| part.key < key)
                    && part.encloses(self.cache.level, middle)
                {
                    found = Some(part.key);
                }
            };
            world.visit(parts, &Aabb::of([middle]), &self.body.config.filter, visit);
        }
        self.state.enclosure = found;
    }
}
