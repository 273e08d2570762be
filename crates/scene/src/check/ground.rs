//! Taking in the ground that the map leads to: a cell's places are all linked, and its exits link it to others.

use std::collections::HashMap;

use surefoot::route::{Budget, CellId, Exit, Map};
use surefoot::{ErrorKind, Vec3};

use super::calls::Arrangement;
use super::explore::{Arrival, Search, start_of, too_large, try_each};
use super::moves::Trial;
use super::setting::Setting;
use super::tread::Patch;
use crate::{Error, Space};

/// The map's cells that are walked over at once. One may hold a thousand places.
const BATCH: usize = 256;

/// What tells a cell of any map from all others: its corners' bits, and the stops of the machines near it.
type Name = (Vec<[u32; 3]>, Vec<u8>);

pub(super) struct Ground<V: Space> {
    /// For each way that the machines have stood, by their stops. They share the tiles that no machine is near.
    pub maps: HashMap<Vec<u8>, Map<V>>,
    /// The cells that have been reached, numbered in turn.
    numbers: HashMap<Name, usize>,
    /// For each of those, the place that stands for it in links.
    hubs: Vec<u32>,
}

impl<V: Space> Ground<V> {
    pub fn new(setting: &Setting<V>) -> Result<Self, Error> {
        let mut map = setting.bake().map_err(|error| refusal(setting, error))?;
        map.set_budget(Budget::UNLIMITED);
        Ok(Self {
            maps: HashMap::from([(setting.arrangement.stops.clone(), map)]),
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
        let (state, arrangement) = start_of(setting, places, Some(place));
        let (position, arrangement) = (state.position(), arrangement.clone());
        let Ground { maps, numbers, .. } = &mut self.ground;
        let map = match maps.remove(&arrangement.stops) {
            Some(map) => map,
            None => rearranged(maps[&before.stops].clone(), setting, &arrangement)
                .map_err(|error| refusal(setting, error))?,
        };
        let map = maps.entry(arrangement.stops.clone()).or_insert(map);
        let mut cell = map.cell_at(position);
        if !cell.is_some_and(|cell| numbers.contains_key(&name(setting, &arrangement, map, cell))) {
            map.reach_from(position)
                .map_err(|error| refusal(setting, error))?;
            // The map's heights are rough: the cell may be a nook below, which the body does not get into.
            let mut trial = Trial::new(setting);
            trial.arrange(&arrangement);
            cell = map
                .cell_at(position)
                .filter(|&cell| trial.gets_to(state, map.outline(cell)));
        }
        let Some(cell) = cell else {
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
            patches.push(Patch::of(map, cell, &setting.grid));
        }

        for batch in patches.chunks(BATCH) {
            let touched = &self.touched;
            let trodden = try_each(setting, batch, |trial, patch| {
                let footholds = trial.tread(&arrangement, patch);
                let path: Vec<_> = footholds
                    .iter()
                    .map(|one| one.0.position().to_vec3())
                    .collect();
                (footholds, setting.touched_by(&path, touched))
            });
            for (footholds, markers) in trodden {
                let mut hub = None;
                for (state, is_rim) in footholds {
                    let cell = setting.grid.cell(state.position().to_vec3());
                    let spot = setting.spot(cell, |index| arrangement.stops[index]);
                    let at = self.place_at(spot, (state, &arrangement), Arrival::Route(place))?;
                    if is_rim {
                        self.add_to_frontier(at);
                    }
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

fn rearranged<V: Space>(
    mut map: Map<V>,
    setting: &Setting<V>,
    now: &Arrangement<V>,
) -> Result<Map<V>, surefoot::Error> {
    let mut world = setting.world.clone();
    world.restore_poses(&now.poses)?;
    // A map first sees that a part has set off, and then that it has come to rest.
    for _ in 0..2 {
        map.update(&world)?;
        while !map.is_up_to_date() {
            map.update(&world)?;
        }
    }
    Ok(map)
}

/// A map's error in the check's own words.
fn refusal<V: Space>(setting: &Setting<V>, error: surefoot::Error) -> Error {
    match error.kind() {
        ErrorKind::TooLarge => too_large(setting),
        _ => error.into(),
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
