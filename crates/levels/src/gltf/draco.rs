//! `KHR_draco_mesh_compression`.

use std::panic::{AssertUnwindSafe, catch_unwind};

use draco_core::{DecodeLimits, DecoderBuffer, Mesh, MeshDecoder};

use super::accessor::Component;
use super::buffers::Buffers;
use super::item;
use super::schema::Draco;
use crate::error::Fault;
use crate::json::Whole;
use crate::limits;

/// A primitive's triangles, and those of its attributes that were compressed with them.
pub struct Decompressed(Mesh);

impl Decompressed {
    pub fn new(buffers: &mut Buffers, draco: &Draco) -> Result<Self, Fault> {
        let limits = DecodeLimits::default()
            .with_max_faces(limits::TRIANGLES.most as u64)
            .with_max_points(limits::VERTICES.most as u64)
            .with_max_decoded_bytes(limits::DECODED_BYTES.most as u64);
        let bytes = buffers.view(draco.buffer_view)?;
        let mut mesh = Mesh::new();
        guarded(|| {
            let mut input = DecoderBuffer::new(bytes).with_limits(limits);
            let decoded = MeshDecoder::new().decode(&mut input, &mut mesh);
            decoded.map_err(|error| error.to_string())
        })?;
        // All attributes were decoded, whether they are needed or not.
        let attributes =
            (0..mesh.num_attributes()).map(|id| mesh.attribute(id).buffer().data().len());
        let size = bytes.len() + size_of_val(mesh.faces()) + attributes.sum::<usize>();
        buffers.decoded.spend(size)?;
        Ok(Self(mesh))
    }

    pub fn triangles(&self) -> Vec<[u32; 3]> {
        let faces = self.0.faces().iter();
        faces.map(|face| face.map(|point| point.0)).collect()
    }

    /// The attribute `id`, which `accessor` describes.
    pub fn vectors<const N: usize>(
        &self,
        buffers: &mut Buffers,
        id: Whole,
        accessor: Whole,
    ) -> Result<Vec<[f32; N]>, Fault> {
        let accessor = item(&buffers.document.accessors, accessor, "accessor")?;
        let count = self.0.num_points();
        buffers
            .decoded
            .spend(count.saturating_mul(size_of::<[f32; N]>()))?;
        let mut values = guarded(|| {
            let attribute = (self.0.attribute_by_unique_id(id.0))
                .filter(|attribute| usize::from(attribute.num_components()) == N)
                .ok_or_else(|| format!("it has no attribute {} of {N} components", id.0))?;
            Ok(attribute.read_f32s(count, N))
        })?;
        if accessor.normalized {
            let component = Component::from_code(accessor.component_type)?;
            for value in &mut values {
                *value = component.normalize((*value).into()) as f32;
            }
        }
        Ok(values.as_chunks().0.to_vec())
    }
}

/// The decoder reports damage as errors; the catch is in case it misses some.
fn guarded<T>(work: impl FnOnce() -> Result<T, String>) -> Result<T, Fault> {
    catch_unwind(AssertUnwindSafe(work))
        .unwrap_or_else(|_| Err("the decoder failed".into()))
        .map_err(|cause| format!("its Draco data is damaged: {cause}").into())
}
