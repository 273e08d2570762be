//! Rapier's `KinematicCharacterController`, with the glue that a game writes around it.

mod walker;

use anyhow::Result;
use driver::{Controller, Input, Mesh, Mode, Scenario, State};
use rapier3d::{self as engine, prelude::*};

use walker::{Walker, capsule};

fn main() -> Result<()> {
    driver::main::<Rapier>()
}

struct Rapier {
    world: PhysicsWorld,
    platforms: Vec<Platform>,
    walkers: Vec<Walker>,
}

/// A collider, and where the current step takes it.
struct Platform {
    collider: ColliderHandle,
    from: driver::Pose,
    to: driver::Pose,
}

impl Controller for Rapier {
    fn new(scenario: &Scenario, mode: Mode) -> Result<Self> {
        let mut world = PhysicsWorld::new();
        world.insert_collider(trimesh(&scenario.level)?, None);
        let mut platforms = Vec::new();
        for platform in &scenario.platforms {
            let start = platform.pose(0.0);
            let shape = trimesh(&platform.mesh)?.position(pose(&start));
            platforms.push(Platform {
                collider: world.insert_collider(shape, None),
                from: start,
                to: start,
            });
        }
        // A step is what brings the query structures up to date.
        world.step();
        let queries = world.query_pipeline();
        let walkers = scenario
            .characters
            .iter()
            .map(|c| Walker::new(scenario, c, capsule(c), mode, &queries))
            .collect();
        Ok(Self {
            world,
            platforms,
            walkers,
        })
    }

    fn move_platforms(&mut self, poses: &[driver::Pose]) {
        for (platform, next) in self.platforms.iter_mut().zip(poses) {
            (platform.from, platform.to) = (platform.to, *next);
            self.world.colliders[platform.collider].set_position(pose(next));
        }
        self.world.step();
    }

    fn step(&mut self, character: usize, input: Input) -> State {
        let walker = &mut self.walkers[character];
        let ridden = self
            .platforms
            .iter()
            .find(|p| walker.grounded && Some(p.collider) == walker.floor);
        if let Some(Platform { from, to, .. }) = ridden {
            walker.feet += Vector::from(from.carry(to, walker.feet.into()));
        }
        walker.step(&self.world.query_pipeline(), input)
    }
}

fn vector(array: [f32; 3]) -> Vector {
    array.into()
}

fn array(vector: Vector) -> [f32; 3] {
    vector.into()
}

fn trimesh(mesh: &Mesh) -> Result<ColliderBuilder> {
    let vertices = mesh.vertices.iter().copied().map(Vector::from).collect();
    let flags = TriMeshFlags::DELETE_DEGENERATE_TRIANGLES;
    Ok(ColliderBuilder::trimesh_with_flags(
        vertices,
        mesh.triangles.clone(),
        flags,
    )?)
}

fn pose(pose: &driver::Pose) -> Pose {
    Pose::new(pose.position.into(), Vector::Y * pose.yaw)
}
