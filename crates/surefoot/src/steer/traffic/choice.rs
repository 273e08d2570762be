//! Choosing a velocity among moving discs and straight barriers, by trying a few dozen. This knows nothing of the world.
//!
//! Velocities are shares of the body's speed, so lengths are seconds of walking.

use crate::math::Vec2;
use crate::math::scalar::{clamp, max};

/// Velocities that are scored together.
const BATCH: usize = 16;
/// What it costs to stay on course to meet a body, for each change of velocity that would miss it.
/// The first is above the gain from any detour, so a body backs off if it must. The second is not: it presses on at half speed.
const SUPERIOR: f32 = 20.0;
const INFERIOR: f32 = 1.0;
/// What a change from the last choice costs, where one from the preferred velocity costs 1.
const STEADINESS: f32 = 0.25;
/// What a step to the right gains. It breaks ties, and makes lanes.
const RIGHT: f32 = 0.1;
/// The seconds in which a miss can no longer be made by steering.
const REACTION: f32 = 0.1;
/// Far above all other costs.
const THROUGH_BARRIER: f32 = 100.0;
/// The first tries, as degrees off the preferred way at each of two speeds; their cosines and sines.
const FAST: [[f32; 2]; 8] = [
    [0.9781, 0.2079],
    [0.9063, 0.4226],
    [0.766, 0.6427],
    [0.5, 0.866],
    [0.0, 1.0],
    [-0.5, 0.866],
    [-0.866, 0.5],
    [-1.0, 0.0],
];
const SLOW: [[f32; 2]; 6] = [
    [0.6, 0.0],
    [0.5, 0.3],
    [0.3, 0.45],
    [0.0, 0.45],
    [-0.3, 0.3],
    [-0.45, 0.0],
];
/// The best is then varied by these amounts, in eight ways each.
const VARIATIONS: [f32; 2] = [0.15, 0.05];

/// A neighbour.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Disc {
    pub offset: Vec2,
    pub velocity: Vec2,
    /// The distance to keep between the centres, which is no more than it is now.
    pub clearance: f32,
    /// The seconds after which a meeting does not count.
    pub horizon: f32,
    pub is_superior: bool,
}

/// Allows the velocities `v` with `normal · v ≤ most`.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Bound {
    pub normal: Vec2,
    pub most: f32,
}

pub(super) struct Choice<'a> {
    pub preferred: Vec2,
    pub last: Vec2,
    pub discs: &'a [Disc],
    pub bounds: &'a [Bound],
    /// Whether the preferred way is known to be walkable, whatever the bounds say.
    pub is_proven: bool,
}

impl Disc {
    /// About how much a body must change this velocity to miss the disc; 0 if it does.
    #[inline(always)]
    pub fn threat(&self, velocity: Vec2) -> f32 {
        let closing = velocity - self.velocity;
        let nearest = self.offset.dot(closing) / max(closing.dot(closing), f32::MIN_POSITIVE);
        let time = clamp(nearest, 0.0, self.horizon);
        let miss = self.offset - closing * time;
        max(self.clearance - miss.dot(miss).sqrt(), 0.0) / (time + REACTION)
    }
}

impl Choice<'_> {
    pub fn best(&self) -> Vec2 {
        let ahead = self
            .preferred
            .try_normalize()
            .or(self.last.try_normalize())
            .unwrap_or(Vec2::X);
        let right = Vec2::new(-ahead.y, ahead.x);
        let either_side = |table: &[[f32; 2]], k: usize| {
            let [along, across] = table[k / 2];
            ahead * along + right * [across, -across][k % 2]
        };
        let known = [self.preferred, self.last, Vec2::ZERO, ahead * 0.25];
        let fast = self.best_of(std::array::from_fn(|k| either_side(&FAST, k)));
        let slow = self.best_of(std::array::from_fn(|k| {
            known
                .get(k)
                .copied()
                .unwrap_or_else(|| either_side(&SLOW, k - known.len()))
        }));
        let first = if fast.1 < slow.1 { fast } else { slow };
        let (a, b) = (ahead, right);
        let ways = [
            a,
            b,
            -a,
            -b,
            (a + b) * 0.7,
            (a - b) * 0.7,
            (b - a) * 0.7,
            (a + b) * -0.7,
        ];
        let varied = self.best_of(std::array::from_fn(|k| {
            first.0 + ways[k % 8] * VARIATIONS[k / 8]
        }));
        let best = if varied.1 < first.1 { varied } else { first };
        if !self.is_proven || self.bounds.is_empty() {
            return best.0;
        }
        let straight = Self {
            bounds: &[],
            ..*self
        }
        .best_of(std::array::from_fn(|k| {
            self.preferred * ((k + 1) as f32 / BATCH as f32)
        }));
        if straight.1 < best.1 {
            straight.0
        } else {
            best.0
        }
    }

    /// Each loop is over the batch, so that the compiler can take several at once.
    #[inline(never)]
    fn best_of(&self, tries: [Vec2; BATCH]) -> (Vec2, f32) {
        let (mut xs, mut ys) = (tries.map(|v| v.x), tries.map(|v| v.y));
        for k in 0..BATCH {
            let length = max((xs[k] * xs[k] + ys[k] * ys[k]).sqrt(), 1.0);
            (xs[k], ys[k]) = (xs[k] / length, ys[k] / length);
        }
        let [mut beyond, mut superior, mut inferior] = [[0.0; BATCH]; 3];
        // Each slides along the barriers, which is how a way down a narrow passage is found.
        for Bound { normal, most } in self.bounds {
            for k in 0..BATCH {
                let excess = max(normal.x * xs[k] + normal.y * ys[k] - most, 0.0);
                (xs[k], ys[k]) = (xs[k] - normal.x * excess, ys[k] - normal.y * excess);
            }
        }
        for Bound { normal, most } in self.bounds {
            for k in 0..BATCH {
                beyond[k] = max(normal.x * xs[k] + normal.y * ys[k] - most, beyond[k]);
            }
        }
        for disc in self.discs {
            let worst = if disc.is_superior {
                &mut superior
            } else {
                &mut inferior
            };
            for k in 0..BATCH {
                worst[k] = max(disc.threat(Vec2::new(xs[k], ys[k])), worst[k]);
            }
        }
        let costs: [f32; BATCH] = std::array::from_fn(|k| {
            let velocity = Vec2::new(xs[k], ys[k]);
            (velocity - self.preferred).length_squared()
                + STEADINESS * (velocity - self.last).length_squared()
                - RIGHT * self.preferred.cross(velocity)
                + SUPERIOR * superior[k]
                + INFERIOR * inferior[k]
                + THROUGH_BARRIER * beyond[k] * beyond[k]
        });
        let best = (1..BATCH).fold(0, |best, k| if costs[k] < costs[best] { k } else { best });
        (Vec2::new(xs[best], ys[best]), costs[best])
    }
}
