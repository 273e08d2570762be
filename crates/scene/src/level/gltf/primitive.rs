//! A mesh's primitives as triangles, in the mesh's own space.

use std::collections::HashMap;
use std::rc::Rc;

use super::buffers::Buffers;
use super::item;
use super::schema::{Document, Mesh, Primitive};
use crate::level::error::Fault;
use crate::level::json::Whole;
use crate::level::limits;
use crate::level::mesh::Level;

const TRIANGLES: u32 = 4;
const STRIP: u32 = 5;
const FAN: u32 = 6;

pub type Positions = Vec<[f32; 3]>;
/// The triangles, and the positions unless those are left uncompressed.
pub type Decompressed = (Option<Positions>, Vec<[u32; 3]>);

/// Reads meshes. Many primitives may index one large accessor, so it is decoded once and each takes only its part.
#[derive(Default)]
pub struct Primitives {
    positions: HashMap<u32, Rc<Positions>>,
    /// For each position of the primitive at hand, its index in the shape. Between primitives all are `None`.
    new_indices: Vec<Option<u32>>,
}

impl Primitives {
    /// `weights` are those of the morph targets.
    pub fn read_mesh(
        &mut self,
        buffers: &mut Buffers,
        mesh: &Mesh,
        weights: &[f32],
    ) -> Result<Level, Fault> {
        let mut shape = Level::default();
        for (number, primitive) in mesh.primitives.iter().enumerate() {
            self.add(buffers, primitive, weights, &mut shape)
                .map_err(|fault| fault.at(format_args!("primitive {number}")))?;
        }
        Ok(shape)
    }

    fn add(
        &mut self,
        buffers: &mut Buffers,
        primitive: &Primitive,
        weights: &[f32],
        shape: &mut Level,
    ) -> Result<(), Fault> {
        // A mesh is read again for each node with weights of its own, so even an empty primitive counts.
        let looked_at = size_of::<Primitive>() + size_of_val(primitive.targets.as_slice());
        buffers.decoded.spend(looked_at)?;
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
        let (positions, triangles) = match draco.filter(|_| cfg!(feature = "draco") || !has_copy) {
            Some(draco) => {
                if draco.attributes.position.is_none() {
                    buffers.count_unstored(accessor)?;
                }
                decompress(buffers, draco, accessor)?
            }
            None => {
                buffers.count_unstored(accessor)?;
                let count = self.positions(buffers, accessor)?.len();
                let indices = match primitive.indices {
                    Some(indices) => buffers.indices(indices)?,
                    None => (0..count as u32).collect(),
                };
                (None, assemble(mode, &indices))
            }
        };
        let mut positions = match positions {
            Some(positions) => Rc::new(positions),
            None => self.positions(buffers, accessor)?,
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
        append_used(&positions, &triangles, &mut self.new_indices, shape)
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

fn append_used(
    positions: &[[f32; 3]],
    triangles: &[[u32; 3]],
    new_indices: &mut Vec<Option<u32>>,
    shape: &mut Level,
) -> Result<(), Fault> {
    limits::TRIANGLES.check(shape.triangles.len() + triangles.len())?;
    new_indices.resize(new_indices.len().max(positions.len()), None);
    for triangle in triangles {
        let mut corners = *triangle;
        for corner in &mut corners {
            let missing = || format!("there is no vertex {corner}: it has {}", positions.len());
            let position = *positions.get(*corner as usize).ok_or_else(missing)?;
            *corner = *new_indices[*corner as usize].get_or_insert_with(|| {
                shape.vertices.push(position.into());
                shape.vertices.len() as u32 - 1
            });
        }
        shape.triangles.push(corners);
    }
    for &corner in triangles.as_flattened() {
        new_indices[corner as usize] = None;
    }
    limits::VERTICES.check(shape.vertices.len())
}

#[cfg(feature = "draco")]
use super::draco::decompress;

#[cfg(not(feature = "draco"))]
fn decompress(_: &mut Buffers, _: &super::schema::Draco, _: Whole) -> Result<Decompressed, Fault> {
    Err("it is compressed with Draco, and this build lacks the `draco` feature".into())
}
