//! A `GridMap`'s cells.

use godot::classes::MeshLibrary;

use super::both::mirror::{Cells, Meshes, Piece};
use super::*;
use crate::complaints::Result;
use crate::watch::Edition;

pub struct GridMap {
    node: Gd<Spatial>,
}

/// What all cells depend on.
#[derive(PartialEq)]
pub struct Style {
    library: Option<Edition>,
    layers: u32,
    scale: f32,
    /// Where two cells are, which shows their size and whether they are centred.
    spacing: [Vector; 2],
}

impl GridMap {
    pub fn new(node: Gd<Spatial>) -> Self {
        Self { node }
    }

    fn ask<T: FromGodot>(&mut self, method: &str, argument: impl ToGodot) -> Result<T> {
        Ok(self.node.call(method, &[argument.to_variant()]).try_to()?)
    }

    fn library(&self) -> Option<Gd<MeshLibrary>> {
        self.node.get("mesh_library").try_to().ok()
    }
}

impl Cells for GridMap {
    type Style = Style;
    type Data = PackedInt32Array;
    /// The item and its orientation.
    type Content = (i32, i32);

    fn style(&mut self, meshes: &Meshes) -> Result<Style> {
        Ok(Style {
            library: self.library().map(|library| meshes.watch.edition(&library)),
            layers: self.node.get("collision_layer").try_to()?,
            scale: self.node.get("cell_scale").try_to()?,
            spacing: [
                self.ask("map_to_local", Cell::ZERO)?,
                self.ask("map_to_local", Cell::ONE)?,
            ],
        })
    }

    fn data(&mut self) -> Result<PackedInt32Array> {
        crate::states::entry(&self.node.get("data").try_to()?, "cells")
    }

    /// As scenes store them: x and y, z, and the item with its orientation above it, in 16 bits each.
    fn decode(data: &PackedInt32Array) -> impl Iterator<Item = (Cell, Self::Content)> {
        data.as_slice().as_chunks().0.iter().map(|&[xy, z, item]| {
            let [x, y, z] = [xy, xy >> 16, z].map(|half| i32::from(half as i16));
            (Cell::new(x, y, z), (item & 0xffff, item >> 16 & 0x1f))
        })
    }

    fn content(&mut self, cell: Cell) -> Result<Option<Self::Content>> {
        let item = self.ask("get_cell_item", cell)?;
        Ok(if item < 0 {
            None
        } else {
            Some((item, self.ask("get_cell_item_orientation", cell)?))
        })
    }

    fn cells_around(
        &mut self,
        centre: Vector,
        radius: f32,
    ) -> Result<impl Iterator<Item = Cell> + use<>> {
        let low: Cell = self.ask("local_to_map", centre - Vector::splat(radius))?;
        let high: Cell = self.ask("local_to_map", centre + Vector::splat(radius))?;
        let row = move |y, z| (low.x..=high.x).map(move |x| Cell::new(x, y, z));
        Ok((low.z..=high.z).flat_map(move |z| (low.y..=high.y).flat_map(move |y| row(y, z))))
    }

    fn pieces(
        &mut self,
        style: &Style,
        cell: Cell,
        (item, orientation): Self::Content,
        meshes: &mut Meshes,
    ) -> Result<Vec<Piece>> {
        let has_item = |library: &Gd<MeshLibrary>| library.get_item_list().contains(item);
        let Some(library) = self.library().filter(has_item) else {
            return Ok(Vec::new());
        };
        let basis: Basis = self.ask("get_basis_with_orthogonal_index", orientation)?;
        let place = Transform::new(basis * style.scale, self.ask("map_to_local", cell)?);
        let shapes: Vec<_> = library.get_item_shapes(item).iter_shared().collect();
        let mut pieces = Vec::new();
        for [shape, local] in shapes.as_chunks().0 {
            if let Ok(shape) = shape.try_to() {
                let local = place * local.try_to::<Transform>()?;
                pieces.extend(Piece::of(&shape, local, style.layers, false, meshes)?);
            }
        }
        Ok(pieces)
    }
}
