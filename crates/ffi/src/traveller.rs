//! Going somewhere: straight, along a path, or by a route.

use surefoot::route::LinkId;
use surefoot::steer::Traveller;

use crate::*;

/// All that a traveller carries from one tick to the next, on its way to a point or along a path.
#[export]
type Trip = surefoot::steer::Trip;

/// A goal, and the way to it over a map.
#[export]
type Journey<V> = surefoot::steer::Journey<V>;

/// How a trip or a journey is going.
#[export(from = surefoot::steer::Status)]
enum Status {
    /// On its way.
    Walking = 0,
    /// At the end, and standing still.
    Arrived = 1,
    /// It has got nowhere for a while. It keeps trying, and walks on if the way opens.
    Blocked = 2,
    /// Its journey has no route. It stands still, and sets off if one opens.
    NoWay = 3,
}

/// Walks a character to a point, along a path or by a route, and slows to arrive.
#[export(settings)]
#[derive(Default)]
struct Traveller {
    size: u32,
    /// Lengths a second.
    #[export(needed)]
    speed: f32,
    /// The seconds in which it slows from its full speed to rest at the end.
    braking_time: f32,
    /// `braking_time` counts. Otherwise it is 0.4.
    has_braking_time: bool,
    /// How near to the end counts as there, on the level.
    tolerance: f32,
    /// `tolerance` counts. Otherwise it is an eighth of the radius.
    has_tolerance: bool,
    /// The seconds for which it gets nowhere before it is blocked.
    patience: f32,
    /// `patience` counts. Otherwise it is 1.
    has_patience: bool,
}

impl Input for SurefootTraveller {
    type Rust = Traveller;

    fn check(self) -> Outcome<Traveller> {
        Ok(Traveller::new(self.speed)
            .with_if(self.has_braking_time, |it| {
                it.braking_time(self.braking_time)
            })
            .with_if(self.has_tolerance, |it| it.tolerance(self.tolerance))
            .with_if(self.has_patience, |it| it.patience(self.patience)))
    }
}

#[export]
impl Traveller {
    /// The wish for the next step toward `target`, which may move from tick to tick.
    fn to_point(self, trip: &mut Trip, character: &Character<V>, target: V, dt: f32) -> Wish<V>;

    /// The wish for the next step along waypoints, such as a path from a navmesh. It heads for the
    /// next one when it is within its radius of a waypoint. A closed path is a patrol that never
    /// arrives, and an empty one has arrived.
    fn along_waypoints(
        self,
        trip: &mut Trip,
        character: &Character<V>,
        waypoints: &[V],
        ends: Enum<Ends>,
        dt: f32,
    ) -> Wish<V>;

    /// The wish for the next step along a rail. It heads for a point of the rail that keeps about
    /// a radius ahead, so it takes crossings and hairpins in order. On a closed rail it never arrives.
    fn along_rail(
        self,
        trip: &mut Trip,
        character: &Character<V>,
        rail: &Rail<V>,
        dt: f32,
    ) -> Wish<V>;

    /// The wish for the next step of a journey. The character must be like the body that the map was baked for.
    fn by_route(
        self,
        journey: &mut Journey<V>,
        map: &mut Map<V>,
        character: &Character<V>,
        dt: f32,
    ) -> Wish<V>;

    /// The next step of a journey as input for the character's motor, on a map that was baked for that.
    fn input_by_route(
        self,
        journey: &mut Journey<V>,
        map: &mut Map<V>,
        character: &Character<V>,
        dt: f32,
    ) -> MotorInput<V>;
}

#[export]
impl Trip {
    /// The start of any path.
    fn new() -> Self {
        Trip::default()
    }

    /// A trip that heads first for the waypoint with this index.
    fn from_waypoint(waypoint: usize) -> Self;

    /// A trip that joins its rail at this distance from the start.
    fn from_along(along: f32) -> Self;

    /// How it was going when the last wish was made.
    fn status(&self) -> Enum<Status>;

    /// The index of the waypoint that it heads for.
    fn waypoint(&self) -> usize;

    /// The distance from the rail's start of the point that it heads for, a little ahead of the body.
    fn along(&self) -> f32;

    /// Its state.
    fn save(&self) -> Vec<u8> {
        self.to_bytes()
    }

    /// Goes back to a saved state.
    fn restore(&mut self, bytes: &[u8]) {
        *self = Trip::from_bytes(bytes)?;
    }
}

#[export]
impl Journey<V> {
    /// To a place for the feet.
    fn to(goal: V) -> Self;

    /// Along a route that has been found already on the same map.
    fn along(route: &Route<V>) -> Self {
        let no_way = |why| Failure::invalid(format!("the route has no way: {why}"));
        Journey::along(route.as_ref().map_err(no_way)?)
    }

    /// Takes a copy of these costs.
    fn set_costs(&mut self, costs: &Costs) {
        *self = std::mem::take(self).costs(costs.clone());
    }

    /// Where there is no way, it goes to the nearest place that it can reach, and has then arrived.
    fn set_or_nearest(&mut self) {
        *self = std::mem::take(self).or_nearest();
    }

    /// Moves the goal. For a chase, call this at every tick: it searches again only when the goal has moved far enough to matter.
    fn set_goal(&mut self, goal: V);

    /// How it was going when the last wish was made.
    fn status(&self) -> Enum<Status>;

    /// Why it has no way, if it has none.
    fn no_way(&self) -> Option<Enum<NoWay>>;

    /// A level unit vector that turns toward where it goes, at 720 degrees a second; zero until it has set off.
    fn facing(&self) -> V;

    /// The number of the link that it has reached, if any. It stands still until the game calls `finish_link`.
    fn link(&self) -> Option<usize> {
        self.link().map(LinkId::to_bits)
    }

    /// Says that the body has climbed the ladder or has been teleported, or that the door is open.
    /// It walks straight to the link's end from wherever it is, and goes on from there.
    fn finish_link(&mut self);

    /// Its goal, its route and how far it has come.
    fn save(&self) -> Vec<u8> {
        self.to_bytes()
    }

    /// Goes back to a saved state.
    fn restore(&mut self, bytes: &[u8]) {
        *self = Journey::from_bytes(bytes)?;
    }
}
