//! Finding the characters near a point without looking at all of them.

use surefoot::Vec3;

/// A share of the largest coordinate that covers the rounding of the distances that sight measures.
const ROUNDING: f32 = 1e-5;

/// Points sorted by their cells, so that the cells of a row lie side by side.
pub(super) struct Nearby {
    cell_size: f32,
    entries: Vec<([i32; 3], usize, Vec3)>,
}

impl Nearby {
    /// Any `usual_reach` finds the same points; that of most searches is fastest.
    pub fn new(usual_reach: f32, points: impl Iterator<Item = Vec3>) -> Self {
        let cell_size = Some(2.0 * usual_reach).filter(|size| size.is_normal());
        let cell_size = cell_size.map_or(1.0, f32::abs);
        let entry = |(index, point)| (cell(point, cell_size), index, point);
        let mut entries: Vec<_> = points.enumerate().map(entry).collect();
        entries.sort_unstable_by_key(|entry| entry.0);
        Self { cell_size, entries }
    }

    /// The indices, in order, of all points within `reach` of `centre` and of a few that are only just beyond.
    pub fn within(&self, centre: Vec3, reach: f32) -> Vec<usize> {
        let reach = reach + ROUNDING * (reach + centre.length());
        let [low, high] =
            [-reach, reach].map(|way| cell(centre + Vec3::splat(way), self.cell_size));
        let mut found = Vec::new();
        let mut rest = &self.entries[self.entries.partition_point(|entry| entry.0 < low)..];
        // Each pass takes one row, and only rows that hold a point get one: a long reach costs no more than all points.
        while let Some(&([x, y, _], ..)) = rest.first().filter(|entry| entry.0 <= high) {
            let end = if y < low[1] {
                rest.partition_point(|entry| entry.0 < [x, low[1], i32::MIN])
            } else if y > high[1] {
                rest.partition_point(|entry| entry.0[0] == x)
            } else {
                let start = rest.partition_point(|entry| entry.0 < [x, y, low[2]]);
                let row = rest[start..]
                    .iter()
                    .take_while(|entry| entry.0 <= [x, y, high[2]]);
                let near = row.filter(|entry| entry.2.distance(centre) <= reach);
                found.extend(near.map(|entry| entry.1));
                rest.partition_point(|entry| entry.0 <= [x, y, i32::MAX])
            };
            rest = &rest[end..];
        }
        found.sort_unstable();
        found
    }
}

fn cell(point: Vec3, size: f32) -> [i32; 3] {
    point.to_array().map(|value| (value / size).floor() as i32)
}
