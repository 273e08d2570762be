//! Lowered along its axis, how high does the body rest on each piece?

use fearless_simd::prelude::*;

use super::segments::Segments;
use super::triangles::Triangles;
use super::{Packet, Piece, Pieces, Placement, Scope, Shortlist, least_across};
use crate::character::body::{EQUATOR, FLUSH};
use crate::math::Vec3;
use crate::math::scalar;
use crate::spatial::Aabb;
use crate::spatial::lanes::dispatch;
use crate::spatial::lanes::{self, Floats, Mask, Vectors, apart, bits, max, min, splat};

pub(in crate::character) struct RestQuery<'a> {
    pub placement: Placement<'a>,
    /// Only pieces whose boxes overlap this are looked at.
    pub bounds: Aabb,

    /// The heights of interest.
    pub low: f32,
    pub high: f32,
    /// What is over the head with the shape this high is ignored. It must leave the foot at `high` within the shape.
    pub headroom: f32,
    /// The least up part of a gentle normal.
    pub gentle: f32,
    pub epsilon: f32,
    /// Whether the body stays level over the edges of gentle pieces. On one-way pieces it always does.
    pub flat_foot: bool,
}

/// How the shape rests on one piece.
#[derive(Clone, Copy, Debug, Default)]
pub(in crate::character) struct Rest {
    /// Of the shape's position.
    pub height: f32,
    pub point: Vec3,
    /// From the point toward the shape, of length 1.
    pub normal: Vec3,
    /// The piece's own normal, turned up.
    pub face: Vec3,
    pub on_face: bool,
    pub one_way: bool,
    pub piece: Piece,
}

/// What the shape can rest on.
#[derive(Clone, Debug, Default)]
pub(in crate::character) struct Rests {
    /// The highest rest between the heights on the face of a gentle, solid piece. Nothing below it is reported.
    /// Of faces that lie flush, it names the one of the highest rank.
    pub floor: Option<Rest>,
    /// The other rests between the heights.
    pub others: Vec<Rest>,
    /// Whether a solid piece may hold the shape up above the heights.
    pub obstructed: bool,
}

impl Rests {
    pub fn heap_size(&self) -> usize {
        self.others.capacity() * size_of::<Rest>()
    }
}

pub(in crate::character) fn rests(
    scope: Scope,
    query: &RestQuery,
    shortlist: &mut Shortlist,
    found: &mut Rests,
) {
    if query.placement.flat {
        dispatch!(scope.cache.level, simd => search::<_, Segments>(simd, scope, query, shortlist, found));
    } else {
        dispatch!(scope.cache.level, simd => search::<_, Triangles>(simd, scope, query, shortlist, found));
    }
}

/// Faces first, which are cheap. A piece rests no higher than its plane does, so on smooth ground
/// the best face rules out every edge.
#[inline(always)]
fn search<S: Simd, P: Pieces>(
    simd: S,
    scope: Scope,
    query: &RestQuery,
    shortlist: &mut Shortlist,
    found: &mut Rests,
) {
    found.floor = None;
    found.others.clear();
    shortlist.clear();
    let shape = &query.placement.shape;
    let (mut floor, mut obstructed) = (query.low, 0);
    scope.packets(
        simd,
        &query.bounds,
        #[inline(always)]
        |listing, packet| {
            let (local, near) = query.placement.near::<S, P>(
                simd,
                packet,
                [query.low, query.headroom],
                &query.bounds,
            );
            // What is wholly above the foot can only be in the way, and how much is for the penetration query to say.
            let above = bits(local.low.y.simd_gt(query.high + shape.bottom));
            let near = scope.lanes(packet, if obstructed == 0 { near } else { near & !above });
            if near == 0 {
                return;
            }
            let faces = Faces::new::<P>(simd, query, packet, local.corners);
            let near = near & !(packet.closed & faces.flipped);
            let stands = faces.touched
                & faces.gentle
                & faces.height.simd_gt(floor - FLUSH * query.epsilon)
                & faces.height.simd_le(query.high);
            let stands = near & !packet.one_way & bits(stands);
            if stands != 0 {
                let (heights, normals, points) = (
                    faces.height.to_array(),
                    faces.normal.to_rows(),
                    faces.point.to_rows(),
                );
                for lane in lanes::set_lanes(stands) {
                    let (piece, above) = (Piece::at(packet, lane), heights[lane] - floor);
                    let wins = match &found.floor {
                        Some(old) if above.abs() <= FLUSH * query.epsilon => {
                            (scope.rank(piece), above) > (scope.rank(old.piece), 0.0)
                        }
                        _ => above > 0.0,
                    };
                    floor = scalar::max(floor, heights[lane]);
                    if let (false, Some(old)) = (wins, &mut found.floor) {
                        old.height = floor;
                    } else if wins {
                        let (face, point) = (
                            lanes::get_lane(&normals, lane),
                            lanes::get_lane(&points, lane),
                        );
                        found.floor = Some(Rest {
                            height: floor,
                            point,
                            normal: face,
                            face,
                            on_face: true,
                            one_way: false,
                            piece,
                        });
                    }
                }
            }

            let by_plane = faces.height - faces.per_rise * query.epsilon;
            let overhead = (faces.normal.y * (shape.top + query.headroom) - faces.offset)
                .simd_le(-faces.reach + query.epsilon);
            let near = near & bits(by_plane.simd_gt(floor) & !overhead);
            if near == 0 {
                return;
            }

            let room = splat(simd, shape.reach * shape.reach) - least_across(simd, shape, &local);
            let bulge = if query.flat_foot {
                splat(simd, shape.reach)
            } else {
                Mask::from_bitmask(simd, packet.one_way.into())
                    .select(splat(simd, shape.reach), room.sqrt())
            };
            let most = min(
                by_plane,
                local.high.y + bulge - (shape.bottom + query.epsilon),
            );
            let near = near & bits(room.simd_gt(0.0));
            obstructed |= near & above & !packet.one_way & bits(most.simd_gt(query.high));
            shortlist.offer(listing, near & !above, most, floor);
        },
    );
    found.obstructed = obstructed != 0;
    while let Some((packet, open)) = shortlist.take(simd, scope, floor) {
        add_rests::<S, P>(simd, query, &packet, open, floor, found);
    }
}

/// How the shape rests on the planes of a packet's pieces.
struct Faces<S: Simd> {
    corners: [Vectors<S>; 3],
    /// Turned up, in the lanes of `flipped`.
    normal: Vectors<S>,
    flipped: u8,
    offset: Floats<S>,
    reach: Floats<S>,
    /// One over the normal's up part.
    per_rise: Floats<S>,
    height: Floats<S>,
    point: Vectors<S>,
    /// The point is on the piece.
    touched: Mask<S>,
    gentle: Mask<S>,
}

impl<S: Simd> Faces<S> {
    #[inline(always)]
    fn new<P: Pieces>(
        simd: S,
        query: &RestQuery,
        packet: &Packet,
        corners: [Vectors<S>; 3],
    ) -> Self {
        let shape = &query.placement.shape;
        let normal = query.placement.normals(simd, packet);
        let down = normal.y.simd_lt(0.0);
        let normal = Vectors::new(
            down.select(-normal.x, normal.x),
            normal.y.abs(),
            down.select(-normal.z, normal.z),
        );
        let (offset, reach) = (normal.dot(corners[0]), P::reach(simd, shape, normal));
        // The floor keeps an upright piece's height finite and of the right sign.
        let per_rise = splat(simd, 1.0) / max(normal.y, splat(simd, f32::EPSILON * f32::EPSILON));
        let centre = (offset + reach) * per_rise;
        let (contact, covered) = P::face_contact(simd, shape, &corners, normal);
        Self {
            corners,
            normal,
            flipped: bits(down),
            offset,
            reach,
            per_rise,
            height: centre - shape.bottom,
            point: Vectors::new(contact.x, centre - normal.y * shape.reach, contact.z),
            touched: covered & normal.y.simd_gt(EQUATOR / 4.0),
            gentle: normal.y.simd_ge(query.gentle),
        }
    }
}

#[inline(always)]
fn add_rests<S: Simd, P: Pieces>(
    simd: S,
    query: &RestQuery,
    packet: &Packet,
    open: u8,
    floor: f32,
    found: &mut Rests,
) {
    apart!(simd, {
        let shape = &query.placement.shape;
        let faces = Faces::new::<P>(
            simd,
            query,
            packet,
            query.placement.corners::<S, P>(simd, packet),
        );
        let edges = P::edge_rests(simd, shape, &faces.corners, faces.point);
        let level_lanes = if query.flat_foot {
            u8::MAX
        } else {
            packet.one_way
        };
        let level = Mask::from_bitmask(simd, level_lanes.into())
            & faces.gentle
            & edges.height.simd_gt(f32::NEG_INFINITY);
        let level_height = min(edges.point.y + (shape.reach - shape.bottom), faces.height);
        let height = faces.touched.select(
            faces.height,
            level.select(level_height, edges.height - shape.bottom),
        );

        let open = open & bits(height.simd_gt(floor + query.epsilon));
        let above = bits(height.simd_gt(query.high));
        found.obstructed |= open & above & !packet.one_way != 0;
        let (touched, level) = (bits(faces.touched), bits(level));
        let points = Vectors::select(faces.touched, faces.point, edges.point).to_rows();
        let (heights, normals) = (height.to_array(), faces.normal.to_rows());
        for lane in lanes::set_lanes(open & !above) {
            let (height, point, face) = (
                heights[lane],
                lanes::get_lane(&points, lane),
                lanes::get_lane(&normals, lane),
            );
            let normal = if (touched | level) >> lane & 1 != 0 {
                face
            } else {
                let core = Vec3::new(
                    scalar::clamp(point.x, -shape.half_width, shape.half_width),
                    height + shape.bottom,
                    0.0,
                );
                (core - point) / shape.reach
            };
            let (on_face, one_way) = (touched >> lane & 1 != 0, packet.one_way >> lane & 1 != 0);
            found.others.push(Rest {
                height,
                point,
                normal,
                face,
                on_face,
                one_way,
                piece: Piece::at(packet, lane),
            });
        }
    })
}
