//! The little that differs between running in 2D and in 3D.

use surefoot::{Config, Mesh, Pose, Vec2, Vec3, Vector};

use crate::Scenario;
use crate::faces::Face;
use crate::scenario::{Actor, Key};

/// [`Vec2`] or [`Vec3`], as the parameter of a [`Runner`](super::Runner).
pub trait Space: Vector {
    #[doc(hidden)]
    fn mesh(faces: &[Face]) -> Result<Mesh<Self>, surefoot::Error>;

    #[doc(hidden)]
    fn pose(key: &Key, axes: [Vec3; 3]) -> Pose<Self>;
}

impl Space for Vec3 {
    fn mesh(faces: &[Face]) -> Result<Mesh, surefoot::Error> {
        let triangles: Vec<[u32; 3]> = (0..faces.len() as u32)
            .map(|face| [0, 1, 2].map(|corner| 3 * face + corner))
            .collect();
        Mesh::from_triangles(faces.as_flattened(), &triangles)
    }

    fn pose(key: &Key, axes: [Vec3; 3]) -> Pose {
        Pose::new(key.position, key.rotation(axes))
    }
}

impl Space for Vec2 {
    fn mesh(faces: &[Face]) -> Result<Mesh<Self>, surefoot::Error> {
        let ends = |&[from, to, _]: &Face| [from, to].map(Self::from_vec3);
        Mesh::from_segments(&faces.iter().map(ends).collect::<Vec<_>>())
    }

    fn pose(key: &Key, [yaw_axis, ..]: [Vec3; 3]) -> Pose<Self> {
        Pose::at(Self::from_vec3(key.position)).turned(key.yaw * yaw_axis.z)
    }
}

impl Scenario {
    /// The library's settings for the body of one of its characters.
    pub fn config(&self, actor: &Actor) -> Config {
        let in_crowd = |config: Config| {
            let config = config.solid(actor.solid).strength(actor.strength);
            config
                .body_layers(actor.body_layers)
                .body_mask(actor.body_mask)
        };
        if self.is_top_down() {
            return in_crowd(Config::top_down(actor.radius));
        }
        let config = in_crowd(Config::default())
            .radius(actor.radius)
            .height(actor.height)
            .max_slope(actor.max_slope)
            .step_height(actor.step_height)
            .gravity(self.gravity)
            .flat_foot(actor.flat_foot)
            .keep_head(actor.keep_head)
            .corner_nudge(actor.corner_nudge)
            .speed_along_slope(actor.speed_along_slope);
        let config = actor.max_drop.map_or(config, |drop| config.max_drop(drop));
        (actor.corner_radius).map_or(config, |radius| config.corner_radius(radius))
    }
}
