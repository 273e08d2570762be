//! Which wall to follow, and the direction that keeps the distance from it.

use super::feeler::{Feeler, MAX_PACES, PACE, STUCK, Touch};
use super::{Side, WallState};
use crate::math::Vec3;
use crate::math::scalar::{clamp, max, min, sin_cos};

/// An error in the distance is made good over this many turning lags: fast, but with no overshoot to speak of.
const SETTLING: f32 = 3.0;
/// Normals whose cosine is above this are the same.
const SAME: f32 = 0.9999;
/// A wall that turns in by a smaller angle than has this cosine is a bend. A sharper one may be another obstacle.
const BEND: f32 = 0.5;
/// The degrees by which a body pivots round a sharp corner in one trial step.
const PIVOT: f32 = 30.0;
/// The shortest move that tells whether a way is open, as a share of the radius.
const SHORTEST: f32 = 0.02;
/// A dead end has two corners, and a ragged one three.
const MAX_CORNERS: usize = 3;

/// The nearest point of a wall.
#[derive(Clone, Copy)]
struct Wall {
    normal: Vec3,
    gap: f32,
}

/// One look around. Every vector is level.
pub(super) struct Tracker<'a> {
    pub feeler: &'a mut dyn Feeler,
    /// The axis about which a positive turn is to the right.
    pub clockwise: Vec3,
    pub radius: f32,
    pub distance: f32,
    /// The length over which the heading catches up with a change.
    pub lag: f32,
}

impl Tracker<'_> {
    /// The direction to head in. Brings `normal`, that of the wall followed, up to date.
    pub fn aim(&mut self, heading: Vec3, normal: &mut Option<Vec3>, side: &mut Side) -> Vec3 {
        let hand = if *side == Side::Right { -1.0 } else { 1.0 };
        let known = normal.and_then(|normal| self.find_again(normal, hand));
        let found = known.or_else(|| Some(self.wall_ahead(heading, self.distance)?.0));
        *normal = found.map(|wall| wall.normal);
        let Some(mut wall) = found else {
            return heading;
        };
        let hand = side.choose(self.along(wall.normal, 1.0).dot(heading));
        let mut corners = 0;
        loop {
            *normal = Some(wall.normal);
            let distance = self.room_from(wall);
            let way = self.way(wall, distance, hand);
            let Some((next, walked)) = self.wall_ahead(way, distance) else {
                return way;
            };
            let bend = next.normal.dot(wall.normal);
            if bend > SAME || corners == MAX_CORNERS {
                return way;
            }
            if bend < BEND && self.can_squeeze_by(wall, walked + self.radius, hand) {
                return self.way(wall, 0.0, hand);
            }
            (wall, corners) = (next, corners + 1);
        }
    }

    /// From the side there is no way along a wall, so it turns back.
    pub fn aim_from_side(&mut self, heading: Vec3) -> Vec3 {
        let reach = max(self.distance, PACE * self.radius / 4.0);
        match self.feeler.feel(heading, reach, self.radius) {
            Some(_) => -heading,
            None => heading,
        }
    }

    /// `None` if a move of `length` along `heading` gets somewhere. Otherwise a direction that does:
    /// `wanted`, or the first from there away from the wall, which is then given up.
    /// On rough ground, a short move can be refused where a trial step was not.
    pub fn way_out(
        &mut self,
        heading: Vec3,
        wanted: Vec3,
        length: f32,
        state: &mut WallState,
    ) -> Option<Vec3> {
        let length = clamp(length, SHORTEST * self.radius, PACE * self.radius);
        let mut is_open = |direction: Vec3| {
            self.feeler.go_back();
            self.feeler.pace(direction * length).0.dot(direction) > STUCK * length
        };
        if is_open(heading) {
            return None;
        }
        if is_open(wanted) {
            return Some(wanted);
        }
        state.wall = None;
        let away =
            self.clockwise.cross(wanted) * if state.side == Side::Right { -1.0 } else { 1.0 };
        let turns = (1..12_u8).map(|k| sin_cos(f32::from(k) * PIVOT));
        turns
            .map(|(sin, cos)| wanted * cos + away * sin)
            .find(|&direction| is_open(direction))
    }

    fn along(&self, normal: Vec3, hand: f32) -> Vec3 {
        normal.cross(self.clockwise) * hand
    }

    /// A normal as it is after going round an outer corner by so many degrees.
    fn round_corner(&self, normal: Vec3, degrees: f32, hand: f32) -> Vec3 {
        let (sin, cos) = sin_cos(degrees);
        normal * cos + self.along(normal, hand) * sin
    }

    fn way(&self, wall: Wall, distance: f32, hand: f32) -> Vec3 {
        let outward = clamp((distance - wall.gap) / (SETTLING * self.lag), -1.0, 1.0);
        (self.along(wall.normal, hand) + wall.normal * outward).normalize_or_zero()
    }

    /// The wall that a walk met, as a point: exact for a corner, and for a face met squarely.
    fn point_of(&self, touch: Touch) -> Wall {
        let from_wall = touch.normal * self.radius - touch.moved;
        Wall {
            normal: from_wall.normalize_or(touch.normal),
            gap: max(from_wall.length() - self.radius, 0.0),
        }
    }

    /// The nearest point of the wall that was met walking in `direction`.
    fn nearest(&mut self, touch: Touch, direction: Vec3) -> Wall {
        let first = self.point_of(touch);
        if -touch.normal.dot(direction) > SAME {
            return first;
        }
        let square_on = self
            .feeler
            .feel(-touch.normal, first.gap + self.lag, self.radius);
        square_on
            .filter(|second| second.normal.dot(touch.normal) > BEND)
            .map(|second| self.point_of(second))
            .filter(|second| second.gap <= first.gap)
            .unwrap_or(first)
    }

    /// Feels for the wall where it was, then further and further back, where an outer corner would be.
    fn find_again(&mut self, normal: Vec3, hand: f32) -> Option<Wall> {
        let reach = self.distance + self.radius + SETTLING * self.lag;
        (0..4_u8).find_map(|k| {
            let direction = -self.round_corner(normal, f32::from(k) * PIVOT, hand);
            let touch = self.feeler.feel(direction, reach, self.radius)?;
            Some(self.nearest(touch, direction))
        })
    }

    /// A wall in the way that is near enough to turn for, and the length of the walk to it.
    fn wall_ahead(&mut self, way: Vec3, distance: f32) -> Option<(Wall, f32)> {
        let touch = self
            .feeler
            .feel(way, 2.0 * (distance + self.lag), self.radius)?;
        let (wall, approach) = (self.nearest(touch, way), -touch.normal.dot(way));
        (wall.gap <= distance + self.lag * approach).then(|| (wall, touch.moved.length()))
    }

    /// The distance to keep: in a narrow passage, that to its middle.
    fn room_from(&mut self, wall: Wall) -> f32 {
        let reach = 2.0 * self.distance - wall.gap;
        let opposite = self.feeler.feel(wall.normal, reach, self.radius);
        opposite
            .filter(|touch| touch.normal.dot(wall.normal) < -BEND)
            .map_or(self.distance, |touch| {
                min(
                    self.distance,
                    (wall.gap + touch.moved.dot(wall.normal)) / 2.0,
                )
            })
    }

    /// Whether a body that brushes along the wall gets `length` further without meeting an inner corner.
    fn can_squeeze_by(&mut self, wall: Wall, length: f32, hand: f32) -> bool {
        let pace = PACE * self.radius;
        self.feeler.feel(-wall.normal, wall.gap + pace, self.radius);
        let (mut normal, mut most_turned) = (wall.normal, wall.normal);
        for _ in 0..((length / pace) as u32).min(MAX_PACES) + 1 {
            let pressing = self.round_corner(normal, PIVOT, hand);
            let (made, met) = self.feeler.pace(self.along(pressing, hand) * pace);
            normal = met.unwrap_or(pressing);
            if normal.dot(most_turned) < BEND || made.length() < BEND * pace {
                return false;
            }
            if normal.dot(self.along(most_turned, hand)) > 0.0 {
                most_turned = normal;
            }
        }
        true
    }
}
