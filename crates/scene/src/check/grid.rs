//! The cells that places are told apart by.

use surefoot::{Vec2, Vec3};

use crate::Scenario;

/// A cell's width in radii. Its diagonal is under two, so no cell holds bodies on both sides of a wall.
const WIDTH: f32 = 1.25;
/// A cell's height in radii: about a step, so that a ledge and its foot are different places.
const HEIGHT: f32 = 1.0;

/// Two steps across and one up from the start's cell.
pub(super) type Cell = [i32; 3];

pub(super) struct Grid {
    origin: Vec3,
    /// Level unit vectors. From the side, the second is zero.
    across: [Vec3; 2],
    /// Zero in a view from above.
    pub up: Vec3,
    pub width: f32,
    pub height: f32,
}

impl Grid {
    pub fn new(scenario: &Scenario, origin: Vec3, radius: f32) -> Self {
        let second = match scenario.dimensions {
            3 => scenario.axes3().right(),
            _ if scenario.is_top_down() => scenario.up_direction(),
            _ => Vec3::ZERO,
        };
        Self {
            origin,
            across: [scenario.forward(), second],
            up: scenario.body_up(),
            width: WIDTH * radius,
            height: HEIGHT * radius,
        }
    }

    pub fn is_from_side(&self) -> bool {
        self.across[1] == Vec3::ZERO
    }

    pub fn cell(&self, point: Vec3) -> Cell {
        let count = |axis: Vec3, size: f32| ((point - self.origin).dot(axis) / size).round() as i32;
        let [a, b] = self.across.map(|axis| count(axis, self.width));
        [a, b, count(self.up, self.height)]
    }

    /// Where a point is across, in cells from the start.
    pub fn on_plan(&self, point: Vec3) -> Vec2 {
        let along = |axis: Vec3| (point - self.origin).dot(axis) / self.width;
        self.across.map(along).into()
    }

    pub fn level(&self, vector: Vec3) -> Vec3 {
        vector - self.up * vector.dot(self.up)
    }

    /// The level way from a point to one [on the plan](Self::on_plan).
    pub fn way_to(&self, from: Vec3, to: Vec2) -> Vec3 {
        let to = (self.across[0] * to.x + self.across[1] * to.y) * self.width;
        self.level(to - (from - self.origin))
    }

    /// The way in which the first of a cell's numbers grows.
    pub fn onward(&self) -> Vec3 {
        self.across[0]
    }

    /// Unit vectors toward the columns around: 8, or from the side 2.
    pub fn headings(&self) -> impl Iterator<Item = Vec3> {
        self.directions().take(8)
    }

    /// Unit vectors all the way round: 16, or from the side 2.
    pub fn directions(&self) -> impl Iterator<Item = Vec3> {
        const STEPS: [[i8; 2]; 8] = [
            [1, 0],
            [0, 1],
            [1, 1],
            [1, -1],
            [2, 1],
            [1, 2],
            [-1, 2],
            [-2, 1],
        ];
        let steps = &STEPS[..if self.is_from_side() { 1 } else { 8 }];
        steps.iter().flat_map(|&[a, b]| {
            let way = self.across[0] * f32::from(a) + self.across[1] * f32::from(b);
            [way, -way].map(Vec3::normalize_or_zero)
        })
    }
}
