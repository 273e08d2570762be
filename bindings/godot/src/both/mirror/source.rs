//! What every kind of collider gives the mirror.

use std::collections::HashMap;
use std::rc::Rc;

use surefoot::Mesh;

use super::*;
use crate::watch::Edition;

/// A centre and a radius.
pub type Ball = (Vector, f32);

/// A ball around a box that has this transform.
pub fn ball_around([low, high]: [Vector; 2], transform: &Transform) -> Ball {
    let half = turned_half(transform, (high - low) / 2.0);
    (*transform * ((low + high) / 2.0), half.length())
}

pub fn touch(a: Ball, b: Ball) -> bool {
    a.0.distance_squared_to(b.0) <= (a.1 + b.1) * (a.1 + b.1)
}

/// A node's shapes, in its own axes.
pub trait Source {
    /// Lists what has changed since the last poll.
    fn poll(&mut self, meshes: &mut Meshes, edits: &mut Vec<Edit>) -> Result;

    /// The same, at least within these balls, which are in the node's axes.
    fn poll_near(&mut self, _balls: &[Ball], meshes: &mut Meshes, edits: &mut Vec<Edit>) -> Result {
        self.poll(meshes, edits)
    }

    /// Whether it has so many pieces that `poll_near` is worth it.
    fn is_wide(&self) -> bool {
        false
    }

    /// Whether it may gain pieces anywhere, and not only around those that it has.
    fn is_grid(&self) -> bool {
        false
    }

    /// About how long a poll takes, in those of one shape.
    fn cost(&self) -> usize {
        1
    }
}

/// Which of a node's shapes or cells something comes from.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Slot {
    Shape(i32),
    Cell(Cell),
}

/// All that a slot holds from now on.
pub struct Edit {
    pub slot: Slot,
    pub pieces: Vec<Piece>,
}

impl Edit {
    pub fn shape(index: i32, pieces: Vec<Piece>) -> Self {
        Self {
            slot: Slot::Shape(index),
            pieces,
        }
    }
}

/// What becomes one part. In no layer it blocks nothing, but is polled when a body comes near.
#[derive(Clone)]
pub struct Piece {
    pub mesh: Mesh<V>,
    pub local: Transform,
    pub layers: u32,
    pub one_way: bool,
    /// The velocity of its surface, in the world's axes.
    pub belt: Vector,
    /// Whether it stands for an endless plane.
    pub is_boundless: bool,
}

impl Piece {
    pub fn of(
        shape: &Gd<Shape>,
        local: Transform,
        layers: u32,
        one_way: bool,
        meshes: &mut Meshes,
    ) -> Result<Option<Self>> {
        let is_boundless = shape.get_class().begins_with("WorldBoundary");
        let piece = |mesh| Self {
            mesh,
            local,
            layers,
            one_way,
            belt: Vector::ZERO,
            is_boundless,
        };
        Ok(meshes.get(shape, one_way)?.map(piece))
    }

    /// The lowest and highest corners of a box around it, when its node has this transform.
    pub fn bounds(&self, node: &Transform) -> Option<[Vector; 2]> {
        let ([low, high], whole) = (self.mesh.bounds()?.map(gd), *node * self.local);
        let (centre, half) = (
            whole * ((low + high) / 2.0),
            turned_half(&whole, (high - low) / 2.0),
        );
        Some([centre - half, centre + half])
    }
}

type Made = (Edition, Option<Mesh<V>>);

/// One mesh for each shape, however many nodes use it.
pub struct Meshes {
    pub watch: Rc<Watch>,
    /// By the shape, and whether it is one-way.
    known: HashMap<(InstanceId, bool), Made>,
    /// How many have come since those of freed shapes were last dropped.
    added: usize,
}

impl Meshes {
    pub fn new(watch: Rc<Watch>) -> Self {
        Self {
            watch,
            known: HashMap::new(),
            added: 0,
        }
    }

    fn get(&mut self, shape: &Gd<Shape>, one_way: bool) -> Result<Option<Mesh<V>>> {
        let edition = self.watch.edition(shape);
        let key = (edition.id, one_way);
        if let Some((_, mesh)) = self.known.get(&key).filter(|known| known.0 == edition) {
            return Ok(mesh.clone());
        }
        let mesh = mesh_of(shape, one_way)
            .map_err(|fault| format!("its {}: {}", shape.get_class(), fault.0))?;
        self.known.insert(key, (edition, mesh.clone()));
        self.added += 1;
        if 2 * self.added > self.known.len() {
            self.known.retain(|(id, _), _| id.lookup_validity());
            self.added = 0;
        }
        Ok(mesh)
    }
}
