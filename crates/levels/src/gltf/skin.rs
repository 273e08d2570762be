//! Skins: each vertex goes where a weighted blend of its joints puts it.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::rc::Rc;

use super::affine::Affine;
use super::buffers::Buffers;
use super::draco::Decompressed;
use super::item;
use super::schema::{Primitive, Skin};
use crate::error::Fault;
use crate::json::Whole;
use crate::mesh::Soup;

/// Four joints, or their four weights, for each vertex.
type Quads = Rc<Vec<[f32; 4]>>;
/// `JOINTS_n` and `WEIGHTS_n`.
type Set = [Quads; 2];

/// The joints of each skin, worked out when first needed.
pub struct Skins {
    nodes: Vec<Affine>,
    joints: HashMap<u32, Vec<Affine>>,
}

impl Skins {
    /// `nodes` has each node's transform into the world.
    pub fn new(nodes: Vec<Affine>) -> Self {
        Self {
            nodes,
            joints: HashMap::new(),
        }
    }

    /// For each joint, its transform from the mesh's space into the world.
    pub fn joints(&mut self, buffers: &mut Buffers, index: Whole) -> Result<&[Affine], Fault> {
        let skin = item(&buffers.document.skins, index, "skin")?;
        Ok(match self.joints.entry(index.0) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(place) => place.insert(
                read_joints(buffers, skin, &self.nodes)
                    .map_err(|fault| fault.at(format_args!("skin {}", index.0)))?,
            ),
        })
    }
}

fn read_joints(buffers: &mut Buffers, skin: &Skin, nodes: &[Affine]) -> Result<Vec<Affine>, Fault> {
    let count = skin.joints.len();
    buffers
        .decoded
        .spend(count.saturating_mul(size_of::<Affine>()))?;
    let joints = (skin.joints.iter()).map(|&node| item(nodes, node, "node").copied());
    let mut joints = joints.collect::<Result<Vec<_>, _>>()?;
    if let Some(accessor) = skin.inverse_bind_matrices {
        buffers.count_unstored(accessor)?;
        let matrices = buffers.vectors(accessor)?;
        if matrices.len() < count {
            let found = matrices.len();
            return Err(
                format!("it has inverse bind matrices for {found} of its {count} joints").into(),
            );
        }
        for (joint, matrix) in joints.iter_mut().zip(matrices) {
            *joint = joint.after(&Affine::of_matrix(matrix.map(f64::from)));
        }
    }
    Ok(joints)
}

/// Whether a skin moves this primitive. One without joints stays with its node.
pub fn moves(primitive: &Primitive) -> bool {
    matches!(primitive.attributes.influences.get(&0), Some([Some(_), _]))
}

/// Reads joints and weights. Many primitives may share an accessor, so it is decoded once.
#[derive(Default)]
pub struct Influences(HashMap<u32, Quads>);

impl Influences {
    /// All the sets of a primitive that has `vertices` positions.
    pub fn read(
        &mut self,
        buffers: &mut Buffers,
        primitive: &Primitive,
        draco: Option<&Decompressed>,
        vertices: usize,
    ) -> Result<Vec<Set>, Fault> {
        let ids = primitive
            .extensions
            .draco
            .as_ref()
            .map(|draco| &draco.attributes.influences);
        let mut sets = Vec::new();
        for (n, accessors) in &primitive.attributes.influences {
            // Even a set without vertices takes time, for each node that it is read for.
            buffers.decoded.spend(size_of::<[[f32; 4]; 2]>())?;
            let mut read = |part: usize| -> Result<Quads, Fault> {
                let accessor =
                    accessors[part].ok_or("it is missing; joints and weights come in pairs")?;
                let quads = match draco.zip(ids.and_then(|ids| ids.get(n)?[part])) {
                    Some((draco, id)) => Rc::new(draco.vectors(buffers, id, accessor)?),
                    None => self.stored(buffers, accessor)?,
                };
                if quads.len() != vertices {
                    return Err(format!(
                        "it has {} vertices, and POSITION has {vertices}",
                        quads.len()
                    )
                    .into());
                }
                Ok(quads)
            };
            sets.push([
                read(0).map_err(|fault| fault.at(format_args!("JOINTS_{n}")))?,
                read(1).map_err(|fault| fault.at(format_args!("WEIGHTS_{n}")))?,
            ]);
        }
        Ok(sets)
    }

    fn stored(&mut self, buffers: &mut Buffers, accessor: Whole) -> Result<Quads, Fault> {
        if let Some(known) = self.0.get(&accessor.0) {
            return Ok(known.clone());
        }
        buffers.count_unstored(accessor)?;
        let quads = Rc::new(buffers.vectors(accessor)?);
        self.0.insert(accessor.0, quads.clone());
        Ok(quads)
    }
}

/// Poses the primitive at the end of `shape`: its last `triangles`, and its last vertices, whose indices in `sets` are `used`.
pub fn pose(
    buffers: &mut Buffers,
    joints: &[Affine],
    sets: &[Set],
    used: &[u32],
    triangles: usize,
    shape: &mut Soup,
) -> Result<(), Fault> {
    let per_vertex = sets.len() * size_of::<[[f32; 4]; 2]>();
    buffers
        .decoded
        .spend(used.len().saturating_mul(per_vertex))?;
    let first = shape.vertices.len() - used.len();
    let mut is_mirrored = Vec::with_capacity(used.len());
    for (vertex, &index) in shape.vertices[first..].iter_mut().zip(used) {
        let transform = blend(joints, sets, index as usize)
            .map_err(|fault| fault.at(format_args!("vertex {index}")))?;
        *vertex = transform.apply(*vertex);
        is_mirrored.push(transform.mirrors());
    }
    for triangle in shape.triangles.iter_mut().rev().take(triangles) {
        let mirrored = triangle
            .iter()
            .filter(|&&corner| is_mirrored[corner as usize - first]);
        if mirrored.count() >= 2 {
            triangle.swap(1, 2);
        }
    }
    Ok(())
}

fn blend(joints: &[Affine], sets: &[Set], vertex: usize) -> Result<Affine, Fault> {
    let joint = |index: f32| {
        let found = joints
            .get(index as usize)
            .filter(|_| index as usize as f32 == index);
        found.ok_or_else(|| format!("there is no joint {index}: the skin has {}", joints.len()))
    };
    // A joint without weight is padding, whatever its index.
    let influences = (sets.iter())
        .flat_map(|[indices, weights]| indices[vertex].into_iter().zip(weights[vertex]))
        .filter(|&(_, weight)| weight != 0.0);
    // Rounded weights do not quite add up to 1, which would pull the vertex toward the origin.
    let total: f64 = influences
        .clone()
        .map(|(_, weight)| f64::from(weight))
        .sum();
    let mut sum = Affine::ZERO;
    for (index, weight) in influences {
        if !(weight > 0.0 && weight.is_finite()) {
            return Err(
                format!("joint {index} has the weight {weight}, which is not from 0 to 1").into(),
            );
        }
        sum.add_weighted(joint(index)?, f64::from(weight) / total);
    }
    // Exporters leave unpainted vertices without any weight. Those follow the first joint that they name.
    match sets.first() {
        Some([indices, _]) if total == 0.0 => Ok(*joint(indices[vertex][0])?),
        _ => Ok(sum),
    }
}
