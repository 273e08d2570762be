//! Tiled maps, in XML or JSON.

mod cells;
mod library;
mod schema;
mod shape;
mod tileset;
mod xml;

use std::collections::{BTreeMap, BTreeSet};

use super::layers::Layers;
use super::walls::{Point, Walls};
use crate::error::{Fault, quote};
use crate::side_files::SideFiles;
use crate::source::File;
use library::{Library, Resolved};
use schema::{Layer, Object};
use tileset::{Frame, Gid};

pub fn read(
    file: &File,
    side_files: &mut SideFiles,
    layers: &mut Layers,
    walls: &mut Walls,
) -> Result<(), Fault> {
    let map: schema::Map = schema::parse(file, "map")?;
    if let Some(other) = map
        .orientation
        .as_deref()
        .filter(|&kind| kind != "orthogonal")
    {
        return Err(format!(
            "its orientation is {}; only orthogonal maps are read",
            quote(other)
        )
        .into());
    }
    if map.tilewidth <= 0.0 || map.tileheight <= 0.0 {
        return Err("its `tilewidth` and `tileheight` must be above 0".into());
    }
    walls.add_grid(map.tilewidth.min(map.tileheight));
    let mut reader = Reader {
        library: Library::new(&map, &file.path, side_files),
        layers,
        walls,
    };
    reader.add_layers(&map.layers, &Context::default())
}

/// What a layer has from itself and from the groups around it.
#[derive(Default)]
struct Context {
    path: String,
    names: Vec<String>,
    labels: Vec<String>,
    offset: Point,
}

impl Context {
    fn enter(&self, layer: &Layer) -> Self {
        let path = if self.names.is_empty() {
            layer.name.clone()
        } else {
            format!("{}/{}", self.path, layer.name)
        };
        Self {
            names: [&[path.clone(), layer.name.clone()], self.names.as_slice()].concat(),
            path,
            labels: [
                shape::labels([&layer.class, ""], &layer.properties),
                self.labels.clone(),
            ]
            .concat(),
            offset: sum(self.offset, [layer.offsetx, layer.offsety]),
        }
    }
}

struct Reader<'a, 'r, 's> {
    library: Library<'a, 'r>,
    layers: &'a mut Layers<'s>,
    walls: &'a mut Walls,
}

impl Reader<'_, '_, '_> {
    /// Recurses no deeper than the parsers let a file nest.
    fn add_layers(&mut self, layers: &[Layer], outer: &Context) -> Result<(), Fault> {
        for layer in layers {
            let context = outer.enter(layer);
            self.layers.count(&[&context.names, &context.labels])?;
            let at_layer = |fault: Fault| fault.at(format_args!("layer {}", quote(&context.path)));
            match layer.kind.as_str() {
                "group" => self.add_layers(&layer.layers, &context)?,
                "tilelayer" if self.layers.enter(&context.names) => {
                    self.add_cells(layer, &context).map_err(at_layer)?
                }
                "objectgroup" => {
                    self.add_points(layer, &context).map_err(at_layer)?;
                    if !self.layers.enter(&context.names) {
                        continue;
                    }
                    for object in &layer.objects {
                        self.add_object(object, &context).map_err(|fault| {
                            at_layer(fault.at(format_args!("object {}", object.id.0)))
                        })?;
                    }
                }
                _ => {}
            }
        }
        Ok(())
    }

    fn add_points(&mut self, layer: &Layer, context: &Context) -> Result<(), Fault> {
        for object in &layer.objects {
            if let Some(name) = self.library.point_name(object) {
                let point = sum(context.offset, [object.x, object.y]);
                self.walls.add_point(&name, &layer.name, point)?;
            }
        }
        Ok(())
    }

    fn add_cells(&mut self, layer: &Layer, context: &Context) -> Result<(), Fault> {
        let grid = self.library.grid;
        let blocks = cells::blocks(layer, &mut self.walls.cells)?;
        let mut gids = BTreeSet::new();
        gids.extend(
            blocks
                .iter()
                .flat_map(|block| block.tiles())
                .map(|(gid, _)| gid),
        );
        let tiles = gids
            .iter()
            .map(|&gid| self.library.tile(gid, None))
            .collect::<Result<Vec<_>, _>>()?;
        // A layer that mixes a tileset that has shapes with one that has none takes the second for decoration.
        let by_shapes = tiles.iter().any(|(tileset, _)| tileset.has_shapes);

        let mut chosen = BTreeMap::new();
        for (&gid, (tileset, id)) in gids.iter().zip(&tiles) {
            let shapes = tileset.draw(*id, gid, &Frame::Cell(grid), by_shapes);
            self.library
                .copied
                .spend(shapes.iter().map(shape::Shape::weight).sum())?;
            let mut taken = Vec::new();
            for shape in shapes {
                let role = self.layers.role(&[
                    &shape.labels,
                    tileset.labels(*id),
                    &tileset.shared_labels,
                    &context.labels,
                ])?;
                taken.extend(role.map(|role| (role, shape)));
            }
            chosen.insert(gid, taken);
        }
        for (gid, [column, row]) in blocks.iter().flat_map(|block| block.tiles()) {
            let corner = sum(context.offset, [column * grid[0], row * grid[1]]);
            for (role, shape) in &chosen[&gid] {
                self.walls.add(
                    *role,
                    shape.points.iter().map(|&point| sum(point, corner)),
                    shape.closed,
                )?;
            }
        }
        Ok(())
    }

    fn add_object(&mut self, object: &Object, context: &Context) -> Result<(), Fault> {
        let Resolved {
            object,
            mut labels,
            tile_from,
        } = self.library.resolve(object)?;
        let shapes = match object.gid.map(|gid| Gid(gid.0)).filter(|gid| gid.id() != 0) {
            Some(gid) => {
                let (tileset, id) = self.library.tile(gid, tile_from.as_deref())?;
                shape::inherit(&mut labels, tileset.labels(id));
                labels.extend_from_slice(&tileset.shared_labels);
                let frame = Frame::Object([object.width, object.height]);
                let mut shapes = tileset.draw(id, gid, &frame, tileset.has_shapes);
                let place = object.placement();
                shapes
                    .iter_mut()
                    .flat_map(|shape| &mut shape.points)
                    .for_each(|point| *point = place(*point));
                shapes
            }
            None => vec![object.shape(Vec::new())],
        };
        self.layers.count(&[&labels])?;
        self.library
            .copied
            .spend(shapes.iter().map(shape::Shape::weight).sum())?;
        for shape in shapes {
            if let Some(role) = self
                .layers
                .role(&[&shape.labels, &labels, &context.labels])?
            {
                self.walls.add(
                    role,
                    shape
                        .points
                        .into_iter()
                        .map(|point| sum(point, context.offset)),
                    shape.closed,
                )?;
            }
        }
        Ok(())
    }
}

fn sum(a: Point, b: Point) -> Point {
    [a[0] + b[0], a[1] + b[1]]
}
