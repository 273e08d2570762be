//! A route, and finding one.

use std::fmt;
use std::ops::ControlFlow;

use super::atlas::Atlas;
use super::graph::{Action, Node};
use super::leap::Leap;
use super::locate::{End, Spot};
use super::plan::{TileKey, apart, level};
use super::scramble::NEAR_GOAL;
use super::search::Terrain;
use super::straighten::Straightener;
use super::stride::Stride;
use super::{Costs, LinkId};
use crate::hash::Hasher;
use crate::math::scalar::min;
use crate::math::{Vec2, Vec3, Vector};

/// The default margin, in radii.
const MARGIN: f32 = 0.5;
/// What finding the two ends counts as, in cells of a search.
const LEAST_WORK: u32 = 16;
/// A body that is stuck tries steps aside of these many spacings.
const SIDESTEPS: [f32; 3] = [0.5, 1.25, 2.5];

/// Why there is no route.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum NoWay {
    /// The start is not on or just above ground that the map has.
    StartOffMap,
    /// The goal is in a wall, high in the air, outside the map or not finite.
    GoalOffMap,
    /// The body could stand at both, but cannot get from one to the other.
    Unreachable,
}

impl fmt::Display for NoWay {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::StartOffMap => "the body cannot stand at the start, or that is outside the map",
            Self::GoalOffMap => "the body cannot stand at the goal, or that is outside the map",
            Self::Unreachable => "the body cannot get from the start to the goal",
        })
    }
}

impl std::error::Error for NoWay {}

/// How a body gets to a point of a route from the one before.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Gait {
    /// Straight, on the ground.
    Walk,
    /// Off an edge, or through a one-way floor.
    Drop,
    /// By a jump.
    Jump,
    /// By a link or a lift.
    Link(LinkId),
}

/// A way from a start to a goal, in straight legs.
#[derive(Clone, Debug, PartialEq)]
pub struct Route<V: Vector = Vec3> {
    pub(crate) way: Vec<Waypoint>,
    legs: Vec<(V, Gait)>,
    length: f32,
    /// The map's, when it was found.
    pub(crate) stamp: u64,
    pub(crate) costs: Costs,
}

/// A [`Route`] in 2D.
pub type Route2 = Route<Vec2>;

impl<V: Vector> Route<V> {
    pub(super) fn new(atlas: &Atlas, mut way: Vec<Waypoint>, costs: &Costs) -> Self {
        atlas.seal_all(&mut way);
        Self {
            legs: way
                .iter()
                .map(|point| {
                    (
                        V::from_vec3(atlas.plan.in_world(point.at)),
                        atlas.gait(point.by),
                    )
                })
                .collect(),
            length: way
                .windows(2)
                .map(|leg| leg[0].at.distance(leg[1].at))
                .fold(0.0, |sum, length| sum + length),
            way,
            stamp: atlas.stamp,
            costs: costs.clone(),
        }
    }

    /// Its points for the feet, from the start to the goal, and how the body gets to each. Heights between
    /// the ends can be off by up to 0.4 of the body's: the ground gives the real ones.
    pub fn points(&self) -> &[(V, Gait)] {
        &self.legs
    }

    /// Where it ends.
    pub fn end(&self) -> V {
        self.legs.last().map(|leg| leg.0).unwrap_or_default()
    }

    /// The sum of its legs' lengths.
    pub fn length(&self) -> f32 {
        self.length
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Waypoint {
    pub at: Vec3,
    pub by: Action,
    /// For a traveller: the [seal](Atlas::seal) of the leg to here, when it was found.
    pub seal: u64,
}

impl Waypoint {
    pub fn new(at: Vec3, by: Action) -> Self {
        Self { at, by, seal: 0 }
    }
}

impl Atlas {
    /// Fills `way` with the route between two points. If `or_nearest`, it ends as near to the goal as the body can get.
    pub fn find_way(
        &mut self,
        ends: [Vec3; 2],
        costs: &Costs,
        or_nearest: bool,
        way: &mut Vec<Waypoint>,
    ) -> Result<(), NoWay> {
        let start = self.is_timed.then(std::time::Instant::now);
        let found = self.search_way(ends, costs, or_nearest, way);
        self.search_seconds += start.map_or(0.0, |start| start.elapsed().as_secs_f64());
        found
    }

    fn search_way(
        &mut self,
        [from, to]: [Vec3; 2],
        costs: &Costs,
        or_nearest: bool,
        way: &mut Vec<Waypoint>,
    ) -> Result<(), NoWay> {
        self.searches += 1;
        self.work += i64::from(LEAST_WORK);
        let start = self.locate(from, End::Start).ok_or(NoWay::StartOffMap)?;
        let found = self.find_ends(start, to).and_then(|[start, goal]| {
            let mut is_found = false;
            self.explore(costs, start, Some(goal), |_, node, _| {
                is_found = node == goal.node;
                if is_found {
                    ControlFlow::Break(())
                } else {
                    ControlFlow::Continue(())
                }
            });
            is_found.then_some([start, goal]).ok_or(NoWay::Unreachable)
        });
        let [start, goal] = match found {
            Err(_) if or_nearest && to.is_finite() => self.find_nearest(start, to, costs),
            found => found?,
        };
        self.search.trace_back(&self.graph, goal.node);
        self.straighten(costs, start, goal, way);
        Ok(())
    }

    /// Two spots whose cells are joined.
    pub(super) fn find_ends(&mut self, start: Spot, to: Vec3) -> Result<[Spot; 2], NoWay> {
        let goal = self.locate(to, End::Goal).ok_or(NoWay::GoalOffMap)?;
        let leads = |atlas: &Self, nodes: [Node; 2]| {
            let [from, to] = nodes.map(|node| atlas.groups.of(&atlas.graph, node));
            atlas.groups.leads(from, to)
        };
        if leads(self, [start.node, goal.node]) {
            return Ok([start, goal]);
        }
        // In a cranny, the nearest cell need not be the one that the body came by.
        let other_goal = self.locate_where(to, End::Goal, |atlas, node| {
            leads(atlas, [start.node, node])
        });
        let other_goal =
            other_goal.filter(|other| other.at.distance(goal.at) <= NEAR_GOAL * self.plan.spacing);
        other_goal
            .map(|goal| [start, goal])
            .or_else(|| {
                Some([
                    self.locate_where(start.at, End::Start, |atlas, node| {
                        leads(atlas, [node, goal.node])
                    })?,
                    goal,
                ])
            })
            .ok_or(NoWay::Unreachable)
    }

    /// The start, and the spot nearest to `to` that the search has then reached.
    fn find_nearest(&mut self, start: Spot, to: Vec3, costs: &Costs) -> [Spot; 2] {
        let to = to
            .min(Vec3::splat(crate::MAX_COORDINATE))
            .max(Vec3::splat(-crate::MAX_COORDINATE));
        let nowhere = Node {
            slot: u32::MAX,
            cell: 0,
        };
        let (mut best, aim) = (start, Spot::new(nowhere, to, to));
        self.explore(costs, start, Some(aim), |graph, node, _| {
            let entry = graph.tile(node).nearest(graph.cell(node), to);
            if entry.distance(to) < best.entry.distance(to) {
                best = Spot::new(node, entry, entry);
            }
            ControlFlow::Continue(())
        });
        best.at = self.ground_at(best.node, best.entry);
        [start, best]
    }

    pub(super) fn explore(
        &mut self,
        costs: &Costs,
        start: Spot,
        goal: Option<Spot>,
        mut look: impl FnMut(&super::graph::Graph, Node, &super::search::Visit) -> ControlFlow<()>,
    ) {
        let terrain = Terrain::new(&self.graph, &self.links, &self.plan, costs);
        let look = |node, visit: &_| look(terrain.graph, node, visit);
        let work = self.search.run(terrain, start, goal, look);
        self.work += i64::from(work);
    }

    fn straightener<'a>(&'a self, costs: &'a Costs) -> Straightener<'a> {
        Straightener {
            terrain: Terrain::new(&self.graph, &self.links, &self.plan, costs),
            margin: costs.margin.unwrap_or(MARGIN * self.settings.config.radius),
            spacing: self.plan.spacing,
        }
    }

    /// Fills `way` with the line through the search's corridor.
    pub(super) fn straighten(
        &mut self,
        costs: &Costs,
        start: Spot,
        goal: Spot,
        way: &mut Vec<Waypoint>,
    ) {
        let mut funnel = std::mem::take(&mut self.search.funnel);
        self.straightener(costs)
            .line(&mut funnel, start, &self.search.corridor, goal, way);
        self.search.funnel = funnel;
    }

    /// Where a body at `from` ends if it can walk straight to `to`, over no dearer ground.
    pub fn straight_to(&mut self, from: Vec3, to: Vec3, costs: &Costs) -> Option<Vec3> {
        let (start, goal) = (self.locate(from, End::Start)?, self.locate(to, End::Goal)?);
        let line = self.straightener(costs);
        line.is_clear(
            start.node,
            start.entry,
            goal.entry,
            line.terrain.factor(start.node),
        )
        .then_some(goal.at)
        .filter(|_| goal.bends.points().is_empty())
    }

    pub(super) fn gait(&self, action: Action) -> Gait {
        match action {
            Action::Walk => Gait::Walk,
            Action::Leap(Leap::Jump(_)) => Gait::Jump,
            Action::Leap(_) => Gait::Drop,
            Action::Link(number) => self
                .links
                .all
                .get(&number)
                .map_or(Gait::Walk, |link| Gait::Link(link.id)),
        }
    }

    pub fn seal_all(&self, way: &mut [Waypoint]) {
        for index in 1..way.len() {
            way[index].seal = self.seal(way[index - 1].at, &way[index]);
        }
    }

    /// A hash of the tiles under a leg, and of whether its link is open.
    pub fn seal(&self, from: Vec3, to: &Waypoint) -> u64 {
        let (is_open, count) = match to.by {
            Action::Link(number) => (self.links.is_open(number), 1),
            _ => (
                true,
                (apart(from, to.at) / self.plan.tile_width() * 4.0) as u32 + 1,
            ),
        };
        let (mut hasher, mut last) = (Hasher::new().word(is_open.into()), None);
        for k in 0..=count.min(1 << 16) {
            let key = self.plan.tile_at(from.lerp(to.at, k as f32 / count as f32));
            let before: TileKey = last.replace(key).unwrap_or(key);
            // Between two samples it may cut the corner of a third tile.
            let corners = [[before[0], key[1]], [key[0], before[1]]];
            let corners = corners
                .into_iter()
                .filter(|corner| ![before, key].contains(corner));
            for key in corners.chain((k == 0 || before != key).then_some(key)) {
                hasher = hasher.word(self.graph.find(key).map_or(0, |(_, slot)| slot.hash));
            }
        }
        hasher.finish()
    }

    /// For a body at `from` that gets no further toward `to`: a point aside, from which it gets on.
    /// Each `attempt` looks in another order, since what has failed once would fail again.
    pub fn sidestep(&mut self, from: Vec3, to: Vec3, attempt: u32) -> Option<Vec3> {
        self.work += i64::from(LEAST_WORK * LEAST_WORK);
        let (spacing, mut walker) = (self.plan.spacing, self.walker());
        let state = walker
            .put_down(from, Vec3::Y)
            .then(|| *walker.probe.state())?;
        let ahead = level(to - from).normalize_or_zero();
        let aside = Vec3::new(-ahead.z, 0.0, ahead.x)
            * f32::from(walker.plan.view != super::plan::View::Side);
        let aim = from + ahead * min(apart(from, to), 2.0 * SIDESTEPS[2] * spacing);
        let ways = [
            aside + ahead,
            ahead - aside,
            aside,
            -aside,
            aside - ahead,
            -aside - ahead,
        ];
        let steps = SIDESTEPS
            .into_iter()
            .flat_map(|length| ways.map(|way| way.normalize_or_zero() * (length * spacing)));
        let count = SIDESTEPS.len() * ways.len();
        let first = attempt as usize % count * (ways.len() + 1) % count;
        steps.cycle().skip(first).take(count).find_map(|step| {
            walker.probe.resume(walker.world, &state);
            let there = (walker.walk(from + step) != Stride::Falls).then(|| walker.position())?;
            (apart(there, from) > spacing / 4.0 && walker.walk(aim) >= Stride::Bent)
                .then_some(there)
        })
    }
}
