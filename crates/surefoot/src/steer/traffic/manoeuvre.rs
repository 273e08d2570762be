//! What an agent remembers of the bodies around it.

use crate::math::Vec3;
use crate::math::scalar::{clamp, max, min};

/// The seconds in which a body that avoids goes from rest to its full speed.
const EASING: f32 = 0.15;
/// Making less than this share of the way that it wants is getting nowhere.
const HEADWAY: f32 = 0.15;
/// Longer waits, in seconds, make no difference.
pub(super) const LONGEST_WAIT: f32 = 3.0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Mode {
    /// It walks just as its errand says.
    #[default]
    Free,
    Avoiding,
    /// It eases back to its errand's velocity.
    Rejoining,
}

/// Velocities are level, in the world's axes, and relative to its ground.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Manoeuvre {
    pub mode: Mode,
    /// How it would go if those that should make way did.
    pub intent: Vec3,
    /// That, slowed so as not to run into them.
    pub target: Vec3,
    /// What it asked of its body in the last step, and what that made of it.
    pub velocity: Vec3,
    pub made: Vec3,
    pub facing: Vec3,
    /// The seconds until it decides again; `None` before the first time.
    pub wait: Option<f32>,
    /// The index of the one that it makes way for, and how many bodies away that is.
    pub leader: Option<(u32, u32)>,
    /// Whether it waits behind one who goes the same way. It then claims less than the head of any queue.
    pub is_queuing: bool,
    /// Whether a body is in the way of the leap that it has come to.
    pub holds_back: bool,
    /// Raised when it gives up its turn.
    pub concessions: u32,
    /// The seconds for which it has got nowhere, and for which it has neither done so nor made way.
    pub stalled: f32,
    pub calm: f32,
    /// The goal that it has been at. It goes back there after making way, but last of all.
    pub reached: Option<Vec3>,
    /// The seconds for which it still stays aside.
    pub aside: f32,
    /// Whether it rests short of that, among the bodies there.
    pub has_gathered: bool,
    /// The seconds for which it has walked round them.
    pub circled: f32,
    /// A place beside bodies that stand in its way, and how often those have stopped it.
    pub detour: Option<Vec3>,
    pub setbacks: u32,
    /// The place that it makes for while it [changes places](super::usher) with another.
    pub ushers_to: Option<Vec3>,
}

impl Manoeuvre {
    pub fn forget_goal(&mut self) {
        (self.reached, self.has_gathered, self.circled) = (None, false, 0.0);
        (self.detour, self.setbacks, self.stalled) = (None, 0, 0.0);
        self.ushers_to = None;
    }

    pub fn has_gathered_at(&self, goal: Option<Vec3>) -> bool {
        self.has_gathered && self.reached == goal
    }

    pub(super) fn note_headway(&mut self, preferred: Vec3, dt: f32) {
        let wanted = preferred.length_squared();
        let gain = if wanted > 0.0 {
            clamp(self.made.dot(preferred) / wanted, 0.0, 1.0)
        } else {
            1.0
        };
        self.stalled = clamp(
            self.stalled + dt * (1.0 - gain / HEADWAY),
            0.0,
            LONGEST_WAIT,
        );
        self.aside = max(self.aside - dt, 0.0);
        let is_calm = self.stalled == 0.0 && self.leader.is_none();
        self.calm = if is_calm {
            min(self.calm + dt, f32::MAX)
        } else {
            0.0
        };
    }

    /// Changes its velocity no faster than legs would. A reversal passes through rest, however long the step.
    pub(super) fn ease(&mut self, preferred: Vec3, speed: f32, dt: f32) {
        let goal = if self.mode == Mode::Avoiding {
            self.target
        } else {
            preferred
        };
        let (change, most) = (goal - self.velocity, speed * dt / EASING);
        let is_eased = self.mode != Mode::Free && change.length_squared() > most * most;
        let next = if is_eased {
            self.velocity + change.normalize_or_zero() * most
        } else {
            goal
        };
        if self.mode != Mode::Free && next.dot(self.velocity) < 0.0 {
            self.velocity = Vec3::ZERO;
            return;
        }
        self.velocity = next;
        if self.mode == Mode::Rejoining && !is_eased {
            self.mode = Mode::Free;
        }
    }
}
