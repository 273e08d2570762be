//! A tileset's collision shapes, and where Tiled draws a tile.

use std::collections::BTreeMap;

use super::schema;
use super::shape::{Shape, labels};
use crate::error::Fault;
use crate::map::walls::{Point, rectangle};

/// A tile's id with the flags in its four highest bits.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Gid(pub u32);

impl Gid {
    const FLIP_X: u32 = 1 << 31;
    const FLIP_Y: u32 = 1 << 30;
    const SWAP_AXES: u32 = 1 << 29;

    pub fn id(self) -> u32 {
        self.0 & 0x0FFF_FFFF
    }

    fn has(self, flag: u32) -> bool {
        self.0 & flag != 0
    }
}

pub struct Tileset {
    pub has_shapes: bool,
    /// The tileset's own, which hold for all its tiles.
    pub shared_labels: Vec<String>,
    tiles: BTreeMap<u32, Tile>,
    /// Stands for each tile that the file does not describe.
    plain: Tile,
    offset: Point,
    /// The point of a tile object that its position names, in shares of its size.
    anchor: Point,
    fits_grid: bool,
    keeps_aspect: bool,
}

struct Tile {
    size: Point,
    labels: Vec<String>,
    shapes: Vec<Shape>,
}

/// Where a tile is drawn.
pub enum Frame {
    /// In a cell of this size, whose top left corner is the origin.
    Cell(Point),
    /// As an object at the origin, with the width and height that it gives.
    Object([Option<f64>; 2]),
}

impl Tileset {
    /// `grid` is the map's cell size. `shape_of` resolves an object of a tile, which may come from a template.
    pub fn new(
        source: &schema::Tileset,
        grid: Point,
        mut shape_of: impl FnMut(&schema::Object) -> Result<Shape, Fault>,
    ) -> Result<Self, Fault> {
        let size = [
            source.tilewidth.unwrap_or(grid[0]),
            source.tileheight.unwrap_or(grid[1]),
        ];
        let mut tiles = BTreeMap::new();
        for (&id, tile) in &source.tiles.0 {
            let mut shapes = tile
                .objectgroup
                .objects
                .iter()
                .map(&mut shape_of)
                .collect::<Result<Vec<_>, Fault>>()?;
            shapes.retain(|shape| !shape.points.is_empty());
            let own_size = [
                tile.width.or(tile.imagewidth),
                tile.height.or(tile.imageheight),
            ];
            let size = [0, 1].map(|axis| own_size[axis].unwrap_or(size[axis]));
            tiles.insert(
                id,
                Tile {
                    size,
                    labels: labels([&tile.kind, &tile.class], &tile.properties),
                    shapes,
                },
            );
        }
        let plain = || Tile {
            size,
            labels: Vec::new(),
            shapes: Vec::new(),
        };
        for (&id, properties) in &source.tileproperties {
            let tile = tiles.entry(id).or_insert_with(plain);
            tile.labels.extend(labels(["", ""], properties));
        }
        let has_shapes = tiles.values().any(|tile| !tile.shapes.is_empty());
        if has_shapes && source.grid.orientation == "isometric" {
            return Err("its tileset has collision shapes on an isometric grid; only orthogonal ones are read".into());
        }
        let anchor = match source.objectalignment.as_str() {
            "topleft" => [0.0, 0.0],
            "top" => [0.5, 0.0],
            "topright" => [1.0, 0.0],
            "left" => [0.0, 0.5],
            "center" => [0.5, 0.5],
            "right" => [1.0, 0.5],
            "bottom" => [0.5, 1.0],
            "bottomright" => [1.0, 1.0],
            _ => [0.0, 1.0],
        };
        Ok(Self {
            shared_labels: labels([&source.class, ""], &source.properties),
            has_shapes,
            tiles,
            plain: plain(),
            offset: [source.tileoffset.x, source.tileoffset.y],
            anchor,
            fits_grid: source.tilerendersize == "grid",
            keeps_aspect: source.fillmode == "preserve-aspect-fit",
        })
    }

    /// The labels of the tile `id`, which hold for all its shapes.
    pub fn labels(&self, id: u32) -> &[String] {
        &self.tile(id).labels
    }

    /// The shapes of the tile `id` as drawn with the flags of `gid`: the whole picture's box, unless `by_shapes`.
    pub fn draw(&self, id: u32, gid: Gid, frame: &Frame, by_shapes: bool) -> Vec<Shape> {
        let tile = self.tile(id);
        let size = match *frame {
            Frame::Cell(grid) if self.fits_grid => grid,
            Frame::Cell(_) => tile.size,
            Frame::Object(given) => [0, 1].map(|i| {
                given[i]
                    .filter(|&length| length != 0.0)
                    .unwrap_or(tile.size[i])
            }),
        };
        let mut scale = [0, 1].map(|i| size[i] / tile.size[i]);
        if self.keeps_aspect {
            scale = [if scale[0] < scale[1] {
                scale[0]
            } else {
                scale[1]
            }; 2];
        }
        let swapped = |[x, y]: Point| {
            if gid.has(Gid::SWAP_AXES) {
                [y, x]
            } else {
                [x, y]
            }
        };
        let drawn = swapped(size);
        // An oversize tile grows up and to the right of its cell.
        let corner = match *frame {
            Frame::Cell(grid) => [0.0, grid[1] - drawn[1]],
            Frame::Object(_) => [0, 1].map(|i| -self.anchor[i] * drawn[i]),
        };
        let signs = [Gid::FLIP_X, Gid::FLIP_Y].map(|flag| if gid.has(flag) { -1.0 } else { 1.0 });
        let place = |point: Point| {
            let from_centre = swapped([0, 1].map(|i| (point[i] - tile.size[i] / 2.0) * scale[i]));
            [0, 1].map(|i| {
                corner[i] + self.offset[i] * scale[i] + drawn[i] / 2.0 + signs[i] * from_centre[i]
            })
        };
        let whole = || Shape {
            points: rectangle([0.0; 2], tile.size).to_vec(),
            closed: true,
            labels: Vec::new(),
        };
        let mut shapes = if by_shapes {
            tile.shapes.clone()
        } else {
            vec![whole()]
        };
        for point in shapes.iter_mut().flat_map(|shape| &mut shape.points) {
            *point = place(*point);
        }
        shapes
    }

    fn tile(&self, id: u32) -> &Tile {
        self.tiles.get(&id).unwrap_or(&self.plain)
    }
}
