//! A `TileMapLayer`'s cells.

use std::collections::HashMap;

use godot::classes::{TileData, TileMapLayer, TileSet};

use super::both::mirror::{Cells, Meshes, Piece};
use super::shapes::{points, polygon};
use super::*;
use crate::complaints::Result;
use crate::watch::Edition;

/// The bits of an alternative's number that turn a tile.
const FLIP_H: i32 = 1 << 12;
const FLIP_V: i32 = 1 << 13;
const TRANSPOSE: i32 = 1 << 14;

/// The source, the place in its atlas, and the alternative.
type Tile = [i32; 4];

pub struct TileMap {
    node: Gd<TileMapLayer>,
    /// The pieces of each kind of tile, for the tile set that they were read from.
    known: (Option<Edition>, HashMap<Tile, Vec<Piece>>),
}

impl TileMap {
    pub fn new(node: Gd<TileMapLayer>) -> Self {
        Self {
            node,
            known: Default::default(),
        }
    }
}

impl Cells for TileMap {
    /// The tile set, if the layer collides.
    type Style = Option<Edition>;
    type Data = PackedByteArray;
    type Content = Tile;

    fn style(&mut self, meshes: &Meshes) -> Result<Self::Style> {
        let collides = self.node.is_enabled() && self.node.is_collision_enabled();
        let set = self
            .node
            .get_tile_set()
            .filter(|set| collides && set.get_physics_layers_count() > 0);
        let style = set.map(|set| meshes.watch.edition(&set));
        if self.known.0 != style {
            self.known = (style, HashMap::new());
        }
        Ok(style)
    }

    fn data(&mut self) -> Result<PackedByteArray> {
        let collides = self.known.0.is_some();
        Ok(if collides {
            self.node.get_tile_map_data_as_array()
        } else {
            PackedByteArray::new()
        })
    }

    /// As scenes store them: a version, and then x, y and the tile in 16 bits each.
    fn decode(data: &PackedByteArray) -> impl Iterator<Item = (Cell, Tile)> {
        let words = data.as_slice().as_chunks().0.get(1..).unwrap_or_default();
        let cells = words
            .as_chunks::<6>()
            .0
            .iter()
            .map(|words| words.map(|word| i32::from(i16::from_le_bytes(word))));
        cells
            .filter(|cell| cell[2] >= 0)
            .map(|[x, y, tile @ ..]| (Cell::new(x, y), tile))
    }

    fn content(&mut self, cell: Cell) -> Result<Option<Tile>> {
        let source = self.node.get_cell_source_id(cell);
        Ok((source >= 0 && self.known.0.is_some()).then(|| {
            let Cell { x, y } = self.node.get_cell_atlas_coords(cell);
            [source, x, y, self.node.get_cell_alternative_tile(cell)]
        }))
    }

    /// By the corners of a square, since the rows of an isometric map run aslant.
    fn cells_around(
        &mut self,
        centre: Vector,
        radius: f32,
    ) -> Result<impl Iterator<Item = Cell> + use<>> {
        let (mut low, mut high) = (Cell::splat(i32::MAX), Cell::splat(i32::MIN));
        for [x, y] in [[-1.0, -1.0], [1.0, -1.0], [-1.0, 1.0], [1.0, 1.0]] {
            if self.known.0.is_some() {
                let cell = self.node.local_to_map(centre + Vector::new(x, y) * radius);
                (low, high) = (low.coord_min(cell), high.coord_max(cell));
            }
        }
        Ok((low.y..=high.y).flat_map(move |y| (low.x..=high.x).map(move |x| Cell::new(x, y))))
    }

    fn pieces(
        &mut self,
        _: &Self::Style,
        cell: Cell,
        tile: Tile,
        _: &mut Meshes,
    ) -> Result<Vec<Piece>> {
        if !self.known.1.contains_key(&tile) {
            let pieces = match (self.node.get_tile_set(), self.node.get_cell_tile_data(cell)) {
                (Some(set), Some(data)) => polygons(&set, &data, tile[3])?,
                _ => Vec::new(),
            };
            self.known.1.insert(tile, pieces);
        }
        let local = Transform::IDENTITY.translated(self.node.map_to_local(cell));
        Ok(self.known.1[&tile]
            .iter()
            .map(|piece| Piece {
                local,
                ..piece.clone()
            })
            .collect())
    }
}

fn polygons(set: &TileSet, data: &TileData, alternative: i32) -> Result<Vec<Piece>> {
    let sign = |flag| if alternative & flag == 0 { 1.0 } else { -1.0 };
    let turned = |V { x, y }| {
        let (x, y) = if alternative & TRANSPOSE == 0 {
            (x, y)
        } else {
            (y, x)
        };
        V::new(x * sign(FLIP_H), y * sign(FLIP_V))
    };
    let mut pieces = Vec::new();
    for layer in 0..set.get_physics_layers_count() {
        for index in 0..data.get_collision_polygons_count(layer) {
            let corners = points(&data.get_collision_polygon_points(layer, index));
            let corners: Vec<_> = corners.into_iter().map(turned).collect();
            let one_way = data.is_collision_polygon_one_way(layer, index);
            pieces.push(Piece {
                mesh: polygon(&corners, one_way)?,
                local: Transform::IDENTITY,
                layers: set.get_physics_layer_collision_layer(layer),
                one_way,
                belt: data.get_constant_linear_velocity(layer),
                is_boundless: false,
            });
        }
    }
    Ok(pieces)
}
