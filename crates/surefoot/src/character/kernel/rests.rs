//! Lowered along its axis, how high does the body rest on each piece?

use fearless_simd::prelude::*;

use super::segments::Segments;
use super::triangles::Triangles;
use super::{Among, Cache, Packet, Piece, Pieces, Placement};
use crate::character::body::EQUATOR;
use crate::math::Vec3;
use crate::math::scalar;
use crate::spatial::Aabb;
use crate::spatial::lanes::dispatch;
use crate::spatial::lanes::{self, Floats, LANES, Mask, Vectors, bits, load, max, min, splat};

pub(in crate::character) struct RestQuery<'a> {
    pub placement: Placement<'a>,
    /// Only pieces whose boxes overlap this are looked at.
    pub bounds: Aabb,
    pub among: Among,
    /// The heights of interest.
    pub low: f32,
    pub high: f32,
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

/// The answer, and room to work in.
#[derive(Clone, Debug, Default)]
pub(in crate::character) struct Rests {
    /// The highest rest between the heights on the face of a gentle, solid piece. Nothing below it is reported.
    pub floor: Option<Rest>,
    /// The other rests between the heights.
    pub others: Vec<Rest>,
    /// Whether a solid piece may hold the shape up above the heights.
    pub obstructed: bool,
    /// Packets with lanes that might rest above the floor, and the most that each could.
    candidates: Vec<(u32, u8, [f32; LANES])>,
}

impl Rests {
    pub fn heap_size(&self) -> usize {
        self.others.capacity() * size_of::<Rest>()
            + self.candidates.capacity() * size_of::<(u32, u8, [f32; LANES])>()
    }
}

pub(in crate::character) fn rests(cache: &Cache, query: &RestQuery, found: &mut Rests) {
    if query.placement.flat {
        dispatch!(cache.level, simd => search::<_, Segments>(simd, cache, query, found));
    } else {
        dispatch!(cache.level, simd => search::<_, Triangles>(simd, cache, query, found));
    }
}

/// Faces first, which are cheap. A piece rests no higher than its plane does, so on smooth ground
/// the best face rules out every edge.
#[inline(always)]
fn search<S: Simd, P: Pieces>(simd: S, cache: &Cache, query: &RestQuery, found: &mut Rests) {
    found.floor = None;
    found.others.clear();
    found.obstructed = false;
    found.candidates.clear();
    let shape = &query.placement.shape;
    let mut floor = query.low;
    let range = query.among.packets(cache);
    for ((boxes, packet), index) in cache.boxes[range.clone()]
        .iter()
        .zip(&cache.packets[range.clone()])
        .zip(range)
    {
        let near = boxes.overlapping(simd, &query.bounds);
        if near == 0 {
            continue;
        }
        let faces = Faces::new::<P>(simd, query, packet);
        let [a, b, c] = faces.corners;
        let overhead = (faces.normal.y * (shape.top + query.high) - faces.offset)
            .simd_le(-faces.reach + query.epsilon);
        let most = min(
            faces.height - faces.per_rise * query.epsilon,
            max(max(a.y, b.y), c.y) + (shape.reach - query.epsilon - shape.bottom),
        );
        let near = query.among.lanes(
            packet,
            near & !bits(overhead) & !(packet.closed & faces.flipped),
        );

        let stands = faces.touched
            & faces.gentle
            & faces.height.simd_gt(floor)
            & faces.height.simd_le(query.high);
        let heights = faces.height.to_array();
        for lane in lanes::set_lanes(near & !packet.one_way & bits(stands)) {
            if heights[lane] > floor {
                floor = heights[lane];
                let face = lanes::get_lane(&faces.normal.to_rows(), lane);
                let point = lanes::get_lane(&faces.point.to_rows(), lane);
                let piece = Piece::at(packet, lane);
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
        let open = near & bits(most.simd_gt(floor));
        if open != 0 {
            found.candidates.push((index as u32, open, most.to_array()));
        }
    }
    for candidate in 0..found.candidates.len() {
        let (index, open, most) = found.candidates[candidate];
        let open = open & bits(load(simd, &most).simd_gt(floor));
        if open != 0 {
            add_rests::<S, P>(
                simd,
                query,
                &cache.packets[index as usize],
                open,
                floor,
                found,
            );
        }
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
    fn new<P: Pieces>(simd: S, query: &RestQuery, packet: &Packet) -> Self {
        let shape = &query.placement.shape;
        let corners = query.placement.corners(simd, packet);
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
    let shape = &query.placement.shape;
    let faces = Faces::new::<P>(simd, query, packet);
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
}
