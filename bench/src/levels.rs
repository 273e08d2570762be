//! The levels that are walked and looked through, and the random crowds in them.

use std::path::Path;

use anyhow::{Context, Result};
use fastrand::Rng;
use surefoot::{Mesh, Part, Quat, Vec3, World};
use surefoot_scene::scenario::Block;
use surefoot_scene::{Face, RandomCrowd, Scenario, Stage, bounds, demo};

use crate::SEED;

/// How far the pen reaches past the level: its floor lies just below, and its roof is out of reach.
const PEN_BELOW: Vec3 = Vec3::new(2.0, 0.5, 2.0);
const PEN_ABOVE: Vec3 = Vec3::new(2.0, 6.0, 2.0);
/// The side of a cell of coarse ground, in metres, and the share of cells that hold a hut.
const COARSE_CELL: f32 = 4.0;
const HUT_CHANCE: f32 = 0.1;

/// Fixed geometry in metres, with y up.
pub struct Level {
    pub name: String,
    pub faces: Vec<Face>,
}

impl Level {
    pub fn load(path: &Path) -> Result<Self> {
        let mut scenario = Scenario::default();
        scenario.level.file = Some(path.into());
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        Ok(Self {
            name: name.split('.').next().unwrap_or_default().into(),
            faces: Stage::load(&scenario)?.level.solid,
        })
    }

    /// Without its platforms.
    pub fn demo() -> Self {
        Self {
            name: "demo".into(),
            faces: demo::level(SEED).level.triangles,
        }
    }

    /// A square of hills with huts on them, of about so many square metres and alike at any size.
    pub fn coarse(area: f32) -> Result<Self> {
        let cells = (area.sqrt() / COARSE_CELL).round() as usize;
        let mut faces = hills([0, 0], cells, COARSE_CELL);
        let hut = faces_of(Mesh::cuboid([2.5, 5.0, 2.5])?)?;
        for cell in 0..cells * cells {
            // By its place, so that a smaller square is a corner of a larger one.
            let place = [cell % cells, cell / cells];
            let mut random = Rng::with_seed(SEED ^ (place[0] << 32 | place[1]) as u64).fork();
            if random.f32() < HUT_CHANCE {
                let [x, z] = place.map(|k| (k as f32 + 0.5) * COARSE_CELL);
                let turn = Quat::from_axis_angle(Vec3::Y, 90.0 * random.f32());
                let place = |corner: Vec3| turn * corner + on_hills(x, z);
                faces.extend(hut.iter().map(|face| face.map(place)));
            }
        }
        Ok(Self {
            name: "coarse ground".into(),
            faces,
        })
    }

    /// A crowd that runs and jumps at random, in a pen so that nobody falls for ever.
    pub fn with_crowd(&self, count: usize, seconds: f64) -> Result<Scenario> {
        let mut scenario = Scenario::default();
        scenario.level.triangles.clone_from(&self.faces);
        scenario.seconds = seconds;
        let added = RandomCrowd::new(count, SEED).add_to(&mut scenario);
        added.with_context(|| format!("cannot fill {}", self.name))?;
        let (low, high) = bounds(&self.faces).context("the level is empty")?;
        scenario.level.boxes.push(Block {
            min: low - PEN_BELOW,
            max: high + PEN_ABOVE,
        });
        scenario.level.triangles = Stage::load(&scenario)?.level.solid;
        scenario.level.boxes.clear();
        Ok(scenario)
    }
}

/// A square patch of one endless, walkable landscape, from the cell `first` on.
pub fn hills(first: [usize; 2], cells: usize, cell: f32) -> Vec<Face> {
    let corner =
        |i: usize, j: usize| on_hills((first[0] + i) as f32 * cell, (first[1] + j) as f32 * cell);
    let halves = |k: usize| {
        let (i, j) = (k % cells, k / cells);
        let [a, b, c, d] = [
            corner(i, j),
            corner(i, j + 1),
            corner(i + 1, j + 1),
            corner(i + 1, j),
        ];
        [[a, b, c], [a, c, d]]
    };
    (0..cells * cells).flat_map(halves).collect()
}

fn on_hills(x: f32, z: f32) -> Vec3 {
    let rolling = 1.5 * (0.13 * x).sin() * (0.11 * z).cos();
    let bumps = 0.1 * (1.3 * x + 0.4 * z).sin() * (1.1 * z).sin();
    Vec3::new(x, rolling + bumps, z)
}

pub fn faces_of(mesh: Mesh) -> Result<Vec<Face>> {
    let mut world = World::new();
    let part = world.add(Part::new(mesh))?;
    Ok(world.triangles(part))
}

pub fn mesh_of(faces: &[Face]) -> Result<Mesh> {
    let triangles: Vec<_> = (0..faces.len() as u32)
        .map(|k| [3 * k, 3 * k + 1, 3 * k + 2])
        .collect();
    Ok(Mesh::from_triangles(faces.as_flattened(), &triangles)?)
}

pub fn world_of(faces: &[Face]) -> Result<World> {
    let mut world = World::new();
    world.add(Part::new(mesh_of(faces)?))?;
    Ok(world)
}
