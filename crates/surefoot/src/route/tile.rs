//! One square of a map, at all heights: convex cells in which any straight line can be walked.

use std::ops::Range;

use super::leap::Leap;
use super::plan::{TileKey, nearest_in};
use crate::math::Vec3;

/// The neighbours across a tile's sides. The opposite of side `k` is `k ^ 1`.
pub(super) const SIDES: [TileKey; 4] = [[-1, 0], [1, 0], [0, -1], [0, 1]];

/// It depends only on the settings and on the scenery near it.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Tile {
    pub key: TileKey,
    pub corners: Vec<Corner>,
    pub cells: Vec<Cell>,
    /// In the order of the cells that they lead from.
    pub portals: Vec<Portal>,
    pub seams: Vec<Seam>,
    pub hops: Vec<Hop>,
    /// How many sets of cells are joined by portals.
    pub islands: u32,
    /// How far the real ground may be above or below a cell.
    pub slack: f32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C, packed)] // A third of a map's memory is corners.
pub(crate) struct Corner {
    pub at: Vec3,
    /// Whether the ground ends here, at a wall or a drop.
    pub is_rim: bool,
}

/// With two corners it is a way with no room to spare, and with one a spot.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Cell {
    pub corners: Range<u32>,
    /// Sorted, with repeats. Where they differ, the border between them lies in this cell.
    pub tags: [u32; 3],
    pub island: u32,
    /// The least x and z, and the greatest.
    pub bounds: [f32; 4],
}

/// An edge or a corner that two cells share.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Portal {
    pub from: u32,
    pub to: u32,
    /// The corners on the left and on the right of one who goes through.
    pub ends: [u32; 2],
}

/// An edge or a corner of a cell that lies on a side of the tile.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Seam {
    pub side: u32,
    /// Names a run of joined places along that side. The neighbour finds the same runs, by the same names.
    pub chain: u32,
    /// The first and the last place along the side, and their corners.
    pub span: [u32; 2],
    pub ends: [u32; 2],
    pub cell: u32,
}

/// A move that may have no way back. Either end may lie in a neighbouring tile.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Hop {
    pub from: Vec3,
    pub to: Vec3,
    /// `None` if it stays on the ground.
    pub leap: Option<Leap>,
}

impl Tile {
    pub fn outline(&self, cell: &Cell) -> impl ExactSizeIterator<Item = Vec3> + Clone {
        let corners = &self.corners[cell.corners.start as usize..cell.corners.end as usize];
        corners.iter().map(|corner| corner.at)
    }

    /// The point of a cell that is nearest on the level.
    pub fn nearest(&self, cell: &Cell, point: Vec3) -> Vec3 {
        nearest_in(self.outline(cell), point)
    }

    /// Works out what follows from the corners and the portals.
    pub fn finish(&mut self) {
        let mut sets = super::groups::Sets::new(self.cells.len());
        self.portals
            .iter()
            .for_each(|portal| sets.join(portal.from, portal.to));
        let (labels, count) = sets.labels();
        self.islands = count;
        for (index, island) in labels.into_iter().enumerate() {
            let bounds = crate::spatial::Aabb::of(self.outline(&self.cells[index]));
            let cell = &mut self.cells[index];
            cell.bounds = [bounds.min.x, bounds.min.z, bounds.max.x, bounds.max.z];
            cell.island = island;
        }
        self.corners.shrink_to_fit();
        self.cells.shrink_to_fit();
        self.portals.shrink_to_fit();
        self.seams.shrink_to_fit();
        self.hops.shrink_to_fit();
    }

    pub fn hash(&self) -> u64 {
        let mut hasher = crate::hash::Hasher::new().word(self.cells.len() as u64);
        for point in self.corners.iter().map(|corner| corner.at) {
            hasher = hasher.vector(point);
        }
        for tag in self.cells.iter().flat_map(|cell| cell.tags) {
            hasher = hasher.word(tag.into());
        }
        let hops = self.hops.iter();
        hops.fold(hasher, |hasher, hop| hasher.vector(hop.from).vector(hop.to))
            .finish()
    }

    pub fn memory_used(&self) -> usize {
        size_of::<Self>()
            + size_of_val(&self.corners[..])
            + size_of_val(&self.cells[..])
            + size_of_val(&self.portals[..])
            + size_of_val(&self.seams[..])
            + size_of_val(&self.hops[..])
    }
}
