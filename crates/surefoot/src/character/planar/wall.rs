//! A piece that the body slides along, as a line on the ground plan.

use super::floor::Floor;
use super::offset_from;
use crate::character::body::{ALONG, Body};
use crate::character::frame::Frame;
use crate::character::kernel::{Screen, Shape};
use crate::character::mover;
use crate::character::report::Contact;
use crate::math::Vec3;
use crate::math::scalar::{max, min};
use crate::world::Placed;

/// A contact whose normal is within this sine of its face's is on that face.
const ON_FACE: f32 = 1e-3;

/// A wall that is touched low may become a step further on. It is cut into stretches of this many
/// sizes of the body, and the move from one to the next is left to the search, as is any down its edge.
const STRETCH: f32 = 1.5;

/// Vectors other than `screen` and `contact` are in the body's frame, around the screen's origin.
#[derive(Clone, Copy, Debug)]
pub(super) struct Wall {
    /// The plane at which the body touches, with the whole piece behind it.
    pub screen: Screen,
    normal: Vec3,
    /// How far the feet are in front of the screen when the body touches it.
    standoff: f32,
    /// Out of the wall on the ground plan, and the length that way of a unit of depth.
    out: Vec3,
    per_depth: f32,
    /// The first and last place along the wall at which the body touches the piece.
    span: [f32; 2],
    /// The point touched at the first place, around the feet, and how it rises along the wall.
    touch: Vec3,
    touch_slope: f32,
    /// How many stretches there are to a unit of length; 0 if it is touched too high ever to be a step.
    per_stretch: f32,
    /// Whether it counts as a wall in a report, and not as a ceiling.
    pub is_upright: bool,
    /// All but its point.
    pub contact: Contact,
}

impl Wall {
    /// `None` unless a body on `floor` can slide along the piece while touching it with this normal.
    pub fn new(
        body: &Body,
        frame: &Frame,
        shape: Shape,
        floor: &Floor,
        part: &Placed,
        piece: u32,
        normal: Vec3,
    ) -> Option<Self> {
        let (corners, face) = part.piece(piece)?;
        let outward = frame.to_world(normal).try_normalize()?;
        let outward = if face.cross(outward).length_squared() < ON_FACE * ON_FACE {
            face * face.dot(outward).signum()
        } else {
            outward
        };
        let normal = frame.to_local(outward);
        let origin = corners.into_iter().reduce(|foremost, corner| {
            if outward.dot(corner - foremost) > 0.0 {
                corner
            } else {
                foremost
            }
        })?;
        let base = floor.support.base;
        let (out, length) = mover::trace(normal, base.slope)?;

        // The stretch of the body's axis that is as near to the screen as any.
        let near = body.slop / 4.0;
        let stretch = min(near / normal.y.abs(), shape.top - shape.bottom);
        let (end, low) = if normal.y < 0.0 {
            (shape.top, shape.top - stretch)
        } else {
            (shape.bottom, shape.bottom)
        };
        let lowest = Vec3::Y * low - normal * shape.reach;
        let (highest, ground) = (lowest.y + stretch, base.height_at(lowest));
        // A sloping edge is touched uphill of its rim, which is what a step is measured at.
        let uphill = max(normal.y, 0.0) * shape.reach * body.gradient;
        let step = max(ground, 0.0) + body.step + 2.0 * uphill * body.gradient;
        let is_high = highest > step;
        let lowest_y = if is_high {
            max(lowest.y, step)
        } else {
            lowest.y
        };

        // Each corner's place along the wall, height over the floor, and distance behind the screen.
        let places = corners.map(|corner| {
            let (on_wall, on_floor) = (
                frame.to_local(corner - origin),
                frame.to_local(corner - floor.screen.origin),
            );
            let height = on_floor.y - base.slope.dot(on_floor) + ground;
            Vec3::new(along(out, on_wall - lowest), height, -normal.dot(on_wall))
        });
        let [first, last] = span(places, [lowest_y - near, highest + near], near)?;
        Some(Self {
            screen: Screen {
                origin,
                normal: outward,
            },
            normal,
            standoff: shape.reach - normal.y * end,
            out,
            per_depth: 1.0 / length,
            span: [first.x, last.x],
            touch: Vec3 {
                y: first.y,
                ..lowest
            },
            touch_slope: (last.y - first.y) / (last.x - first.x),
            per_stretch: if is_high {
                0.0
            } else {
                1.0 / (STRETCH * body.size)
            },
            is_upright: normal.y.abs() < body.gentle,
            contact: Contact {
                point: Vec3::ZERO,
                normal: outward,
                part: Some(part.id),
                tag: part.tags.get(piece),
            },
        })
    }

    /// How far the feet may go toward the wall on the ground plan, and their place along it.
    #[inline(always)]
    pub fn place(&self, frame: &Frame, feet: [f64; 3]) -> (f32, f32) {
        let from = offset_from(self.screen.origin, frame, feet);
        let room = (self.normal.dot(from) - self.standoff) * self.per_depth;
        (room, along(self.out, from))
    }

    /// What is left of a move across, and where the body then touches the wall if that was in its way.
    #[inline(always)]
    pub fn slide(
        &self,
        body: &Body,
        frame: &Frame,
        feet: [f64; 3],
        wanted: Vec3,
    ) -> Option<(Vec3, Option<Vec3>)> {
        let (room, place) = self.place(frame, feet);
        let inward = -self.out.dot(wanted);
        if inward <= 0.0 {
            return Some((wanted, None));
        }
        // As a slide does, it eases out of a slight overlap.
        let left = wanted + self.out * (inward + min(-room, body.epsilon));
        let ([first, last], before) = (self.span, place);
        let place = before + along(self.out, wanted);
        let stretch = |place: f32| ((place - first) * self.per_stretch) as i32;
        let sinks = (place - before) * self.touch_slope * self.per_stretch < 0.0;
        let slides = (room >= -body.slop)
            & !(sinks & (self.touch_slope.abs() > ALONG))
            & (inward > room)
            & (first <= place)
            & (place <= last)
            & (stretch(before) == stretch(place))
            & !mover::is_still(body, wanted, left);
        let touch = self.touch + Vec3::Y * ((place - first) * self.touch_slope);
        slides.then_some((left, Some(touch)))
    }

    #[inline(always)]
    pub fn speed_into(&self, velocity: Vec3) -> f32 {
        max(-self.normal.dot(velocity), 0.0)
    }
}

#[inline(always)]
fn along(out: Vec3, vector: Vec3) -> f32 {
    out.z * vector.x - out.x * vector.z
}

/// Of a triangle's points whose y is between two heights and whose z is at most `depth`, those with the least and the greatest x.
fn span([a, b, c]: [Vec3; 3], [low, high]: [f32; 2], depth: f32) -> Option<[Vec3; 2]> {
    let (mut first, mut last) = (Vec3::splat(f32::MAX), Vec3::splat(f32::MIN));
    for (from, to) in [(a, b), (b, c), (c, a)] {
        let excesses = |point: Vec3| [low - point.y, point.y - high, point.z - depth];
        let (mut start, mut end) = (0.0, 1.0);
        for (before, after) in excesses(from).into_iter().zip(excesses(to)) {
            match (before > 0.0, after > 0.0) {
                (true, true) => end = -1.0,
                (true, false) => start = max(start, before / (before - after)),
                (false, true) => end = min(end, before / (before - after)),
                (false, false) => {}
            }
        }
        if start <= end {
            for point in [from + (to - from) * start, from + (to - from) * end] {
                first = if point.x < first.x { point } else { first };
                last = if point.x > last.x { point } else { last };
            }
        }
    }
    (first.x < last.x).then_some([first, last])
}
