//! Which piece does the body overlap most?

use fearless_simd::prelude::*;

use super::segments::Segments;
use super::triangles::Triangles;
use super::{Among, Cache, Piece, Pieces, Placement};
use crate::character::body::ALONG;
use crate::math::Vec3;
use crate::spatial::Aabb;
use crate::spatial::lanes::dispatch;
use crate::spatial::lanes::{self, Vectors, bits, max, min};

pub(in crate::character) struct GapQuery<'a> {
    pub placement: Placement<'a>,
    /// Only pieces whose boxes overlap this are looked at.
    pub bounds: Aabb,
    pub among: Among,
    /// Shallower overlaps do not count. A negative depth lets in pieces that are that far off.
    pub least_depth: f32,
    /// Overlaps up to this depth do not count either, unless `motion` went into them.
    pub tolerated_depth: f32,
    pub motion: Vec3,
}

/// A solid piece that the shape overlaps.
#[derive(Clone, Copy, Debug)]
pub(in crate::character) struct Gap {
    pub depth: f32,
    /// The way out, of length 1.
    pub normal: Vec3,
    pub point: Vec3,
    pub piece: Piece,
}

/// The deepest overlap (the first of equals), and whether there are one-way pieces within the bounds.
pub(in crate::character) fn deepest_gap(cache: &Cache, query: &GapQuery) -> (Option<Gap>, bool) {
    if query.placement.flat {
        dispatch!(cache.level, simd => search::<_, Segments>(simd, cache, query))
    } else {
        dispatch!(cache.level, simd => search::<_, Triangles>(simd, cache, query))
    }
}

#[inline(always)]
fn search<S: Simd, P: Pieces>(simd: S, cache: &Cache, query: &GapQuery) -> (Option<Gap>, bool) {
    let GapQuery {
        placement, among, ..
    } = query;
    let shape = &placement.shape;
    let (mut deepest, mut least_depth, mut one_way) = (None, query.least_depth, 0);
    let range = among.packets(cache);
    for (boxes, packet) in cache.boxes[range.clone()].iter().zip(&cache.packets[range]) {
        let near = boxes.overlapping(simd, &query.bounds);
        if near == 0 {
            continue;
        }
        one_way |= near & packet.one_way;

        // A piece is no nearer than its plane, which rules out nearly all floors and walls.
        let normal = placement.normals(simd, packet);
        let offset = normal.dot(placement.points(simd, &packet.triangles.corners[0]));
        let (at_bottom, at_top) = (
            normal.y * shape.bottom - offset,
            normal.y * shape.top - offset,
        );
        let plane_depth =
            P::reach(simd, shape, normal) - max(min(at_bottom, at_top), -max(at_bottom, at_top));
        let near = among.lanes(
            packet,
            near & !packet.one_way & bits(plane_depth.simd_gt(least_depth)),
        );
        if near == 0 {
            continue;
        }

        let nearest = P::nearest(simd, shape, &placement.corners(simd, packet), normal);
        // The minimum keeps the test above exact under rounding, so the packing cannot matter.
        let depth = min(-nearest.distance + shape.reach, plane_depth);
        let inward = nearest
            .normal
            .dot(Vectors::splat(simd, query.motion))
            .simd_lt(-ALONG * query.motion.max_abs());
        let counts = depth.simd_gt(least_depth) & (inward | depth.simd_gt(query.tolerated_depth));
        let (depths, normals, points) = (
            depth.to_array(),
            nearest.normal.to_rows(),
            nearest.point.to_rows(),
        );
        for lane in lanes::set_lanes(near & bits(counts)) {
            if depths[lane] > least_depth {
                least_depth = depths[lane];
                let (normal, point) = (
                    lanes::get_lane(&normals, lane),
                    lanes::get_lane(&points, lane),
                );
                deepest = Some(Gap {
                    depth: least_depth,
                    normal,
                    point,
                    piece: Piece::at(packet, lane),
                });
            }
        }
    }
    (deepest, one_way != 0)
}
