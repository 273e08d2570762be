//! Lines on the screen.

use godot::classes::base_material_3d::{Flags, ShadingMode};
use godot::classes::mesh::{ArrayType, PrimitiveType};
use godot::classes::node::InternalMode;
use godot::classes::{ArrayMesh, MeshInstance3D, StandardMaterial3D};
use godot::obj::EngineEnum;
use surefoot::{PartId, World};

use super::*;

/// Lines that lie on a floor are lifted by this much, or they would flicker in and out of it.
const LIFT: f32 = 0.02;

#[derive(Default)]
pub struct Canvas {
    mesh: Option<Gd<ArrayMesh>>,
}

impl Canvas {
    /// Replaces what a node shows by lines in global coordinates.
    pub fn paint(&mut self, node: &mut Spatial, lines: &[([Vector; 2], Color)]) {
        let mesh = self.mesh.get_or_insert_with(|| attach_mesh(node));
        mesh.clear_surfaces();
        if lines.is_empty() {
            return;
        }
        let ends: Points = lines
            .iter()
            .flat_map(|line| line.0)
            .map(|end| end + UP * LIFT)
            .collect();
        let colors: PackedColorArray = lines.iter().flat_map(|line| [line.1; 2]).collect();
        let mut arrays = VarArray::new();
        arrays.resize(ArrayType::MAX.ord() as usize, &Variant::nil());
        arrays.set(ArrayType::VERTEX.ord() as usize, &ends.to_variant());
        arrays.set(ArrayType::COLOR.ord() as usize, &colors.to_variant());
        mesh.add_surface_from_arrays(PrimitiveType::LINES, &arrays);
    }

    pub fn edges(world: &World, part: PartId) -> impl Iterator<Item = [V; 2]> {
        world
            .triangles(part)
            .into_iter()
            .flat_map(|[a, b, c]| [[a, b], [b, c], [c, a]])
    }
}

fn attach_mesh(node: &mut Spatial) -> Gd<ArrayMesh> {
    let (mesh, mut material) = (ArrayMesh::new_gd(), StandardMaterial3D::new_gd());
    material.set_shading_mode(ShadingMode::UNSHADED);
    material.set_flag(Flags::ALBEDO_FROM_VERTEX_COLOR, true);
    material.set_flag(Flags::SRGB_VERTEX_COLOR, true);
    let mut instance = MeshInstance3D::new_alloc();
    instance.set_mesh(&mesh);
    instance.set_material_override(&material);
    instance
        .set_cast_shadows_setting(godot::classes::geometry_instance_3d::ShadowCastingSetting::OFF);
    instance.set_as_top_level(true);
    node.add_child_ex(&instance)
        .internal(InternalMode::BACK)
        .done();
    mesh
}
