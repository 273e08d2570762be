//! The root of a tree of CSG nodes, as a source.

use godot::classes::VisualInstance3D;

use super::both::mirror::{Edit, Meshes, Piece};
use super::*;
use crate::complaints::Result;

/// The engine's method that builds a tree's mesh. It is not documented, so it may be missing.
const BUILD: &str = "_update_shape";

pub struct Csg {
    node: Gd<VisualInstance3D>,
    /// Its layers and its mesh. The engine makes a new mesh after every change in the tree.
    seen: Option<(u32, Rid)>,
}

impl Csg {
    pub fn new(node: Gd<Spatial>) -> Self {
        Self {
            node: node.cast(),
            seen: None,
        }
    }
}

impl Source for Csg {
    fn poll(&mut self, meshes: &mut Meshes, edits: &mut Vec<Edit>) -> Result {
        let node = &mut self.node;
        let layers = if node.get("use_collision").booleanize() {
            node.get("collision_layer").try_to()?
        } else {
            0
        };
        // The engine builds a new tree at the end of the frame, by when the agents would have baked a map without it.
        if layers != 0 && self.seen.is_none() && node.has_method(BUILD) {
            node.call(BUILD, &[]);
        }
        let now = (layers, node.get_base());
        if self.seen.replace(now) == Some(now) {
            return Ok(());
        }
        let mut pieces = Vec::new();
        if layers != 0 && now.1.is_valid() {
            let shape: Gd<Shape> = node.call("bake_collision_shape", &[]).try_to()?;
            pieces.extend(Piece::of(
                &shape,
                Transform::IDENTITY,
                layers,
                false,
                meshes,
            )?);
        }
        edits.push(Edit::shape(0, pieces));
        Ok(())
    }
}
