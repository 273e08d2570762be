//! Places with no way back.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};

use surefoot::Vec3;

use super::explore::Search;
use super::graph::{Graph, clusters};
use super::holes::middle;
use super::replay::some_of;
use super::{Finding, Kind};
use crate::{Error, Space};

/// A region narrower than this many cells that one can fall from is only a perch on the way to another fault.
const PERCH: usize = 8;
/// Before a region is called a trap, every move is tried from this many of its cells.
const WITNESSES: usize = 192;
/// A way out may lead only into another trap, so the closer look is taken up to this many times.
const ROUNDS: usize = 4;
/// A replay must end within this share of a cell from a trap's place. Further off, it may be on the lip of a nook.
const IN_PLACE: f32 = 0.1;

impl<V: Space> Search<'_, V> {
    /// Looks closely for a way out of each trap, and reports those that remain.
    pub fn traps(&mut self) -> Result<Vec<Finding>, Error> {
        let (mut traps, mut tried) = (self.dead_ends(), Vec::new());
        for _ in 0..ROUNDS {
            tried.resize(self.places.len(), false);
            let mut jobs = Vec::new();
            for trap in &traps {
                let cells = self.cells_in(trap);
                let witnesses = WITNESSES * trap.len().div_ceil(cells);
                let is_rim =
                    |place: &&u32| self.places[**place as usize].is_rim || cells <= WITNESSES;
                let rim: Vec<_> = trap.iter().filter(is_rim).collect();
                let spread = rim.iter().step_by(rim.len().div_ceil(witnesses).max(1));
                let fresh =
                    spread.filter(|place| !std::mem::replace(&mut tried[***place as usize], true));
                jobs.extend(fresh.map(|&&place| (Some(place), self.every_move())));
            }
            if jobs.is_empty() {
                break;
            }
            self.insist(&jobs)?;
            traps = self.dead_ends();
        }
        let mut traps = self.join_twins(&traps);
        traps.sort_by_key(|trap| Reverse(trap.len()));
        Ok(traps.iter().map(|trap| self.trap(trap)).collect())
    }

    fn cells_in(&self, places: &[u32]) -> usize {
        self.one_for_each_cell(places.iter().copied()).count()
    }

    /// Traps that share a cell are one fault, seen with the machines at different stops. Each cell is kept once.
    fn join_twins(&self, traps: &[Vec<u32>]) -> Vec<Vec<u32>> {
        let (mut owners, mut links) = (HashMap::new(), Vec::new());
        for (index, trap) in (0..).zip(traps) {
            for &place in trap {
                let owner = *owners.entry(self.cell(place)).or_insert(index);
                links.extend(
                    [[owner, index], [index, owner]]
                        .into_iter()
                        .filter(|_| owner != index),
                );
            }
        }
        let twins = Graph::new(traps.len(), links.iter().copied());
        let mut seen = vec![false; traps.len()];
        let joined = (0..traps.len() as u32).map(|index| {
            let group = twins.flood(index, &mut seen).into_iter();
            let mut places: Vec<_> = group
                .flat_map(|twin| &traps[twin as usize])
                .copied()
                .collect();
            places.sort_unstable();
            self.one_for_each_cell(places).collect::<Vec<_>>()
        });
        joined.filter(|places| !places.is_empty()).collect()
    }

    /// The places of each trap, in order.
    fn dead_ends(&self) -> Vec<Vec<u32>> {
        let (count, links, grid) = (self.places.len(), self.links.iter(), &self.setting.grid);
        let onward = Graph::new(count, links.clone().copied());
        let back = Graph::new(count, links.map(|&[from, to]| [to, from]));
        let mut gets_home = vec![false; count];
        // Home is a cell, wherever the machines stand by then.
        let homes = (0..count as u32).filter(|&place| self.places[place as usize].is_home);
        let homes: HashSet<_> = homes.map(|place| self.cell(place)).collect();
        for home in (0..count as u32).filter(|&place| homes.contains(&self.cell(place))) {
            back.flood(home, &mut gets_home);
        }
        let mut falls_out = vec![false; count];
        for from in self.falls.iter().filter_map(|(from, _)| *from) {
            falls_out[from as usize] = true;
        }

        let perch = if grid.is_from_side() {
            PERCH
        } else {
            PERCH * PERCH
        };
        let mut stuck = Vec::new();
        for mut region in onward.regions(&back, &gets_home) {
            region.sort_unstable();
            let is_way_on = |&place: &u32| {
                let leaves = |next| region.binary_search(next).is_err();
                falls_out[place as usize] || onward.next(place).iter().any(leaves)
            };
            if self.cells_in(&region) >= perch || !region.iter().any(is_way_on) {
                stuck.push(region);
            }
        }

        // Crannies that lie together, such as those of one crease, are one fault.
        let (crannies, mut traps): (Vec<_>, Vec<_>) = stuck
            .into_iter()
            .partition(|region| self.cells_in(region) < PERCH);
        let crannies = crannies.concat();
        let cells: Vec<_> = crannies.iter().map(|&place| self.cell(place)).collect();
        let tall = (self.setting.body.height() / grid.height) as u32;
        for group in clusters(&cells, 1, tall) {
            let mut places: Vec<_> = group
                .iter()
                .map(|&index| crannies[index as usize])
                .collect();
            places.sort_unstable();
            traps.push(places);
        }
        traps
    }

    fn trap(&mut self, trap: &[u32]) -> Finding {
        let places: Vec<Vec3> = trap
            .iter()
            .map(|&place| self.places[place as usize].position)
            .collect();
        let centre = middle(&places);
        let distance = |place: &u32| self.places[*place as usize].position.distance(centre);
        let mut goals = trap.to_vec();
        goals.sort_by(|a, b| distance(a).total_cmp(&distance(b)));
        let (nearest, width) = (
            self.places[goals[0] as usize].position,
            self.setting.grid.width,
        );
        let shown = some_of(&goals).find_map(|&goal| {
            let shown = self.rehearse(Some(goal), None)?;
            let is_in = |end: &Vec3| {
                places
                    .iter()
                    .any(|place| place.distance(*end) < IN_PLACE * width)
            };
            Some((shown.rest.filter(is_in)?, shown.replay))
        });
        let (position, replay) = shown.unzip();
        Finding {
            kind: Kind::Trap,
            position: position.unwrap_or(nearest),
            marker: None,
            replay,
            places,
        }
    }
}
