//! LDtk projects: IntGrid values, tiles and entities of every level, at the levels' places in the world.

use std::collections::{BTreeMap, BTreeSet};

use serde::Deserialize;

use super::chooser::Chooser;
use super::walls::{Point, Walls, rectangle};
use crate::error::{Fault, quote};
use crate::json::{self, Whole};
use crate::side_files::SideFiles;
use crate::source::File;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Project {
    defs: Definitions,
    world_layout: Option<String>,
    #[serde(default)]
    levels: Vec<Level>,
    #[serde(default)]
    worlds: Vec<World>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct World {
    identifier: String,
    world_layout: Option<String>,
    levels: Vec<Level>,
}

#[derive(Deserialize)]
struct Definitions {
    layers: Vec<LayerDefinition>,
    #[serde(default)]
    tilesets: Vec<Tileset>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Tileset {
    uid: Whole,
    tile_grid_size: f64,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct LayerDefinition {
    identifier: String,
    int_grid_values: Vec<ValueDefinition>,
    tile_pivot_x: f64,
    tile_pivot_y: f64,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct ValueDefinition {
    value: Whole,
    identifier: Option<String>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Level {
    identifier: String,
    world_x: f64,
    world_y: f64,
    px_wid: f64,
    px_hei: f64,
    external_rel_path: Option<String>,
    layer_instances: Option<Vec<Layer>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Layer {
    #[serde(rename = "__identifier")]
    name: String,
    #[serde(rename = "__type")]
    kind: String,
    #[serde(rename = "__cWid")]
    columns: Whole,
    #[serde(rename = "__cHei")]
    rows: Whole,
    #[serde(rename = "__gridSize")]
    cell_size: f64,
    #[serde(default, rename = "__pxTotalOffsetX")]
    offset_x: f64,
    #[serde(default, rename = "__pxTotalOffsetY")]
    offset_y: f64,
    #[serde(rename = "__tilesetDefUid")]
    tileset: Option<Whole>,
    int_grid_csv: Option<Vec<Whole>>,
    #[serde(default)]
    grid_tiles: Vec<Tile>,
    #[serde(default)]
    auto_layer_tiles: Vec<Tile>,
    #[serde(default)]
    entity_instances: Vec<Entity>,
}

#[derive(Deserialize)]
struct Tile {
    px: Point,
    /// The lowest bit mirrors x, and the next y.
    #[serde(default, rename = "f")]
    flips: Whole,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Entity {
    #[serde(rename = "__identifier")]
    name: String,
    #[serde(rename = "__tags")]
    tags: Vec<String>,
    #[serde(rename = "__pivot")]
    pivot: Point,
    px: Point,
    width: f64,
    height: f64,
}

pub fn read(
    file: &File,
    side_files: &mut SideFiles,
    chooser: &mut Chooser,
    walls: &mut Walls,
) -> Result<(), Fault> {
    let Project {
        defs,
        world_layout,
        levels,
        worlds,
    } = json::parse(&file.text())?;
    let definitions: BTreeMap<_, _> = defs
        .layers
        .iter()
        .map(|layer| (layer.identifier.as_str(), layer))
        .collect();
    let tile_sizes: BTreeMap<_, _> = defs
        .tilesets
        .iter()
        .map(|tileset| (tileset.uid.0, tileset.tile_grid_size))
        .collect();
    let only_world = World {
        world_layout,
        levels,
        ..World::default()
    };
    for world in worlds.into_iter().chain([only_world]) {
        // The linear layouts store no places: their levels follow each other.
        let mut next = [0.0; 2];
        for level in world.levels {
            let origin = match world.world_layout.as_deref() {
                Some("LinearHorizontal") => [next[0], 0.0],
                Some("LinearVertical") => [0.0, next[1]],
                _ => [level.world_x, level.world_y],
            };
            next = [next[0] + level.px_wid, next[1] + level.px_hei];
            let level_name = level.identifier.clone();
            let at_level = |fault: Fault| fault.at(format_args!("level {}", quote(&level_name)));
            for layer in layers_of(level, file, side_files).map_err(at_level)? {
                let Some(definition) = definitions.get(layer.name.as_str()) else {
                    return Err(at_level(
                        format!("its layer {} is not defined in `defs`", quote(&layer.name)).into(),
                    ));
                };
                let within = |holder: &str| format!("{holder}/{}", layer.name);
                let names = [
                    layer.name.clone(),
                    within(&level_name),
                    within(&world.identifier),
                    within(&format!("{}/{level_name}", world.identifier)),
                ];
                chooser.count(&[&names])?;
                if chooser.enter(&names) {
                    let origin = [origin[0] + layer.offset_x, origin[1] + layer.offset_y];
                    let tile_size = layer.tileset.and_then(|uid| tile_sizes.get(&uid.0));
                    let tile_size = *tile_size.unwrap_or(&layer.cell_size);
                    match layer.kind.as_str() {
                        "IntGrid" => add_int_grid(
                            &layer,
                            &definition.int_grid_values,
                            origin,
                            chooser,
                            walls,
                        ),
                        _ => add_boxes(&layer, definition, tile_size, origin, chooser, walls),
                    }
                    .map_err(|fault| {
                        at_level(fault.at(format_args!("layer {}", quote(&layer.name))))
                    })?;
                }
            }
        }
    }
    Ok(())
}

fn layers_of(
    level: Level,
    project: &File,
    side_files: &mut SideFiles,
) -> Result<Vec<Layer>, Fault> {
    let layers = match (level.layer_instances, level.external_rel_path) {
        (None, Some(path)) => {
            let file = side_files.open(&project.path, &path)?;
            json::parse::<Level>(&file.text())
                .map_err(|fault| file.error(fault))?
                .layer_instances
        }
        (layers, _) => layers,
    };
    layers.ok_or_else(|| "it has no `layerInstances`".into())
}

fn add_int_grid(
    layer: &Layer,
    values: &[ValueDefinition],
    origin: Point,
    chooser: &mut Chooser,
    walls: &mut Walls,
) -> Result<(), Fault> {
    let cells = layer
        .int_grid_csv
        .as_ref()
        .ok_or("it has no `intGridCsv`; save it with LDtk 0.8 or later")?;
    let (columns, rows) = (layer.columns.get(), layer.rows.get());
    if columns.checked_mul(rows) != Some(cells.len()) {
        return Err(format!("it has {} cells, not {columns} by {rows}", cells.len()).into());
    }
    walls.cells.spend(cells.len().max(values.len()))?;
    // A value that is defined can be named, whether or not it is painted anywhere.
    let names: BTreeMap<u32, _> = values
        .iter()
        .map(|value| (value.value.0, &value.identifier))
        .collect();
    let mut numbers = BTreeSet::from_iter(names.keys().copied());
    numbers.extend(cells.iter().map(|cell| cell.0));
    let mut roles = BTreeMap::new();
    for number in numbers.into_iter().filter(|&number| number != 0) {
        let name = names.get(&number).map_or(&[][..], |name| name.as_slice());
        let role = chooser.role(&[&[number.to_string()], name])?;
        roles.extend(role.map(|role| (number, role)));
    }
    for (index, cell) in cells.iter().enumerate() {
        if let Some(&role) = roles.get(&cell.0) {
            let [x, y] =
                [index % columns, index / columns].map(|count| count as f64 * layer.cell_size);
            walls.add(
                role,
                rectangle([origin[0] + x, origin[1] + y], [layer.cell_size; 2]),
                true,
            )?;
        }
    }
    Ok(())
}

/// Tiles and entities.
fn add_boxes(
    layer: &Layer,
    definition: &LayerDefinition,
    tile_size: f64,
    origin: Point,
    chooser: &mut Chooser,
    walls: &mut Walls,
) -> Result<(), Fault> {
    if let Some(role) = chooser.role(&[])? {
        // The pivot places a painted tile that is larger or smaller than its cell.
        let pivot = match layer.kind.as_str() {
            "Tiles" => [definition.tile_pivot_x, definition.tile_pivot_y],
            _ => [0.0; 2],
        };
        for tile in layer.grid_tiles.iter().chain(&layer.auto_layer_tiles) {
            let corner = [0, 1].map(|axis| {
                let is_mirrored = tile.flips.0 & (1 << axis) != 0;
                let share = if is_mirrored {
                    1.0 - pivot[axis]
                } else {
                    pivot[axis]
                };
                origin[axis] + tile.px[axis] + share * (layer.cell_size - tile_size)
            });
            walls.add(role, rectangle(corner, [tile_size; 2]), true)?;
        }
    }
    for entity in &layer.entity_instances {
        if let Some(role) = chooser.role(&[&entity.tags, std::slice::from_ref(&entity.name)])? {
            let size = [entity.width, entity.height];
            let corner =
                [0, 1].map(|axis| origin[axis] + entity.px[axis] - entity.pivot[axis] * size[axis]);
            walls.add(role, rectangle(corner, size), true)?;
        }
    }
    Ok(())
}
