//! Which piece does the body overlap most?

use fearless_simd::prelude::*;

use super::segments::Segments;
use super::triangles::Triangles;
use super::{BOX_ROUNDING, Local, Piece, Pieces, Placement, Scope, Shape, Shortlist, least_across};
use crate::character::body::ALONG;
use crate::math::Vec3;
use crate::spatial::Aabb;
use crate::spatial::lanes::dispatch;
use crate::spatial::lanes::{self, Floats, Vectors, bits, max, min, splat};

pub(in crate::character) struct PenetrationQuery<'a> {
    pub placement: Placement<'a>,
    /// Only pieces whose boxes overlap this are looked at.
    pub bounds: Aabb,

    /// Shallower overlaps do not count; 0 or more.
    pub least_depth: f32,
    /// Overlaps up to this depth do not count either, unless `motion` went into them.
    pub tolerated_depth: f32,
    pub motion: Vec3,
}

/// A solid piece that the shape overlaps.
#[derive(Clone, Copy, Debug)]
pub(in crate::character) struct Penetration {
    pub depth: f32,
    /// The way out, of length 1.
    pub normal: Vec3,
    pub point: Vec3,
    pub piece: Piece,
}

/// The deepest overlap (the first of equals), and whether there are one-way pieces within the bounds.
pub(in crate::character) fn deepest_penetration(
    scope: Scope,
    query: &PenetrationQuery,
    shortlist: &mut Shortlist,
) -> (Option<Penetration>, bool) {
    if query.placement.flat {
        dispatch!(scope.cache.level, simd => search::<_, Segments>(simd, scope, query, shortlist))
    } else {
        dispatch!(scope.cache.level, simd => search::<_, Triangles>(simd, scope, query, shortlist))
    }
}

#[inline(always)]
fn search<S: Simd, P: Pieces>(
    simd: S,
    scope: Scope,
    query: &PenetrationQuery,
    shortlist: &mut Shortlist,
) -> (Option<Penetration>, bool) {
    let placement = &query.placement;
    let shape = &placement.shape;
    let (mut deepest, mut least_depth, mut one_way) = (None, query.least_depth, 0);
    shortlist.clear();
    scope.packets(
        simd,
        &query.bounds,
        #[inline(always)]
        |boxes| {
            let boxes =
                placement.boxes(simd, boxes, BOX_ROUNDING * 4.0 * (shape.top + shape.reach));
            bits(least_apart(simd, shape, boxes).simd_le(shape.reach * shape.reach))
        },
        #[inline(always)]
        |listing, packet| {
            let (local, near) = placement.near::<S, P>(simd, packet, [0.0, 0.0], &query.bounds);
            let near = scope.lanes(packet, near);
            one_way |= near & packet.one_way;
            if near & !packet.one_way != 0 {
                let apart = least_apart(simd, shape, [local.low, local.high]);
                let near = near & !packet.one_way & bits(apart.simd_le(shape.reach * shape.reach));
                let most = depth_in_plane::<S, P>(simd, shape, &local);
                shortlist.offer(listing, near, most, least_depth);
            }
        },
    );

    while let Some((packet, open, most)) = shortlist.take(simd, scope, least_depth) {
        let local = placement.local::<S, P>(simd, &packet);
        let nearest = P::nearest(simd, shape, &local.corners, local.normal);
        // No piece is nearer than its plane or its box. That keeps the shortlist's tests exact under rounding, so the packing cannot matter.
        let apart = least_apart(simd, shape, [local.low, local.high]);
        let by_box = min(most, -apart.sqrt() + shape.reach);
        let depth = min(
            -nearest.distance + shape.reach,
            apart.simd_gt(0.0).select(by_box, most),
        );
        let inward = nearest
            .normal
            .dot(Vectors::splat(simd, query.motion))
            .simd_lt(-ALONG * query.motion.max_abs());
        let counts = open
            & bits(depth.simd_gt(least_depth) & (inward | depth.simd_gt(query.tolerated_depth)));
        let (depths, normals, points) = (
            depth.to_array(),
            nearest.normal.to_rows(),
            nearest.point.to_rows(),
        );
        for lane in lanes::set_lanes(counts) {
            if depths[lane] > least_depth {
                least_depth = depths[lane];
                let (normal, point) = (
                    lanes::get_lane(&normals, lane),
                    lanes::get_lane(&points, lane),
                );
                deepest = Some(Penetration {
                    depth: least_depth,
                    normal,
                    point,
                    piece: Piece::at(&packet, lane),
                });
            }
        }
    }
    (deepest, one_way != 0)
}

/// How far the shape reaches through the plane of each piece.
#[inline(always)]
fn depth_in_plane<S: Simd, P: Pieces>(simd: S, shape: &Shape, local: &Local<S>) -> Floats<S> {
    let normal = local.normal;
    let offset = normal.dot(local.corners[0]);
    let (at_bottom, at_top) = (
        normal.y * shape.bottom - offset,
        normal.y * shape.top - offset,
    );
    P::reach(simd, shape, normal) - max(min(at_bottom, at_top), -max(at_bottom, at_top))
}

/// The square of the least distance from the core to each box.
#[inline(always)]
fn least_apart<S: Simd>(simd: S, shape: &Shape, boxes @ [low, high]: [Vectors<S>; 2]) -> Floats<S> {
    let along = max(
        max(low.y - shape.top, -high.y + shape.bottom),
        splat(simd, 0.0),
    );
    least_across(simd, shape, boxes) + along * along
}
