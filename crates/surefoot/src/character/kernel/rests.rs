//! Lowered along its axis, how high does the body rest on each piece?

use fearless_simd::prelude::*;

use super::segments::Segments;
use super::triangles::Triangles;
use super::{Packet, Piece, Pieces, Placement, Scope, Shape, Shortlist, least_across};
use crate::character::body::{EQUATOR, FLUSH};
use crate::math::Vec3;
use crate::math::scalar;
use crate::spatial::Aabb;
use crate::spatial::lanes::dispatch;
use crate::spatial::lanes::{self, Floats, Mask, Vectors, apart, bits, max, min, splat};

/// A seam hides what rests lower by more than this many epsilons. Rests that are nearer to each other are ties, for the mover to decide.
const TIE: f32 = 2.0;
/// The width of the column that is searched first on dense ground, as a share of the shape's.
const COLUMN: f32 = 1.0 / 8.0;

#[derive(Clone, Copy)]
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
    /// Whether an edge is touched at the top of its own gentle face, which rises from the body's side.
    /// That is no step: on ground finer than the foot, a body goes from seam to seam and never touches a face.
    pub is_seam: bool,
    pub one_way: bool,
    pub piece: Piece,
    /// It is reported if what hides rests is lower than this.
    pub standing: f32,
}

/// What the shape can rest on. Nothing is reported below a floor or a [seam](Rest::is_seam).
#[derive(Clone, Debug, Default)]
pub(in crate::character) struct Rests {
    /// The highest rest between the heights on the face of a gentle, solid piece.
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
    let mut cut = query.low;
    // What is right under the body is found quickly, and hides nearly all the rest.
    if scope.cache.is_dense() {
        let shape = query.placement.shape;
        let column = Placement {
            shape: Shape {
                reach: COLUMN * shape.reach,
                half_width: 0.0,
                bottom: shape.bottom - shape.reach,
                top: shape.bottom,
            },
            ..query.placement
        };
        let bounds = column.bounds(query.low, query.high);
        let bounds = bounds.intersection(query.bounds);
        cut = search_from(
            cut,
            scope,
            &RestQuery { bounds, ..*query },
            shortlist,
            found,
        );
    }
    search_from(cut, scope, query, shortlist, found);
}

/// `cut` is a height below which all is hidden. Gives the highest such.
fn search_from(
    cut: f32,
    scope: Scope,
    query: &RestQuery,
    shortlist: &mut Shortlist,
    found: &mut Rests,
) -> f32 {
    if query.placement.flat {
        dispatch!(scope.cache.level, simd => search::<_, Segments>(simd, cut, scope, query, shortlist, found))
    } else {
        dispatch!(scope.cache.level, simd => search::<_, Triangles>(simd, cut, scope, query, shortlist, found))
    }
}

/// Faces first, which are cheap. A piece rests no higher than its plane does, so on smooth ground
/// the best face rules out every edge.
#[inline(always)]
fn search<S: Simd, P: Pieces>(
    simd: S,
    mut cut: f32,
    scope: Scope,
    query: &RestQuery,
    shortlist: &mut Shortlist,
    found: &mut Rests,
) -> f32 {
    found.others.clear();
    shortlist.clear();
    let shape = &query.placement.shape;
    let (first_cut, flush, mut obstructed) = (cut, FLUSH * query.epsilon, 0);
    scope.packets(
        simd,
        &query.bounds,
        #[inline(always)]
        |boxes| {
            let boxes @ [_, high] = query.placement.boxes(simd, boxes, 2.0 * flush);
            let under = max(-high.y + (first_cut + shape.bottom), splat(simd, 0.0));
            let across = least_across(simd, shape, boxes);
            let apart = if query.flat_foot {
                max(across, under * under)
            } else {
                across + under * under
            };
            bits(apart.simd_le(shape.reach * shape.reach))
        },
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
            let near = scope.lanes(packet, near);
            if near == 0 {
                return;
            }
            let faces = Faces::new::<P>(simd, query, (local.corners, local.normal));
            let near = near & !(packet.closed & faces.flipped);
            let stands = faces.touched
                & faces.gentle
                & faces.height.simd_gt(cut - flush)
                & faces.height.simd_le(query.high);
            let stands = near & !packet.one_way & bits(stands);
            if stands != 0 {
                let (heights, normals, points) = (
                    faces.height.to_array(),
                    faces.normal.to_rows(),
                    faces.point.to_rows(),
                );
                for lane in lanes::set_lanes(stands) {
                    let (height, face) = (heights[lane], lanes::get_lane(&normals, lane));
                    cut = scalar::max(cut, height);
                    found.others.push(Rest {
                        height,
                        point: lanes::get_lane(&points, lane),
                        normal: face,
                        face,
                        on_face: true,
                        is_seam: false,
                        one_way: false,
                        piece: Piece::at(packet, lane),
                        standing: height,
                    });
                }
            }

            let by_plane = faces.height - faces.per_rise * query.epsilon;
            let overhead = (faces.normal.y * (shape.top + query.headroom) - faces.offset)
                .simd_le(-faces.reach + query.epsilon);
            let room = splat(simd, shape.reach * shape.reach)
                - least_across(simd, shape, [local.low, local.high]);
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
            let near = near & bits(room.simd_gt(0.0) & !overhead);
            obstructed |= near & above & !packet.one_way & bits(most.simd_gt(query.high));
            shortlist.offer(listing, near & !above, most, cut);
        },
    );
    found.floor = choose_floor(scope, &found.others, cut, flush).filter(|_| cut > query.low);
    found.others.clear();

    let (floor, mut overhead) = (cut, f32::MIN);
    while let Some(listed) = shortlist.take(simd, scope, cut) {
        add_rests::<S, P>(simd, query, listed, [&mut cut, &mut overhead], found);
    }
    if cut > floor {
        found.floor = None;
        found.others.retain(|rest| rest.standing > cut);
    }
    found.obstructed = obstructed != 0 || overhead > cut;
    cut
}

/// If one of the rests on faces is at this height: of all that lie flush with it, the one of the highest rank.
#[inline(always)]
fn choose_floor(scope: Scope, faces: &[Rest], height: f32, flush: f32) -> Option<Rest> {
    let (mut best, mut is_reached) = (None::<&Rest>, false);
    let merit = |rest: &Rest| (scope.rank(rest.piece), rest.height);
    for rest in faces.iter().filter(|rest| rest.height > height - flush) {
        is_reached |= rest.height == height;
        if best.is_none_or(|best| merit(rest) > merit(best)) {
            best = Some(rest);
        }
    }
    best.filter(|_| is_reached)
        .map(|best| Rest { height, ..*best })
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
    /// So it is, but the piece is too nearly upright for its height to be trusted.
    grazed: Mask<S>,
    gentle: Mask<S>,
}

impl<S: Simd> Faces<S> {
    #[inline(always)]
    fn new<P: Pieces>(
        simd: S,
        query: &RestQuery,
        (corners, normal): ([Vectors<S>; 3], Vectors<S>),
    ) -> Self {
        let shape = &query.placement.shape;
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
        let leans = normal.y.simd_gt(EQUATOR / 4.0);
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
            touched: covered & leans,
            grazed: covered & !leans & normal.y.simd_gt(0.0),
            gentle: normal.y.simd_ge(query.gentle),
        }
    }
}

/// Raises `cut` to what the seams hide, and `overhead` to the standing of solid rests above the heights.
#[inline(always)]
fn add_rests<S: Simd, P: Pieces>(
    simd: S,
    query: &RestQuery,
    (packet, open, most): (Packet, u8, Floats<S>),
    [cut, overhead]: [&mut f32; 2],
    found: &mut Rests,
) {
    apart!(simd, {
        let shape = &query.placement.shape;
        let faces = Faces::new::<P>(simd, query, query.placement.pieces::<S, P>(simd, &packet));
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

        // The minimum keeps the shortlist's test exact under rounding, so the packing cannot matter.
        let standing = min(most, height - query.epsilon);
        // A tall wall that leans back a little is met with no edge in reach. How far is for the penetration query to say.
        let mosts = most.to_array();
        for lane in lanes::set_lanes(open & bits(faces.grazed) & !packet.one_way) {
            *overhead = scalar::max(*overhead, mosts[lane]);
        }
        let open = open & bits(standing.simd_gt(*cut));
        let (above, standings) = (bits(height.simd_gt(query.high)), standing.to_array());
        for lane in lanes::set_lanes(open & above & !packet.one_way) {
            *overhead = scalar::max(*overhead, standings[lane]);
        }
        let open = open & !above;
        let (zero, point) = (
            splat(simd, 0.0),
            Vectors::select(faces.touched, faces.point, edges.point),
        );
        let half_width = splat(simd, shape.half_width);
        let core = Vectors::new(
            lanes::clamp(point.x, -half_width, half_width),
            height + shape.bottom,
            zero,
        );
        let Vectors { x, y, z } = core - point;
        let touch = Vectors::new(x / shape.reach, y / shape.reach, z / shape.reach);
        let (touch, face) = (
            Vectors::select(faces.touched | level, faces.normal, touch),
            faces.normal,
        );
        let is_steeper = ((face.x * touch.x + face.z * touch.z) * touch.y)
            .simd_gt((touch.x * touch.x + touch.z * touch.z) * face.y);
        let is_seam = !faces.touched & min(face.y, touch.y).simd_ge(query.gentle) & is_steeper;
        let (on_face, seams) = (bits(faces.touched), bits(is_seam) & !packet.one_way);
        let hidden = Mask::from_bitmask(simd, (open & seams).into())
            .select(standing - TIE * query.epsilon, splat(simd, *cut));
        *cut = hidden.to_array().into_iter().fold(*cut, scalar::max);

        let (heights, points) = (height.to_array(), point.to_rows());
        let (touches, normals) = (touch.to_rows(), face.to_rows());
        let lanes = lanes::set_lanes(open & bits(standing.simd_gt(*cut)));
        for lane in lanes {
            found.others.push(Rest {
                height: heights[lane],
                point: lanes::get_lane(&points, lane),
                normal: lanes::get_lane(&touches, lane),
                face: lanes::get_lane(&normals, lane),
                on_face: on_face >> lane & 1 != 0,
                is_seam: seams >> lane & 1 != 0,
                one_way: packet.one_way >> lane & 1 != 0,
                piece: Piece::at(&packet, lane),
                standing: standings[lane],
            });
        }
    })
}
