//! Between the world's coordinates and a part's own.

use crate::character::frame::Frame;
use crate::character::report::{Contact, Ground, Report};
use crate::character::state::narrow;
use crate::character::wish::{Manner, Wish};
use crate::math::Vec3;
use crate::world::{Placed, Pose};

/// A part's own coordinates: "in" is from the world to those, and "out" is back.
#[derive(Clone, Copy)]
pub(super) struct Coordinates {
    pub origin: [f64; 3],
    /// `None` if it is not turned.
    pub axes: Option<[[f64; 3]; 3]>,
}

impl Coordinates {
    #[inline(always)]
    pub fn new(pose: Pose, is_turned: bool) -> Self {
        Self {
            origin: widen(pose.position),
            axes: is_turned.then(|| pose.wide_axes()),
        }
    }

    #[inline(always)]
    fn turn_in(&self, vector @ [x, y, z]: [f64; 3]) -> [f64; 3] {
        let along = |axis: [f64; 3]| axis[0] * x + axis[1] * y + axis[2] * z;
        match self.axes {
            Some([first, second, third]) => [along(first), along(second), along(third)],
            None => vector,
        }
    }

    #[inline(always)]
    fn turn_out(&self, vector @ [x, y, z]: [f64; 3]) -> [f64; 3] {
        let Some(axes) = &self.axes else {
            return vector;
        };
        let sum = |k: usize| axes[0][k] * x + axes[1][k] * y + axes[2][k] * z;
        [sum(0), sum(1), sum(2)]
    }

    #[inline(always)]
    pub fn point_in(&self, [x, y, z]: [f64; 3]) -> [f64; 3] {
        self.turn_in([x - self.origin[0], y - self.origin[1], z - self.origin[2]])
    }

    #[inline(always)]
    pub fn point_out(&self, point: [f64; 3]) -> [f64; 3] {
        let [x, y, z] = self.turn_out(point);
        [x + self.origin[0], y + self.origin[1], z + self.origin[2]]
    }

    #[inline(always)]
    pub fn vector_in(&self, vector: Vec3) -> Vec3 {
        narrow(self.turn_in(widen(vector)))
    }

    #[inline(always)]
    pub fn vector_out(&self, vector: Vec3) -> Vec3 {
        narrow(self.turn_out(widen(vector)))
    }

    #[inline(always)]
    pub fn frame_in(&self, frame: &Frame) -> Frame {
        let [x, y, z] = frame.axes;
        Frame {
            axes: [self.vector_in(x), self.vector_in(y), self.vector_in(z)],
            is_identity: false,
        }
    }

    pub fn wish_in(&self, wish: &Wish, frame: &Frame, is_grounded: bool) -> Wish {
        // Rounding must not launch a body that means to stay on the ground.
        let stays = is_grounded && frame.to_local(wish.velocity).y <= 0.0;
        Wish {
            manner: if stays { Manner::Walk } else { wish.manner },
            velocity: self.vector_in(wish.velocity),
            displacement: self.vector_in(wish.displacement),
            ..*wish
        }
    }

    #[inline(always)]
    pub fn contact_out(&self, contact: &mut Contact, part: &Placed) {
        contact.point = narrow(self.point_out(widen(contact.point)));
        if self.axes.is_some() {
            contact.normal = self.vector_out(contact.normal);
        }
        contact.part = contact.part.and(Some(part.id));
    }

    #[inline(always)]
    pub fn report_out(&self, report: &mut Report, part: &Placed) {
        if let Ground::Walkable(contact) | Ground::Wedged(contact) | Ground::Steep(contact) =
            &mut report.ground
        {
            self.contact_out(contact, part);
        }
        if self.axes.is_some() {
            report.velocity = self.vector_out(report.velocity);
            report.wall = report.wall.map(|normal| self.vector_out(normal));
        }
        report.enclosed = report.enclosed.and(Some(part.id));
    }
}

#[inline(always)]
pub(super) fn widen(vector: Vec3) -> [f64; 3] {
    [vector.x.into(), vector.y.into(), vector.z.into()]
}
