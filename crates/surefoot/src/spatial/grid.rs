//! A hashed grid of points, rebuilt from nothing in linear time.
//!
//! Only rows are hashed. The cells of a row lie side by side, so a query reads a few short runs.

use std::ops::ControlFlow;

use crate::math::Vec3;

/// Widens the cells that a query looks in, past the rounding of its distances.
const ROUNDING: f32 = 1.0 + 8.0 * f32::EPSILON;

#[derive(Clone, Copy, Debug, Default)]
struct Entry {
    point: Vec3,
    index: u32,
    /// Tells apart rows that share buckets.
    row: u32,
}

/// Allocates only when it holds more points than ever before.
#[derive(Clone, Debug, Default)]
pub(crate) struct Grid {
    cells_per_unit: f32,
    /// The lowest and the highest cell in use.
    span: [[i32; 3]; 2],
    /// Where each bucket starts in `entries`, and where the last ends.
    starts: Vec<u32>,
    entries: Vec<Entry>,
    unsorted: Vec<(u32, Entry)>,
}

impl Grid {
    /// Takes new points, numbered from 0. One that is not finite keeps its number and is never found.
    ///
    /// Any `cell_size` finds the same points; one to two times the usual radius is fastest.
    pub fn rebuild(&mut self, cell_size: f32, points: impl ExactSizeIterator<Item = Vec3>) {
        let usable = cell_size.is_normal() && cell_size > 0.0;
        self.cells_per_unit = if usable { 1.0 / cell_size } else { 1.0 };
        self.starts.clear();
        self.starts
            .resize((2 * points.len()).next_power_of_two() + 1, 0);
        self.unsorted.clear();
        let (mut low, mut high) = ([i32::MAX; 3], [i32::MIN; 3]);
        for (index, point) in (0..).zip(points).filter(|(_, point)| point.is_finite()) {
            let cell = self.cell(point);
            for axis in 0..3 {
                low[axis] = low[axis].min(cell[axis]);
                high[axis] = high[axis].max(cell[axis]);
            }
            let row = row(cell[1], cell[2]);
            let bucket = self.bucket(row, cell[0]);
            self.starts[bucket] += 1;
            self.unsorted
                .push((bucket as u32, Entry { point, index, row }));
        }
        self.span = [low, high];
        let mut total = 0;
        for end in &mut self.starts {
            total += *end;
            *end = total;
        }
        self.entries.resize(self.unsorted.len(), Entry::default());
        for &(bucket, entry) in self.unsorted.iter().rev() {
            let start = &mut self.starts[bucket as usize];
            *start -= 1;
            self.entries[*start as usize] = entry;
        }
    }

    /// Visits the number and place of each point at most `radius` from `centre`, once.
    ///
    /// The order depends on nothing but the arguments of this call and of the last rebuild.
    #[inline]
    pub fn within(&self, centre: Vec3, radius: f32, mut visit: impl FnMut(u32, Vec3)) {
        let _ = self.try_within(centre, radius, |index, point| {
            visit(index, point);
            ControlFlow::Continue(())
        });
    }

    /// The same until `visit` breaks.
    #[inline]
    pub fn try_within(
        &self,
        centre: Vec3,
        radius: f32,
        mut visit: impl FnMut(u32, Vec3) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        if self.entries.is_empty() || !(centre.is_finite() && radius >= 0.0) {
            return ControlFlow::Continue(());
        }
        let is_near = |entry: &Entry| (entry.point - centre).length_squared() <= radius * radius;
        let reach = Vec3::splat(radius * ROUNDING);
        let (low, high) = (self.cell(centre - reach), self.cell(centre + reach));
        let low = [0, 1, 2].map(|axis| low[axis].max(self.span[0][axis]));
        let high = [0, 1, 2].map(|axis| high[axis].min(self.span[1][axis]));
        if (0..3).any(|axis| low[axis] > high[axis]) {
            return ControlFlow::Continue(());
        }
        let [columns, ys, zs] = [0, 1, 2].map(|axis| u64::from(high[axis].abs_diff(low[axis])) + 1);
        let buckets = self.starts.len() - 1;
        if columns > buckets as u64
            || ys.saturating_mul(zs) > self.entries.len().min(1 << 16) as u64
        {
            let mut near = self.entries.iter().filter(|entry| is_near(entry));
            return near.try_for_each(|entry| visit(entry.index, entry.point));
        }
        for z in low[2]..=high[2] {
            for y in low[1]..=high[1] {
                let row = row(y, z);
                let mut scan = |from: usize, to: usize| {
                    let run = &self.entries[self.starts[from] as usize..self.starts[to] as usize];
                    for entry in run {
                        // One branch for both tests: few entries pass, so it is well predicted.
                        if (entry.row == row) & is_near(entry) {
                            visit(entry.index, entry.point)?;
                        }
                    }
                    ControlFlow::Continue(())
                };
                let first = self.bucket(row, low[0]);
                let end = first + columns as usize;
                scan(first, end.min(buckets))?;
                if end > buckets {
                    scan(0, end - buckets)?;
                }
            }
        }
        ControlFlow::Continue(())
    }

    /// Rounds toward zero, which is cheap and only makes the cells about zero twice as wide.
    #[inline]
    pub fn cell(&self, point: Vec3) -> [i32; 3] {
        (point * self.cells_per_unit)
            .to_array()
            .map(|value| value as i32)
    }

    #[inline]
    fn bucket(&self, row: u32, x: i32) -> usize {
        let start = (u64::from(row).wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 32) as u32;
        let buckets = self.starts.len() as u64 - 1;
        ((((u64::from(start) * buckets) >> 32) + u64::from(x as u32)) & (buckets - 1)) as usize
    }
}

/// Differs for any two rows that are less than 2¹⁶ cells apart.
#[inline]
fn row(y: i32, z: i32) -> u32 {
    (y as u32) << 16 | (z as u32) & 0xFFFF
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dice::Dice;

    #[test]
    fn finds_what_a_search_of_all_points_finds() {
        let (mut dice, mut grid, mut total) = (Dice::new(1), Grid::default(), 0);
        for round in 0..200 {
            let mut points: Vec<_> = (0..round * 2).map(|_| dice.point(20.0)).collect();
            if round % 3 == 1 {
                points.extend([f32::NAN, f32::INFINITY, f32::MAX, -1e20].map(Vec3::splat));
            }
            let cell_size = [3.0, 0.01, 100.0, 0.0, f32::NAN, 7.0, 1e-30][round % 7];
            grid.rebuild(cell_size, points.iter().copied());
            for radius in [0.0, 2.0, 6.0, 30.0, f32::INFINITY] {
                let centre = points
                    .first()
                    .copied()
                    .filter(|_| round % 2 == 0)
                    .unwrap_or(dice.point(25.0));
                let mut found = Vec::new();
                grid.within(centre, radius, |index, _| found.push(index as usize));
                found.sort_unstable();
                let near = |&k: &usize| {
                    points[k].is_finite()
                        && (points[k] - centre).length_squared() <= radius * radius
                };
                assert_eq!(found, (0..points.len()).filter(near).collect::<Vec<_>>());
                total += found.len();
            }
        }
        assert!(total > 10_000);
    }
}
