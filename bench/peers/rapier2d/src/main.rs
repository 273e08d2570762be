//! Rapier's `KinematicCharacterController` in 2D. It reads the scenarios of the 3D drivers and ignores z.
//!
//! A face whose last corner is repeated is a segment. Two variables choose the shapes:
//! - `COLLIDERS`: `polyline` (the segments as one collider), `segments` (a collider for each), or
//!   `blocks` (each segment is the diagonal of a box, and each other face a triangle).
//! - `BODY`: `capsule` or `box`.

#[path = "../../rapier/src/walker.rs"]
mod walker;

use std::env;

use anyhow::{Context, Result, bail, ensure};
use driver::{Character, Controller, Input, Mesh, Mode, Scenario, State};
use rapier2d::{self as engine, prelude::*};

use walker::{Walker, capsule};

fn main() -> Result<()> {
    driver::main::<Rapier>()
}

struct Rapier {
    world: PhysicsWorld,
    walkers: Vec<Walker>,
}

impl Controller for Rapier {
    fn new(scenario: &Scenario, mode: Mode) -> Result<Self> {
        ensure!(
            scenario.platforms.is_empty(),
            "there are no platforms in 2D"
        );
        let mut world = PhysicsWorld::new();
        for collider in colliders(&scenario.level)? {
            world.insert_collider(collider, None);
        }
        // A step is what brings the query structures up to date.
        world.step();
        let body = match env::var("BODY").context("BODY")?.as_str() {
            "capsule" => capsule,
            "box" => upright_box,
            other => bail!("unknown BODY `{other}`"),
        };
        let queries = world.query_pipeline();
        let walker = |c| Walker::new(scenario, c, body(c), mode, &queries);
        let walkers = scenario.characters.iter().map(walker).collect();
        Ok(Self { world, walkers })
    }

    fn move_platforms(&mut self, _: &[driver::Pose]) {
        unreachable!("scenarios with platforms are refused")
    }

    fn step(&mut self, character: usize, input: Input) -> State {
        self.walkers[character].step(&self.world.query_pipeline(), input)
    }
}

fn colliders(level: &Mesh) -> Result<Vec<ColliderBuilder>> {
    let points: Vec<Vector> = level.vertices.iter().copied().map(vector).collect();
    let faces = level
        .triangles
        .iter()
        .map(|face| face.map(|k| points[k as usize]));
    let block = |[a, b, c]: [Vector; 3]| {
        if b == c {
            let half = (b - a).abs() / 2.0;
            ColliderBuilder::cuboid(half.x, half.y).translation((a + b) / 2.0)
        } else {
            ColliderBuilder::triangle(a, b, c)
        }
    };
    Ok(match env::var("COLLIDERS").context("COLLIDERS")?.as_str() {
        "polyline" => {
            let ends = level.triangles.iter().map(|&[a, b, _]| [a, b]).collect();
            vec![ColliderBuilder::polyline(points, Some(ends))]
        }
        "segments" => faces
            .map(|[a, b, _]| ColliderBuilder::segment(a, b))
            .collect(),
        "blocks" => faces.map(block).collect(),
        other => bail!("unknown COLLIDERS `{other}`"),
    })
}

fn upright_box(character: &Character) -> (SharedShape, Vector) {
    let half_height = character.height / 2.0;
    (
        SharedShape::cuboid(character.radius, half_height),
        Vector::Y * half_height,
    )
}

fn vector([x, y, _]: [f32; 3]) -> Vector {
    Vector::new(x, y)
}

fn array(vector: Vector) -> [f32; 3] {
    [vector.x, vector.y, 0.0]
}
