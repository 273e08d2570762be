//! Which places lead to which, and which lie together.

use std::collections::HashMap;

use super::grid::Cell;

/// For each place, those that its links lead to.
pub(super) struct Graph {
    starts: Vec<usize>,
    ends: Vec<u32>,
}

impl Graph {
    pub fn new(count: usize, links: impl Iterator<Item = [u32; 2]> + Clone) -> Self {
        let mut starts = vec![0; count + 1];
        links
            .clone()
            .for_each(|[from, _]| starts[from as usize] += 1);
        let mut total = 0;
        for start in &mut starts {
            total += *start;
            *start = total;
        }
        let mut ends = vec![0; total];
        for [from, to] in links {
            starts[from as usize] -= 1;
            ends[starts[from as usize]] = to;
        }
        Self { starts, ends }
    }

    pub fn next(&self, place: u32) -> &[u32] {
        &self.ends[self.starts[place as usize]..self.starts[place as usize + 1]]
    }

    /// The places not yet seen that `start` leads to, each after all that it was the first to lead to.
    pub fn flood(&self, start: u32, seen: &mut [bool]) -> Vec<u32> {
        let mut visit = |place: u32| !std::mem::replace(&mut seen[place as usize], true);
        let mut stack = Vec::from_iter(visit(start).then(|| (start, self.next(start).iter())));
        let mut finished = Vec::new();
        while let Some((place, onward)) = stack.last_mut() {
            match onward.find(|&&next| visit(next)) {
                Some(&next) => stack.push((next, self.next(next).iter())),
                None => {
                    finished.push(*place);
                    stack.pop();
                }
            }
        }
        finished
    }

    /// The sets of places that all lead to each other, leaving out those in `skip` (Kosaraju's method).
    pub fn regions(&self, reversed: &Self, skip: &[bool]) -> Vec<Vec<u32>> {
        let (mut forward, mut backward) = (skip.to_vec(), skip.to_vec());
        let order: Vec<_> = (0..skip.len() as u32)
            .flat_map(|place| self.flood(place, &mut forward))
            .collect();
        let regions = order
            .into_iter()
            .rev()
            .map(|place| reversed.flood(place, &mut backward));
        regions.filter(|region| !region.is_empty()).collect()
    }
}

/// The indices of cells by their column, to look up and never to go through.
pub(super) fn by_column(cells: &[Cell]) -> HashMap<[i32; 2], Vec<u32>> {
    let mut columns = HashMap::<_, Vec<_>>::new();
    for (index, &[a, b, _]) in cells.iter().enumerate() {
        columns.entry([a, b]).or_default().push(index as u32);
    }
    columns
}

/// The indices of cells in groups, in which each is within so many cells across and up of another.
pub(super) fn clusters(cells: &[Cell], across: i32, up: u32) -> Vec<Vec<u32>> {
    let (columns, mut links) = (by_column(cells), Vec::new());
    for (index, &[a, b, height]) in cells.iter().enumerate() {
        let around = (-across..=across)
            .flat_map(|x| (-across..=across).map(move |y| [a.wrapping_add(x), b.wrapping_add(y)]));
        let near = around.filter_map(|column| columns.get(&column)).flatten();
        let near = near.filter(|&&other| cells[other as usize][2].abs_diff(height) <= up);
        links.extend(near.map(|&other| [index as u32, other]));
    }
    let (graph, mut seen) = (
        Graph::new(cells.len(), links.iter().copied()),
        vec![false; cells.len()],
    );
    let groups = (0..cells.len() as u32).map(|index| graph.flood(index, &mut seen));
    groups.filter(|group| !group.is_empty()).collect()
}
