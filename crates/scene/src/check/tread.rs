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
/// A way leads across a rim if the cosine of its angle to the normal is above this: two or three of the eight do.
const ACROSS: f32 = 0.6;
/// It has come to a point if it stands within this share.
const NEAR: f32 = 0.5;

/// A cell of the map.
pub(super) struct Patch {
    corners: Vec<Vec3>,
    /// The edges that it shares with others.
    portals: Vec<[Vec3; 2]>,
}

pub(super) struct Foothold<V: Space> {
    pub state: CharacterState<V>,
    /// A bit for each of the grid's neighbours toward which the map ends.
    pub outward: u8,
}

impl<V: Space> Foothold<V> {
    pub fn position(&self) -> Vec3 {
        self.state.position().to_vec3()
    }
}

impl Patch {
    pub fn of<V: Space>(map: &Map<V>, cell: CellId) -> Self {
        let portals = map.exits(cell).filter(|exit| exit.hop.is_none());
        Self {
            corners: map.outline(cell).map(V::to_vec3).collect(),
            portals: portals.map(|exit| exit.ends.map(V::to_vec3)).collect(),
        }
    }
}

/// A patch on the grid's plan.
struct Outline<'a> {
    grid: &'a Grid,
    corners: Vec<Vec2>,
    portals: Vec<[Vec2; 2]>,
    /// 1 if the corners run round to the left, and else -1.
    hand: f32,
}

fn cross(a: Vec2, b: Vec2) -> f32 {
    a.x * b.y - a.y * b.x
}

impl<'a> Outline<'a> {
    fn new(grid: &'a Grid, patch: &Patch) -> Self {
        let corners: Vec<_> = patch.corners.iter().map(|&at| grid.on_plan(at)).collect();
        let fan = corners
            .windows(2)
            .map(|ends| cross(ends[0] - corners[0], ends[1] - corners[0]));
        // A way with no width has rims on both sides, whatever lies along it.
        let portals = patch.portals.iter().filter(|_| corners.len() > 2);
        Self {
            grid,
            hand: 1_f32.copysign(fan.sum()),
            portals: portals
                .map(|ends| ends.map(|end| grid.on_plan(end)))
                .collect(),
            corners,
        }
    }

    fn corner(&self, index: usize) -> Vec2 {
        self.corners[index % self.corners.len()]
    }

    /// The grid's neighbours, as bits and as unit vectors.
    fn neighbours(&self) -> impl Iterator<Item = (u8, Vec2)> {
        let unit = |step: &[i32; 2]| Vec2::from(step.map(|along| along as f32)).normalize_or_zero();
        (0..)
            .zip(self.grid.neighbours())
            .map(move |(bit, step)| (1 << bit, unit(step)))
    }

    /// The neighbours that lie away from both edges of a corner.
    fn beyond_corner(&self, index: usize) -> u8 {
        let edges =
            [1, self.corners.len() - 1].map(|k| self.corner(index + k) - self.corner(index));
        let away = self
            .neighbours()
            .filter(|(_, step)| edges.iter().all(|edge| edge.dot(*step) <= 0.0));
        away.map(|(bit, _)| bit).sum()
    }

    /// Points along the edge from a corner, where it is a rim, each with the neighbours that lie across it.
    fn rim(&self, index: usize) -> impl Iterator<Item = (Vec2, u8)> {
        let (from, edge) = (
            self.corner(index),
            self.corner(index + 1) - self.corner(index),
        );
        let normal = Vec2::new(edge.y, -edge.x) * self.hand;
        let across = self
            .neighbours()
            .filter(|(_, step)| step.dot(normal) > ACROSS * normal.length());
        let across: u8 = across.map(|(bit, _)| bit).sum();
        let share = 1.0 / self.corners.len() as f32;
        let middle = self
            .corners
            .iter()
            .fold(from, |sum, &at| sum + (at - from) * share);
        let count = edge.length().ceil();
        let points = (0..count as u32).map(move |k| from + edge * ((k as f32 + 0.5) / count));
        points
            .filter(|&point| !self.is_on_portal(point))
            .map(move |point| {
                let inward = middle - point;
                let inset = inward.normalize_or_zero() * INSET.min(inward.length() / 2.0);
                (point + inset, across)
            })
    }

    fn is_on_portal(&self, point: Vec2) -> bool {
        let is_on = |&[a, b]: &[Vec2; 2]| {
            (a - point).dot(b - point) < 0.0
                && cross(b - a, point - a).abs() <= ON_EDGE * a.distance(b)
        };
        self.portals.iter().any(is_on)
    }

    /// The middles of the grid's cells that lie inside, to and fro.
    fn inside(&self) -> Vec<Vec2> {
        let (first, count) = (self.corner(0), self.corners.len());
        let (low, high) = self
            .corners
            .iter()
            .fold((first, first), |(low, high), &at| {
                (low.min(at), high.max(at))
            });
        let span =
            |low: f32, high: f32| (low - ON_EDGE).ceil() as i32..=(high + ON_EDGE).floor() as i32;
        let is_inside = |point: &Vec2| {
            let is_within = |k: usize| {
                let edge = self.corner(k + 1) - self.corner(k);
                self.hand * cross(edge, *point - self.corner(k)) >= -ON_EDGE * edge.length()
            };
            (0..count).all(is_within)
        };
        let mut points = Vec::new();
        for y in span(low.y, high.y) {
            let start = points.len();
            let row = span(low.x, high.x).map(|x| Vec2::new(x as f32, y as f32));
            points.extend(row.filter(is_inside));
            if y % 2 == 0 {
                points[start..].reverse();
            }
        }
        points
    }
}

impl<V: Space> Trial<'_, V> {
    /// The body at a patch's corners, along its rims and inside it. There is at least one.
    pub fn tread(&mut self, arrangement: &Arc<Arrangement<V>>, patch: &Patch) -> Vec<Foothold<V>> {
        self.arrange(arrangement);
        self.begin();
        let (setting, grid) = (self.setting, &self.setting.grid);
        let (outline, mut scout) = (Outline::new(grid, patch), Scout::new());
        let anchors: Vec<_> = patch
            .corners
            .iter()
            .filter_map(|&at| self.stand_at(at))
            .collect();
        let Some(&first) = anchors.first() else {
            // It has stood at each corner, though not from a cold start.
            let _ = self.body.teleport(V::from_vec3(patch.corners[0]));
            return vec![Foothold {
                state: self.body.state(),
                outward: u8::MAX,
            }];
        };

        let rims = (0..patch.corners.len()).flat_map(|index| {
            let corner = (outline.corner(index), outline.beyond_corner(index));
            [corner].into_iter().chain(outline.rim(index))
        });
        let (mut last, mut footholds) = (first, Vec::new());
        for (point, outward) in rims.chain(outline.inside().into_iter().map(|point| (point, 0))) {
            let way = |state: &CharacterState<V>| grid.way_to(state.position().to_vec3(), point);
            let by_distance = |a: &_, b: &_| way(a).length().total_cmp(&way(b).length());
            let mut starts = [
                last,
                anchors.iter().copied().min_by(by_distance).unwrap_or(first),
            ];
            starts.sort_by(by_distance);
            let arrived = starts.into_iter().find_map(|from| {
                let made = scout.try_move(&self.world, &self.body, from, V::from_vec3(way(&from)));
                let stands = made.ground.is_grounded() || setting.scene.is_top_down();
                (stands && way(&made.end).length() <= NEAR * grid.width).then_some(made.end)
            });
            last = arrived.unwrap_or(last);
            footholds.extend(arrived.map(|state| Foothold { state, outward }));
        }
        footholds.push(Foothold {
            state: first,
            outward: 0,
        });
        if setting.scene.is_top_down() {
            self.end_at_bounds(&mut footholds);
        }
        footholds
    }

    fn stand_at(&mut self, point: Vec3) -> Option<CharacterState<V>> {
        self.body.teleport(V::from_vec3(point)).ok()?;
        self.step(Move::default());
        let is_there = self.position().distance(point) <= NEAR * self.setting.grid.width;
        (is_there && self.stands()).then(|| self.body.state())
    }

    /// Seen from above the level's bounds are a rim too. Of footholds that are all beyond them, the nearest is kept.
    fn end_at_bounds(&self, footholds: &mut Vec<Foothold<V>>) {
        let (setting, grid) = (self.setting, &self.setting.grid);
        let beyond = |foothold: &Foothold<V>| setting.beyond_bounds(foothold.position());
        let least = footholds.iter().map(beyond).fold(f32::MAX, f32::min);
        footholds.retain(|foothold| beyond(foothold) <= least);
        for foothold in footholds {
            for (bit, &step) in grid.neighbours().iter().enumerate() {
                let is_out =
                    setting.is_out(foothold.position() + grid.direction(step) * grid.width);
                foothold.outward |= u8::from(is_out) << bit;
            }
        }
    }
}
