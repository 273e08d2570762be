//! How far can the body go on before it might overlap something?
//!
//! A piece is no nearer than its plane or its box. Those distances, and the true one, are convex
//! in the body's place: each falls no faster anywhere than it does here.

use fearless_simd::prelude::*;

use super::segments::Segments;
use super::triangles::Triangles;
use super::{BOX_ROUNDING, Local, Packet, Piece, Pieces, Placement, Scope, Shape};
use crate::character::body::FLUSH;
use crate::math::Vec3;
use crate::math::scalar;
use crate::spatial::Aabb;
use crate::spatial::lanes::{
    Floats, Mask, Vectors, apart, bits, dispatch, max, min, set_lanes, splat,
};
use crate::world::{Rank, boxes_of};

/// Two distances to one piece, taken from two places, are off by at most this share of its furthest corner.
const DISTANCE_ROUNDING: f32 = 8.0 * BOX_ROUNDING;
/// The true distance picks between a face and its edges, and may be off by this share of the reach where they meet.
const FEATURE_ROUNDING: f32 = 0.01;
/// The rounding of a direction, which is worst for the way to an edge.
const RATE_ROUNDING: f32 = 2e-3;

/// A plane, in the world's coordinates, that the body is known to stay in front of.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::character) struct Screen {
    pub origin: Vec3,
    pub normal: Vec3,
}

/// The places within `stray` of `t` times `ahead`, give or take `t` times `aside`, for `t` up to `length`.
#[derive(Clone, Copy)]
pub(in crate::character) struct Wedge {
    pub ahead: Vec3,
    pub aside: Vec3,
    pub length: f32,
    pub stray: f32,
}

pub(in crate::character) struct RoomQuery<'a> {
    pub placement: Placement<'a>,
    /// The shape's own box, with room for what lies flush with its floor.
    pub bounds: Aabb,
    /// Holds the shape's box anywhere in the wedge.
    pub searched: Aabb,
    pub floor: Screen,
    /// The floor's rank, unless the world has no other. A piece of a higher one overlaps the shape even if it only lies flush.
    pub rank: Option<Rank>,
    pub wall: Option<Screen>,
    pub wedge: Wedge,
    /// What reaches no further than this through a screen, or into the shape, does not count.
    pub epsilon: f32,
}

/// `None` if a piece that is behind neither screen overlaps the shape, whatever the wedge is.
/// Else a length of the wedge within which the answer is surely not `None` either.
pub(in crate::character) fn room(scope: Scope, query: &RoomQuery) -> Option<f32> {
    if query.placement.flat {
        dispatch!(scope.cache.level, simd => search::<_, Segments>(simd, scope, query))
    } else {
        dispatch!(scope.cache.level, simd => search::<_, Triangles>(simd, scope, query))
    }
}

#[inline(always)]
fn search<S: Simd, P: Pieces>(simd: S, scope: Scope, query: &RoomQuery) -> Option<f32> {
    let RoomQuery {
        placement,
        wedge,
        epsilon,
        ..
    } = query;
    let whole = splat(simd, wedge.length);
    let (mut length, mut overlaps) = (whole, 0);
    scope.packets(
        simd,
        &query.searched,
        |_| u8::MAX,
        #[inline(always)]
        |_, packet| {
            if overlaps != 0 {
                return;
            }
            let (front, flush) = (query.floor.front(simd, packet), FLUSH * epsilon);
            let mut open = front.simd_gt(*epsilon);
            let mut lead = splat(simd, 0.0);
            if query.rank.is_some() {
                let level = bits(front.simd_gt(-flush)) & !packet.one_way;
                let outranks = |&lane: &usize| scope.rank(Piece::at(packet, lane)) > query.rank;
                let rivals = set_lanes(level).filter(outranks);
                let rivals = Mask::from_bitmask(simd, rivals.fold(0, |all, lane| all | 1 << lane));
                (open, lead) = (
                    open | rivals,
                    rivals.select(splat(simd, flush + epsilon), lead),
                );
            }
            if let Some(wall) = &query.wall {
                open &= wall.front(simd, packet).simd_gt(*epsilon);
            }
            if bits(open) == 0 {
                return;
            }
            let local = placement.local::<S, P>(simd, packet);
            let normal = local.normal;
            let margin = (max(local.low.max_abs(), local.high.max_abs()) + whole)
                * DISTANCE_ROUNDING
                + (lead + (wedge.stray - epsilon));
            let (to_plane, to_box) = (
                Apart::from_plane::<P>(simd, &placement.shape, &local, normal),
                Apart::from_box(simd, &placement.shape, &local),
            );
            let mut allowed = max(
                to_plane.lasts(simd, wedge, margin),
                to_box.lasts(simd, wedge, margin),
            );
            let doubtful = open & max(to_plane.gap, to_box.gap).simd_lt(lead - *epsilon);
            if bits(doubtful) != 0 {
                let exact = Apart::from_piece::<P>(simd, &placement.shape, &local, normal);
                let deep = bits(doubtful & exact.gap.simd_lt(lead - *epsilon));
                if deep != 0 {
                    overlaps =
                        deep & boxes_of(simd, packet.triangles).overlapping(simd, &query.bounds);
                }
                let margin = margin + FEATURE_ROUNDING * placement.shape.reach;
                allowed = max(exact.lasts(simd, wedge, margin), allowed);
            }
            length = min(open.select(allowed, whole), length);
        },
    );
    (overlaps == 0).then(|| {
        length
            .to_array()
            .into_iter()
            .fold(wedge.length, scalar::min)
    })
}

/// How far the shape is at least from each piece, and the unit direction in which that grows.
struct Apart<S: Simd> {
    gap: Floats<S>,
    away: Vectors<S>,
}

impl<S: Simd> Apart<S> {
    #[inline(always)]
    fn from_plane<P: Pieces>(simd: S, shape: &Shape, local: &Local<S>, normal: Vectors<S>) -> Self {
        let middle = normal.y * ((shape.bottom + shape.top) * 0.5) - normal.dot(local.corners[0]);
        let reach =
            normal.y.abs() * ((shape.top - shape.bottom) * 0.5) + P::reach(simd, shape, normal);
        Self {
            gap: middle.abs() - reach,
            away: normal * splat(simd, 1.0).copysign(middle),
        }
    }

    #[inline(always)]
    fn from_box(simd: S, shape: &Shape, local: &Local<S>) -> Self {
        let zero = Vectors::splat(simd, Vec3::ZERO);
        let low = Vectors::splat(simd, Vec3::new(-shape.half_width, shape.bottom, 0.0));
        let high = Vectors::splat(simd, Vec3::new(shape.half_width, shape.top, 0.0));
        let offset = (low - local.high).max(zero) - (local.low - high).max(zero);
        let distance = offset.dot(offset).sqrt();
        Self {
            gap: distance - shape.reach,
            away: offset * (splat(simd, 1.0) / distance),
        }
    }

    #[inline(always)]
    fn from_piece<P: Pieces>(simd: S, shape: &Shape, local: &Local<S>, normal: Vectors<S>) -> Self {
        apart!(simd, {
            let nearest = P::nearest(simd, shape, &local.corners, normal);
            Self {
                gap: nearest.distance - shape.reach,
                away: nearest.normal,
            }
        })
    }

    /// The length of the wedge within which each gap stays above `margin`.
    #[inline(always)]
    fn lasts(&self, simd: S, wedge: &Wedge, margin: Floats<S>) -> Floats<S> {
        let (ahead, aside) = (
            Vectors::splat(simd, wedge.ahead),
            Vectors::splat(simd, wedge.aside),
        );
        let closing = self.away.dot(aside).abs() - self.away.dot(ahead) + RATE_ROUNDING;
        let spare = self.gap - margin;
        spare.simd_gt(0.0).select(
            spare / max(closing, splat(simd, f32::EPSILON)),
            splat(simd, 0.0),
        )
    }
}

impl Screen {
    /// How far each piece reaches in front. The body's place has no part in it, so the answer holds wherever that goes.
    #[inline(always)]
    fn front<S: Simd>(&self, simd: S, packet: &Packet) -> Floats<S> {
        let (origin, normal) = (
            Vectors::splat(simd, self.origin),
            Vectors::splat(simd, self.normal),
        );
        let [a, b, c] = &packet.triangles.corners;
        let (a, b, c) = (
            normal.dot(Vectors::load(simd, a) - origin),
            normal.dot(Vectors::load(simd, b) - origin),
            normal.dot(Vectors::load(simd, c) - origin),
        );
        max(max(a, b), c)
    }
}
