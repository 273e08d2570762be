//! The edges along the top of steep pieces: ridges, and walls with no thickness.

use crate::character::body::Body;
use crate::hash::Hasher;
use crate::math::Vec3;
use crate::route::plan::apart;

#[derive(Clone, Copy)]
pub(super) struct Crest {
    pub ends: [Vec3; 2],
    /// Its piece's.
    pub normal: Vec3,
}

/// The gentle edges of steep pieces, by a hash of their ends.
#[derive(Default)]
pub(super) struct Crests {
    tops: Vec<(u64, Crest)>,
    bottoms: Vec<u64>,
}

impl Crests {
    pub fn add(&mut self, body: &Body, (corners, normal): ([Vec3; 3], Vec3)) {
        if normal.y.abs() >= body.gentle {
            return;
        }
        let hashes = corners.map(|corner| Hasher::new().vector(corner).finish());
        for [first, second, third] in [[0, 1, 2], [1, 2, 0], [2, 0, 1]] {
            let ends @ [a, b] = [corners[first], corners[second]];
            let (along, inward) = (b - a, corners[third] - a);
            if along.y.abs() >= apart(a, b) * body.gradient {
                continue;
            }
            let hash = hashes[first].wrapping_add(hashes[second]);
            let (rise, level) = (
                inward.y * along.length_squared(),
                along.y * along.dot(inward),
            );
            if rise < level {
                self.tops.push((hash, Crest { ends, normal }));
            } else if rise > level {
                self.bottoms.push(hash);
            }
        }
    }

    /// Those that no other piece goes up from. That leaves few of a finely cut wall.
    pub fn finish(mut self) -> impl Iterator<Item = Crest> {
        self.bottoms.sort_unstable();
        let is_bare = move |(hash, _): &(u64, Crest)| self.bottoms.binary_search(hash).is_err();
        self.tops
            .into_iter()
            .filter(is_bare)
            .map(|(_, crest)| crest)
    }
}
