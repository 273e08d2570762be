//! What is kept between planar moves.

use super::Planar;
use super::clearing::Clearing;
use super::floor::Floor;
use super::wall::Wall;
use crate::character::report::Contact;
use crate::character::state::WallContact;
use crate::math::Vec3;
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
    /// The cache's count when the clearing was found, or all was forgotten. While that stands, the cache watches all that the track rests on.
    pub fills: u64,
    /// The way that the body went when the clearing was found.
    pub(super) heading: Vec3,
    /// The floor that the clearing is on, if the body has only turned about its up since.
    turned_on: Option<(u64, u32)>,
}

impl Track {
    /// For when the parts around it change, or the body's shape or its up.
    pub fn forget(&mut self) {
        (self.face, self.turned_on) = (None, None);
    }

    /// For when its frame has turned about its up.
    pub fn turn(&mut self) {
        self.turned_on = self.face.take().or(self.turned_on);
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
            !(part.one_way || part.trigger || part.is_belt()) && body.config.filter.admits(part)
        };
        let find = |key| self.log.find(self.world, key).filter(is_plain);
        if track.face != Some(face) {
            track.floor = find(key).and_then(|part| Floor::new(body, frame, shape, part, piece));
        }
        let screen = |track: &Track| track.wall.as_ref().map(|wall| wall.screen);
        let before = screen(track);
        track.wall = self.state.wall.and_then(|wall| {
            let (floor, part) = (track.floor.as_ref()?, find(wall.part)?);
            Wall::new(body, frame, shape, floor, part, wall.piece, wall.normal)
        });
        (track.face, track.contact) = (Some(face), self.state.wall);
        let is_same_floor = track.turned_on.take() == Some(face);
        if !is_same_floor
            || track.clearing.along_wall && (before.is_none() || screen(track) != before)
        {
            track.clearing = Clearing::default();
        }
    }
}
