//! A time within one step, and where the moving parts are then.

use super::state::Ride;
use crate::world::{Passage, Placed};

#[derive(Clone, Copy, Debug)]
pub(super) struct Moment {
    /// The world's clock at the body's last step. What moved before that is at rest.
    pub clock: Option<u64>,
    pub ride: Option<Ride>,
    /// From 0, when the parts are where they were, to 1.
    pub time: f32,
}

impl Moment {
    /// All parts are where they are.
    pub const END: Self = Self {
        clock: None,
        ride: None,
        time: 1.0,
    };

    fn is_new(&self, time_on_clock: u64) -> bool {
        self.clock.is_some_and(|clock| time_on_clock > clock)
    }

    pub fn has_teleported(&self, part: &Placed) -> bool {
        self.is_new(part.motion.teleported_at)
    }

    /// A part's way during this step, if it has moved.
    #[inline]
    pub fn passage(&self, part: &Placed) -> Option<Passage> {
        let from = match self.ride {
            // This holds however often the part was moved.
            Some(ride) if ride.key == part.key && !self.has_teleported(part) => ride.pose,
            _ if self.is_new(part.motion.moved_at) => part.motion.from,
            _ => return None,
        };
        let to = part.pose;
        (from != to).then_some(Passage { from, to })
    }

    /// The part as it is at this moment, if that is not where it ends up.
    #[inline]
    pub fn earlier(&self, part: &Placed) -> Option<Placed> {
        if self.time == 1.0 {
            return None;
        }
        part.with_pose(self.passage(part)?.pose_at(self.time)).ok()
    }
}
