//! Where a platform is, and how it moves in a tick.

use surefoot::Vec3;

use super::Point;
use crate::scenario::Key;

const AXES: [Point; 3] = [
    Point([1.0, 0.0, 0.0]),
    Point([0.0, 1.0, 0.0]),
    Point([0.0, 0.0, 1.0]),
];
/// A tilt of fewer radians than this is the rounding of a turn about up.
const UNTILTED: f64 = 1e-6;

#[derive(Clone, Copy)]
#[doc(hidden)]
pub struct Place {
    origin: Point,
    /// Where its own three axes point.
    axes: [Point; 3],
}

impl Default for Place {
    fn default() -> Self {
        Self {
            origin: Point::default(),
            axes: AXES,
        }
    }
}

impl Place {
    pub fn new(key: &Key, turning_axes: [Vec3; 3]) -> Self {
        let turns = turning_axes.into_iter().zip(key.angles()).rev();
        let turns = turns.filter(|&(_, degrees)| degrees != 0.0);
        let axes = turns.fold(AXES, |axes, (about, degrees)| {
            axes.map(|axis| axis.turned(Point::from(about).unit(), degrees.into()))
        });
        Self {
            origin: key.position.into(),
            axes,
        }
    }

    /// A direction of its own, in the world.
    pub fn turn(&self, Point([x, y, z]): Point) -> Point {
        self.axes[0] * x + self.axes[1] * y + self.axes[2] * z
    }

    pub fn world(&self, local: Point) -> Point {
        self.origin + self.turn(local)
    }

    pub fn local(&self, world: Point) -> Point {
        Point(self.axes.map(|axis| (world - self.origin).dot(axis)))
    }
}

/// By default, none.
#[derive(Clone, Copy, Default)]
pub(super) struct Motion {
    pub from: Place,
    pub to: Place,
    /// How far its surface moves on it, in the world's axes.
    pub flow: Point,
}

impl Motion {
    /// Where a point that is fixed to the platform ends up.
    pub fn carry(&self, point: Point) -> Point {
        self.to.world(self.from.local(point))
    }

    /// About the radians by which it turns.
    pub fn turn(&self) -> f64 {
        let swings = (0..3).map(|axis| (self.to.axes[axis] - self.from.axes[axis]).length());
        swings.fold(0.0, f64::max)
    }

    /// The radians by which it tips the unit vector `up` over.
    pub fn tilt(&self, up: Point) -> f64 {
        let origin = self.from.origin;
        let tilt = (self.carry(origin + up) - self.carry(origin) - up).length();
        if tilt > UNTILTED { tilt } else { 0.0 }
    }
}
