//! Finding the ways that miss a column of the lattice.

use std::collections::BTreeSet;

use super::places::Places;
use super::web::{NONE, Web};
use crate::route::groups::Sets;
use crate::route::plan::apart;
use crate::route::stride::Walker;

/// The steps to the columns next but one. The other half are their opposites.
const BEYOND: [[i32; 2]; 6] = [[2, -1], [2, 0], [2, 1], [1, 2], [0, 2], [-1, 2]];
/// A bridge is at most this many spacings long.
const LONGEST: f32 = 2.3;

/// Walks that join ground which no others do, such as along a crease that has no place in it.
/// It gives those that go both ways, and adds the rest to the web.
pub(super) fn bridges(walker: &mut Walker, places: &Places, web: &mut Web) -> Vec<[u32; 2]> {
    let (mut sets, mut found) = (Sets::new(places.all.len()), Vec::new());
    for strand in &web.strands {
        sets.join(strand.ends[0], strand.ends[1]);
    }
    let (islands, _) = sets.labels();
    let joins = |ends: [u32; 2]| ends.map(|end| islands[end as usize]);
    let mut joined: BTreeSet<_> = web.one_way.iter().copied().map(joins).collect();
    let is_rim = |&place: &u32| {
        web.next[place as usize]
            .iter()
            .step_by(2)
            .any(|&next| next == NONE)
    };
    for from in (0..places.all.len() as u32).filter(is_rim) {
        let [i, j] = places[from].column;
        let others = BEYOND
            .into_iter()
            .flat_map(|[x, z]| places.in_column([i + x, j + z]));
        for to in others.filter(is_rim) {
            if islands[from as usize] == islands[to as usize]
                || apart(places[from].at, places[to].at) > LONGEST * places.spacing
            {
                continue;
            }
            let [there, back] = [[from, to], [to, from]].map(|ends| {
                !joined.contains(&joins(ends))
                    && places.walk(walker, ends, Walker::walk).is_some()
                    && places.walk(walker, ends, Walker::creep).is_some()
                    && joined.insert(joins(ends))
            });
            match (there, back) {
                (true, true) => found.push([from, to]),
                (true, false) => web.one_way.push([from, to]),
                (false, true) => web.one_way.push([to, from]),
                (false, false) => {}
            }
        }
    }
    found
}
