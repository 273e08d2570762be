//! A map's tiles, and the gates that lead from cell to cell.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::leap::Leap;
use super::links::Links;
use super::plan::{Plan, TILE, TileKey};
use super::tile::{Cell, Corner, Portal, SIDES, Seam, Tile};
use crate::math::Vec3;

/// A cell of the map. No result may depend on the numbers of slots, which follow the order of baking.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Node {
    pub slot: u32,
    pub cell: u32,
}

/// How a body gets to a point from the one before.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Action {
    #[default]
    Walk,
    Leap(Leap),
    /// By the link with this number.
    Link(u32),
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Passage {
    /// Whether its left and its right end are on a rim.
    Portal([bool; 2]),
    Hop(Action),
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Gate {
    /// A portal's left and right end, or a hop's start and end.
    pub ends: [Vec3; 2],
    pub to: Node,
    pub passage: Passage,
}

/// From an island of one tile to an island of the same or another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Crossing {
    pub from: u32,
    pub slot: u32,
    pub to: u32,
    pub is_portal: bool,
    pub link: Option<u32>,
}

#[derive(Clone, Debug)]
pub(crate) struct Slot {
    pub tile: Arc<Tile>,
    pub hash: u64,
    /// Those that are not the tile's own portals.
    gates: Vec<Gate>,
    /// Where each cell's portals and other gates start, and where the last one's end.
    starts: Vec<[u32; 2]>,
    pub(super) crossings: Vec<Crossing>,
    /// The islands that lead into tiles that are not baked.
    pub(super) exits: Vec<(u32, TileKey)>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Graph {
    /// Shared, so that a clone for a rollback is cheap.
    pub slots: Vec<Arc<Slot>>,
    pub by_key: BTreeMap<TileKey, u32>,
}

/// The gates of a cell.
pub(crate) struct Gates<'a> {
    slot: u32,
    corners: &'a [Corner],
    inner: &'a [Portal],
    outer: &'a [Gate],
}

impl Iterator for Gates<'_> {
    type Item = Gate;

    #[inline(always)]
    fn next(&mut self) -> Option<Gate> {
        let Some(&Portal {
            to,
            ends: [left, right],
        }) = self.inner.split_off_first()
        else {
            return self.outer.split_off_first().copied();
        };
        let ends = [self.corners[left as usize], self.corners[right as usize]];
        Some(Gate::portal(
            ends,
            Node {
                slot: self.slot,
                cell: to,
            },
        ))
    }

    #[inline(always)]
    fn nth(&mut self, count: usize) -> Option<Gate> {
        let inner = count.min(self.inner.len());
        self.inner = &self.inner[inner..];
        self.outer = self.outer.get(count - inner..).unwrap_or_default();
        self.next()
    }
}

/// A tile's key, and those of the eight around.
pub(super) fn around([x, z]: TileKey) -> impl Iterator<Item = TileKey> {
    (x - 1..=x + 1).flat_map(move |x| (z - 1..=z + 1).map(move |z| [x, z]))
}

impl Graph {
    #[inline]
    pub fn tile(&self, node: Node) -> &Tile {
        &self.slots[node.slot as usize].tile
    }

    #[inline]
    pub fn cell(&self, node: Node) -> &Cell {
        &self.tile(node).cells[node.cell as usize]
    }

    /// Those within the tile first.
    #[inline]
    pub fn gates(&self, node: Node) -> Gates<'_> {
        let (slot, cell) = (&self.slots[node.slot as usize], node.cell as usize);
        let [[first, first_outer], [end, outer_end]] =
            [cell, cell + 1].map(|cell| slot.starts[cell]);
        Gates {
            slot: node.slot,
            corners: &slot.tile.corners,
            inner: &slot.tile.portals[first as usize..end as usize],
            outer: &slot.gates[first_outer as usize..outer_end as usize],
        }
    }

    pub fn find(&self, key: TileKey) -> Option<(u32, &Slot)> {
        let slot = *self.by_key.get(&key)?;
        Some((slot, &self.slots[slot as usize]))
    }

    /// All cells, in the order of their tiles' keys.
    pub fn nodes(&self) -> impl Iterator<Item = Node> {
        self.by_key.values().flat_map(|&slot| {
            (0..self.slots[slot as usize].tile.cells.len() as u32)
                .map(move |cell| Node { slot, cell })
        })
    }

    /// The gates in and around it are wrong until those tiles are [connected](Self::connect).
    pub(super) fn insert(&mut self, tile: Arc<Tile>) {
        let index = *self
            .by_key
            .entry(tile.key)
            .or_insert(self.slots.len() as u32) as usize;
        let slot = Slot {
            hash: tile.hash(),
            starts: vec![[0; 2]; tile.cells.len() + 1],
            tile,
            gates: Vec::new(),
            crossings: Vec::new(),
            exits: Vec::new(),
        };
        match self.slots.get_mut(index) {
            Some(old) => *old = Arc::new(slot),
            None => self.slots.push(Arc::new(slot)),
        }
    }

    /// Works out the gates that lead from a tile's cells.
    pub(super) fn connect(&mut self, key: TileKey, plan: &Plan, links: &Links) {
        let Some((slot, Slot { tile, .. })) = self.find(key) else {
            return;
        };
        let (mut gates, mut exits) = (Vec::new(), Vec::new());
        for seams in tile
            .seams
            .chunk_by(|a, b| (a.side, a.chain) == (b.side, b.chain))
        {
            let [x, z] = SIDES[seams[0].side as usize];
            match self.find([key[0] + x, key[1] + z]) {
                Some((slot, other)) => stitch(tile, seams, slot, &other.tile, &mut gates),
                None => exits.push((seams[0].cell, [key[0] + x, key[1] + z])),
            }
        }
        let hops = around(key)
            .filter_map(|key| self.find(key))
            .flat_map(|(_, other)| &other.tile.hops);
        let hops = hops.map(|hop| {
            (
                [hop.from, hop.to],
                hop.leap.map_or(Action::Walk, Action::Leap),
            )
        });
        let is_near = |point: Vec3| around(key).any(|near| near == plan.tile_at(point));
        let hops = hops.filter(|&([from, to], _)| plan.tile_at(from) == key && is_near(to));
        for (ends, action) in hops.chain(links.passages().filter(|&([from, _], _)| is_near(from))) {
            let is_link = matches!(action, Action::Link(_));
            let from = self.footing(plan, ends[0], is_link, (!is_link).then_some(slot));
            let Some((from, start)) = from.filter(|(from, _)| from.slot == slot) else {
                continue;
            };
            let to = self.footing(plan, ends[1], is_link, None);
            // Only the tiles around are connected again when one changes.
            match to.filter(|&(to, _)| is_link || around(key).any(|near| near == self.tile(to).key))
            {
                Some((to, end)) => gates.push((
                    from.cell,
                    Gate {
                        ends: [start, end],
                        to,
                        passage: Passage::Hop(action),
                    },
                )),
                None => exits.push((from.cell, plan.tile_at(ends[1]))),
            }
        }

        gates.sort_by_key(|&(from, _)| from);
        let island = |cell: u32| tile.cells[cell as usize].island;
        let crossing = |&(from, gate): &(u32, Gate)| Crossing {
            from: island(from),
            slot: gate.to.slot,
            to: self.cell(gate.to).island,
            is_portal: matches!(gate.passage, Passage::Portal(_)),
            link: gate.link(),
        };
        let crossings = gates
            .iter()
            .map(crossing)
            .filter(|one| (one.slot, one.to) != (slot, one.from));
        let exits = exits
            .into_iter()
            .filter(|(_, key)| !self.by_key.contains_key(key));
        let starts = (0..=tile.cells.len() as u32).map(|cell| {
            let inner = tile.first_portal(cell);
            [inner, gates.partition_point(|gate| gate.0 < cell)].map(|index| index as u32)
        });
        self.slots[slot as usize] = Arc::new(Slot {
            crossings: distinct(crossings),
            exits: distinct(exits.map(|(cell, key)| (island(cell), key))),
            starts: starts.collect(),
            gates: gates.iter().map(|&(_, gate)| gate).collect(),
            tile: tile.clone(),
            hash: self.slots[slot as usize].hash,
        });
    }

    pub(super) fn heap_size(&self) -> usize {
        let of_slot = |slot: &Arc<Slot>| {
            size_of::<Slot>()
                + size_of::<(TileKey, u32)>()
                + slot.tile.memory_used()
                + size_of_val(&slot.gates[..])
                + size_of_val(&slot.starts[..])
                + size_of_val(&slot.crossings[..])
                + size_of_val(&slot.exits[..])
        };
        self.slots.iter().map(of_slot).sum()
    }
}

fn distinct<T: Ord>(items: impl Iterator<Item = T>) -> Vec<T> {
    std::collections::BTreeSet::from_iter(items)
        .into_iter()
        .collect()
}

impl Gate {
    #[inline]
    fn portal(ends: [Corner; 2], to: Node) -> Self {
        Self {
            ends: ends.map(|end| end.at),
            to,
            passage: Passage::Portal(ends.map(|end| end.is_rim)),
        }
    }

    #[inline]
    pub fn link(&self) -> Option<u32> {
        match self.passage {
            Passage::Hop(Action::Link(link)) => Some(link),
            _ => None,
        }
    }
}

/// Adds a gate wherever one chain's seams overlap those of the tile across the side.
fn stitch(tile: &Tile, seams: &[Seam], slot: u32, other: &Tile, gates: &mut Vec<(u32, Gate)>) {
    let Seam { side, chain, .. } = seams[0];
    let across = other
        .seams
        .iter()
        .filter(|seam| (seam.side, seam.chain) == (side ^ 1, chain));
    let overlaps = seams.iter().flat_map(|own| {
        let overlap =
            move |far: &Seam| [own.span[0].max(far.span[0]), own.span[1].min(far.span[1])];
        across.clone().map(move |far| (own, far, overlap(far)))
    });
    let mut is_covered = [false; TILE as usize + 1];
    for (_, _, [first, last]) in overlaps
        .clone()
        .filter(|(_, _, [first, last])| first < last)
    {
        is_covered[first as usize..=last as usize].fill(true);
    }
    for (own, far, span @ [first, last]) in overlaps {
        if first > last || first == last && is_covered[first as usize] {
            continue;
        }
        let end = |k: usize| {
            let corner = |tile: &Tile, seam: &Seam| {
                let which = [k, 1 - k]
                    .into_iter()
                    .find(|&which| seam.span[which] == span[k])?;
                Some(tile.corners[seam.ends[which] as usize])
            };
            let (own, far) = (corner(tile, own), corner(other, far));
            let is_rim = own.into_iter().chain(far).any(|corner| corner.is_rim);
            Corner {
                is_rim,
                ..own.or(far).unwrap_or_default()
            }
        };
        let ends = if side == 1 || side == 2 {
            [end(1), end(0)]
        } else {
            [end(0), end(1)]
        };
        gates.push((
            own.cell,
            Gate::portal(
                ends,
                Node {
                    slot,
                    cell: far.cell,
                },
            ),
        ));
    }
}
