//! A loaded 3D level.

use surefoot::{Axes, Vec3};

/// A level's triangles in one soup, with every node's transform applied, in the file's own unit.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Level {
    /// The corners, all finite. Some may belong to no triangle.
    pub vertices: Vec<Vec3>,
    /// Indices into `vertices`. The winding means nothing, and some triangles may have no area.
    pub triangles: Vec<[u32; 3]>,
    /// The axes that the format prescribes: [`Axes::GLTF`] for glTF, `None` for OBJ.
    /// To place the level in a game, ask [`Level::axes_in`] instead.
    pub axes: Option<Axes>,
}

impl Level {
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
    /// and Unity mirrors x.
    pub fn axes_in(&self, game: Axes) -> Axes {
        match self.axes {
            Some(Axes::GLTF) if game != Axes::GLTF && game != Axes::UNITY => Axes::Y_UP,
            own => own.unwrap_or(game),
        }
    }

    /// Multiplies every length by `scale`, and turns the up, forward and right of `from` into those of `to`.
    pub fn convert(&mut self, scale: f32, from: Axes, to: Axes) {
        for vertex in &mut self.vertices {
            let turned = to.right() * vertex.dot(from.right())
                + to.up() * vertex.dot(from.up())
                + to.forward() * vertex.dot(from.forward());
            *vertex = turned * scale;
        }
        // What the format prescribes no longer holds, and the level must not be turned a second time.
        self.axes = None;
    }

    fn corners(&self) -> impl Iterator<Item = [Vec3; 3]> {
        self.triangles
            .iter()
            .map(|triangle| triangle.map(|index| self.vertices[index as usize]))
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
