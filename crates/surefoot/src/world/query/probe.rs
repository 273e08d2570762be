//! Finding the parts and pieces that a moving box may meet.

use std::cell::Cell;
use std::ops::ControlFlow;

use fearless_simd::Simd;

use super::Wide;
use crate::math::Vec3;
use crate::spatial::{Slabs, lanes};
use crate::world::boxes_of;
use crate::world::mesh::unit_normal;
use crate::world::pose::TRANSFORM_ROUNDING;
use crate::world::{Filter, Geometry, Placed, Triangles};

/// A box with its centre at `origin + travel * t`, for t from 0 to `until`.
///
/// It may pick too much but never too little, so no answer depends on the shape of a tree.
pub(crate) struct Probe {
    pub origin: Vec3,
    pub travel: Vec3,
    pub half: Vec3,
    /// A search lowers this as it finds nearer things.
    pub until: Cell<f32>,
}

impl Probe {
    #[inline(always)]
    pub fn line(from: Vec3, to: Vec3) -> Self {
        Self {
            origin: from,
            travel: to - from,
            half: Vec3::ZERO,
            until: Cell::new(1.0),
        }
    }

    /// Half its size, with room for rounding among coordinates up to `magnitude`.
    #[inline(always)]
    pub fn padded(&self, magnitude: f32) -> Vec3 {
        let largest = self.origin.max_abs() + self.half.max_abs() + magnitude;
        self.half + Vec3::splat(TRANSFORM_ROUNDING * largest)
    }

    /// For boxes in the world that lie within `part`.
    #[inline(always)]
    pub fn slabs(&self, part: &Placed) -> Slabs {
        Slabs::new(self.origin, self.travel, self.padded(part.magnitude))
    }

    /// Its origin and half its size, for the boxes of `part`'s own tree.
    #[inline(always)]
    pub fn local_box(&self, part: &Placed) -> (Vec3, Vec3) {
        let (transform, half) = (&part.transform, self.padded(part.magnitude));
        if transform.is_identity {
            return (self.origin, half);
        }
        (
            transform.vector_to_local(self.origin - transform.position),
            transform.half_to_local(half),
        )
    }

    /// Visits the solid parts on its way, in no fixed order.
    #[inline(always)]
    pub fn parts<'a, S: Simd>(
        &self,
        simd: S,
        geometry: &'a Geometry,
        filter: Filter,
        mut visit: impl FnMut(&'a Placed) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        // These trees' boxes have room for their own rounding.
        let slabs = Slabs::new(self.origin, self.travel, self.padded(0.0));
        for parts in [&geometry.fixed, &geometry.moving] {
            if parts.is_empty() {
                continue;
            }
            parts.tree.walk(
                #[inline(always)]
                |boxes| slabs.meeting(simd, boxes, self.until.get()),
                #[inline(always)]
                |slot| match geometry.in_slot(slot) {
                    Some(part) if filter.admits(part) => visit(part),
                    _ => ControlFlow::Continue(()),
                },
            )?;
        }
        ControlFlow::Continue(())
    }

    /// Visits the packets of a part on its way, with their corners in the world. Their normals are not.
    #[inline(always)]
    pub fn packets<S: Simd>(
        &self,
        simd: S,
        part: &Placed,
        mut visit: impl FnMut(&Triangles) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let (origin, half) = self.local_box(part);
        let slabs = Slabs::new(origin, part.transform.vector_to_local(self.travel), half);
        part.mesh.tree.walk(
            #[inline(always)]
            |boxes| slabs.meeting(simd, boxes, self.until.get()),
            #[inline(always)]
            |leaf| {
                part.with_packet(
                    simd,
                    leaf,
                    #[inline(always)]
                    |packet| visit(packet),
                )
            },
        )
    }

    /// Visits the pieces of a part whose own boxes are on its way.
    #[inline(always)]
    pub fn pieces<'a, S: Simd>(
        &self,
        simd: S,
        part: &'a Placed,
        mut visit: impl FnMut(Piece<'a>) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let slabs = self.slabs(part);
        self.packets(
            simd,
            part,
            #[inline(always)]
            |packet| {
                let boxes = boxes_of(simd, packet);
                let met = slabs.meeting(simd, &boxes, self.until.get()) & packet.used(simd);
                lanes::set_lanes(met).try_for_each(|lane| visit(Piece::new(part, packet, lane)))
            },
        )
    }
}

/// One triangle or segment, in the world.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Piece<'a> {
    pub part: &'a Placed,
    pub index: u32,
    pub corners: [Vec3; 3],
}

impl<'a> Piece<'a> {
    #[inline]
    pub fn new(part: &'a Placed, packet: &Triangles, lane: usize) -> Self {
        Self {
            part,
            index: packet.pieces[lane],
            corners: packet.get(lane),
        }
    }

    #[inline]
    pub fn wide(&self) -> [Wide; 3] {
        self.corners.map(Into::into)
    }

    /// What is nearer to the piece than this touches it. See [`SEAM`](crate::world::pose::SEAM).
    #[inline]
    pub fn slack(&self) -> f64 {
        let [p, q, r] = self.corners.map(Vec3::abs);
        f64::from(
            self.part.transform.seam
                * (p.max(q).max(r).max_abs() + self.part.transform.position.max_abs()),
        )
    }

    /// See [`unit_normal`].
    #[inline]
    pub fn normal(&self) -> Vec3 {
        unit_normal(self.corners, self.part.flat)
    }
}
