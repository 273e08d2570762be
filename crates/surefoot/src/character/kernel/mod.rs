//! The questions that a step asks of the pieces around a body, eight pieces at a time:
//!
//! - [`rests`]: lowered along its axis, how high does the body rest on each, and where does it touch?
//! - [`deepest_penetration`]: where it is, which piece does it overlap most?
//! - [`room`]: how far can it move before it might overlap one?
//!
//! The dimension and the body's shape end here. Everything is in the body's frame, around its position.

mod penetration;
mod rests;
mod room;
mod segments;
mod shortlist;
#[cfg(test)]
mod tests;
mod tray;
mod triangles;

use fearless_simd::prelude::*;

pub(super) use penetration::{Penetration, PenetrationQuery, deepest_penetration};
pub(super) use rests::{Rest, RestQuery, Rests, rests};
pub(super) use room::{RoomQuery, Screen, Wedge, room};
pub(super) use shortlist::Shortlist;

use super::cache::Cache;
use super::frame::Frame;
use super::packet::Packet;
use crate::math::Vec3;
use crate::spatial::lanes::{
    Floats, LANES, Mask, Rows, Vectors, apart, bits, max, set_lanes, splat,
};
use crate::spatial::{Aabb, Boxes};
use crate::world::{Geometry, Rank, boxes_of};

/// A box may be off by this share of its largest coordinate, since it is made in f32.
pub(super) const BOX_ROUNDING: f32 = 4.0 * f32::EPSILON;

/// All within `reach` of a core: the upright axis from `bottom` to `top`, in 2D widened to a rectangle.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Shape {
    pub reach: f32,
    pub half_width: f32,
    pub bottom: f32,
    pub top: f32,
}

impl Shape {
    /// A ball, placed by its lowest point.
    pub fn ball(radius: f32) -> Self {
        Self {
            reach: radius,
            half_width: 0.0,
            bottom: radius,
            top: radius,
        }
    }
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
        let [x, up, _] = self.frame.axes;
        let centre = self.coarse + (self.fine + up * ((bottom + low + top + high) * 0.5));
        let mut half = up.abs() * ((top + high - bottom - low) * 0.5);
        if half_width > 0.0 {
            half += x.abs() * half_width;
        }
        Aabb::around(
            centre,
            half + Vec3::splat(reach + (centre.max_abs() + half.max_abs() + reach) * BOX_ROUNDING),
        )
    }

    /// A packet around the position, with a bit for each piece that the shape's box meets between two heights.
    /// Those are all within [`bounds`](Self::bounds).
    #[inline(always)]
    fn near<S: Simd, P: Pieces>(
        &self,
        simd: S,
        packet: &Packet,
        [low, high]: [f32; 2],
        bounds: &Aabb,
    ) -> (Local<S>, u8) {
        let local = self.local::<S, P>(simd, packet);
        let Shape {
            reach,
            half_width,
            bottom,
            top,
        } = self.shape;
        let across = max(
            max(local.low.x, -local.high.x) - half_width,
            max(local.low.z, -local.high.z),
        );
        let mut near = bits(
            across.simd_le(reach)
                & local.high.y.simd_ge(bottom + low - reach)
                & local.low.y.simd_le(top + high + reach),
        );
        if !self.frame.is_identity {
            near &= boxes_of(simd, packet.triangles).overlapping(simd, bounds);
        }
        (local, near)
    }

    #[inline(always)]
    fn local<S: Simd, P: Pieces>(&self, simd: S, packet: &Packet) -> Local<S> {
        let (corners @ [a, b, c], normal) = self.pieces::<S, P>(simd, packet);
        let (low, high) = if P::FLAT {
            (a.min(b), a.max(b))
        } else {
            (a.min(b).min(c), a.max(b).max(c))
        };
        Local {
            corners,
            normal,
            low,
            high,
        }
    }

    #[inline(always)]
    fn offsets<S: Simd>(&self, simd: S, rows: &Rows) -> Vectors<S> {
        Vectors::load(simd, rows)
            - Vectors::splat(simd, self.coarse)
            - Vectors::splat(simd, self.fine)
    }

    /// The corners and the normals.
    #[inline(always)]
    fn pieces<S: Simd, P: Pieces>(
        &self,
        simd: S,
        packet: &Packet,
    ) -> ([Vectors<S>; 3], Vectors<S>) {
        let [a, b, c] = &packet.triangles.corners;
        let (mut a, mut b) = (self.offsets(simd, a), self.offsets(simd, b));
        let mut c = if P::FLAT { b } else { self.offsets(simd, c) };
        let mut normal = Vectors::load(simd, &packet.triangles.normals);
        if !self.frame.is_identity {
            let axes = &self.frame.axes;
            (a, b) = (turn(simd, axes, a), turn(simd, axes, b));
            c = if P::FLAT { b } else { turn(simd, axes, c) };
            normal = turn(simd, axes, normal);
        }
        if P::FLAT {
            let z = splat(simd, 0.0);
            (a.z, b.z, c.z) = (z, z, z);
        }
        ([a, b, c], normal)
    }

    /// The lowest and highest corners of boxes, in the frame, that hold these with `margin` to spare for rounding.
    #[inline(always)]
    fn boxes<S: Simd>(&self, simd: S, boxes: &Boxes, margin: f32) -> [Vectors<S>; 2] {
        let (low, high) = (
            self.offsets(simd, &boxes.min),
            self.offsets(simd, &boxes.max),
        );
        let one_half = splat(simd, 0.5);
        let (mut centre, mut half) = ((low + high) * one_half, (high - low) * one_half);
        let spare = (half.x + half.y + half.z) * (4.0 * BOX_ROUNDING) + margin;
        if !self.frame.is_identity {
            let axes @ [x, y, z] = &self.frame.axes;
            centre = turn(simd, axes, centre);
            half = turn(simd, &[x.abs(), y.abs(), z.abs()], half);
        }
        let half = half + Vectors::new(spare, spare, spare);
        [centre - half, centre + half]
    }
}

#[inline(always)]
fn turn<S: Simd>(simd: S, &[x, y, z]: &[Vec3; 3], vectors: Vectors<S>) -> Vectors<S> {
    apart!(simd, {
        let (x, y, z) = (
            Vectors::splat(simd, x),
            Vectors::splat(simd, y),
            Vectors::splat(simd, z),
        );
        Vectors::new(x.dot(vectors), y.dot(vectors), z.dot(vectors))
    })
}

/// Eight pieces around a position, and their boxes in the frame.
#[derive(Clone, Copy)]
struct Local<S: Simd> {
    corners: [Vectors<S>; 3],
    normal: Vectors<S>,
    low: Vectors<S>,
    high: Vectors<S>,
}

/// Which pieces a kernel looks at.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Among {
    All,
    Fixed,
    Moving,
    One(Piece),
    /// The part in this slot, or all but that.
    Part(u32),
    AllBut(u32),
}

/// The pieces that a kernel looks at. The cache must cover the query's bounds.
#[derive(Clone, Copy)]
pub(super) struct Scope<'a> {
    pub world: &'a Geometry,
    pub cache: &'a Cache,
    pub among: Among,
}

/// A packet's group in the cache, and its lane there.
type Listing = (u32, u8);

impl<'a> Scope<'a> {
    /// Visits the packets whose boxes overlap `bounds`. Where they are [dense](Cache::is_dense), only those that `sift` keeps.
    #[inline(always)]
    fn packets<S: Simd>(
        self,
        simd: S,
        bounds: &Aabb,
        sift: impl Fn(&Boxes) -> u8,
        mut visit: impl FnMut(Listing, &Packet<'a>),
    ) {
        let (fixed, all) = (self.cache.fixed_groups, self.cache.groups.len());
        let range = match self.among {
            Among::Fixed => 0..fixed,
            Among::Moving => fixed..all,
            _ => 0..all,
        };
        for index in range {
            let group = &self.cache.groups[index];
            let mut picked = group.boxes.overlapping(simd, bounds);
            if self.cache.is_dense() && picked != 0 {
                picked &= sift(&group.boxes);
            }
            for lane in set_lanes(picked) {
                if let Some(packet) = self.cache.packet(self.world, group, lane)
                    && !matches!(self.among, Among::One(piece) if !packet.triangles.pieces.contains(&piece.index))
                {
                    visit((index as u32, lane as u8), &packet);
                }
            }
        }
    }

    #[inline(always)]
    fn packet(self, (group, lane): Listing) -> Option<Packet<'a>> {
        self.cache.packet(
            self.world,
            self.cache.groups.get(group as usize)?,
            usize::from(lane) % LANES,
        )
    }

    #[inline(always)]
    fn rank(self, piece: Piece) -> Option<Rank> {
        Some(self.world.in_slot(piece.slot as usize)?.rank(piece.index))
    }

    /// Those of a packet's lanes `near` that are in scope.
    #[inline(always)]
    fn lanes(self, packet: &Packet, near: u8) -> u8 {
        match self.among {
            Among::All | Among::Fixed | Among::Moving => near,
            among => among.lanes(*packet, near),
        }
    }
}

impl Among {
    #[inline(never)]
    fn lanes(self, packet: Packet, near: u8) -> u8 {
        let those = |count: &dyn Fn(Piece) -> bool| {
            let lanes = set_lanes(near).filter(|&lane| count(Piece::at(&packet, lane)));
            lanes.fold(0, |bits, lane| bits | 1 << lane)
        };
        match self {
            Among::One(one) => those(&|piece| piece == one),
            Among::Part(slot) => those(&|piece| piece.slot == slot),
            Among::AllBut(slot) => those(&|piece| piece.slot != slot),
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
            slot: packet.slot(lane),
            index: packet.triangles.pieces[lane],
        }
    }
}

/// The square of the least distance across from the core to each box.
#[inline(always)]
fn least_across<S: Simd>(simd: S, shape: &Shape, [low, high]: [Vectors<S>; 2]) -> Floats<S> {
    let zero = splat(simd, 0.0);
    let (x, z) = (
        max(max(low.x, -high.x) - shape.half_width, zero),
        max(max(low.z, -high.z), zero),
    );
    x * x + z * z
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
    const FLAT: bool;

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
