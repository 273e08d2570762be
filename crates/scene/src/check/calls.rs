//! Waiting for doors and lifts, and telling apart the ground near them by where they stand.

use surefoot::Poses;

use super::explore::{Place, Search, Spot};
use super::grid::Cell;
use super::machines::Machine;
use super::moves::Plan;
use super::setting::Setting;
use crate::Space;

/// A cell is searched with its nearest machines at each of their stops, while that makes no more than
/// this many arrangements: every further machine would multiply the work.
const MOST_ARRANGEMENTS: usize = 32;

/// Where all the machines stand.
#[derive(Clone)]
pub(super) struct Arrangement<V: Space> {
    /// For each machine.
    pub stops: Vec<u8>,
    /// The same, as the body last saw it.
    pub poses: Poses<V>,
}

impl<V: Space> Setting<V> {
    /// The machines that matter in a cell, nearest first, and how many ways they can stand.
    pub fn machines_near(&self, cell: Cell) -> (Vec<usize>, usize) {
        let gaps = |index: usize| self.machines[index].gaps([cell; 2]);
        let mut near: Vec<_> = (0..self.machines.len())
            .filter(|&index| gaps(index)[0] <= self.reach)
            .collect();
        near.sort_by_key(|&index| gaps(index)[0].saturating_add(gaps(index)[1]));
        let mut arrangements = 1;
        near.retain(|&index| {
            let with_it = arrangements * self.machines[index].stops.len();
            let fits = with_it <= MOST_ARRANGEMENTS;
            arrangements = if fits { with_it } else { arrangements };
            fits
        });
        (near, arrangements)
    }

    /// A cell, with each machine at the stop that `stop_of` gives for its index.
    pub fn spot(&self, cell: Cell, stop_of: impl Fn(usize) -> u8) -> Spot {
        let digit = |number: u32, index: usize| {
            number * self.machines[index].stops.len() as u32 + u32::from(stop_of(index))
        };
        (cell, self.machines_near(cell).0.into_iter().fold(0, digit))
    }

    /// Whether a machine may touch a body in this cell.
    fn is_in_the_way(&self, machine: &Machine, cell: Cell) -> bool {
        // A radius is under one cell across, and both cells are rounded.
        const ROUNDING: u32 = 2;
        let [across, up] = machine.gaps([cell; 2]);
        across <= ROUNDING && up <= ROUNDING + (self.body.height() / self.grid.height) as u32
    }

    /// Whether a move can be counted on as a way back: not if it takes a platform that runs only once.
    pub fn can_repeat(&self, plan: Plan) -> bool {
        match plan {
            Plan::Call { machine, leg } => self.machines[machine].legs[leg].repeats,
            _ => true,
        }
    }
}

impl<V: Space> Search<'_, V> {
    /// The waits to try from a place. One that leaves the body untouched in a known spot is linked without trying.
    pub fn calls(&mut self, from: u32) -> Vec<Plan> {
        let (setting, mut plans) = (self.setting, Vec::new());
        let Place {
            position,
            arrangement,
            ..
        } = &self.places[from as usize];
        let (cell, stops) = (setting.grid.cell(*position), &arrangement.stops);
        for index in setting.machines_near(cell).0 {
            let machine = &setting.machines[index];
            let legs = machine.legs.iter().enumerate();
            for (number, leg) in legs.filter(|(_, leg)| leg.from == stops[index]) {
                let stop_of = |other| if other == index { leg.to } else { stops[other] };
                match self.spots.get(&setting.spot(cell, stop_of)) {
                    Some(&to) if !setting.is_in_the_way(machine, cell) => {
                        self.links.extend(leg.repeats.then_some([from, to]));
                    }
                    _ => plans.push(Plan::Call {
                        machine: index,
                        leg: number,
                    }),
                }
            }
        }
        plans
    }
}
