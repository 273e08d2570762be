//! The walks that the body has made between neighbouring places.

use super::places::Places;
use crate::route::plan::TILE;
use crate::route::stride::{Stride, Walker};
use crate::route::tile::Hop;

pub(super) const NONE: u32 = u32::MAX;
/// The steps to the columns around, to the left in turn. The opposite of `k` is `k ^ 4`.
pub(super) const AROUND: [[i32; 2]; 8] = [
    [1, 0],
    [1, 1],
    [0, 1],
    [-1, 1],
    [-1, 0],
    [-1, -1],
    [0, -1],
    [1, -1],
];
/// A walk is needless beside a way round of this many walks.
const WAY_ROUND: u32 = 3;
/// Of one-way walks that start and end within this many spacings of each other, one is enough.
const HOPS_APART: f32 = 2.5;

/// A walk that can be made both ways.
#[derive(Clone, Copy, Debug)]
pub(super) struct Strand {
    pub ends: [u32; 2],
    /// The index in [`AROUND`] from the first end to the second.
    pub heading: usize,
    pub is_straight: bool,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Web {
    pub strands: Vec<Strand>,
    /// For each place and heading, the place that a strand leads to. One that is straight has the first claim.
    pub next: Vec<[u32; 8]>,
    /// For each place, a bit for each heading whose strand is straight.
    straight: Vec<u8>,
    /// The walks with no way back.
    pub one_way: Vec<[u32; 2]>,
    /// The strands that bound no triangle, and are needed.
    pub loose: Vec<[u32; 2]>,
}

pub(super) fn beside(column: [i32; 2], heading: usize) -> [i32; 2] {
    [
        column[0] + AROUND[heading][0],
        column[1] + AROUND[heading][1],
    ]
}

impl Web {
    /// Walks along the rows and the columns. One after another in a line, walks share what the mover has worked out.
    pub fn spin(walker: &mut Walker, places: &Places) -> Self {
        let count = places.all.len();
        let mut web = Self {
            strands: Vec::new(),
            next: vec![[NONE; 8]; count],
            straight: vec![0; count],
            one_way: Vec::new(),
            loose: Vec::new(),
        };
        for (heading, lines) in [
            (0, places.rows),
            (2, if places.rows > 1 { TILE + 1 } else { 0 }),
        ] {
            let mut done = vec![false; count];
            for (line, along) in (0..lines).flat_map(|line| (0..TILE).map(move |k| (line, k))) {
                for first in places.in_column(if heading == 0 {
                    [along, line]
                } else {
                    [line, along]
                }) {
                    let mut from = first;
                    while from != NONE && !std::mem::replace(&mut done[from as usize], true) {
                        for to in places.in_column(beside(places[from].column, heading)) {
                            web.try_walk(walker, places, [from, to], heading);
                        }
                        from = web.next[from as usize][heading];
                    }
                }
            }
        }
        web
    }

    /// The place that a straight strand leads to.
    #[inline]
    pub fn straight_on(&self, from: u32, heading: usize) -> Option<u32> {
        let is_straight = self.straight[from as usize] >> heading & 1 != 0;
        is_straight.then(|| self.next[from as usize][heading])
    }

    pub fn try_walk(
        &mut self,
        walker: &mut Walker,
        places: &Places,
        ends @ [a, b]: [u32; 2],
        heading: usize,
    ) {
        let [there, back] = places.walk_both_ways(walker, ends, Walker::walk);
        match (there, back) {
            (Some(there), Some(back)) => self.add(Strand {
                ends,
                heading,
                is_straight: there.min(back) >= Stride::Straight,
            }),
            (None, None) => {}
            _ => {
                // A slow body may fall where a fast one steps down, but must not be held up.
                let ends = if there.is_some() { ends } else { [b, a] };
                if places.walk(walker, ends, Walker::creep).is_some() || !walker.probe.stands() {
                    self.one_way.push(ends);
                }
            }
        }
    }

    fn add(&mut self, mut strand: Strand) {
        let [a, b] = strand.ends;
        let slots = [(a, b, strand.heading), (b, a, strand.heading ^ 4)];
        let is_free = |&(from, _, heading): &_| self.straight_on(from, heading).is_none();
        strand.is_straight &= slots.iter().all(is_free);
        for (from, to, heading) in slots {
            if self.straight_on(from, heading).is_none() {
                self.next[from as usize][heading] = to;
                self.straight[from as usize] |= u8::from(strand.is_straight) << heading;
            }
        }
        self.strands.push(strand);
    }

    /// Takes out the strands that bound no triangle and that a slow body cannot walk: where there is
    /// no room to go round, a way must not hang on a lucky stride.
    pub fn drop_flukes(
        &mut self,
        walker: &mut Walker,
        places: &Places,
        is_bound: impl Fn(&Strand) -> bool,
    ) {
        self.strands.retain(|strand| {
            let ends @ [a, b] = strand.ends;
            // The neighbour must find the same strands along a side.
            if is_bound(strand) || places[a].sides(places.rows) & places[b].sides(places.rows) != 0
            {
                return true;
            }
            let [there, back] = places.walk_both_ways(walker, ends, Walker::creep);
            if there.is_some() && back.is_some() {
                return true;
            }
            for (from, to, heading, way) in [
                (a, b, strand.heading, there),
                (b, a, strand.heading ^ 4, back),
            ] {
                if self.next[from as usize][heading] == to {
                    self.next[from as usize][heading] = NONE;
                    self.straight[from as usize] &= !(1 << heading);
                }
                self.one_way.extend(way.map(|_| [from, to]));
            }
            false
        });
    }

    /// Of the strands that bound no triangle, keeps as `loose` those that have no short way round.
    pub fn keep_loose(&mut self, is_bound: impl Fn(&Strand) -> bool) {
        let mut loose: Vec<_> = self
            .strands
            .iter()
            .copied()
            .filter(|strand| !is_bound(strand))
            .collect();
        loose.sort_by_key(|strand| (strand.is_straight, strand.heading % 2 == 0));
        for Strand {
            ends: ends @ [a, b],
            heading,
            ..
        } in loose
        {
            let slots = [(a, b, heading), (b, a, heading ^ 4)];
            let own = slots.map(|(from, to, heading)| self.next[from as usize][heading] == to);
            let mut set = |is_there: bool| {
                for ((from, to, heading), _) in slots.into_iter().zip(own).filter(|&(_, own)| own) {
                    self.next[from as usize][heading] = if is_there { to } else { NONE };
                }
                self.leads(a, b, WAY_ROUND) && self.leads(b, a, WAY_ROUND)
            };
            if !set(false) {
                set(true);
                self.loose.push(ends);
            }
        }
    }

    fn leads(&self, from: u32, to: u32, walks: u32) -> bool {
        let mut onward = self.next[from as usize]
            .iter()
            .filter(|&&next| next != NONE);
        onward.any(|&next| next == to || walks > 1 && self.leads(next, to, walks - 1))
    }

    /// The walks with no way back that are needed, such as those down from a ledge.
    pub fn one_way_hops(&self, places: &Places) -> Vec<Hop> {
        let mut kept: Vec<[u32; 2]> = Vec::new();
        for &walk @ [from, to] in &self.one_way {
            let is_near = |a: u32, b: u32| {
                places[a].at.distance(places[b].at) <= HOPS_APART * places.spacing
                    && (a == b || self.leads(a, b, WAY_ROUND))
            };
            let is_alike = |&[other_from, other_to]: &[u32; 2]| {
                is_near(from, other_from) && is_near(other_to, to)
            };
            if !self.leads(from, to, WAY_ROUND) && !kept.iter().any(is_alike) {
                kept.push(walk);
            }
        }
        let hop = |[from, to]: [u32; 2]| Hop {
            from: places[from].at,
            to: places[to].at,
            leap: None,
        };
        kept.into_iter().map(hop).collect()
    }

    /// The places at which a one-way walk starts or ends.
    pub fn one_way_ends(&self) -> impl Iterator<Item = u32> {
        let is_needed = |&&[from, to]: &&[u32; 2]| !self.leads(from, to, WAY_ROUND);
        self.one_way.iter().filter(is_needed).flatten().copied()
    }
}
