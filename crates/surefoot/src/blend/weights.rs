//! The answer of a blend space.

/// No space blends more clips than a triangle has corners.
const MOST: usize = 3;

/// A smaller share is rounding, and not worth an animator's time.
const NEGLIGIBLE: f64 = 1e-6;

/// How much of each clip to play: one to three positive weights that sum to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Weights {
    /// Unused entries have no weight.
    entries: [(usize, f32); MOST],
}

impl Weights {
    /// For the bindings: the weights whose [`iter`](Self::iter) gave these, filled up with zeros.
    #[doc(hidden)]
    pub fn from_entries(entries: [(usize, f32); MOST]) -> Self {
        Self { entries }
    }

    /// From shares of distinct clips that are not negative and not all zero.
    pub(super) fn new<const N: usize>(mut shares: [(usize, f64); N]) -> Self {
        let sum = |shares: &[(usize, f64)]| shares.iter().map(|(_, share)| share).sum::<f64>();
        let least = NEGLIGIBLE * sum(&shares);
        for (_, share) in shares.iter_mut().filter(|(_, share)| *share < least) {
            *share = 0.0;
        }
        shares.sort_unstable_by_key(|&(clip, _)| clip);
        let (total, mut entries) = (sum(&shares), [(0, 0.0); MOST]);
        for (entry, (clip, share)) in entries
            .iter_mut()
            .zip(shares.iter().filter(|(_, share)| *share > 0.0))
        {
            *entry = (*clip, (share / total) as f32);
        }
        Self { entries }
    }

    /// A `share`, held within 0 to 1, of the way from one clip to another.
    pub(super) fn between(from: usize, to: usize, share: f64) -> Self {
        let share = if from == to {
            0.0
        } else {
            share.clamp(0.0, 1.0)
        };
        Self::new([(from, 1.0 - share), (to, share)])
    }

    /// The weight of one clip, 0 to 1.
    pub fn get(&self, clip: usize) -> f32 {
        self.iter()
            .find(|&(active, _)| active == clip)
            .map_or(0.0, |(_, weight)| weight)
    }

    /// The clips that play and their weights, in the order of the samples.
    pub fn iter(&self) -> impl Iterator<Item = (usize, f32)> + use<> {
        self.entries.into_iter().filter(|&(_, weight)| weight > 0.0)
    }
}
