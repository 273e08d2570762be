//! Where the default scene puts each mesh.

use surefoot::Vec3;

use super::buffers::Buffers;
use super::item;
use super::schema::{Attributes, Document, Node};
use crate::level::error::Fault;
use crate::level::json::Whole;
use crate::level::limits;
use crate::level::mesh::Level;

/// One node's use of a mesh.
pub struct Placement<'a> {
    pub mesh: Whole,
    /// The node's own weights for the mesh's morph targets.
    pub weights: Option<&'a [f32]>,
    pub copies: usize,
    node: u32,
    transform: Affine,
    instances: Option<&'a Attributes>,
}

pub fn placements(document: &Document) -> Result<Vec<Placement<'_>>, Fault> {
    let nodes = &document.nodes;
    let mut roots = roots(nodes)?;
    if document.scene.is_some() || !document.scenes.is_empty() {
        roots.clone_from(
            &item(
                &document.scenes,
                document.scene.unwrap_or_default(),
                "scene",
            )?
            .nodes,
        );
    }
    let mut placements = Vec::new();
    let mut is_placed = vec![false; nodes.len()];
    let mut stack: Vec<_> = roots
        .into_iter()
        .rev()
        .map(|root| (root, Affine::IDENTITY))
        .collect();
    while let Some((index, parent)) = stack.pop() {
        let node = item(nodes, index, "node")?;
        if std::mem::replace(&mut is_placed[index.get()], true) {
            continue;
        }
        let transform = parent.after(&Affine::of_node(node));
        stack.extend(node.children.iter().rev().map(|&child| (child, transform)));
        let Some(mesh) = node.mesh else { continue };
        let instances = node
            .extensions
            .instancing
            .as_ref()
            .map(|instancing| &instancing.attributes);
        let counted = instances.and_then(|a| a.translation.or(a.rotation).or(a.scale));
        let counted = counted.and_then(|accessor| document.accessors.get(accessor.get()));
        placements.push(Placement {
            mesh,
            weights: node.weights.as_deref(),
            copies: counted.map_or(1, |accessor| accessor.count.get()),
            node: index.0,
            // The format has a skinned mesh ignore its node. It is taken in its bind pose.
            transform: if node.skin.is_some() {
                Affine::IDENTITY
            } else {
                transform
            },
            instances,
        });
    }
    Ok(placements)
}

/// The nodes without a parent, once it is sure that the nodes form trees.
fn roots(nodes: &[Node]) -> Result<Vec<Whole>, Fault> {
    let at_node = |index: usize, fault: Fault| fault.at(format_args!("node {index}"));
    let mut has_parent = vec![false; nodes.len()];
    for (index, node) in nodes.iter().enumerate() {
        for &child in &node.children {
            item(nodes, child, "node").map_err(|fault| at_node(index, fault))?;
            if std::mem::replace(&mut has_parent[child.get()], true) {
                return Err(at_node(
                    child.get(),
                    "it has two parents, or the nodes form a cycle".into(),
                ));
            }
        }
    }
    let roots: Vec<Whole> = (0..nodes.len() as u32)
        .map(Whole)
        .filter(|i| !has_parent[i.get()])
        .collect();
    let mut is_reached = vec![false; nodes.len()];
    let mut stack = roots.clone();
    while let Some(index) = stack.pop() {
        is_reached[index.get()] = true;
        stack.extend(&nodes[index.get()].children);
    }
    match is_reached.iter().position(|reached| !reached) {
        Some(index) => Err(at_node(index, "its parents form a cycle".into())),
        None => Ok(roots),
    }
}

impl Placement<'_> {
    pub fn locate(&self, fault: Fault) -> Fault {
        fault.at(format_args!("node {}", self.node))
    }

    /// Adds `shape`, which is this placement's mesh, to `level` once for each instance.
    pub fn add_copies(
        &self,
        shape: &Level,
        buffers: &mut Buffers,
        level: &mut Level,
    ) -> Result<(), Fault> {
        if shape.triangles.is_empty() {
            return Ok(());
        }
        let total =
            |so_far: usize, each: usize| so_far.saturating_add(each.saturating_mul(self.copies));
        limits::TRIANGLES.check(total(level.triangles.len(), shape.triangles.len()))?;
        limits::VERTICES.check(total(level.vertices.len(), shape.vertices.len()))?;
        let none = Attributes::default();
        let instances = self.instances.unwrap_or(&none);
        let translations = self.per_copy(buffers, instances.translation)?;
        let rotations = self.per_copy(buffers, instances.rotation)?;
        let scales = self.per_copy(buffers, instances.scale)?;
        for copy in 0..self.copies {
            let instance = Affine::of_parts(
                translations.get(copy).map(|t| t.map(f64::from)),
                rotations.get(copy).map(|r| r.map(f64::from)),
                scales.get(copy).map(|s| s.map(f64::from)),
            );
            let transform = self.transform.after(&instance);
            let first = level.vertices.len();
            level
                .vertices
                .extend(shape.vertices.iter().map(|&vertex| transform.apply(vertex)));
            if !level.vertices[first..]
                .iter()
                .all(|vertex| vertex.is_finite())
            {
                return Err(
                    self.locate(format!("a vertex of mesh {} is not finite", self.mesh.0).into())
                );
            }
            level
                .triangles
                .extend(shape.triangles.iter().map(|t| t.map(|i| i + first as u32)));
        }
        Ok(())
    }

    /// An attribute's value for each instance; empty where the attribute is absent.
    fn per_copy<const N: usize>(
        &self,
        buffers: &mut Buffers,
        accessor: Option<Whole>,
    ) -> Result<Vec<[f32; N]>, Fault> {
        let Some(accessor) = accessor else {
            return Ok(Vec::new());
        };
        if item(&buffers.document.accessors, accessor, "accessor")?
            .count
            .get()
            != self.copies
        {
            return Err(self.locate("its instance attributes differ in count".into()));
        }
        buffers
            .vectors(accessor)
            .map_err(|fault| self.locate(fault))
    }
}

/// The images of x, y and z, then the translation. In f64, so that a vertex is rounded only once.
#[derive(Clone, Copy)]
struct Affine([[f64; 3]; 4]);

impl Affine {
    const IDENTITY: Self = Self([[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0], [0.0; 3]]);

    fn of_node(node: &Node) -> Self {
        match node.matrix {
            Some(m) => Self([0, 4, 8, 12].map(|column| [m[column], m[column + 1], m[column + 2]])),
            None => Self::of_parts(node.translation, node.rotation, node.scale),
        }
    }

    fn of_parts(
        translation: Option<[f64; 3]>,
        rotation: Option<[f64; 4]>,
        scale: Option<[f64; 3]>,
    ) -> Self {
        let [x, y, z, w] = rotation.unwrap_or([0.0, 0.0, 0.0, 1.0]);
        // Rounded and quantised quaternions are not quite of unit length.
        let length_squared = x * x + y * y + z * z + w * w;
        let k = if length_squared == 0.0 {
            0.0
        } else {
            2.0 / length_squared
        };
        let [sx, sy, sz] = scale.unwrap_or([1.0; 3]);
        Self([
            [
                1.0 - k * (y * y + z * z),
                k * (x * y + z * w),
                k * (x * z - y * w),
            ]
            .map(|v| v * sx),
            [
                k * (x * y - z * w),
                1.0 - k * (x * x + z * z),
                k * (y * z + x * w),
            ]
            .map(|v| v * sy),
            [
                k * (x * z + y * w),
                k * (y * z - x * w),
                1.0 - k * (x * x + y * y),
            ]
            .map(|v| v * sz),
            translation.unwrap_or_default(),
        ])
    }

    /// `w` is 1 for a point and 0 for a direction.
    fn times(&self, [x, y, z]: [f64; 3], w: f64) -> [f64; 3] {
        let [a, b, c, d] = self.0;
        std::array::from_fn(|i| a[i] * x + b[i] * y + c[i] * z + d[i] * w)
    }

    fn after(&self, first: &Self) -> Self {
        let [a, b, c, d] = first.0;
        Self([
            self.times(a, 0.0),
            self.times(b, 0.0),
            self.times(c, 0.0),
            self.times(d, 1.0),
        ])
    }

    fn apply(&self, point: Vec3) -> Vec3 {
        self.times(point.to_array().map(f64::from), 1.0)
            .map(|value| value as f32)
            .into()
    }
}
