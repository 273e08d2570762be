//! One character's errand in a [`Traffic`](super::Traffic).

use super::journey::is_place;
use super::traffic::Manoeuvre;
use super::{Journey, Status, Traveller, Trip};
use crate::math::{Vec2, Vec3, Vector};
use crate::rail::Ends;
use crate::{Motor, MotorState, Wish};

/// What one character of a [`Traffic`](super::Traffic) is to do. With an errand it steers itself, and if it is
/// [solid](crate::Config::solid()) it keeps out of the way of others. The default has none: it does as it is
/// [told](Self::set_wish) and never makes way, as a player does.
#[doc(alias("navmesh agent", "NavMeshAgent", "NavigationAgent"))]
#[derive(Clone, Debug)]
pub struct Agent<V: Vector = Vec3> {
    pub(crate) traveller: Traveller,
    pub(crate) map: usize,
    pub(crate) priority: i16,
    pub(crate) motor: Option<Box<Motor<V>>>,
    pub(crate) wish: Wish<V>,
    pub(crate) errand: Errand<V>,
    pub(crate) manoeuvre: Manoeuvre,
}

/// An [`Agent`] in 2D.
pub type Agent2 = Agent<Vec2>;

/// All that an [`Agent`] carries from one step to the next: its errand, its manoeuvre and its motor's state.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct AgentState<V: Vector = Vec3> {
    pub(crate) errand: Errand<V>,
    pub(crate) manoeuvre: Manoeuvre,
    pub(crate) motor: Option<MotorState<V>>,
}

/// An [`AgentState`] in 2D.
pub type AgentState2 = AgentState<Vec2>;

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) enum Errand<V: Vector> {
    #[default]
    None,
    Route(Journey<V>),
    Path(Path<V>),
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Path<V> {
    pub points: Vec<V>,
    pub is_closed: bool,
    pub trip: Trip,
}

impl<V: Vector> Errand<V> {
    pub fn bars(&self, tag: u32) -> bool {
        matches!(self, Self::Route(journey) if journey.inner.costs.tags.contains(&(tag, f32::INFINITY)))
    }
}

impl<V: Vector> Default for Agent<V> {
    fn default() -> Self {
        Self::new(Traveller::new(0.0))
    }
}

impl<V: Vector> Agent<V> {
    /// An agent that walks as this traveller does, once it has an errand.
    pub fn new(traveller: Traveller) -> Self {
        Self {
            traveller,
            map: 0,
            priority: 0,
            motor: None,
            wish: Wish::default(),
            errand: Errand::None,
            manoeuvre: Manoeuvre::default(),
        }
    }

    /// Changes how fast it walks, and how it arrives.
    pub fn set_traveller(&mut self, traveller: Traveller) {
        self.traveller = traveller;
    }

    /// Which of the maps that the traffic is given it finds routes on; the first by default.
    /// If there is no such map, it has [no way](Status::NoWay).
    pub fn set_map(&mut self, index: usize) {
        if let (Errand::Route(journey), true) = (&mut self.errand, index != self.map) {
            journey.inner.asked = None;
        }
        self.map = index;
    }

    /// Those with a lower priority make way for it; 0 by default. Among equals, the one that is nearer to its goal goes first.
    pub fn set_priority(&mut self, priority: i16) {
        self.priority = priority;
    }

    /// Has it speed up, brake and jump by a motor on its errands. Its map must be [baked for that motor](crate::route::Bake::motor).
    /// With no errand, and at a link, the motor [rests](Motor::rest) and drops any knock-back.
    pub fn set_motor(&mut self, motor: Option<Motor<V>>) {
        self.motor = motor.map(Box::new);
    }

    /// Its motor, to knock it back or to change its settings.
    pub fn motor_mut(&mut self) -> Option<&mut Motor<V>> {
        self.motor.as_deref_mut()
    }

    /// Sends it to a place by a route. For a chase, call this at every tick.
    #[doc(alias("set destination", "move_to"))]
    pub fn go_to(&mut self, goal: impl Into<V>) {
        match &mut self.errand {
            Errand::Route(journey) => journey.set_goal(goal),
            _ => self.set_journey(Journey::to(goal)),
        }
    }

    /// Sends it on a journey, which may have costs or a route of its own.
    pub fn set_journey(&mut self, journey: Journey<V>) {
        self.set_errand(Errand::Route(journey));
    }

    /// Sends it straight to each of these points in turn, as [`Traveller::along_waypoints`] does. It needs no map.
    /// Points that are not finite, or beyond [`MAX_COORDINATE`](crate::MAX_COORDINATE), are left out. A single point may be given anew at every tick, for a chase or on a ship.
    pub fn follow<P: Into<V>>(&mut self, waypoints: impl IntoIterator<Item = P>, ends: Ends) {
        let mut points = waypoints
            .into_iter()
            .map(Into::into)
            .filter(|point: &V| is_place(point.to_vec3()))
            .peekable();
        let first = points.next();
        if let (Errand::Path(path), Some(point), None, Ends::Open) =
            (&mut self.errand, first, points.peek(), ends)
            && let ([old], false) = (&mut path.points[..], path.is_closed)
        {
            path.trip.status = if *old == point {
                path.trip.status
            } else {
                Status::Walking
            };
            *old = point;
            return;
        }
        self.set_errand(Errand::Path(Path {
            points: first.into_iter().chain(points).collect(),
            is_closed: ends == Ends::Closed,
            trip: Trip::default(),
        }));
    }

    /// Ends its errand. It stands where it is, and no longer makes way.
    pub fn stop(&mut self) {
        self.set_errand(Errand::None);
    }

    fn set_errand(&mut self, errand: Errand<V>) {
        self.errand = errand;
        self.manoeuvre.forget_goal();
    }

    /// Its wish for the next step only. It counts whole while it has no errand or waits at a [link](Journey::link).
    /// Otherwise the errand gives the velocity, and the rest, such as a jump, is added; with a motor, none of it is.
    pub fn set_wish(&mut self, wish: Wish<V>) {
        self.wish = wish;
    }

    /// Its journey, if it goes by a route.
    pub fn journey(&self) -> Option<&Journey<V>> {
        match &self.errand {
            Errand::Route(journey) => Some(journey),
            _ => None,
        }
    }

    /// The same, to [finish a link](Journey::finish_link).
    pub fn journey_mut(&mut self) -> Option<&mut Journey<V>> {
        match &mut self.errand {
            Errand::Route(journey) => Some(journey),
            _ => None,
        }
    }

    /// The index of the waypoint that it heads for, if it follows some.
    pub fn waypoint(&self) -> Option<u32> {
        match &self.errand {
            Errand::Path(path) => Some(path.trip.waypoint),
            _ => None,
        }
    }

    /// How its errand is going. It has also [arrived](Status::Arrived) if it has no errand, or is as near to its goal as the bodies there allow.
    pub fn status(&self) -> Status {
        match &self.errand {
            Errand::None => Status::Arrived,
            _ if self.manoeuvre.has_gathered_at(self.goal()) => Status::Arrived,
            Errand::Route(journey) => journey.status(),
            Errand::Path(path) => path.trip.status,
        }
    }

    /// A level unit vector that turns toward where it walks, at 720 degrees a second; zero until it has set off.
    pub fn facing(&self) -> V {
        V::from_vec3(self.manoeuvre.facing)
    }

    /// All that it carries from one step to the next.
    pub fn state(&self) -> AgentState<V> {
        AgentState {
            errand: self.errand.clone(),
            manoeuvre: self.manoeuvre,
            motor: self.motor.as_deref().map(Motor::state),
        }
    }

    /// Goes back to a saved state. Its settings stay as they are.
    pub fn restore(&mut self, state: &AgentState<V>) {
        match (&mut self.errand, &state.errand) {
            // It keeps its room for routes, so that the steps that are taken again allocate nothing.
            (Errand::Route(own), Errand::Route(saved)) => own.restore(saved),
            (own, saved) => own.clone_from(saved),
        }
        (self.manoeuvre, self.wish) = (state.manoeuvre, Wish::default());
        if let (Some(motor), Some(saved)) = (&mut self.motor, state.motor) {
            motor.restore(saved);
        }
    }

    /// Where its errand ends, if it does.
    pub(super) fn goal(&self) -> Option<Vec3> {
        match &self.errand {
            Errand::None => None,
            Errand::Route(journey) => journey.inner.goal,
            Errand::Path(path) => {
                let last = path.points.last().filter(|_| !path.is_closed);
                last.map(|point| point.to_vec3())
            }
        }
    }
}
