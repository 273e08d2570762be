//! One square of a map, at all heights: convex cells in which any straight line can be walked.

use std::ops::Range;

use super::leap::Leap;
use super::plan::{TileKey, nearest_in};
use crate::math::Vec3;
use crate::math::scalar::max;
use crate::spatial::Aabb;

/// The neighbours across a tile's sides. The opposite of side `k` is `k ^ 1`.
pub(super) const SIDES: [TileKey; 4] = [[-1, 0], [1, 0], [0, -1], [0, 1]];

/// A tile's width in the units of its cells' boxes, which leave the top bit of a byte free.
const ROUGH: u8 = 127;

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
    /// The [rough span](Self::rough_span) of each cell, from its least corner to its greatest.
    pub boxes: Vec<u32>,
    /// Where those are measured from, and how many of their units make a length.
    pub origin: Vec3,
    pub scale: f32,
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
}

/// An edge or a corner that two cells share.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Portal {
    pub to: u32,
    /// The corners on the left and on the right of one who goes through, of the cell that it leads from.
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
    pub fn outline(
        &self,
        cell: &Cell,
    ) -> impl ExactSizeIterator<Item = Vec3> + DoubleEndedIterator + Clone {
        let corners = &self.corners[cell.corners.start as usize..cell.corners.end as usize];
        corners.iter().map(|corner| corner.at)
    }

    /// Where a cell's portals start; past the last cell, where they all end.
    pub fn first_portal(&self, cell: u32) -> usize {
        let corner = self
            .cells
            .get(cell as usize)
            .map_or(u32::MAX, |cell| cell.corners.start);
        self.portals
            .partition_point(|portal| portal.ends[0] < corner)
    }

    /// The point of a cell that is nearest on the level.
    pub fn nearest(&self, cell: &Cell, point: Vec3) -> Vec3 {
        nearest_in(self.outline(cell), point)
    }

    /// In a byte each: how far along x and z `from` is from the tile's near sides, and `to` from its far ones.
    #[inline]
    fn rough_span(&self, from: Vec3, to: Vec3) -> u32 {
        let [from, to] = [from - self.origin, to - self.origin];
        let rough = |along: f32| ((along * self.scale) as u8).min(ROUGH);
        u32::from_le_bytes([
            rough(from.x),
            rough(from.z),
            ROUGH - rough(to.x),
            ROUGH - rough(to.z),
        ])
    }

    /// The cells that may overlap a box on the level.
    #[inline]
    pub fn cells_near(&self, bounds: Aabb) -> impl Iterator<Item = u32> {
        // One subtraction compares all four bytes: each keeps its top bit unless the cell's is greater.
        let tops = u32::from_le_bytes([!ROUGH; 4]);
        let most = self.rough_span(bounds.max, bounds.min) | tops;
        let mut cells = self.boxes.iter();
        std::iter::from_fn(move || {
            cells.find(|&cell| (most - cell) & tops == tops)?;
            Some((self.boxes.len() - cells.len() - 1) as u32)
        })
    }

    /// Works out what follows from the corners and the portals.
    pub fn finish(&mut self) {
        let mut sets = super::groups::Sets::new(self.cells.len());
        for cell in 0..self.cells.len() as u32 {
            let portals = &self.portals[self.first_portal(cell)..self.first_portal(cell + 1)];
            portals.iter().for_each(|portal| sets.join(cell, portal.to));
        }
        let (labels, count) = sets.labels();
        self.islands = count;
        for (cell, island) in self.cells.iter_mut().zip(labels) {
            cell.island = island;
        }
        let all = Aabb::of(self.corners.iter().map(|corner| corner.at));
        let width = max(max(all.size().x, all.size().z), f32::EPSILON);
        (self.origin, self.scale) = (all.min, f32::from(ROUGH) / width);
        let boxes = self.cells.iter().map(|cell| Aabb::of(self.outline(cell)));
        self.boxes = boxes
            .map(|bounds| self.rough_span(bounds.min, bounds.max))
            .collect();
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
            + size_of_val(&self.boxes[..])
            + size_of_val(&self.portals[..])
            + size_of_val(&self.seams[..])
            + size_of_val(&self.hops[..])
    }
}
