//! Walking to a point, along waypoints or along a rail.

use super::{amount, passes};
use crate::math::scalar::{clamp, max, min};
use crate::math::wide::{Wide, narrow};
use crate::math::{Vec3, Vector};
use crate::rail::{Ends, Rail};
use crate::{Character, Wish};

/// The default tolerance, as a share of the radius.
const TOLERANCE: f32 = 0.125;
/// Making less than this share of the way that it wished for is getting nowhere.
const HEADWAY: f32 = 0.1;

/// A waypoint that it has got no nearer to for these seconds is passed within this many radii: another body may be on it.
const CROWDED_AFTER: f32 = 0.2;
const CROWDED: f32 = 2.5;

/// How a [`Trip`] is going.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Status {
    /// On its way.
    #[default]
    Walking,
    /// At the end, and standing still.
    Arrived,
    /// It has got nowhere for a while. It keeps trying, and walks on if the way opens.
    Blocked,
    /// Its [journey](super::Journey) has no route. It stands still, and sets off if one opens.
    NoWay,
}

/// All that a [`Traveller`] carries from one tick to the next. The default is the start of any path.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Trip {
    pub(crate) status: Status,
    pub(crate) waypoint: u32,
    pub(crate) along: f64,
    /// The seconds for which it has got nowhere.
    pub(crate) stalled: f32,
    /// Where it was at the last tick, and the move that it wished for then.
    pub(crate) last: Option<([f64; 3], Vec3)>,
}

impl Trip {
    /// A trip that heads first for the waypoint with this index.
    pub fn from_waypoint(waypoint: u32) -> Self {
        Self {
            waypoint,
            ..Self::default()
        }
    }

    /// A trip that joins its rail at this distance from the start, such as that of [`Rail::nearest`].
    pub fn from_along(along: f32) -> Self {
        Self {
            along: narrow(along.into()).into(),
            ..Self::default()
        }
    }

    /// How it was going when the last wish was made.
    pub fn status(&self) -> Status {
        self.status
    }

    /// The index of the waypoint that it heads for.
    pub fn waypoint(&self) -> u32 {
        self.waypoint
    }

    /// The distance from the rail's start of the point that it heads for, a little ahead of the body.
    pub fn along(&self) -> f32 {
        narrow(self.along)
    }
}

/// Walks a character straight to a point or along a path, and slows to arrive.
///
/// It steers on the level, and the ground gives the height. A point counts as reached only if it
/// is also within the body's height of the feet, so one on another floor does not.
/// A setting that is negative or NaN counts as 0. If `dt` is not positive and finite, nothing changes.
#[doc(alias("path following", "seek", "arrive", "traveler"))]
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Traveller {
    pub(crate) speed: f32,
    pub(crate) braking_time: f32,
    pub(crate) tolerance: Option<f32>,
    pub(crate) patience: f32,
}

/// A character as a traveller sees it.
pub(super) struct Body {
    feet: [f64; 3],
    /// Zero for a top-down body, which goes wherever it wishes.
    up: Wide,
    pub radius: f32,
    pub height: f32,
}

/// The straight way to a point.
pub(super) struct Leg {
    pub direction: Vec3,
    pub length: f32,
    pub on_this_floor: bool,
}

impl Body {
    pub fn of<V: Vector>(character: &Character<V>) -> Self {
        let top_down = character.config().top_down;
        Self {
            feet: character.position_f64(),
            up: if top_down {
                Wide::ZERO
            } else {
                Wide::of(character.up())
            },
            radius: character.radius(),
            height: character.height(),
        }
    }

    fn offset_to(&self, [x, y, z]: [f64; 3]) -> Wide {
        Wide::new(x - self.feet[0], y - self.feet[1], z - self.feet[2])
    }

    /// A point that is not finite is nowhere to go, and is never reached.
    fn leg_to(&self, point: impl Vector) -> Leg {
        let point = point.to_vec3();
        if !point.is_finite() {
            return Leg {
                direction: Vec3::ZERO,
                length: 0.0,
                on_this_floor: false,
            };
        }
        let offset = self.offset_to(point.to_array().map(f64::from));
        let level = offset.across(self.up);
        Leg {
            direction: level.unit().unwrap_or_default().narrow(),
            length: narrow(level.length()),
            on_this_floor: offset.dot(self.up).abs() <= self.height.into(),
        }
    }
}

impl Traveller {
    /// A traveller that walks at `speed` lengths a second.
    pub fn new(speed: f32) -> Self {
        Self {
            speed: amount(speed),
            braking_time: 0.4,
            tolerance: None,
            patience: 1.0,
        }
    }

    /// The seconds in which it slows evenly from its full speed to rest at the end; 0.4 by default.
    pub fn braking_time(self, seconds: f32) -> Self {
        Self {
            braking_time: amount(seconds),
            ..self
        }
    }

    /// How near to the end counts as there, on the level; an eighth of the radius by default.
    pub fn tolerance(self, tolerance: f32) -> Self {
        Self {
            tolerance: Some(amount(tolerance)),
            ..self
        }
    }

    /// The seconds for which it gets nowhere before it is [`Status::Blocked`]; 1 by default.
    pub fn patience(self, seconds: f32) -> Self {
        Self {
            patience: amount(seconds),
            ..self
        }
    }

    /// The wish for the next step toward `target`, which may move from tick to tick.
    pub fn to_point<V: Vector>(
        &self,
        trip: &mut Trip,
        character: &Character<V>,
        target: impl Into<V>,
        dt: f32,
    ) -> Wish<V> {
        let body = Body::of(character);
        let leg = body.leg_to(target.into());
        Wish::walk(V::from_vec3(self.velocity(trip, &body, &leg, 0.0, dt)))
    }

    /// The wish for the next step along waypoints, such as a path from a navmesh. It heads for the
    /// next one when it is within its radius of a waypoint, or a little further from one that it gets no nearer to. A closed path is a patrol that never
    /// arrives, and an empty one has arrived.
    pub fn along_waypoints<V: Vector, P: Into<V> + Copy>(
        &self,
        trip: &mut Trip,
        character: &Character<V>,
        waypoints: &[P],
        ends: Ends,
        dt: f32,
    ) -> Wish<V> {
        if !passes(dt) {
            return Wish::default();
        }
        let Some(last) = waypoints.len().checked_sub(1) else {
            trip.status = Status::Arrived;
            return Wish::default();
        };
        let body = Body::of(character);
        let point = |index: usize| -> V { waypoints[index].into() };
        let near = if trip.stalled > CROWDED_AFTER {
            CROWDED
        } else {
            1.0
        };
        let mut near = max(near * body.radius, self.speed * dt / 2.0);
        let mut index = (trip.waypoint as usize).min(last);
        let mut leg = body.leg_to(point(index));
        for _ in 0..last {
            if leg.length > near || !leg.on_this_floor || (index == last && ends == Ends::Open) {
                break;
            }
            index = (index + 1) % waypoints.len();
            leg = body.leg_to(point(index));
            near = max(body.radius, self.speed * dt / 2.0);
        }
        trip.waypoint = index as u32;

        // What lies beyond the braking distance makes no difference, so it is not added up.
        let far = self.speed * (self.braking_time + dt) + body.radius;
        let mut beyond = if ends == Ends::Closed { far } else { 0.0 };
        while index < last && beyond < far {
            let next = Wide::of(point(index + 1)) - Wide::of(point(index));
            (index, beyond) = (index + 1, beyond + narrow(next.length()));
        }
        Wish::walk(V::from_vec3(self.velocity(trip, &body, &leg, beyond, dt)))
    }

    /// The wish for the next step along a rail. It heads for a point of the rail that keeps about
    /// a radius ahead, so it takes crossings and hairpins in order. On a closed rail it never arrives.
    pub fn along_rail<V: Vector>(
        &self,
        trip: &mut Trip,
        character: &Character<V>,
        rail: &Rail<V>,
        dt: f32,
    ) -> Wish<V> {
        if !passes(dt) {
            return Wish::default();
        }
        let (body, length) = (Body::of(character), f64::from(rail.length()));
        let lead = body.radius + amount(self.speed * dt);
        let leg = body.leg_to(rail.at(trip.along()).position);
        if leg.on_this_floor {
            trip.along += f64::from(max(lead - leg.length, 0.0));
        }
        let beyond = if rail.is_closed() && length > 0.0 {
            trip.along = libm::fmod(trip.along, length);
            crate::MAX_COORDINATE
        } else {
            trip.along = trip.along.clamp(0.0, length);
            narrow(length - trip.along)
        };
        let leg = body.leg_to(rail.at(trip.along()).position);
        Wish::walk(V::from_vec3(self.velocity(trip, &body, &leg, beyond, dt)))
    }

    /// The velocity along a leg, past which the path goes on for `beyond`. Sets the status.
    pub(super) fn velocity(
        &self,
        trip: &mut Trip,
        body: &Body,
        leg: &Leg,
        beyond: f32,
        dt: f32,
    ) -> Vec3 {
        if !passes(dt) {
            return Vec3::ZERO;
        }
        // No less than the walker's own rounding, or it could never arrive.
        let tolerance = max(
            self.tolerance.unwrap_or(TOLERANCE * body.radius),
            body.radius / 1000.0,
        );
        if leg.on_this_floor && leg.length + beyond <= tolerance {
            (trip.status, trip.stalled, trip.last) = (Status::Arrived, 0.0, None);
            return Vec3::ZERO;
        }
        if let Some((from, wished)) = trip.last {
            // A step back cancels a step forward, so shuffling on the spot is no headway.
            let share = clamp(
                narrow(-body.offset_to(from).share_of(Wide::of(wished))),
                -1.0,
                1.0,
            );
            let stalled = trip.stalled + amount(dt) * (1.0 - share / HEADWAY);
            trip.stalled = clamp(stalled, 0.0, self.patience + amount(dt));
        }
        let was_blocked = trip.status == Status::Blocked && trip.stalled > self.patience / 2.0;
        let blocked = was_blocked || trip.stalled > self.patience;
        trip.status = if blocked {
            Status::Blocked
        } else {
            Status::Walking
        };
        let step = clamp(self.covered(leg.length + beyond, dt), 0.0, leg.length);
        trip.last = Some((body.feet, leg.direction * step));
        leg.direction * min(step / dt, self.speed)
    }

    /// How much of `way` it covers in `dt`. This is exact, so it arrives at the same time at any tick rate.
    fn covered(&self, way: f32, dt: f32) -> f32 {
        let [way, dt, speed, braking] = [way, dt, self.speed, self.braking_time].map(f64::from);
        let cruise = way - speed * braking / 2.0;
        if cruise >= speed * dt {
            return narrow(speed * dt);
        }
        let time = if cruise >= 0.0 {
            cruise / speed + braking
        } else {
            (2.0 * way * braking / speed).sqrt()
        };
        let left = time - dt;
        narrow(if left > 0.0 {
            way - speed * left * left / (2.0 * braking)
        } else {
            way
        })
    }
}
