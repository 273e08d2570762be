//! Clocks, and the best of several rounds.

use std::hint::black_box;
use std::time::Instant;

/// The seconds that it takes, and what it gives.
pub fn timed<T>(work: impl FnOnce() -> T) -> (f64, T) {
    let start = Instant::now();
    let result = black_box(work());
    (start.elapsed().as_secs_f64(), result)
}

/// The least time of each piece of a run over all its rounds. Runs are deterministic, so a piece
/// that is slow every time is the library's doing, and one that is slow once is the machine's.
#[derive(Clone, Default)]
pub struct Fastest(Vec<f64>);

impl Fastest {
    pub fn record(&mut self, piece: usize, seconds: f64) {
        if piece >= self.0.len() {
            self.0.resize(piece + 1, f64::INFINITY);
        }
        self.0[piece] = self.0[piece].min(seconds);
    }

    pub fn of(&self, piece: usize) -> f64 {
        self.0[piece]
    }

    pub fn mean(&self) -> f64 {
        self.0.iter().sum::<f64>() / self.0.len() as f64
    }

    pub fn slowest_from(&self, first: usize) -> f64 {
        self.0[first..].iter().copied().fold(0.0, f64::max)
    }
}
