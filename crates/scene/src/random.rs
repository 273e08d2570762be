//! Seeded random numbers that stay the same on every machine and in every release.

/// SplitMix64's stride and mixing function: every bit of the result depends on every bit of `word`.
pub(crate) fn scramble(word: u64) -> u64 {
    let word = word.wrapping_add(0x9E37_79B9_7F4A_7C15);
    let word = (word ^ (word >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    let word = (word ^ (word >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
    word ^ (word >> 31)
}

/// A stream of numbers that a seed decides.
pub struct Random {
    stream: u64,
    drawn: u64,
}

impl Random {
    pub fn new(seed: u64) -> Self {
        let stream = scramble(seed);
        Self { stream, drawn: 0 }
    }

    /// From 0 up to, but not including, 1.
    pub fn share(&mut self) -> f64 {
        self.drawn += 1;
        let word = scramble(self.stream ^ scramble(self.drawn));
        (word >> 11) as f64 / (1_u64 << 53) as f64
    }

    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * self.share() as f32
    }

    pub fn below(&mut self, limit: usize) -> usize {
        (self.share() * limit as f64) as usize
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }
}
