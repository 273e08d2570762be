//! A search with the body itself, in short strides, for a way that is finer than the lattice: up a rock, or into a nook.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::plan::{View, apart, level};
use super::stride::{Stride, Walker};
use crate::character::state::State;
use crate::math::Vec3;

/// A stride is this many spacings long.
const STRIDE: f32 = 0.5;
/// A search gives up after this much work, in plain steps. More finds hardly any more ways.
const MOST_STEPS: u64 = 600;
/// A stride that ends within this many spacings of an earlier one is not followed up.
const GAP: f32 = 0.25;
/// A way that ends within this many spacings of its goal is not worth bettering.
pub(super) const NEAR_GOAL: f32 = 0.5;
/// A straight walk stands for some strides if it ends within this many spacings of the last.
const SAME_END: f32 = 0.15;
/// A way has at most this many bends.
const MOST_BENDS: usize = 4;
/// The cosines and sines of the turns from the line to the goal. From the side there are only the first two.
const TURNS: [[f32; 2]; 8] = {
    let half = std::f32::consts::FRAC_1_SQRT_2;
    [
        [1.0, 0.0],
        [-1.0, 0.0],
        [half, half],
        [half, -half],
        [0.0, 1.0],
        [0.0, -1.0],
        [-half, half],
        [-half, -half],
    ]
};

/// The points between the ends of a way.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Bends {
    points: [Vec3; MOST_BENDS],
    count: u8,
}

impl Bends {
    pub fn points(&self) -> &[Vec3] {
        &self.points[..self.count.into()]
    }

    fn push(&mut self, point: Vec3) -> Option<()> {
        *self.points.get_mut(usize::from(self.count))? = point;
        self.count += 1;
        Some(())
    }
}

/// A way that the body has made, in straight walks.
pub(super) struct Trail {
    /// The number of its start.
    pub start: usize,
    pub bends: Bends,
    pub end: Vec3,
}

#[derive(Clone, Copy, Debug)]
struct Footstep {
    state: State,
    at: Vec3,
    before: Option<u32>,
    start: usize,
}

/// Lists that are kept between searches only so that a search need not allocate.
#[derive(Debug, Default)]
pub(super) struct Scramble {
    goal: Vec3,
    steps: Vec<Footstep>,
    /// Strides to try: how far they would leave the body from the goal, their footstep and their turn.
    open: BinaryHeap<Reverse<(u32, u32, u8)>>,
    path: Vec<u32>,
}

/// There is nothing in it to keep.
impl Clone for Scramble {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl Scramble {
    pub fn begin(&mut self, goal: Vec3) {
        self.goal = goal;
        self.steps.clear();
        self.open.clear();
    }

    /// Lets the way start where the body stands.
    pub fn add_start(&mut self, walker: &Walker, start: usize) {
        self.add(walker, None, start);
    }

    fn add(&mut self, walker: &Walker, before: Option<u32>, start: usize) {
        let (at, index) = (walker.position(), self.steps.len() as u32);
        let gap = GAP * walker.plan.spacing;
        if self.steps.iter().any(|step| step.at.distance(at) < gap) {
            return;
        }
        let state = *walker.probe.state();
        self.steps.push(Footstep {
            state,
            at,
            before,
            start,
        });
        let is_side = walker.plan.view == View::Side;
        let turns = if is_side { 2 } else { TURNS.len() as u8 };
        for turn in 0..turns {
            let left = self.goal - self.aim(walker, at, turn);
            self.open
                .push(Reverse((left.length().to_bits(), index, turn)));
        }
    }

    fn aim(&self, walker: &Walker, from: Vec3, turn: u8) -> Vec3 {
        let stride = STRIDE * walker.plan.spacing;
        if turn == 0 && apart(from, self.goal) <= stride {
            return Vec3 {
                y: from.y,
                ..self.goal
            };
        }
        let ahead = level(self.goal - from).try_normalize().unwrap_or(Vec3::X);
        let [cos, sin] = TURNS[usize::from(turn)];
        from + (ahead * cos + Vec3::new(-ahead.z, 0.0, ahead.x) * sin) * stride
    }

    /// Tries first the strides that aim nearest to the goal.
    pub fn run(&mut self, walker: &mut Walker) -> Option<Trail> {
        let last_step = walker.probe.steps + MOST_STEPS;
        while walker.probe.steps < last_step {
            let Reverse((_, index, turn)) = self.open.pop()?;
            let from = self.steps[index as usize];
            walker.probe.resume(walker.world, &from.state);
            if walker.walk(self.aim(walker, from.at, turn)) == Stride::Falls {
                continue;
            }
            if walker.position().distance(self.goal) > NEAR_GOAL * walker.plan.spacing {
                self.add(walker, Some(index), from.start);
            } else if let Some(trail) = self.pull(walker, index) {
                return Some(trail);
            }
        }
        None
    }

    /// Straightens the way to where the body stands, which it has come to from this footstep.
    /// Each leg must hold at a walk and for a body that brakes.
    fn pull(&mut self, walker: &mut Walker, last: u32) -> Option<Trail> {
        let (end, steps) = (walker.position(), &self.steps);
        self.path.clear();
        self.path
            .extend(std::iter::successors(Some(last), |&index| {
                steps[index as usize].before
            }));
        let first = &steps[self.path.pop()? as usize];
        let (mut state, mut bends, mut left) = (first.state, Bends::default(), self.path.len() + 1);
        let near = SAME_END * walker.plan.spacing;
        loop {
            let point = |k: usize| {
                if k == 0 {
                    end
                } else {
                    steps[self.path[k - 1] as usize].at
                }
            };
            left = (0..left).find(|&k| {
                [Walker::walk, Walker::come_to_rest]
                    .into_iter()
                    .all(|pace| {
                        walker.probe.resume(walker.world, &state);
                        pace(walker, point(k)) != Stride::Falls
                            && walker.position().distance(point(k)) <= near
                    })
            })?;
            if left == 0 {
                return Some(Trail {
                    start: first.start,
                    bends,
                    end: walker.position(),
                });
            }
            bends.push(walker.position())?;
            state = *walker.probe.state();
        }
    }
}
