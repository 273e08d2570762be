//! Right of way: one order of all bodies, which those that must make way borrow.
//!
//! A body that a superior presses on takes that one's place in the order, just behind it. So those in its own way
//! make way in turn, and the first of all gets through an arch at a door or backs a file out of a passage.

use super::aim::Presence;

/// A chain of bodies that make way ends after this many, and so does one whose leader has gone.
const LONGEST_CHAIN: u32 = 24;

/// What a body is doing, from what goes first to what goes last.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Role {
    /// It never makes way: it has no errand, or is in the middle of a leap or a link.
    #[default]
    Unyielding,
    /// It waits to leap or for a lift, or rides one.
    Riding,
    Going,
    Resting,
}

/// A body's own claim. The least goes first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Claim(u64);

impl Claim {
    /// `left` is the length of the way that it has still to go.
    pub fn new(
        role: Role,
        concessions: u32,
        is_returning: bool,
        priority: i16,
        is_queuing: bool,
        left: f32,
    ) -> Self {
        let humility = (i32::from(i16::MAX) - i32::from(priority)) as u64;
        // One that rests outranks one that has given up its turn, since it may be cornered.
        let class = (role.min(Role::Going) as u64) << 11
            | u64::from(is_queuing) << 10
            | u64::from(concessions.min(255)) << 2
            | u64::from(role == Role::Resting) << 1
            | u64::from(is_returning);
        Self(class << 48 | humility << 32 | u64::from(left.to_bits()))
    }
}

/// The least goes first. No two bodies have the same.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Rank {
    claim: Claim,
    leader: u32,
    /// How many bodies away the leader is; 0 if it is this one.
    depth: u32,
    index: u32,
}

impl Rank {
    pub fn own(presences: &[Presence], index: usize) -> Self {
        Self {
            claim: presences[index].claim,
            leader: index as u32,
            depth: 0,
            index: index as u32,
        }
    }

    /// With what it has borrowed. The claim is the leader's of this step, so an old one cannot outlive it.
    #[inline]
    pub fn of(presences: &[Presence], index: usize) -> Self {
        let own = Self::own(presences, index);
        let borrowed = presences[index].leader.and_then(|(leader, depth)| {
            Some(Self {
                claim: presences.get(leader as usize)?.claim,
                leader,
                depth,
                ..own
            })
        });
        borrowed.map_or(own, |borrowed| borrowed.min(own))
    }

    /// What a body that makes way for this one borrows.
    pub fn lent_to(self, index: usize) -> Option<Self> {
        let index = index as u32;
        (self.depth < LONGEST_CHAIN && self.leader != index).then(|| Self {
            depth: self.depth + 1,
            index,
            ..self
        })
    }

    pub fn leader(self) -> Option<(u32, u32)> {
        (self.depth > 0).then_some((self.leader, self.depth))
    }
}
