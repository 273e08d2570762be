//! LDtk projects: IntGrid values, tiles and entities of every level, at the levels' places in the world.

mod schema;

use std::collections::{BTreeMap, BTreeSet};

use super::layers::Layers;
use super::walls::{Point, Walls, rectangle};
use crate::error::{Fault, quote};
use crate::json::{self, Whole};
use crate::side_files::SideFiles;
use crate::source::File;
use schema::{Layer, LayerDefinition, Level, Project, Tileset, World};

/// What a tileset says of its tiles.
struct Sheet {
    tile_size: f64,
    /// The enum values of each tile that has any.
    tags: BTreeMap<Whole, Vec<String>>,
}

impl Sheet {
    fn new(tileset: &Tileset, chosen: &mut Layers) -> Result<Self, Fault> {
        let mut tags: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for tag in &tileset.enum_tags {
            for &id in &tag.tile_ids {
                chosen.count(&[std::slice::from_ref(&tag.enum_value_id)])?;
                tags.entry(id).or_default().push(tag.enum_value_id.clone());
            }
        }
        Ok(Self {
            tile_size: tileset.tile_grid_size,
            tags,
        })
    }
}

pub fn read(
    file: &File,
    side_files: &mut SideFiles,
    chosen: &mut Layers,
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
    let mut sheets = BTreeMap::new();
    for tileset in &defs.tilesets {
        sheets.insert(tileset.uid, Sheet::new(tileset, chosen)?);
    }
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
                chosen.count(&[&names])?;
                let origin = [origin[0] + layer.offset_x, origin[1] + layer.offset_y];
                for entity in &layer.entity_instances {
                    let pivot = [0, 1].map(|axis| origin[axis] + entity.px[axis]);
                    walls
                        .add_point(&entity.name, &level_name, pivot)
                        .map_err(at_level)?;
                }
                if chosen.enter(&names) {
                    walls.add_grid(layer.cell_size);
                    let sheet = layer.tileset.and_then(|uid| sheets.get(&uid));
                    match layer.kind.as_str() {
                        "IntGrid" => add_int_grid(&layer, definition, origin, chosen, walls),
                        _ => add_boxes(&layer, definition, sheet, origin, chosen, walls),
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
    definition: &LayerDefinition,
    origin: Point,
    chosen: &mut Layers,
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
    let (values, groups) = (
        &definition.int_grid_values,
        &definition.int_grid_values_groups,
    );
    walls
        .cells
        .spend(cells.len().max(values.len() + groups.len()))?;
    let groups = BTreeMap::from_iter(groups.iter().map(|group| (group.uid, &group.identifier)));
    // A value that is defined can be named, whether or not it is painted anywhere.
    let names: BTreeMap<u32, _> = values.iter().map(|value| (value.value.0, value)).collect();
    let mut painted = BTreeSet::new();
    painted.extend(cells.iter().map(|cell| cell.0));
    let numbers = BTreeSet::from_iter(names.keys().chain(&painted).copied());
    let mut roles = BTreeMap::new();
    for number in numbers.into_iter().filter(|&number| number != 0) {
        let value = names.get(&number);
        let name = value.map_or(&[][..], |value| value.identifier.as_slice());
        let group = value.and_then(|value| groups.get(&value.group_uid?));
        let group = group.map_or(&[][..], |name| name.as_slice());
        let labels = [&[number.to_string()], name, group];
        match painted.contains(&number) {
            true => roles.extend(chosen.role(&labels)?.map(|role| (number, role))),
            false => chosen.offer(&labels)?,
        }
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
    sheet: Option<&Sheet>,
    origin: Point,
    chosen: &mut Layers,
    walls: &mut Walls,
) -> Result<(), Fault> {
    let tile_size = sheet.map_or(layer.cell_size, |sheet| sheet.tile_size);
    // The pivot places a painted tile that is larger or smaller than its cell.
    let pivot = match layer.kind.as_str() {
        "Tiles" => [definition.tile_pivot_x, definition.tile_pivot_y],
        _ => [0.0; 2],
    };
    for tile in layer.grid_tiles.iter().chain(&layer.auto_layer_tiles) {
        let tags = sheet.and_then(|sheet| sheet.tags.get(&tile.id?));
        if let Some(role) = chosen.role(&[tags.map_or(&[], Vec::as_slice)])? {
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
        if let Some(role) = chosen.role(&[&entity.tags, std::slice::from_ref(&entity.name)])? {
            let size = [entity.width, entity.height];
            let corner =
                [0, 1].map(|axis| origin[axis] + entity.px[axis] - entity.pivot[axis] * size[axis]);
            walls.add(role, rectangle(corner, size), true)?;
        }
    }
    Ok(())
}
