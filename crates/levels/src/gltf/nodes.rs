//! Where the default scene puts each mesh.

use super::affine::Affine;
use super::buffers::Buffers;
use super::item;
use super::primitive::Shape;
use super::schema::{Attributes, Document, Node};
use crate::error::Fault;
use crate::json::Whole;
use crate::limits;
use crate::mesh::Level;

/// One node's use of a mesh.
pub struct Placement<'a> {
    pub mesh: Whole,
    /// The node's own weights for the mesh's morph targets.
    pub weights: Option<&'a [f32]>,
    pub skin: Option<Whole>,
    pub copies: usize,
    node: u32,
    transform: Affine,
    instances: Option<&'a Attributes>,
}

/// Also gives each node's transform into the world.
pub fn placements(document: &Document) -> Result<(Vec<Placement<'_>>, Vec<Affine>), Fault> {
    let nodes = &document.nodes;
    let (mut roots, transforms) = trees(nodes)?;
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
    let mut stack: Vec<_> = roots.into_iter().rev().collect();
    while let Some(index) = stack.pop() {
        let node = item(nodes, index, "node")?;
        if std::mem::replace(&mut is_placed[index.get()], true) {
            continue;
        }
        stack.extend(node.children.iter().rev());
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
            skin: node.skin,
            copies: counted.map_or(1, |accessor| accessor.count.get()),
            node: index.0,
            transform: transforms[index.get()],
            instances,
        });
    }
    Ok((placements, transforms))
}

fn at_node(index: usize, fault: Fault) -> Fault {
    fault.at(format_args!("node {index}"))
}

/// The nodes without a parent, and each node's transform into the world, once it is sure that the nodes form trees.
fn trees(nodes: &[Node]) -> Result<(Vec<Whole>, Vec<Affine>), Fault> {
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
    let mut transforms: Vec<_> = nodes.iter().map(Affine::of_node).collect();
    let mut stack = roots.clone();
    while let Some(index) = stack.pop() {
        is_reached[index.get()] = true;
        for &child in &nodes[index.get()].children {
            transforms[child.get()] = transforms[index.get()].after(&transforms[child.get()]);
            stack.push(child);
        }
    }
    match is_reached.iter().position(|reached| !reached) {
        Some(index) => Err(at_node(index, "its parents form a cycle".into())),
        None => Ok((roots, transforms)),
    }
}

impl Placement<'_> {
    pub fn locate(&self, fault: Fault) -> Fault {
        at_node(self.node as usize, fault)
    }

    /// Adds `shape`, which is this placement's mesh, to `level` once for each instance.
    pub fn add(
        &self,
        shape: &Shape,
        buffers: &mut Buffers,
        level: &mut Level,
    ) -> Result<(), Fault> {
        self.add_copies(&shape.rigid, &self.transform, buffers, level)?;
        self.add_copies(&shape.skinned, &Affine::IDENTITY, buffers, level)
    }

    fn add_copies(
        &self,
        shape: &Level,
        whole: &Affine,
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
            let transform = whole.after(&instance);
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
            let order = if transform.mirrors() {
                [0, 2, 1]
            } else {
                [0, 1, 2]
            };
            let renumber =
                |triangle: &[u32; 3]| order.map(|corner| triangle[corner] + first as u32);
            level.triangles.extend(shape.triangles.iter().map(renumber));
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
            .count_unstored(accessor)
            .and_then(|()| buffers.vectors(accessor))
            .map_err(|fault| self.locate(fault))
    }
}
