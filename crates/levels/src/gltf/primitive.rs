//! A mesh's primitives as triangles.

use std::collections::HashMap;
use std::rc::Rc;

use super::affine::Affine;
use super::buffers::Buffers;
use super::draco::Decompressed;
use super::item;
use super::schema::{Document, Mesh, Primitive};
use super::skin::{self, Influences};
use crate::error::Fault;
use crate::json::Whole;
use crate::limits;
use crate::mesh::Soup;

const TRIANGLES: u32 = 4;
const STRIP: u32 = 5;
const FAN: u32 = 6;

/// By its index, if a primitive has one.
pub type Material = Option<usize>;

type Positions = Vec<[f32; 3]>;

/// A mesh as one node has it.
#[derive(Default)]
pub struct Shape {
    /// In the mesh's own space.
    pub rigid: Soup,
    /// In the world, since joints place it and the node does not.
    pub skinned: Soup,
}

/// Reads meshes. Many primitives may index one large accessor, so it is decoded once and each takes only its part.
#[derive(Default)]
pub struct Primitives {
    positions: HashMap<u32, Rc<Positions>>,
    influences: Influences,
    /// For each position of the primitive at hand, its index in the shape. Between primitives all are `None`.
    new_indices: Vec<Option<u32>>,
}

impl Primitives {
    /// Reads the primitives of the sorted `materials`, or with none all.
    /// `weights` are those of the morph targets, and `joints` those of the node's skin.
    pub fn read_mesh(
        &mut self,
        buffers: &mut Buffers,
        mesh: &Mesh,
        materials: Option<&[Material]>,
        weights: &[f32],
        joints: Option<&[Affine]>,
    ) -> Result<Shape, Fault> {
        let mut shape = Shape::default();
        for (number, primitive) in mesh.primitives.iter().enumerate() {
            // A mesh is read again for each node with weights or a skin of its own, so even an empty primitive counts.
            let looked_at = size_of::<Primitive>() + size_of_val(primitive.targets.as_slice());
            buffers.decoded.spend(looked_at)?;
            if materials.is_some_and(|some| some.binary_search(&material(primitive)).is_err()) {
                continue;
            }
            self.add(buffers, primitive, weights, joints, &mut shape)
                .map_err(|fault| fault.at(format_args!("primitive {number}")))?;
        }
        Ok(shape)
    }

    fn add(
        &mut self,
        buffers: &mut Buffers,
        primitive: &Primitive,
        weights: &[f32],
        joints: Option<&[Affine]>,
        shape: &mut Shape,
    ) -> Result<(), Fault> {
        let (Some(accessor), mode @ TRIANGLES..) = (primitive.attributes.position, mode(primitive))
        else {
            return Ok(());
        };
        if mode > FAN {
            return Err(format!("{mode} is not a primitive mode of glTF").into());
        }
        // A build without Draco takes the plain copy, if the file has one.
        let has_copy =
            (item(&buffers.document.accessors, accessor, "accessor")?.buffer_view).is_some();
        let draco = primitive.extensions.draco.as_ref();
        let draco = draco.filter(|_| cfg!(feature = "draco") || !has_copy);
        let position_id = draco.and_then(|draco| draco.attributes.position);
        let draco = draco
            .map(|draco| Decompressed::new(buffers, draco))
            .transpose()?;
        let mut positions = match draco.as_ref().zip(position_id) {
            Some((draco, id)) => Rc::new(draco.vectors(buffers, id, accessor)?),
            None => {
                buffers.count_unstored(accessor)?;
                self.positions(buffers, accessor)?
            }
        };
        let triangles = match (&draco, primitive.indices) {
            (Some(draco), _) => draco.triangles(),
            (None, Some(indices)) => assemble(mode, &buffers.indices(indices)?),
            (None, None) => assemble(mode, &Vec::from_iter(0..positions.len() as u32)),
        };
        for (target, &weight) in primitive.targets.iter().zip(weights) {
            if let (Some(accessor), true) = (target.position, weight != 0.0) {
                buffers.decoded.spend(size_of_val(positions.as_slice()))?;
                let claimed = item(&buffers.document.accessors, accessor, "accessor")?.count;
                if claimed.get() != positions.len() {
                    return Err("a morph target has another number of vertices".into());
                }
                let offsets = self.positions(buffers, accessor)?;
                let values = Rc::make_mut(&mut positions).as_flattened_mut().iter_mut();
                values
                    .zip(offsets.as_flattened())
                    .for_each(|(value, offset)| *value += weight * offset);
            }
        }
        let Some(joints) = joints.filter(|_| skin::moves(primitive)) else {
            let rigid = &mut shape.rigid;
            return append_used(&positions, &triangles, &mut self.new_indices, rigid).map(drop);
        };
        let sets = (self.influences).read(buffers, primitive, draco.as_ref(), positions.len())?;
        let skinned = &mut shape.skinned;
        let used = append_used(&positions, &triangles, &mut self.new_indices, skinned)?;
        skin::pose(buffers, joints, &sets, &used, triangles.len(), skinned)
    }

    fn positions(
        &mut self,
        buffers: &mut Buffers,
        accessor: Whole,
    ) -> Result<Rc<Positions>, Fault> {
        if let Some(known) = self.positions.get(&accessor.0) {
            return Ok(known.clone());
        }
        let claimed = item(&buffers.document.accessors, accessor, "accessor")?.count;
        limits::VERTICES.check(claimed.get())?;
        let positions = Rc::new(buffers.vectors(accessor)?);
        self.positions.insert(accessor.0, positions.clone());
        Ok(positions)
    }
}

/// How many triangles a primitive says that it has. A broken reference is reported when it is read.
pub fn claimed_triangles(document: &Document, primitive: &Primitive) -> usize {
    let accessor = primitive.indices.or(primitive.attributes.position);
    let accessor = accessor.and_then(|index| document.accessors.get(index.get()));
    let corners = accessor.map_or(0, |accessor| accessor.count.get());
    match mode(primitive) {
        TRIANGLES => corners / 3,
        STRIP | FAN => corners.saturating_sub(2),
        _ => 0,
    }
}

pub fn material(primitive: &Primitive) -> Material {
    // Some exporters write -1 for none.
    primitive
        .material
        .filter(|&index| index >= 0.0)
        .map(|index| index as usize)
}

fn mode(primitive: &Primitive) -> u32 {
    primitive.mode.map_or(TRIANGLES, |mode| mode.0)
}

fn assemble(mode: u32, indices: &[u32]) -> Vec<[u32; 3]> {
    match mode {
        STRIP => indices.windows(3).map(|w| [w[0], w[1], w[2]]).collect(),
        FAN => indices
            .windows(3)
            .map(|w| [indices[0], w[1], w[2]])
            .collect(),
        _ => indices.as_chunks().0.to_vec(),
    }
}

/// Gives the index in `positions` of each vertex that it added.
fn append_used(
    positions: &[[f32; 3]],
    triangles: &[[u32; 3]],
    new_indices: &mut Vec<Option<u32>>,
    shape: &mut Soup,
) -> Result<Vec<u32>, Fault> {
    limits::TRIANGLES.check(shape.triangles.len() + triangles.len())?;
    new_indices.resize(new_indices.len().max(positions.len()), None);
    let mut used = Vec::new();
    for triangle in triangles {
        let mut corners = *triangle;
        for corner in &mut corners {
            let missing = || format!("there is no vertex {corner}: it has {}", positions.len());
            let position = *positions.get(*corner as usize).ok_or_else(missing)?;
            *corner = *new_indices[*corner as usize].get_or_insert_with(|| {
                used.push(*corner);
                shape.vertices.push(position.into());
                shape.vertices.len() as u32 - 1
            });
        }
        shape.triangles.push(corners);
    }
    for &index in &used {
        new_indices[index as usize] = None;
    }
    limits::VERTICES.check(shape.vertices.len()).map(|()| used)
}
