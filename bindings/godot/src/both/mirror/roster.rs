//! The bodies in a space, and roughly where they are.

use super::*;

#[derive(Default)]
pub struct Roster {
    /// A seat without a walker is free.
    seats: Vec<Seat>,
    walkers: Vec<Weak<RefCell<Walker>>>,
    /// Every layer that a body is in, or has been.
    layers: u32,
}

/// A ball around a body and around where its next step is likely to take it.
#[derive(Clone, Copy, Default)]
pub struct Seat {
    pub centre: Vector,
    pub radius: f32,
    pub layers: u32,
    /// That of its last step.
    pub round: Option<u64>,
}

impl Seat {
    /// As much again for a body that sets off.
    pub fn reach(&self) -> Ball {
        (self.centre, 2.0 * self.radius)
    }
}

impl Roster {
    pub fn join(&mut self, walker: Weak<RefCell<Walker>>) -> usize {
        let free = self
            .walkers
            .iter()
            .position(|walker| walker.strong_count() == 0);
        let seat = free.unwrap_or_else(|| {
            self.seats.push(Seat::default());
            self.walkers.push(Weak::new());
            self.walkers.len() - 1
        });
        (self.seats[seat], self.walkers[seat]) = (Seat::default(), walker);
        seat
    }

    pub fn leave(&mut self, seat: usize) {
        (self.seats[seat], self.walkers[seat]) = (Seat::default(), Weak::new());
    }

    pub fn set(&mut self, index: usize, seat: Seat) {
        self.seats[index] = seat;
        self.layers |= seat.layers;
    }

    pub fn walkers(&self) -> impl Iterator<Item = Rc<RefCell<Walker>>> {
        self.walkers.iter().filter_map(Weak::upgrade)
    }

    /// Those that have not stepped in this round.
    pub(super) fn idle(&self, round: u64) -> Vec<Rc<RefCell<Walker>>> {
        let idle = self
            .seats
            .iter()
            .zip(&self.walkers)
            .filter(|(seat, _)| seat.round != Some(round));
        idle.filter_map(|(_, walker)| walker.upgrade()).collect()
    }

    /// False if no body has been in any of these layers.
    pub fn has_any_in(&self, mask: u32) -> bool {
        mask & self.layers != 0
    }

    /// Those in these layers that may touch a ball.
    pub fn near(
        &self,
        centre: Vector,
        radius: f32,
        mask: u32,
        but: Option<usize>,
    ) -> Vec<Rc<RefCell<Walker>>> {
        let is_near = |seat: &Seat| {
            let reach = radius + seat.radius;
            seat.layers & mask != 0 && seat.centre.distance_squared_to(centre) < reach * reach
        };
        let near = self
            .seats
            .iter()
            .enumerate()
            .filter(|&(k, seat)| is_near(seat) && Some(k) != but);
        near.filter_map(|(k, _)| self.walkers[k].upgrade())
            .collect()
    }

    pub(super) fn reaches(&self) -> Reaches {
        let taken = self.seats.iter().filter(|seat| seat.radius > 0.0);
        let mut balls: Vec<_> = taken.map(Seat::reach).collect();
        balls.sort_by(|a, b| a.0.x.total_cmp(&b.0.x));
        Reaches {
            largest: balls.iter().map(|ball| ball.1).fold(0.0, f32::max),
            balls,
        }
    }
}

/// What the bodies can reach in this tick.
pub struct Reaches {
    /// Sorted by x.
    pub balls: Vec<Ball>,
    largest: f32,
}

impl Reaches {
    pub fn touch(&self, (centre, radius): Ball) -> bool {
        let most = radius + self.largest;
        let first = self
            .balls
            .partition_point(|ball| ball.0.x < centre.x - most);
        let mut slab = self.balls[first..]
            .iter()
            .take_while(|ball| ball.0.x <= centre.x + most);
        slab.any(|ball| ball.0.distance_to(centre) <= radius + ball.1)
    }

    pub fn in_axes_of(&self, transform: &Transform) -> Vec<Ball> {
        let back = transform.affine_inverse();
        let factor = stretch(&back);
        self.balls
            .iter()
            .map(|&(centre, radius)| (back * centre, radius * factor))
            .collect()
    }
}
