//! From an errand to the velocity that it prefers, and from the velocity that was chosen to a wish.

use super::neighbours::SOON;
use super::rank::{Claim, Role};
use super::{Manoeuvre, Mode};
use crate::math::scalar::{max, min};
use crate::math::{Vec3, Vector};
use crate::rail::Ends;
use crate::route::leap::Controls;
use crate::route::{Map, NoWay};
use crate::steer::agent::{Agent, Errand, Path};
use crate::steer::floor::Floor;
use crate::steer::pilot::{Company, Course, Stretch};
use crate::steer::{Status, Traveller};
use crate::{Character, MotorInput, Report, Wish};

/// The seconds ahead that a body looks for collisions.
pub(super) const HORIZON: f32 = 1.0;
/// However near its next bend, it takes itself to go straight on for this many seconds.
const PAST_BEND: f32 = 0.3;
/// What is left of a path is taken from this many of its legs. Only who is nearer matters, and a few tell that.
const LEGS: usize = 8;
/// A goal that has moved by this share of the body's radius is a new one.
const SAME_GOAL: f32 = 0.5;
/// A body that avoids at less than this share of its speed shuffles, and does not turn for that.
const SHUFFLE: f32 = 0.3;
/// A velocity within this cosine (8 degrees) of the preferred one keeps to the course.
const ON_COURSE: f32 = 0.99;
/// A slower agent, in lengths a second, cannot make way. Lengths in seconds of its walk would overflow.
const SLOWEST: f32 = 1e-6;
/// The seconds of calm after which it forgets the bodies that blocked its way.
const GRUDGE: f32 = 15.0;

/// What an agent would do in this step if it were alone.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Aim {
    pub controls: Controls,
    pub role: Role,
    /// Whether its errand steers it.
    pub is_steered: bool,
    /// Whether it is on a detour, which its errand has not proved.
    pub is_diverted: bool,
    /// The lengths to its next point, and to the end.
    pub leg: f32,
    pub left: f32,
    /// The waypoint that it heads for, unless that is the end.
    pub passing: Option<Vec3>,
    /// The ends of the leap that it is about to come to.
    pub leap: Option<[Vec3; 2]>,
    /// The upward speed of its jumps.
    pub jump: f32,
    /// A standing body that it has just found it cannot get past.
    pub blocker: Option<u32>,
}

/// A body as the agents near it see it. Velocities include what it has from a platform.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Presence {
    pub claim: Claim,
    pub leader: Option<(u32, u32)>,
    pub role: Role,
    /// Whether it moves or means to.
    pub is_walking: bool,
    pub concessions: u8,
    pub priority: i16,
    /// Where its errand leads: of length 1, or zero.
    pub heading: Vec3,
    pub made: Vec3,
    pub intent: Vec3,
    /// The seconds for which its intent holds.
    pub horizon: f32,
    pub goal: Option<Vec3>,
}

impl Presence {
    pub fn of<V: Vector>(agent: &Agent<V>, aim: &Aim, character: &Character<V>, dt: f32) -> Self {
        let (manoeuvre, inherited) = (&agent.manoeuvre, character.core.state.inherited);
        let intent = match (aim.is_steered, manoeuvre.mode) {
            (false, _) => agent.wish.intent(dt),
            // It claims the whole leap, so that those on the other side clear off.
            _ if aim.role == Role::Riding && manoeuvre.leader.is_none() && aim.leap.is_some() => {
                aim.leap.map_or(Vec3::ZERO, |[from, to]| (to - from) / SOON)
            }
            (true, Mode::Avoiding) => manoeuvre.intent,
            (true, _) => aim.controls.velocity,
        };
        // One that is about to stop will not go on as it did.
        let stops = aim.role == Role::Going && manoeuvre.leader.is_none();
        let made = manoeuvre.made
            * if stops {
                min(aim.left / (manoeuvre.made.length() * HORIZON), 1.0)
            } else {
                1.0
            };
        let is_returning = manoeuvre.reached.is_some();
        Self {
            claim: Claim::new(
                aim.role,
                manoeuvre.concessions,
                is_returning,
                agent.priority,
                manoeuvre.is_queuing,
                aim.left,
            ),
            leader: manoeuvre.leader,
            role: aim.role,
            is_walking: intent != Vec3::ZERO
                || manoeuvre.made.length() * HORIZON > character.radius(),
            concessions: manoeuvre.concessions.min(255) as u8,
            priority: agent.priority,
            heading: aim.controls.velocity.normalize_or_zero(),
            made: made + inherited,
            intent: intent + inherited,
            horizon: if stops {
                aim.horizon(&agent.traveller)
            } else {
                HORIZON
            },
            goal: agent.goal(),
        }
    }
}

impl Aim {
    /// The seconds for which its velocity will hold.
    pub fn horizon(&self, traveller: &Traveller) -> f32 {
        let speed = max(traveller.speed, f32::MIN_POSITIVE);
        min(
            min(self.leg / speed + PAST_BEND, self.left / speed),
            HORIZON,
        )
    }
}

pub(super) fn is_along(velocity: Vec3, course: Vec3) -> bool {
    velocity.dot(course) > ON_COURSE * velocity.length() * course.length()
}

impl<V: Vector> Agent<V> {
    pub(super) fn aim(&mut self, maps: &mut [Map<V>], character: &Character<V>, dt: f32) -> Aim {
        let goal = self.goal();
        let manoeuvre = &mut self.manoeuvre;
        if let Some(reached) = manoeuvre.reached.filter(|&reached| Some(reached) != goal) {
            let is_same = |goal: &Vec3| goal.distance(reached) <= SAME_GOAL * character.radius();
            manoeuvre.reached = goal.filter(|goal| manoeuvre.has_gathered && is_same(goal));
            (manoeuvre.has_gathered, manoeuvre.ushers_to) = (manoeuvre.reached.is_some(), None);
        }
        let is_jostled = manoeuvre.mode != Mode::Free
            || manoeuvre.has_gathered
            || manoeuvre.aside > 0.0
            || manoeuvre.detour.or(manoeuvre.ushers_to).is_some()
            || manoeuvre.holds_back;
        let company = Company {
            is_jostled,
            holds_back: manoeuvre.holds_back,
        };
        let (mut aim, status) = match (&mut self.errand, maps.get_mut(self.map)) {
            (Errand::None, _) => return Aim::default(),
            (Errand::Path(path), _) => (path.aim(&self.traveller, character, dt), path.trip.status),
            (Errand::Route(journey), Some(map)) => {
                if manoeuvre.calm > GRUDGE {
                    journey.inner.costs.blocked.clear();
                }
                let course = self.traveller.course(journey, map, character, company, dt);
                (
                    Aim::along(course, map.atlas.settings.abilities.jump),
                    journey.status(),
                )
            }
            (Errand::Route(journey), None) => {
                journey.inner.give_up(NoWay::StartOffMap);
                journey.inner.trip.status = Status::NoWay;
                (
                    Aim {
                        is_steered: true,
                        role: Role::Going,
                        ..Aim::default()
                    },
                    Status::NoWay,
                )
            }
        };
        if status == Status::Arrived {
            (manoeuvre.reached, manoeuvre.circled) = (goal, 0.0);
        }
        let state = &character.core.state;
        let stands =
            character.core.body.config.top_down || state.is_grounded() && !state.is_perched();
        if !stands || self.traveller.speed < SLOWEST {
            aim.role = Role::Unyielding;
        } else if manoeuvre.holds_back && aim.leap.is_some() && manoeuvre.aside == 0.0 {
            aim.role = Role::Riding;
        } else if aim.role == Role::Going {
            manoeuvre.divert(&mut aim, character, self.traveller.speed);
        }
        aim
    }

    pub(super) fn make_wish(&mut self, aim: &Aim, character: &Character<V>, dt: f32) -> Wish<V> {
        let told = std::mem::take(&mut self.wish);
        if !aim.is_steered {
            self.manoeuvre.velocity = Vec3::ZERO;
            return told;
        }
        let (manoeuvre, speed) = (&mut self.manoeuvre, self.traveller.speed);
        let had_swerved = manoeuvre.mode != Mode::Free;
        manoeuvre.ease(aim.controls.velocity, speed, dt);
        let (velocity, is_free) = (manoeuvre.velocity, manoeuvre.mode == Mode::Free);
        if velocity.length() > if is_free { 0.0 } else { SHUFFLE * speed } {
            manoeuvre.facing = Floor::of(character).turn(manoeuvre.facing, velocity, dt);
        }
        let controls = Controls {
            velocity,
            ..aim.controls
        };
        let wish = match &mut self.motor {
            Some(motor) => motor.wish(character, controls.input(), dt),
            None if controls.jump => controls.add_to(told).jump(aim.jump),
            None => controls.add_to(told),
        };
        // Its errand may lead where a ledge guard would not go.
        let (real, course) = (
            Floor::of(character).level(wish.intent(dt)),
            aim.controls.velocity,
        );
        let keeps_course = real == Vec3::ZERO || is_along(real, course);
        // A motor's momentum outlasts the swerve.
        if is_free && self.motor.is_some() && (aim.is_diverted || had_swerved && !keeps_course) {
            manoeuvre.mode = Mode::Rejoining;
        }
        let is_stunned = self
            .motor
            .as_ref()
            .is_some_and(|motor| motor.state().inner.stun_left > 0.0);
        wish.guarded(!is_stunned && (had_swerved && !keeps_course || aim.is_diverted))
    }

    pub(super) fn take_report(&mut self, aim: &Aim, character: &Character<V>, report: &Report<V>) {
        self.manoeuvre.made = Floor::of(character).level(report.velocity.to_vec3());
        match &mut self.motor {
            Some(motor) if aim.is_steered => motor.take_report(character, report),
            Some(motor) => motor.rest(MotorInput::default()),
            None => {}
        }
    }
}

impl Aim {
    fn along(
        Course {
            controls,
            stretch,
            leg,
            left,
            leap,
        }: Course,
        jump: f32,
    ) -> Self {
        Self {
            controls,
            role: match stretch {
                Stretch::Walk => Role::Going,
                Stretch::Lift => Role::Riding,
                Stretch::Leap | Stretch::Link => Role::Unyielding,
            },
            is_steered: stretch != Stretch::Link,
            leg,
            left,
            leap,
            jump,
            ..Self::default()
        }
    }
}

impl<V: Vector> Path<V> {
    fn aim(&mut self, traveller: &Traveller, character: &Character<V>, dt: f32) -> Aim {
        let ends = if self.is_closed {
            Ends::Closed
        } else {
            Ends::Open
        };
        let velocity = traveller
            .along_waypoints(&mut self.trip, character, &self.points, ends, dt)
            .intent(dt);
        let (floor, mut at) = (Floor::of(character), character.position().to_vec3());
        let ahead = self
            .points
            .get(self.trip.waypoint as usize..)
            .unwrap_or_default();
        let mut legs = ahead.iter().take(LEGS).map(|point| {
            let from = std::mem::replace(&mut at, point.to_vec3());
            min(floor.flatten(at - from).length(), crate::MAX_COORDINATE)
        });
        let (leg, goes_on) = (
            legs.next().unwrap_or(0.0),
            self.is_closed || ahead.len() > LEGS,
        );
        Aim {
            controls: Controls {
                velocity,
                ..Controls::default()
            },
            role: Role::Going,
            is_steered: true,
            leg,
            left: legs.fold(leg, |sum, leg| sum + leg)
                + if goes_on {
                    traveller.speed * HORIZON
                } else {
                    0.0
                },
            passing: ahead
                .first()
                .filter(|_| self.is_closed || ahead.len() > 1)
                .map(|point| point.to_vec3()),
            ..Aim::default()
        }
    }
}

impl Manoeuvre {
    /// Puts resting or a detour in place of what the errand wants.
    fn divert<V: Vector>(&mut self, aim: &mut Aim, character: &Character<V>, speed: f32) {
        let velocity = &mut aim.controls.velocity;
        let way_to = |place: Vec3| {
            let floor = Floor::of(character);
            let way = floor.flatten(place - character.position().to_vec3());
            (floor.lift(way.normalize_or_zero()), way.length())
        };
        if let Some((heading, length)) = self.ushers_to.map(way_to) {
            (*velocity, aim.leg, aim.is_diverted) = (heading * speed, length, true);
            aim.left = max(aim.left, length);
        } else if self.has_gathered || self.aside > 0.0 || *velocity == Vec3::ZERO {
            (aim.role, *velocity, self.detour) = (Role::Resting, Vec3::ZERO, None);
        } else if let Some((heading, length)) = self.detour.map(way_to) {
            (*velocity, aim.leg, aim.is_diverted) = (heading * velocity.length(), length, true);
            self.detour = self.detour.filter(|_| aim.leg > character.radius());
        }
    }
}
