//! One gentle face, as a function of where the body is.

use super::offset_from;
use crate::character::body::Body;
use crate::character::frame::Frame;
use crate::character::kernel::{Screen, Shape};
use crate::character::report::Contact;
use crate::character::state::{GroundPlane, Support};
use crate::math::Vec3;
use crate::math::scalar::{max, min};
use crate::world::{Placed, Rank};

/// All but `screen` and `contact` is in the body's frame, around the face's first corner.
#[derive(Clone, Copy, Debug)]
pub(super) struct Floor {
    pub screen: Screen,
    /// The height of the feet over the first corner.
    pub height: f32,
    /// How far the contact is toward the second and the third corner: per x, per z, and at the first.
    shares: [[f32; 3]; 2],
    pub support: Support,
    pub rank: Rank,
    /// Whether its part has no piece of another rank.
    pub is_uniform: bool,
    /// Its point is around the feet.
    pub contact: Contact,
}

impl Floor {
    pub fn new(
        body: &Body,
        frame: &Frame,
        shape: Shape,
        part: &Placed,
        piece: u32,
    ) -> Option<Self> {
        let ([a, b, c], normal) = part.piece(piece)?;
        let outward = normal * frame.to_local(normal).y.signum();
        let normal = frame.to_local(outward);
        if normal.y < body.gentle || body.config.flat_foot {
            return None;
        }
        let corner = if normal.x == 0.0 {
            0.0
        } else {
            shape.half_width.copysign(normal.x)
        };
        let point = Vec3::new(-corner, shape.bottom, 0.0) - normal * shape.reach;
        let base = GroundPlane::through(point, normal);

        let second = frame.to_local(b - a);
        let third = if body.flat {
            Vec3::Z
        } else {
            frame.to_local(c - a)
        };
        let per_area = 1.0 / (second.x * third.z - second.z * third.x);
        let share = |x: f32, z: f32| [x, z, x * point.x + z * point.z];
        let shares = [
            share(third.z * per_area, -third.x * per_area),
            share(-second.z * per_area, second.x * per_area),
        ];
        let tag = part.tags.get(piece);
        Some(Self {
            screen: Screen {
                origin: a,
                normal: outward,
            },
            height: -base.height,
            shares,
            support: Support {
                point,
                normal,
                base,
                tag,
                one_way: false,
                part: Some(part.key),
                face: Some(piece),
                on_step: false,
            },
            rank: part.rank(piece),
            is_uniform: part.tags.is_uniform(),
            contact: Contact {
                point: frame.to_world(point),
                normal: frame.to_world(normal),
                part: Some(part.id),
                tag,
            },
        })
    }

    /// How many times `ahead` the feet can go before the contact leaves the face.
    #[inline(always)]
    pub fn way_left(&self, frame: &Frame, feet: [f64; 3], ahead: Vec3) -> f32 {
        let from = offset_from(self.screen.origin, frame, feet);
        let [[x2, z2, first2], [x3, z3, first3]] = self.shares;
        let (second, third) = (
            x2 * from.x + z2 * from.z + first2,
            x3 * from.x + z3 * from.z + first3,
        );
        let (second_rate, third_rate) = (x2 * ahead.x + z2 * ahead.z, x3 * ahead.x + z3 * ahead.z);
        // In 2D the third share is always 0, and never shrinks.
        let until = |share: f32, loss: f32| max(share, f32::EPSILON) / max(loss, f32::MIN_POSITIVE);
        min(
            min(until(second, -second_rate), until(third, -third_rate)),
            until(1.0 - second - third, second_rate + third_rate),
        )
    }

    /// How far the feet rise in a move across, if they are within `tolerance` of resting on the
    /// face's plane, and then touch the face itself.
    #[inline(always)]
    pub fn rise(&self, frame: &Frame, feet: [f64; 3], across: Vec3, tolerance: f32) -> Option<f32> {
        let (from, slope) = (
            offset_from(self.screen.origin, frame, feet),
            self.support.base.slope,
        );
        let (x, z) = (from.x + across.x, from.z + across.z);
        let [second, third] = self
            .shares
            .map(|[per_x, per_z, first]| per_x * x + per_z * z + first);
        let off = self.height + (slope.x * from.x + slope.z * from.z) - from.y;
        let touches = (second >= 0.0) & (third >= 0.0) & (second + third <= 1.0);
        (touches & (off.abs() <= tolerance))
            .then_some(off + (slope.x * across.x + slope.z * across.z))
    }
}
