//! The places ahead of a body on a face at which it is known to overlap nothing.

use super::Planar;
use crate::character::body::FLUSH;
use crate::character::cache::Source;
use crate::character::kernel::{self, Among, BOX_ROUNDING, Placement, RoomQuery, Scope, Wedge};
use crate::character::moment::Moment;
use crate::character::state::{beyond, level, narrow};
use crate::math::Vec3;
use crate::math::scalar::min;
use crate::spatial::Aabb;
use crate::world::MAX_COORDINATE;

/// How much wider a clearing gets for each unit ahead: in the open, enough for a body that turns.
const OPEN_SPREAD: f32 = 0.15;
/// Along a wall, or on the heading of the last clearing, it need only allow for rounding.
const STRAIGHT_SPREAD: f32 = 0.005;
/// Headings that agree to this cosine are well within that of each other.
const STRAIGHT: f32 = 0.999_999;
/// The longest clearing, in radii.
const LONGEST: f32 = 16.0;
/// How far a body may be off a clearing, as a share of its epsilon.
const STRAY: f32 = 0.25;

/// A wedge on the floor's plane, in the world's coordinates.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Clearing {
    tip: [f64; 3],
    ahead: Vec3,
    aside: Vec3,
    length: f32,
    spread: f32,
    /// Whether it ignores what is behind the wall, as well as what is under the floor.
    pub along_wall: bool,
}

impl Planar<'_> {
    /// Whether a body on the track's floor, and if `along_wall` in front of its wall, overlaps
    /// nothing. `travel` is the way that it goes.
    #[inline(always)]
    pub(super) fn is_clear(&mut self, feet: [f64; 3], along_wall: bool, travel: Vec3) -> bool {
        let (known, Some(floor)) = (&self.track.clearing, &self.track.floor) else {
            return false;
        };
        let ([x, y, z], [tip_x, tip_y, tip_z]) = (feet, known.tip);
        let offset = narrow([x - tip_x, y - tip_y, z - tip_z]);
        let (ahead, stray) = (known.ahead.dot(offset), STRAY * self.body.epsilon);
        let is_known = (along_wall == known.along_wall)
            & (self.track.fills == self.cache.fills)
            & (0.0 <= ahead)
            & (ahead < known.length)
            & (known.aside.dot(offset).abs() <= known.spread * ahead + stray)
            & (floor.screen.normal.dot(offset).abs() <= stray);
        is_known || self.reborrow().find_clearing([x, y, z], along_wall, travel)
    }

    #[inline(never)]
    fn find_clearing(self, feet: [f64; 3], along_wall: bool, travel: Vec3) -> bool {
        let (world, body, frame) = (self.world, self.body, self.frame);
        let (track, cache) = (&mut *self.track, &mut *self.cache);
        let coarse = narrow(feet);
        let Some(floor) = track
            .floor
            .as_ref()
            .filter(|_| coarse.max_abs() <= MAX_COORDINATE)
        else {
            return false;
        };
        let placement = Placement {
            coarse,
            fine: beyond(coarse, feet),
            frame,
            shape: body.shape(self.state.height),
            flat: world.flat,
        };
        let bounds = placement.bounds(0.0, 0.0).grown(FLUSH * body.epsilon);
        // Room for straying, and for the rounding of the body's box anywhere in the clearing.
        let padded = bounds.grown(
            body.epsilon
                + 4.0
                    * BOX_ROUNDING
                    * (bounds.min.abs().max(bounds.max.abs()).max_abs()
                        + LONGEST * body.config.radius),
        );
        if !cache.region().contains(&padded) {
            let source = Source {
                world,
                filter: &body.config.filter,
                radius: body.config.radius,
                travel,
                moment: &Moment::END,
            };
            // As much as the search will want, should the face end here.
            let wanted = placement.bounds(-2.0 * body.step - body.size, body.substep);
            cache.refill(&source, &padded, &wanted);
        }

        let normal = floor.screen.normal;
        let aside = travel.cross(normal).normalize_or_zero();
        let ahead = normal.cross(aside);
        let heading = level(frame.to_local(travel)).normalize_or_zero();
        let is_straight = heading.dot(std::mem::replace(&mut track.heading, heading)) > STRAIGHT;
        let spread = if along_wall || is_straight {
            STRAIGHT_SPREAD
        } else {
            OPEN_SPREAD
        };
        let region = *cache.region();
        // How fast the body's box can grow toward each side, for each unit ahead.
        let sideways = aside.abs() * spread;
        let (up, down) = (
            (sideways + ahead).max(Vec3::ZERO),
            (sideways - ahead).max(Vec3::ZERO),
        );
        let longest = min(
            min(
                within(region.max - padded.max, up),
                within(padded.min - region.min, down),
            ),
            min(
                floor.way_left(frame, feet, frame.to_local(ahead)) + body.slop,
                LONGEST * body.config.radius,
            ),
        );
        let longest = if aside == Vec3::ZERO { 0.0 } else { longest };
        let query = RoomQuery {
            placement,
            bounds,
            searched: Aabb {
                min: padded.min - down * longest,
                max: padded.max + up * longest,
            },
            floor: floor.screen,
            rank: (!floor.is_uniform || world.len() > 1).then_some(floor.rank),
            wall: track
                .wall
                .as_ref()
                .filter(|_| along_wall)
                .map(|wall| wall.screen),
            wedge: Wedge {
                ahead: frame.to_local(ahead),
                aside: frame.to_local(aside) * spread,
                length: longest,
                stray: 2.0 * STRAY * body.epsilon,
            },
            epsilon: body.epsilon,
        };
        let among = Among::All;
        let Some(length) = kernel::room(
            Scope {
                world,
                cache,
                among,
            },
            &query,
        ) else {
            return false;
        };
        track.fills = cache.fills;
        track.clearing = Clearing {
            tip: feet,
            ahead,
            aside,
            length,
            spread,
            along_wall,
        };
        true
    }
}

/// How many times `rates` fits into `room`, along every axis.
#[inline(always)]
fn within(room: Vec3, rates: Vec3) -> f32 {
    let times = |room: f32, rate: f32| min(room / rate.abs(), f32::MAX);
    min(
        min(times(room.x, rates.x), times(room.y, rates.y)),
        times(room.z, rates.z),
    )
}
