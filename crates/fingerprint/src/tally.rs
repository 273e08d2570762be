//! A running hash of results, which also deals the scenes' random numbers.

use surefoot::{Vec3, Vector};

#[derive(Default)]
pub struct Tally {
    hash: u64,
    dealt: u64,
}

fn scramble(word: u64) -> u64 {
    let word = (word ^ (word >> 31))
        .wrapping_add(1)
        .wrapping_mul(0xD6E8_FEB8_6659_FD93);
    (word ^ (word >> 32)).wrapping_mul(0xD6E8_FEB8_6659_FD93)
}

impl Tally {
    pub fn hash(&self) -> u64 {
        self.hash
    }

    pub fn word(&mut self, word: impl Into<u64>) {
        self.hash = scramble(self.hash ^ word.into());
    }

    pub fn numbers(&mut self, numbers: impl IntoIterator<Item = f32>) {
        numbers
            .into_iter()
            .for_each(|number| self.word(number.to_bits()));
    }

    pub fn vectors<V: Vector>(&mut self, vectors: impl IntoIterator<Item = V>) {
        self.numbers(
            vectors
                .into_iter()
                .flat_map(|vector| vector.to_vec3().to_array()),
        );
    }

    /// From `-size` to `size`.
    pub fn deal(&mut self, size: f32) -> f32 {
        self.dealt += 1;
        ((scramble(self.dealt) >> 40) as f32 / (1 << 23) as f32 - 1.0) * size
    }

    pub fn deal_vector<V: Vector>(&mut self, [x, y, z]: [f32; 3]) -> V {
        V::from_vec3(Vec3::new(self.deal(x), self.deal(y), self.deal(z)))
    }
}
