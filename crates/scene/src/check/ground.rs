//! Taking in the ground that the map leads to: a cell's places are all linked, and its exits link it to others.

use std::collections::HashMap;

use surefoot::Vec3;
use surefoot::route::{CellId, Exit, Map};

use super::calls::Arrangement;
use super::explore::{Arrival, Search, try_each};
use super::maps::{Maps, refusal};
use super::setting::Setting;
use super::tread::Patch;
use crate::{Error, Space};

/// The map's cells that are walked over at once. One may hold a thousand places.
const BATCH: usize = 256;

/// What tells a cell of any map from all others: its corners' bits, and the stops of the machines near it.
type Name = (Vec<[u32; 3]>, Vec<u8>);

pub(super) struct Ground<V: Space> {
    pub maps: Maps<V>,
    /// The cells that have been reached, numbered in turn.
    numbers: HashMap<Name, usize>,
    /// For each of those, the place that stands for it in links.
    hubs: Vec<u32>,
}

impl<V: Space> Ground<V> {
    pub fn new(setting: &Setting<V>) -> Result<Self, Error> {
        Ok(Self {
            maps: Maps::new(setting)?,
            numbers: HashMap::new(),
            hubs: Vec::new(),
        })
    }
}

impl<V: Space> Search<'_, V> {
    /// Takes in all that the map leads to from a new place, which a move from `before` has ended at.
    pub fn enter_map(&mut self, place: u32, before: Option<u32>) -> Result<(), Error> {
        let (setting, places) = (self.setting, &self.places);
        let before = before.map_or(&setting.arrangement, |at| &places[at as usize].arrangement);
        let arrangement = places[place as usize].arrangement.clone();
        let position = V::from_vec3(places[place as usize].position);
        let Ground { maps, numbers, .. } = &mut self.ground;
        let map = maps.after(setting, before, &arrangement)?;
        let mut cell = map.cell_at(position);
        if !cell.is_some_and(|cell| numbers.contains_key(&name(setting, &arrangement, map, cell))) {
            map.reach_from(position)
                .map_err(|error| refusal(setting, error))?;
            cell = map.cell_at(position);
        }
        let Some(cell) = cell else {
            // A perch or a cranny that the map lacks is all rim.
            self.add_rims(place, u8::MAX);
            return Ok(());
        };

        // Each new cell is queued as it gets its number.
        let mut number = |cell: CellId, queue: &mut Vec<CellId>| {
            let next = numbers.len();
            *numbers
                .entry(name(setting, &arrangement, map, cell))
                .or_insert_with(|| {
                    queue.push(cell);
                    next
                })
        };
        let (mut queue, mut patches, mut ways) = (Vec::new(), Vec::new(), Vec::new());
        let first = number(cell, &mut queue);
        while let Some(&cell) = queue.get(patches.len()) {
            for exit in map
                .exits(cell)
                .filter(|exit| is_within_bounds(setting, exit))
            {
                ways.push([first + patches.len(), number(exit.to, &mut queue)]);
            }
            patches.push(Patch::of(map, cell));
        }

        for batch in patches.chunks(BATCH) {
            let touched = &self.touched;
            let trodden = try_each(setting, batch, |trial, patch| {
                let footholds = trial.tread(&arrangement, patch);
                let path: Vec<_> = footholds.iter().map(|one| one.position()).collect();
                (footholds, setting.touched_by(&path, touched))
            });
            for (footholds, markers) in trodden {
                let mut hub = None;
                for foothold in footholds {
                    let cell = setting.grid.cell(foothold.position());
                    let spot = setting.spot(cell, |index| arrangement.stops[index]);
                    let at =
                        self.place_at(spot, (foothold.state, &arrangement), Arrival::Route(place))?;
                    self.add_rims(at, foothold.outward);
                    let hub = *hub.get_or_insert(at);
                    self.links.extend([[hub, at], [at, hub]]);
                    self.steps += 1;
                }
                self.ground.hubs.push(hub.unwrap_or(place));
                markers
                    .into_iter()
                    .for_each(|marker| self.touched[marker] = true);
            }
        }
        let hubs = &self.ground.hubs;
        self.links.push([place, hubs[first]]);
        self.links
            .extend(ways.into_iter().map(|way| way.map(|cell| hubs[cell])));
        Ok(())
    }
}

fn name<V: Space>(
    setting: &Setting<V>,
    arrangement: &Arrangement<V>,
    map: &Map<V>,
    cell: CellId,
) -> Name {
    let corners = || map.outline(cell).map(V::to_vec3);
    let cells = corners().map(|corner| setting.grid.cell(corner));
    let bounds = cells.fold([[i32::MAX; 3], [i32::MIN; 3]], |[low, high], cell| {
        [
            [0, 1, 2].map(|k| low[k].min(cell[k])),
            [0, 1, 2].map(|k| high[k].max(cell[k])),
        ]
    });
    let machines = setting.machines.iter().zip(&arrangement.stops);
    let near = machines.filter(|(machine, _)| machine.gaps(bounds)[0] <= setting.reach);
    (
        corners()
            .map(|corner| corner.to_array().map(f32::to_bits))
            .collect(),
        near.map(|(_, &stop)| stop).collect(),
    )
}

/// Seen from above the map goes on beyond the level's bounds, where the body is out.
fn is_within_bounds<V: Space>(setting: &Setting<V>, exit: &Exit<V>) -> bool {
    let [a, b]: [Vec3; 2] = exit.ends.map(V::to_vec3);
    let count = (a.distance(b) / setting.grid.width) as u32 + 1;
    (0..=count).any(|k| setting.beyond_bounds(a.lerp(b, k as f32 / count as f32)) == 0.0)
}
