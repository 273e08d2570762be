//! A loaded 3D level.

use std::collections::HashMap;

use surefoot::{Axes, Vec3};

use crate::chooser::Choice;
use crate::contents::{Item, Role};
use crate::error::Fault;
use crate::hull::hull;
use crate::limits::Budget;
use crate::points::{NamedPoint, PointError};

/// A level's colliding triangles, with every node's transform applied, in the file's own unit.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Level {
    /// The corners, all finite. Some may belong to no triangle.
    pub vertices: Vec<Vec3>,
    /// What is solid, as indices into `vertices`. The winding means nothing, and some triangles may have no area.
    pub triangles: Vec<[u32; 3]>,
    /// What the selection named as one-way, in the same form.
    pub one_way: Vec<[u32; 3]>,
    /// The tag of each of the `triangles`; empty if all are 0.
    pub tags: Vec<u32>,
    /// The same for `one_way`.
    pub one_way_tags: Vec<u32>,
    /// A glTF's named nodes that have no mesh, and its triggers, in the scene's order.
    pub points: Vec<NamedPoint<Vec3>>,
    /// What became of each node that has a mesh, a collider or a trigger.
    pub contents: Vec<Item>,
    /// The axes that the format prescribes: [`Axes::GLTF`] for glTF, `None` for OBJ.
    /// To place the level in a game, ask [`Level::axes_in`] instead.
    pub axes: Option<Axes>,
}

impl Level {
    /// How many triangles it has, solid and one-way together.
    pub fn triangle_count(&self) -> usize {
        self.triangles.len() + self.one_way.len()
    }

    /// Where the one of the [`points`](Self::points) that is called `name`, or `Parent/name`, is.
    ///
    /// # Errors
    /// If there is none, or more than one.
    pub fn point(&self, name: &str) -> Result<Vec3, PointError> {
        NamedPoint::find(&self.points, name)
    }

    /// The area of all triangles, one side each, in the unit squared.
    pub fn area(&self) -> f64 {
        let area = |triangle: [Vec3; 3]| {
            let [x, y, z] = doubled_normal(triangle);
            (x * x + y * y + z * z).sqrt() / 2.0
        };
        self.corners().map(area).sum()
    }

    /// The least and the greatest corner of the box around the triangles; `None` if there are none.
    pub fn bounds(&self) -> Option<(Vec3, Vec3)> {
        let boxes = self.corners().flatten().map(|point| (point, point));
        boxes.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))
    }

    /// The axes to [`convert`](Level::convert) from, for a game in the axes `game`, when the user names none.
    ///
    /// An OBJ is taken to be in the game's axes. A glTF lands where importers put it: Godot, Bevy and three.js
    /// keep its coordinates, although its models face +Z and their cameras -Z; Blender only stands it upright;
    /// Unity mirrors x; and Unreal swaps y and z.
    pub fn axes_in(&self, game: Axes) -> Axes {
        match self.axes {
            Some(Axes::GLTF) if game == Axes::UNREAL => {
                Axes::new(Vec3::Y, Vec3::X, Vec3::Z).expect("they are square to each other")
            }
            Some(Axes::GLTF) if game != Axes::GLTF && game != Axes::UNITY => Axes::Y_UP,
            own => own.unwrap_or(game),
        }
    }

    /// Multiplies every length by `scale`, and turns the up, forward and right of `from` into those of `to`.
    pub fn convert(&mut self, scale: f32, from: Axes, to: Axes) {
        let points = self.points.iter_mut().map(|point| &mut point.position);
        for vertex in self.vertices.iter_mut().chain(points) {
            let turned = to.right() * vertex.dot(from.right())
                + to.up() * vertex.dot(from.up())
                + to.forward() * vertex.dot(from.forward());
            *vertex = turned * scale;
        }
        // What the format prescribes no longer holds, and the level must not be turned a second time.
        self.axes = None;
    }

    /// The corners of each triangle: the solid ones, then the one-way ones.
    pub fn corners(&self) -> impl Iterator<Item = [Vec3; 3]> {
        let triangles = self.triangles.iter().chain(&self.one_way);
        triangles.map(|triangle| triangle.map(|index| self.vertices[index as usize]))
    }

    pub(crate) fn extend(&mut self, choice: Choice, more: impl Iterator<Item = [u32; 3]>) {
        let (triangles, tags) = match choice.role {
            Role::Solid => (&mut self.triangles, &mut self.tags),
            Role::OneWay => (&mut self.one_way, &mut self.one_way_tags),
        };
        let before = triangles.len();
        triangles.extend(more);
        if choice.tag != 0 || !tags.is_empty() {
            tags.resize(before, 0);
            tags.resize(triangles.len(), choice.tag);
        }
    }
}

/// Triangles that are not yet part of a level.
#[derive(Default)]
pub(crate) struct Soup {
    pub vertices: Vec<Vec3>,
    pub triangles: Vec<[u32; 3]>,
}

impl Soup {
    /// Its convex hull, with only the vertices that this needs.
    pub fn hull(&self, work: &mut Budget) -> Result<Self, Fault> {
        let mut triangles = hull(&self.vertices, &self.triangles, work)?;
        let (mut vertices, mut new_indices) = (Vec::new(), HashMap::new());
        for corner in triangles.as_flattened_mut() {
            *corner = *new_indices.entry(*corner).or_insert_with(|| {
                vertices.push(self.vertices[*corner as usize]);
                vertices.len() as u32 - 1
            });
        }
        Ok(Self {
            vertices,
            triangles,
        })
    }
}

/// A triangle's normal, as long as twice its area; in f64, where no product of two f32 overflows.
pub(crate) fn doubled_normal(triangle: [Vec3; 3]) -> [f64; 3] {
    let [a, b, c] = triangle.map(|point| point.to_array().map(f64::from));
    let [u, v] = [b, c].map(|end| [end[0] - a[0], end[1] - a[1], end[2] - a[2]]);
    [
        u[1] * v[2] - u[2] * v[1],
        u[2] * v[0] - u[0] * v[2],
        u[0] * v[1] - u[1] * v[0],
    ]
}
