//! Where parts changed lately, so that a change elsewhere spoils nobody's cache.

use std::collections::VecDeque;

use crate::hash::Hasher;
use crate::spatial::Aabb;

/// A cache that has missed more changes than this is filled again.
const REMEMBERED: usize = 256;

#[derive(Clone, Debug, Default)]
pub(crate) struct Changes {
    /// A hash of the whole history. A counter would confuse two worlds, or a world and its clone.
    stamp: u64,
    /// Newest first: the stamp before each change, and the region that it touched.
    recent: VecDeque<(u64, Aabb)>,
}

impl Changes {
    #[inline]
    pub fn stamp(&self) -> u64 {
        self.stamp
    }

    pub fn record(&mut self, what: u64, region: Aabb) {
        self.recent.truncate(REMEMBERED - 1);
        self.recent.push_front((self.stamp, region));
        self.stamp = Hasher::new().word(self.stamp).word(what).finish();
    }

    /// Whether `region` is surely as it was at an earlier `stamp`, going by no more than the `most` latest changes.
    pub fn spared(&self, region: &Aabb, stamp: u64, most: usize) -> bool {
        let mut elsewhere = self
            .recent
            .iter()
            .take(most)
            .take_while(|(_, touched)| !touched.overlaps(region));
        elsewhere.any(|&(before, _)| before == stamp)
    }
}
