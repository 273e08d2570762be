//! Gathering the falls out of the level into one finding for each hole.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use surefoot::{Capsule, Vec3, World};

use super::explore::{Departure, Search, start_of, try_each};
use super::graph::{by_column, clusters};
use super::moves::{End, Plan, Trial};
use super::replay::some_of;
use super::{Finding, Kind};
use crate::Space;

/// Rims within this many cells across belong to one hole, on whatever floor: a balcony over it is no second hole.
const TOGETHER: i32 = 3;
/// Rims within this many cells up are on one floor.
const ONE_FLOOR: u32 = 5;
/// From the side, the two rims of a gap up to this many cells wide are one hole.
const WIDEST_GAP: i32 = 32;
/// Going back from outside, a passage this many times wider than the narrowest so far is past the gap.
const PAST_THE_GAP: f32 = 1.5;

/// A fall, by where it last had reachable ground beneath it.
#[derive(Clone, Copy)]
struct Fall {
    by: Departure,
    /// That ground.
    rim: Vec3,
    /// Just past it, at its height.
    void: Vec3,
}

impl Fall {
    /// The plainest move shows a hole best.
    fn effort(&self) -> u8 {
        match self.by.1 {
            Plan::Walk { lets_go, .. } => u8::from(!lets_go),
            _ => 2,
        }
    }
}

/// The mean of some points, taken around the first to keep its digits.
pub(super) fn middle(points: &[Vec3]) -> Vec3 {
    let first = points.first().copied().unwrap_or_default();
    let share = 1.0 / points.len().max(1) as f32;
    first
        + points
            .iter()
            .fold(Vec3::ZERO, |sum, &point| sum + (point - first) * share)
}

impl<V: Space> Search<'_, V> {
    pub fn holes(&mut self) -> Vec<Finding> {
        let mut by_rim = BTreeMap::new();
        for fall in self.trace_falls() {
            let best = by_rim
                .entry(self.setting.grid.cell(fall.rim))
                .or_insert(fall);
            if fall.effort() < best.effort() {
                *best = fall;
            }
        }
        let falls: Vec<_> = by_rim.into_values().collect();
        let cells: Vec<_> = falls
            .iter()
            .map(|fall| self.setting.grid.cell(fall.void))
            .collect();
        let groups = clusters(&cells, TOGETHER, u32::MAX).into_iter();
        let mut holes: Vec<Vec<_>> = groups
            .map(|group| group.iter().map(|&index| falls[index as usize]).collect())
            .collect();
        if self.setting.grid.is_from_side() {
            holes = self.join_facing_rims(holes);
        }
        holes.sort_by_key(|hole| Reverse(hole.len()));
        holes.iter().map(|hole| self.hole(hole)).collect()
    }

    /// Falls again, now that all the ground is known.
    fn trace_falls(&self) -> Vec<Fall> {
        let (setting, places, grid) = (self.setting, &self.places, &self.setting.grid);
        let cells: Vec<_> = places
            .iter()
            .map(|place| grid.cell(place.position))
            .collect();
        let columns = by_column(&cells);
        let ground_under = |point: Vec3| {
            let [a, b, height] = grid.cell(point);
            let height_of = |place: &&u32| cells[**place as usize][2];
            let column = columns.get(&[a, b])?.iter();
            let highest = column
                .filter(|place| height_of(place) <= height + 1)
                .max_by_key(height_of)?;
            Some(places[*highest as usize].position)
        };
        try_each(setting, &self.falls, |trial, &by| {
            let start = start_of(setting, places, by.0);
            trial.make(start, by.1);
            let mut backward = trial.path.iter().enumerate().rev();
            let last = backward.find_map(|(tick, &at)| Some((tick + 1, ground_under(at)?)));
            let (next, rim) = last.unwrap_or((0, start.0.position().to_vec3()));
            let void =
                rim + grid.level(trial.path.get(next).copied().unwrap_or(trial.position()) - rim);
            Fall { by, rim, void }
        })
    }

    /// From the side a gap has two rims with nothing between. They come in their order along the level.
    fn join_facing_rims(&self, rims: Vec<Vec<Fall>>) -> Vec<Vec<Fall>> {
        let (grid, mut holes) = (&self.setting.grid, Vec::<Vec<Fall>>::new());
        let onward = grid.onward();
        let along = |fall: &&Fall| grid.cell(fall.rim)[0];
        for rim in rims {
            let faces = |hole: &&mut Vec<Fall>| {
                let ends = hole
                    .iter()
                    .max_by_key(along)
                    .zip(rim.iter().min_by_key(along));
                ends.is_some_and(|(near, far)| {
                    let (from, to) = (grid.cell(near.rim)[0], grid.cell(far.rim)[0]);
                    let between = |at: Vec3| (from + 1..to).contains(&grid.cell(at)[0]);
                    (near.void - near.rim).dot(onward) >= 0.0
                        && (far.void - far.rim).dot(onward) <= 0.0
                        && to - from <= WIDEST_GAP
                        && !self.places.iter().any(|place| {
                            let below = (place.position - near.rim).dot(grid.up) < grid.height;
                            below && between(place.position)
                        })
                })
            };
            match holes.last_mut().filter(faces) {
                Some(hole) => hole.extend(rim),
                None => holes.push(rim),
            }
        }
        holes
    }

    /// The falls from the floor that has the longest rim.
    fn main_rim(&self, falls: &[Fall]) -> Vec<Fall> {
        let grid = &self.setting.grid;
        let across = if grid.is_from_side() {
            WIDEST_GAP
        } else {
            TOGETHER
        };
        let cells: Vec<_> = falls.iter().map(|fall| grid.cell(fall.void)).collect();
        let longest = clusters(&cells, across, ONE_FLOOR)
            .into_iter()
            .max_by_key(Vec::len);
        longest
            .into_iter()
            .flatten()
            .map(|index| falls[index as usize])
            .collect()
    }

    fn hole(&mut self, all: &[Fall]) -> Finding {
        let mut falls = self.main_rim(all);
        let centre = middle(&falls.iter().map(|fall| fall.void).collect::<Vec<_>>());
        falls.sort_by(|a, b| {
            let nearer = a.void.distance(centre).total_cmp(&b.void.distance(centre));
            a.effort().cmp(&b.effort()).then(nearer)
        });
        let rehearsed = some_of(&falls).find_map(|fall| {
            let rehearsal = self.rehearse(fall.by.0, Some(fall.by.1))?;
            (rehearsal.end == End::Out).then_some((fall, Some(rehearsal)))
        });
        let (shown, rehearsal) = rehearsed.unwrap_or((&falls[0], None));
        // The machines must stand as the fall leaves them.
        let mut trial = Trial::new(self.setting);
        trial.make(start_of(self.setting, &self.places, shown.by.0), shown.by.1);
        let world = &*trial.world;
        let position = if self.setting.scene.is_top_down() {
            let path = rehearsal.as_ref().map_or(&trial.path, |one| &one.path);
            self.gap_on_the_way(world, path).unwrap_or(shown.void)
        } else if self.is_over_nothing(world, centre) && self.is_in_view(world, shown.void, centre)
        {
            centre
        } else {
            shown.void
        };
        Finding {
            kind: Kind::Hole,
            position,
            marker: None,
            places: all.iter().map(|fall| fall.rim).collect(),
            replay: rehearsal.map(|rehearsal| rehearsal.replay),
        }
    }

    fn is_over_nothing(&self, world: &World<V>, point: Vec3) -> bool {
        let (body, up) = (&self.setting.body, self.setting.grid.up);
        let [from, down] = [point + up * body.height(), -up].map(V::from_vec3);
        world
            .cast_ray(from, down, f32::INFINITY, body.config().filter)
            .is_none()
    }

    /// Whether a hole's middle belongs to it: that of a long, winding rim may be anywhere.
    fn is_in_view(&self, world: &World<V>, from: Vec3, to: Vec3) -> bool {
        (1..8_u8).all(|eighths| {
            let point = from.lerp(to, f32::from(eighths) / 8.0);
            point.distance(from) < 2.0 * self.setting.grid.width
                || self.is_over_nothing(world, point)
        })
    }

    /// Seen from above, the level ends at its bounds, but the fault is the last gap on the way there.
    fn gap_on_the_way(&self, world: &World<V>, path: &[Vec3]) -> Option<Vec3> {
        let mut narrowest: Option<(f32, Vec3)> = None;
        for &at in path.iter().rev() {
            match (self.passage(world, at), narrowest) {
                (Some((width, _)), Some((least, _))) if width > PAST_THE_GAP * least => break,
                (Some((width, _)), Some((least, _))) if width >= least => {}
                (Some(passage), _) => narrowest = Some(passage),
                (None, _) => {}
            }
        }
        narrowest.map(|(_, middle)| middle)
    }

    /// The width and the middle of the narrowest way between two walls through a point.
    fn passage(&self, world: &World<V>, at: Vec3) -> Option<(f32, Vec3)> {
        let body = &self.setting.body;
        let wall = |direction: Vec3| {
            let ball = Capsule::ball(V::from_vec3(at), body.radius());
            let hit = world.cast_capsule(
                ball,
                V::from_vec3(direction),
                f32::INFINITY,
                body.config().filter,
            )?;
            Some(hit.point.to_vec3())
        };
        let across = self.setting.grid.directions().filter_map(|direction| {
            let (a, b) = (wall(direction)?, wall(-direction)?);
            Some((a.distance(b), a.lerp(b, 0.5)))
        });
        across.min_by(|a, b| a.0.total_cmp(&b.0))
    }
}
