//! All that a traveller who follows routes carries from tick to tick.

use std::marker::PhantomData;

use super::{Status, Trip};
use crate::math::scalar::min;
use crate::math::{Vec2, Vec3, Vector};
use crate::route::costs::Snag;
use crate::route::way::Waypoint;
use crate::route::{Costs, LinkId, NoWay, Route};

/// A journey forgets the oldest of more blocked places than this.
const MOST_BLOCKED: usize = 64;
/// The same for snags.
const MOST_SNAGS: usize = 16;
/// A snag grows by this many of the body's radii at each setback...
const SNAG_GROWTH: f32 = 0.6;
/// ...up to this many, which is more than a step aside. Setbacks within that are at one snag.
const WIDEST_SNAG: f32 = 4.0;

/// A goal and the way to it, for [`Traveller::by_route`](super::Traveller::by_route). Clone it to save it, or take its bytes.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Journey<V: Vector = Vec3> {
    pub(crate) inner: Progress,
    dimension: PhantomData<V>,
}

/// A [`Journey`] in 2D.
pub type Journey2 = Journey<Vec2>;

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Progress {
    /// In the world's coordinates; `None` if it was not finite.
    pub goal: Option<Vec3>,
    pub costs: Costs,
    pub or_nearest: bool,
    /// The map's stamp and the goal on its plan at the last search; `None` if a search is due.
    pub asked: Option<(u64, Vec3)>,
    pub no_way: Option<NoWay>,
    /// On the map's plan.
    pub way: Vec<Waypoint>,
    /// The index of the point that it heads for.
    pub next: u32,
    pub stage: Stage,
    /// The status, and how long it has got nowhere.
    pub trip: Trip,
    /// The seconds since it last came nearer to its next point, and how near that was.
    pub idle: f32,
    pub nearest: f32,
    pub facing: Vec3,
}

impl Progress {
    pub(super) fn head_for(&mut self, next: u32) {
        (self.next, self.stage, self.idle, self.nearest) = (next, Stage::Before, 0.0, f32::MAX);
    }

    pub(super) fn forget_way(&mut self) {
        self.way.clear();
        self.asked = None;
        self.head_for(0);
    }

    pub(super) fn give_up(&mut self, why: NoWay) {
        self.forget_way();
        self.no_way = Some(why);
    }

    /// Looks for a route that keeps out of a place on the plan, unless it has done so already.
    pub(super) fn avoid(&mut self, place: Vec3, radius: f32) {
        let blocked = &mut self.costs.blocked;
        if blocked
            .iter()
            .all(|&(known, _)| known.distance(place) > radius / 4.0)
        {
            blocked.drain(..blocked.len().saturating_sub(MOST_BLOCKED - 1));
            blocked.push((place, radius));
            self.asked = None;
        }
    }

    /// Notes that a body of this radius has failed at a place on the plan, and gives how often it has there.
    pub(super) fn snag(&mut self, place: Vec3, radius: f32) -> u32 {
        let snags = &mut self.costs.snags;
        let known = snags
            .iter()
            .position(|snag| snag.place.distance(place) < WIDEST_SNAG * radius);
        let setbacks = known.map_or(1, |index| snags.remove(index).setbacks.saturating_add(1));
        snags.drain(..snags.len().saturating_sub(MOST_SNAGS - 1));
        snags.push(Snag {
            place,
            radius: radius * min(SNAG_GROWTH * setbacks as f32, WIDEST_SNAG),
            setbacks,
        });
        setbacks
    }
}

pub(super) fn is_place(point: Vec3) -> bool {
    point.is_finite() && point.max_abs() <= crate::MAX_COORDINATE
}

/// How far it is with a leg that is no plain walk.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Stage {
    #[default]
    Before,
    /// Off the ground, or on the lift.
    Begun,
    /// The game is to take it along this link.
    Asking(LinkId),
    /// The game has.
    Done,
}

impl<V: Vector> Journey<V> {
    /// To a place for the feet.
    pub fn to(goal: impl Into<V>) -> Self {
        let mut journey = Self::default();
        journey.set_goal(goal);
        journey
    }

    /// Along a route that has been found already, such as one from a [`Field`](crate::route::Field) of the same map.
    pub fn along(route: &Route<V>) -> Self {
        let mut journey = Self::to(route.end()).costs(route.costs.clone());
        (journey.inner.way, journey.inner.next) = (route.way.clone(), 1);
        journey.inner.asked = route.way.last().map(|end| (route.stamp, end.at));
        journey
    }

    /// With these costs and this margin.
    #[must_use]
    pub fn costs(mut self, costs: Costs) -> Self {
        if costs != self.inner.costs {
            (self.inner.costs, self.inner.asked) = (costs, None);
        }
        self
    }

    /// Where there is no way, it goes to the nearest place that it can reach, and has then arrived.
    #[must_use]
    pub fn or_nearest(mut self) -> Self {
        self.inner.or_nearest = true;
        self
    }

    /// Moves the goal. For a chase, call this at every tick: it searches again only when the goal has moved far enough to matter.
    pub fn set_goal(&mut self, goal: impl Into<V>) {
        let goal = goal.into().to_vec3();
        let goal = Some(goal).filter(|&goal| is_place(goal));
        if goal != self.inner.goal {
            (self.inner.goal, self.inner.trip.status) = (goal, Status::Walking);
        }
    }

    /// Becomes like another, and keeps the room that it has in its lists.
    pub(super) fn restore(&mut self, saved: &Self) {
        let Progress {
            mut way, mut costs, ..
        } = std::mem::take(&mut self.inner);
        way.clone_from(&saved.inner.way);
        costs.tags.clone_from(&saved.inner.costs.tags);
        costs.blocked.clone_from(&saved.inner.costs.blocked);
        costs.snags.clone_from(&saved.inner.costs.snags);
        costs.margin = saved.inner.costs.margin;
        self.inner = Progress {
            way,
            costs,
            ..saved.inner
        };
    }

    /// How it was going when the last wish was made.
    pub fn status(&self) -> Status {
        self.inner.trip.status
    }

    /// Why its status is [`Status::NoWay`].
    pub fn no_way(&self) -> Option<NoWay> {
        self.inner.no_way
    }

    /// A level unit vector that turns toward where it goes, at 720 degrees a second; zero until it has set off.
    /// An [`Agent`](super::Agent) has a facing of its own, and leaves this one.
    pub fn facing(&self) -> V {
        V::from_vec3(self.inner.facing)
    }

    /// The [link](crate::route::Link) that it has reached. It stands still until the game calls [`finish_link`](Self::finish_link).
    pub fn link(&self) -> Option<LinkId> {
        match self.inner.stage {
            Stage::Asking(link) => Some(link),
            _ => None,
        }
    }

    /// Says that the body has climbed the ladder or has been teleported, or that the door is open.
    /// It walks straight to the link's end from wherever it is, and goes on from there.
    pub fn finish_link(&mut self) {
        if self.link().is_some() {
            self.inner.stage = Stage::Done;
        }
    }
}
