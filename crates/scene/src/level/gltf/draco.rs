//! `KHR_draco_mesh_compression`.

use std::panic::catch_unwind;

use draco_core::{DecodeLimits, DecoderBuffer, Mesh, MeshDecoder};

use super::accessor::Component;
use super::buffers::Buffers;
use super::item;
use super::primitive::Decompressed;
use super::schema::Draco;
use crate::level::error::Fault;
use crate::level::json::Whole;
use crate::level::limits;

/// `accessor` describes the positions.
pub fn decompress(
    buffers: &mut Buffers,
    draco: &Draco,
    accessor: Whole,
) -> Result<Decompressed, Fault> {
    let accessor = item(&buffers.document.accessors, accessor, "accessor")?;
    let bytes = buffers.view(draco.buffer_view)?;
    // The decoder reports damage as errors; this is in case it misses some.
    let decoded = catch_unwind(|| decode(bytes, draco.attributes.position))
        .unwrap_or_else(|_| Err("the decoder failed".into()));
    let (mut positions, triangles) =
        decoded.map_err(|cause| format!("its Draco data is damaged: {cause}"))?;
    let values = positions.as_deref_mut().unwrap_or_default();
    let size = bytes.len() + size_of_val(values) + size_of_val(triangles.as_slice());
    buffers.decoded.spend(size)?;
    if accessor.normalized {
        let component = Component::from_code(accessor.component_type)?;
        for value in values.as_flattened_mut() {
            *value = component.normalize((*value).into()) as f32;
        }
    }
    Ok((positions, triangles))
}

fn decode(bytes: &[u8], positions: Option<Whole>) -> Result<Decompressed, String> {
    let limits = DecodeLimits::default()
        .with_max_faces(limits::TRIANGLES.most as u64)
        .with_max_points(limits::VERTICES.most as u64)
        .with_max_decoded_bytes(limits::DECODED_BYTES.most as u64);
    let mut mesh = Mesh::new();
    let mut input = DecoderBuffer::new(bytes).with_limits(limits);
    MeshDecoder::new()
        .decode(&mut input, &mut mesh)
        .map_err(|error| error.to_string())?;
    let read = |id: Whole| {
        let attribute = mesh
            .attribute_by_unique_id(id.0)
            .filter(|attribute| attribute.num_components() == 3);
        let values = attribute
            .ok_or("it has no positions")?
            .read_f32s(mesh.num_points(), 3);
        Ok::<_, &str>(values.as_chunks().0.to_vec())
    };
    let triangles = mesh.faces().iter().map(|face| face.map(|point| point.0));
    Ok((positions.map(read).transpose()?, triangles.collect()))
}
