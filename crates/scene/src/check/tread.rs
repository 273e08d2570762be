//! Standing the body all over one of the map's cells, whose own heights are rough.

use std::sync::Arc;

use surefoot::route::{CellId, Map};
use surefoot::{CharacterState, Scout, Vec2, Vec3};

use super::calls::Arrangement;
use super::grid::Grid;
use super::moves::Trial;
use crate::Space;
use crate::scenario::Move;

/// A point within this share of the grid's cell from an edge is on it.
const ON_EDGE: f32 = 0.02;
/// The body keeps this share of the grid's cell inside a rim, so that it does not slip off.
const INSET: f32 = 0.25;
/// It has come to a point if it stands within this share.
const NEAR: f32 = 0.5;

/// A cell of the map.
pub(super) struct Patch {
    corners: Vec<Vec3>,
    /// On the grid's plan: all its edges, and those that it shares with others.
    edges: Vec<[Vec2; 2]>,
    portals: Vec<[Vec2; 2]>,
}

impl Patch {
    pub fn of<V: Space>(map: &Map<V>, cell: CellId, grid: &Grid) -> Self {
        let corners: Vec<_> = map.outline(cell).map(V::to_vec3).collect();
        let edges = corners.iter().zip(corners.iter().cycle().skip(1));
        // A way with no width has rims on both sides, whatever lies along it.
        let portals = map
            .exits(cell)
            .filter(|exit| exit.hop.is_none() && corners.len() > 2);
        let on_plan = |ends: [Vec3; 2]| ends.map(|end| grid.on_plan(end));
        Self {
            edges: edges.map(|(&a, &b)| on_plan([a, b])).collect(),
            portals: portals
                .map(|exit| on_plan(exit.ends.map(V::to_vec3)))
                .collect(),
            corners,
        }
    }

    /// Points along the edges where the map ends, at their starts and then a cell apart.
    fn rim(&self) -> impl Iterator<Item = Vec2> {
        let (first, share) = (self.edges[0][0], 1.0 / self.edges.len() as f32);
        let corners = self.edges.iter().map(|edge| edge[0]);
        let middle = corners.fold(first, |sum, at| sum + (at - first) * share);
        let is_rim = |&point: &Vec2| {
            self.portals.iter().all(|&[a, b]| {
                let (edge, way) = (b - a, point - a);
                (a - point).dot(b - point) >= 0.0
                    || (edge.x * way.y - edge.y * way.x).abs() > ON_EDGE * edge.length()
            })
        };
        self.edges.iter().flat_map(move |&[a, b]| {
            let count = a.distance(b).ceil();
            let along = (0..count as u32).map(move |k| a.lerp(b, (k as f32 + 0.5) / count));
            let inset = along.filter(is_rim).map(move |point| {
                let inward = middle - point;
                point + inward.normalize_or_zero() * INSET.min(inward.length() / 2.0)
            });
            is_rim(&a.lerp(b, ON_EDGE))
                .then_some(a)
                .into_iter()
                .chain(inset)
        })
    }

    /// The middles of the grid's cells that lie inside, to and fro.
    fn inside(&self) -> Vec<Vec2> {
        let mut points = Vec::new();
        for row in whole_numbers_among(self.edges.iter().map(|edge| edge[0].y)) {
            let (y, start) = (row as f32, points.len());
            let ends = self.edges.iter().filter_map(|&[a, b]| {
                let share = (y - a.y) / (b.y - a.y);
                let crossing = (0.0..=1.0).contains(&share).then(|| a.lerp(b, share).x);
                crossing.or(((y - a.y).abs() <= ON_EDGE).then_some(a.x))
            });
            points.extend(whole_numbers_among(ends).map(|x| Vec2::new(x as f32, y)));
            if row % 2 == 0 {
                points[start..].reverse();
            }
        }
        points
    }
}

fn whole_numbers_among(values: impl Iterator<Item = f32>) -> impl Iterator<Item = i32> {
    let (low, high) = values.fold((f32::MAX, f32::MIN), |(low, high), value| {
        (low.min(value), high.max(value))
    });
    (low - ON_EDGE).ceil() as i32..=(high + ON_EDGE).floor() as i32
}

impl<V: Space> Trial<'_, V> {
    /// The body at least once on a patch, and whether that is on its rim.
    pub fn tread(
        &mut self,
        arrangement: &Arc<Arrangement<V>>,
        patch: &Patch,
    ) -> Vec<(CharacterState<V>, bool)> {
        self.arrange(arrangement);
        self.begin();
        let (setting, grid, mut scout) = (self.setting, &self.setting.grid, Scout::new());
        let corners = patch.corners.iter();
        let anchors: Vec<_> = corners.filter_map(|&at| self.stand_at(at)).collect();
        let Some(&first) = anchors.first() else {
            // It has stood at each corner, though not from a cold start.
            let _ = self.body.teleport(V::from_vec3(patch.corners[0]));
            return vec![(self.body.state(), true)];
        };

        let position = |state: &CharacterState<V>| state.position().to_vec3();
        let inside = patch.inside().into_iter().map(|point| (point, false));
        let (mut last, mut footholds) = (first, Vec::new());
        for (point, is_rim) in patch.rim().map(|point| (point, true)).chain(inside) {
            let way = |state: &_| grid.way_to(position(state), point);
            let by_distance = |a: &_, b: &_| way(a).length().total_cmp(&way(b).length());
            let nearest = anchors.iter().copied().min_by(by_distance);
            let mut starts = [last, nearest.unwrap_or(first)];
            starts.sort_by(by_distance);
            let arrived = starts.into_iter().find_map(|from| {
                let made = scout.try_move(&self.world, &self.body, from, V::from_vec3(way(&from)));
                let stands = made.ground.is_grounded() || setting.scene.is_top_down();
                (stands && way(&made.end).length() <= NEAR * grid.width).then_some(made.end)
            });
            last = arrived.unwrap_or(last);
            footholds.extend(arrived.map(|state| (state, is_rim)));
        }
        footholds.push((first, footholds.is_empty()));
        if setting.scene.is_top_down() {
            // The level's bounds are a rim too. Of footholds that are all beyond them, the nearest is kept.
            let beyond = |(state, _): &(_, bool)| setting.beyond_bounds(position(state));
            let least = footholds.iter().map(beyond).fold(f32::MAX, f32::min);
            footholds.retain(|foothold| beyond(foothold) <= least);
            for (state, is_rim) in &mut footholds {
                let mut around = grid
                    .headings()
                    .map(|out| position(state) + out * grid.width);
                *is_rim |= around.any(|point| setting.is_out(point));
            }
        }
        footholds
    }

    /// Whether the body can walk from a state to any of a cell's corners.
    pub fn gets_to(
        &mut self,
        from: CharacterState<V>,
        mut corners: impl Iterator<Item = V>,
    ) -> bool {
        corners.any(|corner| {
            self.body.restore(from);
            self.make_for(corner.to_vec3());
            self.is_at(corner.to_vec3())
        })
    }

    fn is_at(&self, point: Vec3) -> bool {
        self.position().distance(point) <= NEAR * self.setting.grid.width
    }

    fn stand_at(&mut self, point: Vec3) -> Option<CharacterState<V>> {
        self.body.teleport(V::from_vec3(point)).ok()?;
        self.step(Move::default());
        (self.is_at(point) && self.stands()).then(|| self.body.state())
    }
}
