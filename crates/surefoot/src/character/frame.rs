//! The character's own axes, in which y is up. The solver works in these alone.

use crate::math::Vec3;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Frame {
    /// The frame's x, y and z in the world's coordinates.
    pub axes: [Vec3; 3],
    /// Up is +y, so there is nothing to turn.
    pub is_identity: bool,
}

impl Frame {
    /// `up` is a unit vector. If its z is 0 so is that of the frame's x, which keeps 2D in its plane.
    pub fn new(up: Vec3) -> Self {
        let across = if up.z.abs() < 0.7 { Vec3::Z } else { Vec3::X };
        let x = up.cross(across).normalize_or(Vec3::X);
        Self {
            axes: [x, up, x.cross(up)],
            is_identity: up == Vec3::Y,
        }
    }

    #[inline(always)]
    pub fn to_local(self, v: Vec3) -> Vec3 {
        let [x, y, z] = self.axes;
        if self.is_identity {
            v
        } else {
            Vec3::new(x.dot(v), y.dot(v), z.dot(v))
        }
    }

    #[inline(always)]
    pub fn to_world(self, v: Vec3) -> Vec3 {
        let [x, y, z] = self.axes;
        if self.is_identity {
            v
        } else {
            x * v.x + y * v.y + z * v.z
        }
    }
}
