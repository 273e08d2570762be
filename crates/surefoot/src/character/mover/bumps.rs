//! What a move ran into: for the report, and for the velocity of a body in the air.

use super::Mover;
use super::air::CEILING;
use super::slide::{Block, Blocker};
use crate::character::report::{Bump, Contact};
use crate::character::state::level;
use crate::math::Vec3;
use crate::math::scalar::{max, min};
use crate::world::Placed;

impl<'a> Mover<'a> {
    pub(super) fn part_of(&self, source: Blocker) -> Option<&'a Placed> {
        match source {
            Blocker::Piece(piece) => self.world.in_slot(piece.slot as usize),
            _ => None,
        }
    }

    /// Reports all that the last slide touched. The body must not have moved since.
    #[inline]
    pub(super) fn bump_blocks(&mut self) {
        for index in 0..self.scratch.blocks.len() {
            let Block {
                normal,
                point,
                source,
                ..
            } = self.scratch.blocks[index];
            self.bump(point, normal, source);
        }
    }

    pub(super) fn bump(&mut self, point: Vec3, normal: Vec3, source: Blocker) {
        let (part, tag, character) = match (source, self.part_of(source)) {
            (Blocker::Character(index), _) => (None, 0, Some(index)),
            (Blocker::Piece(piece), Some(part)) => {
                (Some(part.id), part.tags.get(piece.index), None)
            }
            _ => return,
        };
        let contact = Contact {
            point: self.point_in_world(point),
            normal: self.frame.to_world(normal),
            part,
            tag,
        };
        let is_wall = normal.y.abs() < self.body.gentle || self.body.config.top_down;
        if is_wall && character.is_none() {
            self.report.wall = Some(contact.normal);
        }
        let mut relative = self.intent;
        // What it has from a platform counts only as far as the surface does not share it.
        if !self.state.is_grounded() && self.state.inherited != Vec3::ZERO && character.is_none() {
            relative += self.frame.to_local(self.state.inherited) - self.velocity_of(source, point);
        }
        self.log.add_bump(Bump {
            contact,
            speed: max(-normal.dot(relative), 0.0),
            character,
        });
    }

    /// How fast a point of what the body met has moved in this step.
    pub(super) fn velocity_of(&self, source: Blocker, point: Vec3) -> Vec3 {
        let part = self
            .part_of(source)
            .filter(|part| part.moving && self.dt > 0.0);
        part.and_then(|part| self.moment.passage(part))
            .map_or(Vec3::ZERO, |passage| {
                let point = self.point_in_world(point);
                self.frame
                    .to_local(passage.velocity(point, self.moment.time))
                    / self.dt
            })
    }

    /// A body in the air has met a surface, and goes into it no faster than that moves. Walls count as upright.
    pub(super) fn clip_velocity(&mut self, point: Vec3, normal: Vec3, source: Blocker) {
        if self.dt == 0.0 || !matches!(source, Blocker::Piece(_)) {
            return;
        }
        let surface = self.velocity_of(source, point);
        let mut inherited = self.frame.to_local(self.state.inherited);
        if normal.y < self.body.gentle && normal.y > -CEILING {
            let out = level(normal).normalize_or_zero();
            inherited -= out * min(out.dot(inherited - surface), 0.0);
        } else {
            let closing = (surface.y - inherited.y - self.state.rise) * normal.y.signum();
            if closing <= 0.0 {
                return;
            }
            (inherited.y, self.state.rise) = (surface.y, 0.0);
            if normal.y > 0.0 {
                self.note_impact(closing);
            } else {
                self.report.hit_ceiling = true;
            }
        }
        self.state.inherited = self.frame.to_world(inherited);
    }

    pub(super) fn note_impact(&mut self, speed: f32) {
        self.impact = Some(max(self.impact.unwrap_or(0.0), speed));
    }
}
