//! A platform as it is drawn.

use surefoot::Vec3;
use surefoot_scene::{Runner, Space};

/// Where a platform's origin and axes are.
#[derive(Clone, Copy)]
pub struct Placing {
    pub origin: Vec3,
    axes: [Vec3; 3],
}

impl Placing {
    pub fn of<V: Space>(runner: &Runner<V>, platform: usize) -> Self {
        let pose = runner.platform_pose(platform);
        let origin = pose.position().to_vec3();
        // A long lever keeps the digits far from the world's origin.
        let lever = 1.0 + origin.length();
        let image = |axis: Vec3| {
            (pose.transform_point(V::from_vec3(axis * lever)).to_vec3() - origin) / lever
        };
        Self {
            origin,
            axes: [Vec3::X, Vec3::Y, Vec3::Z].map(image),
        }
    }

    pub fn vector(&self, vector: Vec3) -> Vec3 {
        self.axes[0] * vector.x + self.axes[1] * vector.y + self.axes[2] * vector.z
    }

    /// A `share` of the way, from 0 to 1, to `next`.
    pub fn lerp(self, next: Self, share: f32) -> Self {
        Self {
            origin: self.origin.lerp(next.origin, share),
            axes: [0, 1, 2].map(|axis| self.axes[axis].lerp(next.axes[axis], share)),
        }
    }
}
