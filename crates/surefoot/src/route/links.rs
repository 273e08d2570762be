//! The ways that a game adds to a map: ladders, teleports, doors and lifts.

use std::collections::BTreeMap;

use super::graph::Action;
use super::plan::apart;
use crate::hash::Hasher;
use crate::math::scalar::min;
use crate::math::{Vec2, Vec3, Vector};
use crate::world::Pose;

/// A way between two places that the game takes a body along itself. See [`Journey::link`](crate::steer::Journey::link).
#[doc(alias("off-mesh link", "navlink"))]
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Link<V: Vector = Vec3> {
    pub(super) ends: [V; 2],
    pub(super) length: Option<f32>,
    pub(super) is_one_way: bool,
}

/// A [`Link`] in 2D.
pub type Link2 = Link<Vec2>;

impl<V: Vector> Link<V> {
    /// Both ways between two places for the feet, each within about four radii of the map's ground. Routes use the nearest point of that.
    pub fn new(from: impl Into<V>, to: impl Into<V>) -> Self {
        Self {
            ends: [from.into(), to.into()],
            length: None,
            is_one_way: false,
        }
    }

    /// Only from the first place to the second.
    pub fn one_way(self) -> Self {
        Self {
            is_one_way: true,
            ..self
        }
    }

    /// The length of a walk that is as good, 0 or more. By default it is the distance between the places.
    pub fn length(self, length: f32) -> Self {
        Self {
            length: Some(length),
            ..self
        }
    }
}

/// Names a link or a lift of one map. They are numbered from 0 as they are added.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct LinkId(pub(crate) u32);

impl LinkId {
    /// Its number, to hand to another language.
    pub fn to_bits(self) -> u32 {
        self.0
    }

    /// The link or lift with this number, if the map has one.
    pub fn from_bits(bits: u32) -> Self {
        Self(bits)
    }
}

/// One direction of a link, or one ride of a lift.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Crossing {
    pub id: LinkId,
    pub ends: [Vec3; 2],
    pub length: f32,
    pub ride: Option<Ride>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Ride {
    pub key: u64,
    /// The lift's poses for boarding and for leaving.
    pub stops: [Pose; 2],
    /// Where to stand, in the lift's own axes.
    pub deck: Vec3,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Links {
    /// By the numbers that an [`Action`] has, which are never used twice.
    pub all: BTreeMap<u32, Crossing>,
    added: u32,
    /// By id; `None` once it is removed.
    pub(super) switches: Vec<Option<bool>>,
}

impl Links {
    pub(super) fn next_id(&self) -> LinkId {
        LinkId(self.switches.len() as u32)
    }

    pub(super) fn add(&mut self, crossings: impl IntoIterator<Item = Crossing>) {
        for crossing in crossings {
            self.all.insert(self.added, crossing);
            self.added += 1;
        }
        self.switches.push(Some(true));
    }

    pub fn is_open(&self, number: u32) -> bool {
        self.all
            .get(&number)
            .is_some_and(|crossing| self.switches[crossing.id.0 as usize] == Some(true))
    }

    /// Switches off the lifts whose parts have gone, and gives whether any was on.
    pub(super) fn shut_lifts(&mut self, is_gone: impl Fn(u64) -> bool) -> bool {
        let mut has_changed = false;
        for crossing in self
            .all
            .values()
            .filter(|crossing| crossing.ride.is_some_and(|ride| is_gone(ride.key)))
        {
            has_changed |= self.switches[crossing.id.0 as usize].replace(false) == Some(true);
        }
        has_changed
    }

    pub(super) fn passages(&self) -> impl Iterator<Item = ([Vec3; 2], Action)> {
        self.all
            .iter()
            .map(|(&number, crossing)| (crossing.ends, Action::Link(number)))
    }

    /// The least length of a way to `goal` by a link that is shorter than the distance that it covers.
    pub(super) fn least_after_short_cut(&self, goal: Vec3) -> f32 {
        let is_short =
            |crossing: &&Crossing| crossing.length < apart(crossing.ends[0], crossing.ends[1]);
        let left = self
            .all
            .values()
            .filter(is_short)
            .map(|crossing| crossing.length + apart(crossing.ends[1], goal));
        left.fold(f32::INFINITY, min)
    }

    pub(super) fn hash(&self) -> u64 {
        let open = self.all.iter().filter(|&(&number, _)| self.is_open(number));
        let add = |hasher: Hasher, (&number, crossing): (&u32, &Crossing)| {
            hasher
                .word(number.into())
                .vector(crossing.ends[0])
                .vector(crossing.ends[1])
        };
        open.fold(Hasher::new(), add).finish()
    }

    pub(super) fn heap_size(&self) -> usize {
        self.all.len() * size_of::<(u32, Crossing)>() + self.switches.len()
    }
}
