//! The mover's first rule on the ground: keep to the contacts that the body has.
//!
//! While it stays on the face that it stands on, and along the one wall that it pressed against,
//! and overlaps nothing else, its move is a projection. This is the only rule for that case, and
//! whether it applies depends on the state and the world alone. The [`Track`] only saves working
//! the same answers out again.

mod clearing;
mod floor;
#[cfg(test)]
mod tests;
mod track;
mod wall;

pub(super) use self::track::Track;
use super::body::Body;
use super::cache::Cache;
use super::frame::Frame;
use super::mover::Limit;
use super::report::{Bump, Contact};
use super::state::{State, beyond, level, narrow, shifted};
use super::step::Log;
use crate::math::Vec3;
use crate::world::Geometry;

pub(super) struct Planar<'a> {
    pub world: &'a Geometry,
    pub body: &'a Body,
    pub frame: &'a Frame,
    pub log: &'a Log,
    pub state: &'a mut State,
    pub track: &'a mut Track,
    pub cache: &'a mut Cache,
}

/// A planar move that has been made.
pub(super) struct Stride {
    pub moved: Vec3,
    /// With the wall, if that turned it aside.
    pub bump: Option<Bump>,
    /// What to report of that wall.
    pub wall: Option<Vec3>,
}

impl Planar<'_> {
    /// Takes one substep if the rule applies; if not, the state stays as it is. The body must be
    /// on walkable ground, and has `moved_before` in this step. Unless `WALL`, the state names no wall.
    #[inline(always)]
    pub fn advance<const WALL: bool>(
        &mut self,
        wanted: Vec3,
        intent: Vec3,
        limits: &[Limit],
        moved_before: Vec3,
    ) -> Option<Stride> {
        let (body, frame, from) = (self.body, self.frame, self.state.feet);
        let by_wall = WALL && self.state.wall.is_some();
        // What turned it aside last time, if not one plain wall, is likely to again.
        if !by_wall && self.state.last_slide != Vec3::ZERO {
            return None;
        }
        self.lay_track(by_wall)?;
        let (across, touch) = if by_wall {
            self.track.wall.as_ref()?.slide(body, frame, from, wanted)?
        } else {
            (wanted, None)
        };
        let rise = self
            .track
            .floor
            .as_ref()?
            .rise(frame, from, across, body.slop)?;
        // Rounding alone must not move a body that stands still.
        let stands = across == Vec3::ZERO && rise.abs() <= body.epsilon;
        let moved = Vec3 {
            y: if stands { 0.0 } else { rise },
            ..across
        };
        let travel = frame.to_world(moved);
        let feet = shifted(from, travel);
        let is_allowed = limits.is_empty()
            || Limit::all_allow(limits, moved_before + wanted, moved_before + moved);
        if !(is_allowed && self.is_clear(feet, touch.is_some(), travel)) {
            return None;
        }

        let mut stride = Stride {
            moved,
            bump: None,
            wall: None,
        };
        if let Some(touch) = touch {
            let wall = self.track.wall.as_ref()?;
            if self.state.shakes(wanted, level(moved)) {
                return None;
            }
            stride.wall = wall.is_upright.then_some(wall.contact.normal);
            stride.bump = Some(Bump {
                contact: Contact {
                    point: narrow(shifted(feet, frame.to_world(touch))),
                    ..wall.contact
                },
                speed: wall.speed_into(intent),
                character: None,
            });
        } else if by_wall {
            (self.state.wall, self.state.last_slide) = (None, Vec3::ZERO);
            self.track.leave_wall();
        }
        (self.state.feet, self.state.support) = (feet, self.track.floor.as_ref()?.support);
        Some(stride)
    }

    /// For calls out of line, so that this one can stay in registers.
    #[inline(always)]
    fn reborrow(&mut self) -> Planar<'_> {
        Planar {
            state: self.state,
            track: self.track,
            cache: self.cache,
            ..*self
        }
    }
}

/// From a point of the world to the feet, in the body's frame.
#[inline(always)]
fn offset_from(origin: Vec3, frame: &Frame, feet: [f64; 3]) -> Vec3 {
    frame.to_local(beyond(origin, feet))
}
