//! The two questions that the solver asks of the pieces around a body, eight pieces at a time:
//!
//! - [`rests`]: lowered along its axis, how high does the body rest on each, and where does it touch?
//! - [`deepest_gap`]: where it is, which piece does it overlap most?
//!
//! The dimension and the body's shape end here. Everything is in the body's frame, around its position.

mod gaps;
mod rests;
mod segments;
#[cfg(test)]
mod tests;
mod triangles;

use fearless_simd::Simd;

pub(super) use gaps::{Gap, GapQuery, deepest_gap};
pub(super) use rests::{Rest, RestQuery, Rests, rests};

use super::cache::{Cache, Packet};
use super::frame::Frame;
use crate::math::Vec3;
use crate::spatial::Aabb;
use crate::spatial::lanes::{Floats, Mask, Rows, Vectors};

/// A box may be off by this share of its largest coordinate, since it is made in f32.
const BOX_ROUNDING: f32 = 4.0 * f32::EPSILON;

/// All within `reach` of a core: the upright axis from `bottom` to `top`, in 2D widened to a rectangle.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Shape {
    pub reach: f32,
    pub half_width: f32,
    pub bottom: f32,
    pub top: f32,
}

/// A shape at a place in the world.
#[derive(Clone, Copy)]
pub(super) struct Placement<'a> {
    /// The position is the sum of these two. Taking them off a vertex in turn loses nothing far from the origin.
    pub coarse: Vec3,
    pub fine: Vec3,
    pub frame: &'a Frame,
    pub shape: Shape,
    pub flat: bool,
}

impl Placement<'_> {
    /// The box, in the world's coordinates, of the shape at every height from `low` to `high`.
    #[inline(always)]
    pub fn bounds(&self, low: f32, high: f32) -> Aabb {
        let Shape {
            reach,
            half_width,
            bottom,
            top,
        } = self.shape;
        let (low, high) = (bottom + low, top + high);
        let centre = self.coarse
            + (self.fine + self.frame.to_world(Vec3::new(0.0, (low + high) * 0.5, 0.0)));
        let [x, up, _] = self.frame.axes;
        let core = x.abs() * half_width + up.abs() * ((high - low) * 0.5);
        Aabb::around(
            centre,
            core + centre.abs() * BOX_ROUNDING + Vec3::splat(reach),
        )
    }

    #[inline(always)]
    fn points<S: Simd>(&self, simd: S, rows: &Rows) -> Vectors<S> {
        let offsets = Vectors::load(simd, rows)
            - Vectors::splat(simd, self.coarse)
            - Vectors::splat(simd, self.fine);
        self.turned(simd, offsets)
    }

    #[inline(always)]
    fn corners<S: Simd>(&self, simd: S, packet: &Packet) -> [Vectors<S>; 3] {
        let [a, b, c] = &packet.triangles.corners;
        [
            self.points(simd, a),
            self.points(simd, b),
            self.points(simd, c),
        ]
    }

    #[inline(always)]
    fn normals<S: Simd>(&self, simd: S, packet: &Packet) -> Vectors<S> {
        self.turned(simd, Vectors::load(simd, &packet.triangles.normals))
    }

    #[inline(always)]
    fn turned<S: Simd>(&self, simd: S, vectors: Vectors<S>) -> Vectors<S> {
        if self.frame.is_identity {
            return vectors;
        }
        let [x, y, z] = self.frame.axes;
        let (x, y, z) = (
            Vectors::splat(simd, x),
            Vectors::splat(simd, y),
            Vectors::splat(simd, z),
        );
        Vectors::new(x.dot(vectors), y.dot(vectors), z.dot(vectors))
    }
}

/// Which pieces a kernel looks at.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Among {
    All,
    Fixed,
    Moving,
    MovingOneWay,
    One(Piece),
}

impl Among {
    #[inline(always)]
    fn packets(self, cache: &Cache) -> std::ops::Range<usize> {
        match self {
            Self::Fixed => 0..cache.fixed_packets,
            Self::Moving | Self::MovingOneWay => cache.fixed_packets..cache.packets.len(),
            Self::All | Self::One(_) => 0..cache.packets.len(),
        }
    }

    #[inline(always)]
    fn lanes(self, packet: &Packet, near: u8) -> u8 {
        match self {
            Self::MovingOneWay => near & packet.one_way,
            Self::One(piece) => {
                let lanes = crate::spatial::lanes::set_lanes(near);
                lanes
                    .filter(|&lane| Piece::at(packet, lane) == piece)
                    .fold(0, |bits, lane| bits | 1 << lane)
            }
            _ => near,
        }
    }
}

/// One triangle or segment of the world.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Piece {
    pub slot: u32,
    pub index: u32,
}

impl Piece {
    #[inline(always)]
    fn at(packet: &Packet, lane: usize) -> Self {
        Self {
            slot: packet.slots[lane],
            index: packet.triangles.pieces[lane],
        }
    }
}

/// Where a lowered shape first touches each piece off its face.
struct EdgeRests<S: Simd> {
    /// Of the core's bottom; minus infinity where the shape misses the piece.
    height: Floats<S>,
    point: Vectors<S>,
}

/// Where a shape's core is nearest to each piece.
struct Nearest<S: Simd> {
    /// Negative where the piece passes through the core: how far they must move to part.
    distance: Floats<S>,
    /// Of length 1, toward the core.
    normal: Vectors<S>,
    point: Vectors<S>,
}

/// What differs between the dimensions.
trait Pieces {
    /// How far the shape reaches from its axis against each normal.
    fn reach<S: Simd>(simd: S, shape: &Shape, normal: Vectors<S>) -> Floats<S>;

    /// Where across the shape would touch each piece's plane (y is unset), and whether the piece is there.
    fn face_contact<S: Simd>(
        simd: S,
        shape: &Shape,
        corners: &[Vectors<S>; 3],
        up_normal: Vectors<S>,
    ) -> (Vectors<S>, Mask<S>);

    /// The rests for the lanes that have no face contact.
    fn edge_rests<S: Simd>(
        simd: S,
        shape: &Shape,
        corners: &[Vectors<S>; 3],
        contact: Vectors<S>,
    ) -> EdgeRests<S>;

    fn nearest<S: Simd>(
        simd: S,
        shape: &Shape,
        corners: &[Vectors<S>; 3],
        normal: Vectors<S>,
    ) -> Nearest<S>;
}

/// Whether any piece of this kind has a box that overlaps `region`, which the cache must cover.
pub(super) fn any_piece_in(cache: &Cache, among: Among, region: &Aabb) -> bool {
    crate::spatial::lanes::dispatch!(cache.level, simd => {
        let mut found = false;
        for index in among.packets(cache) {
            found |= among.lanes(&cache.packets[index], cache.boxes[index].overlapping(simd, region)) != 0;
        }
        found
    })
}
