//! The character's own axes, in which y is up. The solver works in these alone.

use crate::math::Vec3;

#[derive(Clone, Debug)]
pub(crate) struct Frame {
    /// The frame's x, y and z in the world's coordinates.
    pub axes: [Vec3; 3],
    /// Up is +y, so there is nothing to turn.
    pub is_identity: bool,
}

impl Frame {
    pub const IDENTITY: Self = Self {
        axes: [Vec3::X, Vec3::Y, Vec3::Z],
        is_identity: true,
    };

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
    pub fn to_local(&self, v: Vec3) -> Vec3 {
        if self.is_identity {
            v
        } else {
            self.measure(v.x, v.y, v.z)
        }
    }

    #[inline(always)]
    pub fn to_world(&self, v: Vec3) -> Vec3 {
        if self.is_identity {
            v
        } else {
            self.combine(v.x, v.y, v.z)
        }
    }

    // These two are out of line so that the compiler does not work them out for a frame that needs no turning.

    #[inline(never)]
    fn measure(&self, x: f32, y: f32, z: f32) -> Vec3 {
        let v = Vec3::new(x, y, z);
        Vec3::new(
            self.axes[0].dot(v),
            self.axes[1].dot(v),
            self.axes[2].dot(v),
        )
    }

    #[inline(never)]
    fn combine(&self, x: f32, y: f32, z: f32) -> Vec3 {
        self.axes[0] * x + self.axes[1] * y + self.axes[2] * z
    }
}
