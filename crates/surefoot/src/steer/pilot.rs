//! One tick of a journey: keeping its route fresh, and following it.

use super::floor::Floor;
use super::journey::{Progress, Stage};
use super::traveller::{Body, Leg};
use super::{Journey, Status, Traveller, passes};
use crate::math::scalar::{max, min};
use crate::math::{Vec3, Vector};
use crate::route::Map;
use crate::route::NoWay;
use crate::route::atlas::Atlas;
use crate::route::costs::Snag;
use crate::route::graph::Action;
use crate::route::leap::{Controls, Leap, Leaper};
use crate::route::links::Ride;
use crate::route::plan::{apart, level, nearest_on_edge};
use crate::route::way::Waypoint;
use crate::{Character, MotorInput, Wish};

/// A goal is searched for again once it has moved by this share of the way that is left.
const GOAL_DRIFT: f32 = 0.25;
/// For a goal that has moved, a new route must be this much shorter than the old one drawn out, or the body would dither.
const BETTER: f32 = 0.85;
/// A bend is passed, and a leap begun, within this share of the radius.
const AT_POINT: f32 = 0.05;
/// A body may cut a bend by up to this share of its radius, so that it need not slow for it.
const CUT: f32 = 0.5;
/// After this many seconds without coming nearer to its next point, it looks for another way.
const IDLE: f32 = 0.3;
/// A body that is this many radii off its leg has been pushed or put there.
const ASTRAY: f32 = 3.0;
/// After this many setbacks at one place, a body that touches its goal has arrived.
const NEAR_ENOUGH: u32 = 3;
/// After this many, it counts as blocked while it is in or beside that snag, however busily it steps aside.
const HOPELESS: u32 = 12;
/// A lift is at a stop within this share of the body's radius.
const AT_STOP: f32 = 0.1;

impl Traveller {
    /// The wish for the next step of a journey. The character must be like the body that the map was baked for.
    ///
    /// It finds a route when it needs one, and another if the map changes under it or the body is pushed off it.
    /// It finishes a leap or a link first. With no way it stands still, and sets off once there is one.
    pub fn by_route<V: Vector>(
        &self,
        journey: &mut Journey<V>,
        map: &mut Map<V>,
        character: &Character<V>,
        dt: f32,
    ) -> Wish<V> {
        self.controls(journey, map, character, dt)
            .wish(&map.atlas.settings.abilities)
    }

    /// The same as input for a [`Motor`](crate::Motor), on a map that was [baked for it](crate::route::Bake::motor).
    pub fn input_by_route<V: Vector>(
        &self,
        journey: &mut Journey<V>,
        map: &mut Map<V>,
        character: &Character<V>,
        dt: f32,
    ) -> MotorInput<V> {
        self.controls(journey, map, character, dt).input()
    }

    fn controls<V: Vector>(
        &self,
        journey: &mut Journey<V>,
        map: &mut Map<V>,
        character: &Character<V>,
        dt: f32,
    ) -> Controls {
        let controls = self
            .course(journey, map, character, Company::default(), dt)
            .controls;
        journey.inner.facing =
            Floor::of(character).turn(journey.inner.facing, controls.velocity, dt);
        controls
    }

    pub(super) fn course<V: Vector>(
        &self,
        journey: &mut Journey<V>,
        map: &mut Map<V>,
        character: &Character<V>,
        company: Company,
        dt: f32,
    ) -> Course {
        if !passes(dt) {
            return Course::default();
        }
        let state = &character.core.state;
        let mut pilot = Pilot {
            traveller: self,
            body: Body::of(character),
            at: map.atlas.plan.of(state.position()),
            stands: state.is_grounded() || character.config().top_down,
            is_new: state.stance == crate::character::state::Stance::Placed,
            ground: state.support.part.filter(|_| state.is_grounded()),
            journey: &mut journey.inner,
            atlas: &mut map.atlas,
            company,
            dt,
        };
        let controls = pilot.steer();
        let next = pilot.ahead().first();
        Course {
            controls,
            stretch: match (next.map(|point| point.by), pilot.journey.stage) {
                (_, Stage::Asking(_)) => Stretch::Link,
                (Some(Action::Leap(_)), _) => Stretch::Leap,
                (Some(Action::Link(_)), _) => Stretch::Lift,
                _ => Stretch::Walk,
            },
            leg: next.map_or(0.0, |point| apart(pilot.at, point.at)),
            left: pilot.way_left(),
            leap: pilot.coming_leap(),
        }
    }
}

/// What a journey asks of a body in one tick.
#[derive(Clone, Copy, Default)]
pub(super) struct Course {
    pub controls: Controls,
    pub stretch: Stretch,
    /// The lengths to the next point, and to the end.
    pub leg: f32,
    pub left: f32,
    /// The ends of the leap that the body is about to come to.
    pub leap: Option<[Vec3; 2]>,
}

/// What other bodies do to one on a journey.
#[derive(Clone, Copy, Default)]
pub(super) struct Company {
    /// They keep it from doing as the last course said.
    pub is_jostled: bool,
    /// One is in the way of its leap, so it waits where that begins.
    pub holds_back: bool,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Stretch {
    #[default]
    Walk,
    Leap,
    /// It waits for a lift, rides one, or walks on to the end of a link.
    Lift,
    /// It is in the game's hands.
    Link,
}

struct Pilot<'a> {
    traveller: &'a Traveller,
    journey: &'a mut Progress,
    atlas: &'a mut Atlas,
    body: Body,
    /// On the plan, as are all points here.
    at: Vec3,
    stands: bool,
    /// Whether it has only just been put down.
    is_new: bool,
    /// The key of the part that it stands on.
    ground: Option<u64>,
    company: Company,
    dt: f32,
}

impl Pilot<'_> {
    fn steer(&mut self) -> Controls {
        self.pass_points();
        if self.journey.stage == Stage::Before && (self.stands || self.is_new) {
            let work = self.atlas.work;
            self.review();
            self.atlas.work_left -= self.atlas.work - work;
            self.pass_points();
        }
        let mut controls = self.follow();
        let Progress { trip, costs, .. } = &mut *self.journey;
        let holds_it = |snag: &Snag| {
            snag.setbacks >= HOPELESS && snag.place.distance(self.at) < 2.0 * snag.radius
        };
        match trip.status {
            Status::Arrived => costs.snags.clear(),
            Status::Walking if costs.snags.iter().any(holds_it) => trip.status = Status::Blocked,
            _ => {}
        }
        controls.velocity = self.atlas.plan.in_world(controls.velocity);
        controls
    }

    /// The point before the next, and the next.
    fn leg(&self) -> Option<(Vec3, Waypoint)> {
        let (way, next) = (&self.journey.way, self.journey.next as usize);
        Some((
            way.get(next.saturating_sub(1))?.at,
            *way.get(next.min(way.len() - 1))?,
        ))
    }

    fn is_at(&self, point: Vec3, within: f32) -> bool {
        apart(self.at, point) <= within && (self.at.y - point.y).abs() <= self.body.height / 2.0
    }

    fn ahead(&self) -> &[Waypoint] {
        self.journey
            .way
            .get(self.journey.next as usize..)
            .unwrap_or_default()
    }

    /// In the world's coordinates.
    fn coming_leap(&self) -> Option<[Vec3; 2]> {
        let [from, to, ..] = *self.ahead() else {
            return None;
        };
        let near = ASTRAY * self.body.radius + 2.0 * self.traveller.speed * self.dt;
        let is_coming = from.by == Action::Walk
            && matches!(to.by, Action::Leap(_))
            && self.is_at(from.at, near);
        is_coming.then(|| [from, to].map(|end| self.atlas.plan.in_world(end.at)))
    }

    fn lift_of(&self, action: Action) -> Option<Ride> {
        let Action::Link(number) = action else {
            return None;
        };
        self.atlas.links.all.get(&number)?.ride
    }

    fn way_left(&self) -> f32 {
        length(self.at, self.ahead())
    }

    /// Goes on to the next point of the route for each that it has reached.
    fn pass_points(&mut self) {
        while let ([point, rest @ ..], stage) = (self.ahead(), self.journey.stage) {
            let (radius, after) = (self.body.radius, rest.first());
            // Another body may stand on a lift's landing, or at a link's end.
            let at_link = radius * if self.company.is_jostled { ASTRAY } else { CUT };
            let is_passed = match (point.by, stage) {
                (Action::Leap(_), Stage::Begun) => self.stands,
                (Action::Link(_), Stage::Begun | Stage::Done) => {
                    let is_off = self
                        .lift_of(point.by)
                        .is_none_or(|lift| self.ground != Some(lift.key));
                    let start = self.leg().map_or(point.at, |leg| leg.0);
                    let is_past = apart(self.at, point.at) <= CUT * radius
                        || self.at.distance(point.at) < self.at.distance(start);
                    self.is_at(point.at, at_link) && is_off && is_past
                }
                (Action::Walk, _) => after.is_some_and(|after| {
                    let step = min(self.traveller.speed * self.dt, CUT * radius);
                    let has_inertia = self.atlas.settings.abilities.motor.is_some();
                    let within = if self.company.holds_back && matches!(after.by, Action::Leap(_)) {
                        return false;
                    } else if self.company.is_jostled && self.lift_of(after.by).is_some() {
                        at_link
                    } else if after.by != Action::Walk {
                        0.0
                    } else if has_inertia || self.company.is_jostled {
                        CUT * radius
                    } else {
                        step / 2.0
                    };
                    self.stands && self.is_at(point.at, max(within, AT_POINT * radius))
                }),
                _ => false,
            };
            if !is_passed {
                return;
            }
            if point.by == Action::Walk {
                self.journey.head_for(self.journey.next + 1);
            } else if !self.is_at(point.at, ASTRAY * radius) {
                // It has come down elsewhere, and a walk from here could lead into the gap.
                self.set_back(self.journey.way[self.journey.next as usize - 1].at);
                return self.journey.forget_way();
            } else {
                // The rest of the way is a walk, to its end if it is not there yet.
                let next = self.journey.next as usize;
                self.journey.way[next].by = Action::Walk;
                self.journey.way[next - 1].at = self.at;
                self.reseal();
                self.journey.head_for(next as u32);
            }
        }
    }

    fn reseal(&mut self) {
        let (next, is_current) = (
            self.journey.next as usize,
            self.journey
                .asked
                .is_some_and(|(stamp, _)| stamp == self.atlas.stamp),
        );
        if is_current {
            self.atlas.seal_all(&mut self.journey.way[next - 1..=next]);
        }
    }

    /// Searches again if that is due, and the budget allows.
    fn review(&mut self) {
        let Some(goal) = self.journey.goal.map(|goal| self.atlas.plan.of(goal)) else {
            return self.journey.give_up(NoWay::GoalOffMap);
        };
        let radius = self.body.radius;
        let Some((stamp, asked)) = self.journey.asked else {
            return self.search(goal);
        };
        let walked = self.leg().filter(|(_, to)| to.by == Action::Walk);
        let off_leg = walked.map_or(0.0, |(from, to)| {
            apart(nearest_on_edge(from, to.at, self.at), self.at)
        });
        let is_astray = walked.is_some_and(|(_, to)| {
            let is_over = apart(self.at, to.at) <= radius && !self.is_at(to.at, radius);
            off_leg > ASTRAY * radius || is_over
        });
        let was_off_map = self.journey.no_way == Some(NoWay::StartOffMap);
        if is_astray || was_off_map || stamp != self.atlas.stamp && !self.is_intact() {
            // If it must wait for its search, it does so standing.
            self.journey.forget_way();
            return self.search(goal);
        }
        self.journey.asked = Some((self.atlas.stamp, asked));
        let is_idle = self.journey.idle > IDLE;
        if self.company.is_jostled {
            // It is not stuck but waiting, so a new way helps only from a new place.
            let has_moved = walked.is_some_and(|(from, _)| apart(from, self.at) > CUT * radius);
            if off_leg > CUT * radius || is_idle && has_moved {
                self.rejoin();
            }
            if is_idle {
                self.journey.idle = 0.0;
            }
        } else if is_idle {
            return self.get_unstuck(goal);
        }
        if goal == asked {
            return;
        }
        if self.ahead().len() <= 1
            && let Some(end) = self.atlas.straight_to(self.at, goal, &self.journey.costs)
        {
            self.journey.way.clear();
            self.journey
                .way
                .extend([self.at, end].map(|at| Waypoint::new(at, Action::Walk)));
            return self.take_way(goal);
        }
        let left = self.way_left();
        // Near its end the route must be fresh, or the body would slow down for nothing.
        let soon = self.traveller.speed * (self.traveller.braking_time + self.dt);
        let drift = if left < soon || self.journey.no_way.is_some() {
            AT_POINT * radius
        } else {
            max(GOAL_DRIFT * left, radius)
        };
        if goal.distance(asked) > drift {
            self.follow_goal(goal);
        }
    }

    fn is_intact(&self) -> bool {
        let legs = self
            .journey
            .way
            .windows(2)
            .skip((self.journey.next as usize).saturating_sub(1));
        let falls_short = self.journey.or_nearest
            && self
                .journey
                .way
                .last()
                .zip(self.journey.asked)
                .is_some_and(|(end, (_, goal))| end.at.distance(goal) > self.body.radius);
        self.journey.no_way.is_none()
            && !falls_short
            && legs
                .into_iter()
                .all(|leg| self.atlas.seal(leg[0].at, &leg[1]) == leg[1].seal)
    }

    fn search(&mut self, goal: Vec3) {
        if self.atlas.work_left <= 0 {
            return;
        }
        let Progress {
            costs,
            or_nearest,
            way,
            ..
        } = &mut *self.journey;
        match self
            .atlas
            .find_way([self.at, goal], costs, *or_nearest, way)
        {
            Ok(()) => self.take_way(goal),
            // It may yet come down on the map.
            Err(NoWay::StartOffMap) if !self.stands => {}
            Err(why) => {
                self.journey.give_up(why);
                self.journey.asked = Some((self.atlas.stamp, goal));
            }
        }
    }

    fn take_way(&mut self, goal: Vec3) {
        self.atlas.seal_all(&mut self.journey.way);
        (self.journey.asked, self.journey.no_way) = (Some((self.atlas.stamp, goal)), None);
        self.journey.head_for(1);
    }

    /// For a body that others have turned aside: a new way to the point after the next, which it may now see, or no longer.
    fn rejoin(&mut self) {
        let next = self.journey.next as usize;
        let walked = self
            .ahead()
            .iter()
            .take(2)
            .take_while(|point| point.by == Action::Walk)
            .count();
        if walked == 0 || self.atlas.work_left <= 0 {
            return;
        }
        let (mut spare, end) = (
            std::mem::take(&mut self.atlas.spare_ways),
            next + walked - 1,
        );
        let Progress { costs, way, .. } = &mut *self.journey;
        let found = self
            .atlas
            .find_way([self.at, way[end].at], costs, false, &mut spare[0]);
        let kept = match &spare[0][..] {
            [new @ .., last] if found.is_ok() && last.by == Action::Walk && !new.is_empty() => {
                way.splice(..end, new.iter().copied());
                new.len()
            }
            _ => {
                way.splice(..next, [Waypoint::new(self.at, Action::Walk)]);
                1
            }
        };
        self.atlas.seal_all(&mut way[..=kept]);
        self.atlas.spare_ways = spare;
        self.journey.head_for(1);
    }

    /// Keeps to the old route's side of things, unless a new one is clearly shorter.
    fn follow_goal(&mut self, goal: Vec3) {
        let mut old = std::mem::take(&mut self.atlas.spare_ways);
        let [kept, onward] = &mut old;
        kept.clear();
        kept.push(Waypoint::new(self.at, Action::Walk));
        kept.extend(
            self.ahead()
                .split_last()
                .map_or(&[][..], |(_, bends)| bends),
        );
        let searches = self.atlas.searches;
        self.search(goal);
        if self.atlas.searches != searches
            && self.journey.no_way.is_none()
            && let [_, .., last] = kept[..]
            && self
                .atlas
                .find_way(
                    [last.at, goal],
                    &self.journey.costs,
                    self.journey.or_nearest,
                    onward,
                )
                .is_ok()
        {
            kept.extend(&onward[1..]);
            let turns_back = |way: &[Waypoint]| {
                way.get(1)
                    .is_some_and(|new| level(new.at - self.at).dot(kept[1].at - self.at) < 0.0)
            };
            if turns_back(&self.journey.way) && self.way_left() > BETTER * length(self.at, kept) {
                self.journey.way.clone_from(kept);
                self.take_way(goal);
            }
        }
        self.atlas.spare_ways = old;
    }

    /// Notes that the leg has failed just beyond a point, so that later searches shun it. Gives how often it has.
    fn set_back(&mut self, from: Vec3) -> u32 {
        let (radius, to) = (self.body.radius, self.leg().map_or(from, |(_, to)| to.at));
        let place = from.lerp(to, radius / max(apart(from, to), radius));
        self.journey.snag(place, radius)
    }

    fn get_unstuck(&mut self, goal: Vec3) {
        if self.atlas.work_left <= 0 {
            return;
        }
        let (before, setbacks) = (self.leg().map(|(_, to)| to.at), self.set_back(self.at));
        if setbacks >= NEAR_ENOUGH && self.at.distance(goal) <= self.body.radius {
            self.journey.way.clear();
            self.journey
                .way
                .extend([Waypoint::new(self.at, Action::Walk); 2]);
            return self.take_way(goal);
        }
        self.search(goal);
        // A bend that it all but stands on may be just out of reach, and is no way on.
        if let [bend, after, ..] = *self.ahead()
            && [bend.by, after.by] == [Action::Walk; 2]
            && self.is_at(bend.at, CUT * self.body.radius)
        {
            self.journey.way.remove(self.journey.next as usize);
            self.take_way(goal);
        }
        let Some((_, next)) = self
            .leg()
            .filter(|(_, to)| to.by == Action::Walk && self.atlas.work_left > 0)
        else {
            return;
        };
        let is_same = before.is_some_and(|before| {
            level(before - self.at)
                .normalize_or_zero()
                .dot(level(next.at - self.at).normalize_or_zero())
                > BETTER
        });
        if is_same && let Some(aside) = self.atlas.sidestep(self.at, next.at, setbacks - 1) {
            self.journey
                .way
                .insert(1, Waypoint::new(aside, Action::Walk));
            self.take_way(goal);
        }
    }

    fn follow(&mut self) -> Controls {
        let Some((from, to)) = self.leg() else {
            self.journey.trip = super::Trip::default();
            self.journey.trip.status = if self.journey.no_way.is_some() {
                Status::NoWay
            } else {
                Status::Walking
            };
            return Controls::default();
        };
        if to.by == Action::Walk {
            return self.walk(to.at);
        }
        self.journey.trip = super::Trip::default();
        match (to.by, self.journey.stage) {
            (Action::Leap(leap), _) => self.leap(leap, [from, to.at]),
            (Action::Link(number), Stage::Before | Stage::Begun) => match self
                .atlas
                .links
                .all
                .get(&number)
                .map(|link| (link.id, link.ride))
            {
                Some((_, Some(ride))) => self.ride(&ride, [from, to.at]),
                Some((id, None)) => {
                    self.journey.stage = Stage::Asking(id);
                    Controls::default()
                }
                None => {
                    self.journey.forget_way();
                    Controls::default()
                }
            },
            (_, Stage::Done) => {
                let controls = self.make_for(to.at);
                self.note_headway(apart(self.at, to.at), controls.velocity.length());
                if self.journey.idle > IDLE {
                    self.journey.forget_way();
                }
                controls
            }
            _ => Controls::default(),
        }
    }

    fn walk(&mut self, to: Vec3) -> Controls {
        let (distance, ahead) = (apart(self.at, to), self.ahead());
        let walked = ahead
            .iter()
            .take_while(|point| point.by == Action::Walk)
            .count();
        let (ends_here, stop) = (walked == ahead.len(), length(self.at, &ahead[..walked]));
        let is_chase = self.journey.goal.map(|goal| self.atlas.plan.of(goal))
            != self.journey.asked.map(|asked| asked.1);
        let beyond = if ends_here && !is_chase || ahead.len() <= 1 {
            max(stop - distance, 0.0)
        } else {
            crate::MAX_COORDINATE
        };
        let leg = Leg {
            direction: self
                .atlas
                .plan
                .in_world(level(to - self.at).normalize_or_zero()),
            length: distance,
            on_this_floor: self.is_at(to, f32::INFINITY),
        };
        let velocity =
            self.traveller
                .velocity(&mut self.journey.trip, &self.body, &leg, beyond, self.dt);
        let fastest =
            self.atlas
                .settings
                .abilities
                .speed_to_stop_in(max(stop, distance), true, self.dt);
        let velocity = self.atlas.plan.of(velocity) * min(fastest / velocity.length(), 1.0);
        self.note_headway(distance, velocity.length());
        Controls {
            velocity,
            ..Controls::default()
        }
    }

    fn note_headway(&mut self, distance: f32, speed: f32) {
        let journey = &mut *self.journey;
        if distance < journey.nearest - min(speed * IDLE / 4.0, self.body.radius / 4.0)
            || journey.trip.status == Status::Arrived
        {
            (journey.nearest, journey.idle) = (distance, 0.0);
        } else if self.stands {
            journey.idle = min(journey.idle + self.dt, 2.0 * IDLE);
        }
    }

    fn leap(&mut self, leap: Leap, ends: [Vec3; 2]) -> Controls {
        if !self.stands {
            self.journey.stage = Stage::Begun;
        }
        let body = Leaper {
            at: self.at,
            is_grounded: self.stands,
            has_left: self.journey.stage == Stage::Begun,
        };
        let controls = leap.steer(ends, &body, &self.atlas.settings.abilities, self.dt);
        self.note_headway(apart(self.at, ends[1]), controls.velocity.length());
        controls
    }

    /// Waits at the first end, boards, keeps to the deck's middle, and steps off to the second.
    fn ride(&mut self, ride: &Ride, [landing, exit]: [Vec3; 2]) -> Controls {
        let Some(Some(pose)) = self.atlas.scenery.lifts.get(&ride.key).copied() else {
            self.journey.forget_way();
            return Controls::default();
        };
        let deck_at = |pose: crate::Pose| {
            pose.position + pose.rotation.try_normalize().unwrap_or_default() * ride.deck
        };
        let [is_here, is_there] = ride
            .stops
            .map(|stop| deck_at(stop).distance(deck_at(pose)) <= AT_STOP * self.body.radius);
        let (deck, is_aboard) = (
            self.atlas.plan.of(deck_at(pose)),
            self.ground == Some(ride.key),
        );
        let has_crossed = self.journey.stage == Stage::Begun
            && self.at.distance(exit) < self.at.distance(landing);
        if self.stands {
            self.journey.stage = if is_aboard || has_crossed {
                Stage::Begun
            } else {
                Stage::Before
            };
        }
        self.make_for(match (is_aboard, has_crossed) {
            (true, _) if is_there => exit,
            (true, _) => deck,
            (false, true) => exit,
            (false, false) if is_here => deck,
            (false, false) => landing,
        })
    }

    fn make_for(&self, point: Vec3) -> Controls {
        let distance = apart(self.at, point);
        let speed = self
            .atlas
            .settings
            .abilities
            .speed_to_stop_in(distance, true, self.dt);
        let speed = if distance > AT_POINT * self.body.radius {
            min(speed, self.traveller.speed)
        } else {
            0.0
        };
        Controls {
            velocity: level(point - self.at).normalize_or_zero() * speed,
            ..Controls::default()
        }
    }
}

/// On the level, from a point through others.
fn length(from: Vec3, way: &[Waypoint]) -> f32 {
    let add = |(sum, last), point: &Waypoint| (sum + apart(last, point.at), point.at);
    way.iter().fold((0.0, from), add).0
}
