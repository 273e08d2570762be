//! How much a file may ask for. Each limit is far above real use; `docs/levels.md` lists them.

use crate::error::Fault;

/// The most of one thing that a loader accepts.
#[derive(Clone, Copy)]
pub(crate) struct Limit {
    pub most: usize,
    of: &'static str,
}

/// The most triangles that a level may have, instances included.
pub const MOST_TRIANGLES: usize = 20_000_000;

pub(crate) const FILE_BYTES: Limit = Limit::new(1 << 30, "bytes in a file");
pub(crate) const SIDE_FILE_BYTES: Limit = Limit::new(1 << 30, "bytes in side files");
pub(crate) const DECODED_BYTES: Limit = Limit::new(1 << 30, "bytes of decoded geometry");
pub(crate) const TRIANGLES: Limit = Limit::new(MOST_TRIANGLES, "triangles");
pub(crate) const VERTICES: Limit = Limit::new(30_000_000, "vertices");
/// They cost a file nothing to claim. Morph targets, where they are common, do not count.
pub(crate) const UNSTORED: Limit =
    Limit::new(100_000, "vertices, indices and instances without data");
/// Cutting up a tangled polygon takes more than the square of its corners.
pub(crate) const CONCAVE_CORNERS: Limit = Limit::new(5_000, "corners in a concave polygon");
pub(crate) const CONCAVE_WORK: Limit =
    Limit::new(1_000_000_000, "pairs of corners within concave polygons");
/// A hull takes some hundreds of these for each of its corners, and a few shapes take the square of their corners.
pub(crate) const HULL_WORK: Limit = Limit::new(100_000_000, "steps in making convex hulls");
pub(crate) const BORROWED_NODES: Limit = Limit::new(1_000_000, "uses of other nodes as colliders");
pub(crate) const OBJ_NAMES: Limit = Limit::new(2_000_000, "objects, groups or names");
pub(crate) const SEGMENTS: Limit = Limit::new(10_000_000, "edges in a map");
pub(crate) const CELLS: Limit = Limit::new(32_000_000, "cells in the chosen layers");
pub(crate) const CORNERS: Limit = Limit::new(4 * CELLS.most, "corners in the chosen shapes");
pub(crate) const OBJECT_CORNERS: Limit =
    Limit::new(10_000_000, "corners of objects and distinct tiles");
/// Names, classes and properties count again for each thing that inherits them.
pub(crate) const LABEL_BYTES: Limit =
    Limit::new(1 << 30, "bytes of inherited names and properties");
/// Each point has a copy of its parent's name.
pub(crate) const POINT_BYTES: Limit =
    Limit::new(1 << 27, "bytes in the names of points and their parents");
/// Each may take hundreds of bytes in memory for its few in the file.
pub(crate) const ELEMENTS: Limit = Limit::new(5_000_000, "JSON objects or XML elements");
/// These take up to a kilobyte each on their way into a level.
pub(crate) const GLTF_ITEMS: Limit = Limit::new(1_000_000, "nodes, meshes or shapes");
/// The most values in a JSON text that has a key twice, and so is held whole as a tree.
pub(crate) const LOOSE_VALUES: usize = 2_000_000;
/// As deep as the JSON parser goes.
pub(crate) const NESTING: Limit = Limit::new(128, "levels of nesting");
/// How far a map reaches from its origin, in pixels: as far as an f32 can count.
pub(crate) const PIXELS: f64 = 16_777_216.0;

impl Limit {
    const fn new(most: usize, of: &'static str) -> Self {
        Self { most, of }
    }

    pub(crate) fn check(self, count: usize) -> Result<(), Fault> {
        if count > self.most {
            return Err(format!("{count} {} are over the limit of {}", self.of, self.most).into());
        }
        Ok(())
    }
}

/// A running total under a limit.
pub(crate) struct Budget {
    limit: Limit,
    spent: usize,
}

impl Budget {
    pub(crate) fn new(limit: Limit) -> Self {
        Self { limit, spent: 0 }
    }

    pub(crate) fn spend(&mut self, amount: usize) -> Result<(), Fault> {
        self.spent = self.spent.saturating_add(amount);
        self.limit.check(self.spent)
    }
}
