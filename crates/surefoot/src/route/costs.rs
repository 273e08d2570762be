//! What one traveller thinks of the ground.

use super::plan::{apart, nearest_on_edge};
use crate::math::Vec3;
use crate::math::scalar::{clamp, max, min};

/// Beyond this, sums of costs would lose the lengths in them.
pub(crate) const DEAREST: f32 = 1e4;

/// A walk through a blocked place counts as this many of its radii longer.
const TOLL: f32 = 250.0;

/// Which ground a route avoids, and how far it keeps from walls and drops.
#[doc(alias = "area cost")]
#[derive(Clone, Debug, Default, PartialEq)]
#[must_use]
pub struct Costs {
    /// Sorted by tag. Infinity is barred.
    pub(crate) tags: Vec<(u32, f32)>,
    pub(crate) margin: Option<f32>,
    /// Places on the plan where standing bodies have stopped a traveller, each with its radius.
    pub(crate) blocked: Vec<(Vec3, f32)>,
    /// Where the ground has not let a traveller do as its map said.
    pub(crate) snags: Vec<Snag>,
}

/// A place on the plan at which legs have failed.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Snag {
    pub place: Vec3,
    pub radius: f32,
    /// A way through counts as this many of its radii longer, which is about the way that the body could
    /// have gone meanwhile. So a short way round is taken soon, and a long one late.
    pub setbacks: u32,
}

impl Costs {
    /// Makes a length of ground with this tag count `factor` times, from 1 to 10,000. Others are brought within that.
    pub fn tag(self, tag: u32, factor: f32) -> Self {
        self.with(tag, clamp(factor, 1.0, DEAREST))
    }

    /// Keeps routes off ground with this tag, unless they start on it.
    pub fn barring(self, tag: u32) -> Self {
        self.with(tag, f32::INFINITY)
    }

    /// The gap to keep from walls and drops where there is room: a length, by default half the body's radius.
    pub fn margin(self, margin: f32) -> Self {
        Self {
            margin: Some(clamp(margin, 0.0, crate::MAX_COORDINATE)),
            ..self
        }
    }

    fn with(mut self, tag: u32, factor: f32) -> Self {
        self.tags.retain(|&(other, _)| other != tag);
        self.tags.insert(
            self.tags.partition_point(|&(other, _)| other < tag),
            (tag, factor),
        );
        self
    }

    #[inline]
    pub(super) fn has_tolls(&self) -> bool {
        !(self.snags.is_empty() && self.blocked.is_empty())
    }

    /// What a straight leg counts as beyond its length. It is finite, so with no other way a traveller waits at the body.
    #[inline]
    pub(super) fn toll(&self, from: Vec3, to: Vec3) -> f32 {
        let meets = |place: Vec3, radius: f32| {
            let nearest = nearest_on_edge(from, to, place);
            // To walk out of one is free.
            apart(nearest, place) < min(radius, apart(from, place))
                && (nearest.y - place.y).abs() < 2.0 * radius
        };
        let body = self.blocked.iter().find(|body| meets(body.0, body.1));
        let snags = self
            .snags
            .iter()
            .filter(|snag| meets(snag.place, snag.radius));
        snags.fold(body.map_or(0.0, |body| TOLL * body.1), |toll, snag| {
            toll + snag.setbacks as f32 * snag.radius
        })
    }

    /// For a cell. One on the border between tags is half of each.
    #[inline]
    pub(super) fn factor(&self, tags: [u32; 3]) -> f32 {
        if self.tags.is_empty() {
            return 1.0;
        }
        let [a, b, c] = tags.map(|tag| {
            let found = self.tags.binary_search_by_key(&tag, |&(tag, _)| tag);
            found.map_or(1.0, |index| self.tags[index].1)
        });
        (a + max(b, c)) / 2.0
    }
}
