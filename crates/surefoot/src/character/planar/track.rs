//! What is kept between planar moves.

use super::Planar;
use super::clearing::Clearing;
use super::floor::Floor;
use super::wall::Wall;
use crate::character::report::Contact;
use crate::character::state::WallContact;
use crate::world::Placed;

/// The floor and the wall that the state names, made ready for planar moves.
#[derive(Clone, Debug, Default)]
pub(in crate::character) struct Track {
    /// The part and the piece of the floor, and the wall, that the rest was worked out from.
    face: Option<(u64, u32)>,
    contact: Option<WallContact>,
    pub(super) floor: Option<Floor>,
    pub(super) wall: Option<Wall>,
    pub(super) clearing: Clearing,
}

impl Track {
    /// For when the fixed parts change, or the body's shape or its up.
    pub fn forget(&mut self) {
        self.face = None;
    }

    /// Its point is around the feet.
    #[inline(always)]
    pub fn floor_contact(&self) -> Option<&Contact> {
        self.floor.as_ref().map(|floor| &floor.contact)
    }

    /// Makes it the track of the same floor with no wall.
    pub(super) fn leave_wall(&mut self) {
        (self.wall, self.contact) = (None, None);
    }
}

impl Planar<'_> {
    /// Makes the track that of the state; `None` if that names no floor.
    #[inline(always)]
    pub(super) fn lay_track(&mut self, by_wall: bool) -> Option<()> {
        let support = &self.state.support;
        let floor = (support.part?, support.face?);
        let has_wall = if by_wall {
            self.track.contact == self.state.wall
        } else {
            self.track.contact.is_none()
        };
        if self.track.face != Some(floor) || !has_wall {
            self.reborrow().lay_new_track(floor);
        }
        Some(())
    }

    #[inline(never)]
    fn lay_new_track(self, face @ (key, piece): (u64, u32)) {
        let (body, frame, track) = (self.body, self.frame, &mut *self.track);
        let shape = body.shape(self.state.height);
        let is_plain = |part: &&Placed| {
            !(part.moving || part.one_way || part.trigger || part.is_belt())
                && body.config.filter.admits(part)
        };
        let find = |key| self.log.find(self.world, key).filter(is_plain);
        if track.face != Some(face) {
            track.floor = find(key).and_then(|part| Floor::new(body, frame, shape, part, piece));
        }
        track.wall = self.state.wall.and_then(|wall| {
            let (floor, part) = (track.floor.as_ref()?, find(wall.part)?);
            Wall::new(body, frame, shape, floor, part, wall.piece, wall.normal)
        });
        (track.face, track.contact) = (Some(face), self.state.wall);
        track.clearing = Clearing::default();
    }
}
