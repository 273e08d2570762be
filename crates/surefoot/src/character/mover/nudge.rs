//! A move that other bodies force on one whose step is over.

use super::{Limit, Mover};
use crate::character::kernel::Among;
use crate::character::state::{Crush, level};
use crate::math::Vec3;

#[derive(Clone, Copy, Default)]
pub(in crate::character) struct Nudge<'a> {
    /// In the world's axes.
    pub by: Vec3,
    pub limits: &'a [Limit],
    /// Whether its ledge guard holds.
    pub is_guarded: bool,
    /// Whether it goes only into a moving part, which then crushes it.
    pub crushes: bool,
}

impl<'a> Mover<'a> {
    pub(super) fn nudge(&mut self, nudge: Nudge<'a>) {
        let by = self.frame.to_local(nudge.by);
        self.limits = nudge.limits;
        self.max_drop = self.max_drop.filter(|_| nudge.is_guarded);
        if nudge.crushes {
            return self.sink(by);
        }
        let (substep, count) = Self::divide(by, self.body.substep);
        let walked = self.state.is_grounded() && !self.state.is_perched();
        for _ in 0..if by == Vec3::ZERO { 0 } else { count } {
            if self.state.is_grounded() && walked {
                self.searched_substep(level(substep));
            } else if let Some(at) = self.slide_freely(substep, Among::All) {
                self.advance(at);
            }
        }
        if walked {
            self.note_ride(None);
        }
    }

    fn sink(&mut self, by: Vec3) {
        let (state, place, bumps) = (*self.state, self.place, self.log.bumps.len());
        self.shove(by);
        self.log.bumps.truncate(bumps);
        let hit = self.overlap(self.shape, Vec3::ZERO, Among::Moving, self.body.slop);
        match hit.and_then(|hit| self.world.in_slot(hit.piece.slot as usize)) {
            Some(part) => {
                let normal = self.frame.to_world(-by).normalize_or_zero();
                self.state.crush = Some(Crush {
                    key: part.key,
                    normal,
                });
                self.note_squeeze();
            }
            None => {
                self.go_to(place);
                *self.state = state;
            }
        }
    }
}
