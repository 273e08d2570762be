//! Routes, and the other questions to a map.

use std::collections::BTreeSet;

use surefoot::route::{CellId, Exit, Gait};

use crate::*;

/// The answer to a search: a way in straight legs, or why there is none.
#[export]
type Route<V> = Result<surefoot::route::Route<V>, NoWay>;

/// The way to one goal from everywhere on a map.
#[export]
type Field<V> = surefoot::route::Field<V>;

/// Which ground a route avoids, and how far it keeps from walls and drops.
#[export]
type Costs = surefoot::route::Costs;

/// Why there is no route.
#[export(from = surefoot::route::NoWay)]
enum NoWay {
    /// The start is not on or just above ground that the map has.
    StartOffMap = 1,
    /// The goal is in a wall, high in the air, outside the map or not finite.
    GoalOffMap = 2,
    /// The body could stand at both, but cannot get from one to the other.
    Unreachable = 3,
}

/// How a body gets to a point of a route from the one before.
#[export]
enum Gait {
    /// Straight, on the ground.
    Walk = 0,
    /// Off an edge, or through a one-way floor.
    Drop = 1,
    /// By a jump.
    Jump = 2,
    /// By a link or a lift.
    Link = 3,
}

/// A point of a route.
#[export]
#[derive(Default)]
struct RoutePoint<V> {
    size: u32,
    /// A place for the feet. Between the ends, its height can be off by up to 0.4 of the body's.
    position: V,
    /// How the body gets here from the point before.
    gait: Enum<Gait>,
    /// The number of that link or lift.
    link: Option<usize>,
}

/// A jump, a drop, a one-way step or a link of a map.
#[export]
#[derive(Default)]
struct Hop<V> {
    size: u32,
    /// Where it starts.
    from: V,
    /// Where it ends.
    to: V,
    /// How the body takes it.
    gait: Enum<Gait>,
    /// The number of that link or lift.
    link: Option<usize>,
}

/// A corner of one of a map's cells.
#[export]
#[derive(Default)]
struct CellCorner<V> {
    /// Which cell. The corners of each come together, in order round it.
    cell: usize,
    /// Where it is.
    position: V,
}

/// A way from one of a map's cells into another.
#[export]
#[derive(Default)]
struct Exit<V> {
    size: u32,
    /// It is a jump, a drop, a one-way step or a link. Otherwise it is an edge that the cells share.
    is_hop: bool,
    /// The cell that it leads into.
    to: u64,
    /// One end of the edge, or the start of the hop.
    start: V,
    /// The other end.
    end: V,
    /// How the body takes it.
    gait: Enum<Gait>,
    /// The number of that link or lift.
    link: Option<usize>,
}

in_both! { SurefootExit, SurefootExit2;
    impl From<Exit<V>> for C {
        fn from(Exit { to, ends: [start, end], hop, .. }: Exit<V>) -> Self {
            let (gait, link) = gait_and_link(hop.unwrap_or(Gait::Walk));
            Self { size: 0, is_hop: hop.is_some().into(), to: to.to_bits(), start: start.into(), end: end.into(), gait, link }
        }
    }
}

fn gait_and_link(gait: Gait) -> (u32, u32) {
    match gait {
        Gait::Link(link) => (SUREFOOT_GAIT_LINK, link.to_bits()),
        Gait::Drop => (SUREFOOT_GAIT_DROP, SUREFOOT_NO_INDEX),
        Gait::Jump => (SUREFOOT_GAIT_JUMP, SUREFOOT_NO_INDEX),
        _ => (SUREFOOT_GAIT_WALK, SUREFOOT_NO_INDEX),
    }
}

in_both! { SurefootRoutePoint, SurefootRoutePoint2;
    impl From<&(V, Gait)> for C {
        fn from(&(position, gait): &(V, Gait)) -> Self {
            let (gait, link) = gait_and_link(gait);
            Self { size: 0, position: position.into(), gait, link }
        }
    }
}

in_both! { SurefootHop, SurefootHop2;
    impl From<(V, V, Gait)> for C {
        fn from((from, to, gait): (V, V, Gait)) -> Self {
            let (gait, link) = gait_and_link(gait);
            Self { size: 0, from: from.into(), to: to.into(), gait, link }
        }
    }
}

in_both! { SurefootCellCorner, SurefootCellCorner2;
    impl From<(u32, V)> for C {
        fn from((cell, position): (u32, V)) -> Self {
            Self { cell, position: position.into() }
        }
    }
}

#[export]
impl Costs {
    /// All ground is alike, and the margin is half the body's radius.
    fn new() -> Self {
        Costs::default()
    }

    /// Makes a length of ground with this tag count `factor` times, from 1 to 10,000.
    fn set_tag(&mut self, tag: u32, factor: f32) {
        *self = self.clone().tag(tag, factor);
    }

    /// Keeps routes off ground with this tag, unless they start on it.
    fn set_barred(&mut self, tag: u32) {
        *self = self.clone().barring(tag);
    }

    /// The gap to keep from walls and drops where there is room.
    fn set_margin(&mut self, margin: f32) {
        *self = self.clone().margin(margin);
    }
}

#[export]
impl Route<V> {
    /// Why there is no way, if there is none. It then has no points.
    fn no_way(&self) -> Option<Enum<NoWay>> {
        self.as_ref().err().copied()
    }

    /// Its points, from the start to the goal.
    fn points(&self) -> Vec<RoutePoint<V>> {
        self.as_ref().map_or(&[][..], |route| route.points())
    }

    /// Where it ends, if there is a way.
    fn end(&self) -> Option<V> {
        self.as_ref().ok().map(|route| route.end())
    }

    /// The sum of its legs' lengths; infinite if there is no way.
    fn length(&self) -> f32 {
        self.as_ref().map_or(f32::INFINITY, |route| route.length())
    }
}

#[export]
impl Map<V> {
    /// The way between two places for the feet. Each may be up to the body's height above its ground.
    fn route(&mut self, from: V, to: V, costs: Option<&Costs>) -> New<Route<V>> {
        self.route_with(from, to, costs.as_deref().unwrap_or(&Costs::default()))
    }

    /// The way to `to`, or else to the nearest place to it that can be reached.
    fn route_toward(&mut self, from: V, to: V, costs: Option<&Costs>) -> New<Route<V>> {
        self.route_toward(from, to, costs.as_deref().unwrap_or(&Costs::default()))
    }

    /// Searches once from a goal over the whole map, for the routes of many. None if the goal is off the map.
    fn field(&mut self, goal: V, costs: Option<&Costs>) -> Option<New<Field<V>>> {
        self.field(goal, costs.as_deref().unwrap_or(&Costs::default()))
            .ok()
    }

    /// The route from a place to a field's goal, with no search. If the map has changed, the field is made again first.
    fn route_in(&mut self, field: &mut Field<V>, from: V) -> New<Route<V>>;

    /// For a map of what is reachable from some places: bakes at once all that can now be reached from one more.
    fn reach_from(&mut self, place: V) -> Result<()>;

    /// Whether there is a way, over any ground. This needs no search.
    fn can_reach(&mut self, from: V, to: V) -> bool;

    /// Whether a noise carries to an ear along a way of no more than `range`. It goes where the body could,
    /// and not through walls. Places that are off the map hear nothing.
    fn is_heard(&mut self, noise: V, ear: V, range: f32) -> bool;

    /// A place that can be reached by a way of about `within` or less, the same for the same `seed`.
    /// All ground is about as likely. None if the start is off the map.
    fn random_place(&mut self, from: V, within: f32, seed: Key) -> Option<V>;

    /// Places for the feet, about a radius apart, that can be reached by a way of about `within` or less.
    fn places(&mut self, from: V, within: f32) -> Vec<V> {
        let mut places = Vec::new();
        self.nearest_place(from, within, |place| {
            places.push(place);
            false
        });
        places
    }

    /// Of those `places` that the game finds `suitable`, the nearest by the length of the way. `from` and `within` are as they were there.
    fn nearest_place(&mut self, from: V, within: f32, suitable: &[V]) -> Option<V> {
        let bits = |place: V| place.to_array().map(f32::to_bits);
        let suitable: BTreeSet<_> = suitable.iter().map(|&place| bits(place.into())).collect();
        self.nearest_place(from, within, |place| suitable.contains(&bits(place)))
    }

    /// The nearest place, by a way of about `within` or less, at which this sight cannot see the body from `eye`.
    fn hiding_place(
        &mut self,
        from: V,
        within: f32,
        world: &World<V>,
        sight: &Sight,
        eye: Eye<V>,
    ) -> Option<V>;

    /// The cell in which a route from this place would start, if any. Its id holds until the map bakes its tile again.
    fn cell_at(&mut self, place: V) -> Option<u64> {
        self.cell_at(place).map(CellId::to_bits)
    }

    /// A cell's corners, in turn. There are none if the map has no such cell.
    fn outline(&self, cell: u64) -> Vec<V> {
        self.outline(CellId::from_bits(cell)).collect::<Vec<_>>()
    }

    /// The ways out of a cell, with links whether they are on or off.
    fn exits(&self, cell: u64) -> Vec<Exit<V>> {
        self.exits(CellId::from_bits(cell)).collect::<Vec<_>>()
    }

    /// The corners of its cells: convex pieces of ground, in which any straight line can be walked.
    fn cells(&self) -> Vec<CellCorner<V>> {
        let (mut corners, mut cell) = (Vec::new(), 0_u32);
        self.visit_cells(|outline| {
            corners.extend(outline.iter().map(|&corner| (cell, corner)));
            cell += 1;
        });
        corners
    }

    /// Its jumps, drops, one-way steps and links.
    fn hops(&self) -> Vec<Hop<V>> {
        let mut hops = Vec::new();
        self.visit_hops(|from, to, gait| hops.push((from, to, gait)));
        hops
    }
}
