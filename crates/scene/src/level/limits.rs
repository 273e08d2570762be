//! How much a file may ask for. Each limit is far above real use; `docs/levels.md` lists them.

use super::error::Fault;

/// The most of one thing that a loader accepts.
#[derive(Clone, Copy)]
pub(super) struct Limit {
    pub most: usize,
    of: &'static str,
}

pub(super) const FILE_BYTES: Limit = Limit::new(1 << 30, "bytes in a file");
pub(super) const TRIANGLES: Limit = Limit::new(20_000_000, "triangles");
pub(super) const VERTICES: Limit = Limit::new(3 * TRIANGLES.most, "vertices");
/// Cutting up a tangled polygon takes more than the square of its corners.
pub(super) const CONCAVE_CORNERS: Limit = Limit::new(5_000, "corners in a concave polygon");
pub(super) const SEGMENTS: Limit = Limit::new(10_000_000, "segments");

impl Limit {
    const fn new(most: usize, of: &'static str) -> Self {
        Self { most, of }
    }

    pub(super) fn check(self, count: usize) -> Result<(), Fault> {
        if count > self.most {
            return Err(format!("{count} {} is over the limit of {}", self.of, self.most).into());
        }
        Ok(())
    }
}
