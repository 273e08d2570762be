//! The parts of LDtk's JSON that bear on walls and points.

use serde::Deserialize;

use crate::json::Whole;
use crate::map::walls::Point;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Project {
    pub defs: Definitions,
    pub world_layout: Option<String>,
    #[serde(default)]
    pub levels: Vec<Level>,
    #[serde(default)]
    pub worlds: Vec<World>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct World {
    pub identifier: String,
    pub world_layout: Option<String>,
    pub levels: Vec<Level>,
}

#[derive(Deserialize)]
pub struct Definitions {
    pub layers: Vec<LayerDefinition>,
    #[serde(default)]
    pub tilesets: Vec<Tileset>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Tileset {
    pub uid: Whole,
    pub tile_grid_size: f64,
    #[serde(default)]
    pub enum_tags: Vec<EnumTag>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct EnumTag {
    pub enum_value_id: String,
    pub tile_ids: Vec<Whole>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct LayerDefinition {
    pub identifier: String,
    pub int_grid_values: Vec<ValueDefinition>,
    pub int_grid_values_groups: Vec<GroupDefinition>,
    pub tile_pivot_x: f64,
    pub tile_pivot_y: f64,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct ValueDefinition {
    pub value: Whole,
    pub identifier: Option<String>,
    /// 0 for none.
    pub group_uid: Option<Whole>,
}

#[derive(Deserialize)]
pub struct GroupDefinition {
    pub uid: Whole,
    pub identifier: Option<String>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Level {
    pub identifier: String,
    pub world_x: f64,
    pub world_y: f64,
    pub px_wid: f64,
    pub px_hei: f64,
    pub external_rel_path: Option<String>,
    pub layer_instances: Option<Vec<Layer>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Layer {
    #[serde(rename = "__identifier")]
    pub name: String,
    #[serde(rename = "__type")]
    pub kind: String,
    #[serde(rename = "__cWid")]
    pub columns: Whole,
    #[serde(rename = "__cHei")]
    pub rows: Whole,
    #[serde(rename = "__gridSize")]
    pub cell_size: f64,
    #[serde(default, rename = "__pxTotalOffsetX")]
    pub offset_x: f64,
    #[serde(default, rename = "__pxTotalOffsetY")]
    pub offset_y: f64,
    #[serde(rename = "__tilesetDefUid")]
    pub tileset: Option<Whole>,
    pub int_grid_csv: Option<Vec<Whole>>,
    #[serde(default)]
    pub grid_tiles: Vec<Tile>,
    #[serde(default)]
    pub auto_layer_tiles: Vec<Tile>,
    #[serde(default)]
    pub entity_instances: Vec<Entity>,
}

#[derive(Deserialize)]
pub struct Tile {
    pub px: Point,
    /// The lowest bit mirrors x, and the next y.
    #[serde(default, rename = "f")]
    pub flips: Whole,
    #[serde(rename = "t")]
    pub id: Option<Whole>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Entity {
    #[serde(rename = "__identifier")]
    pub name: String,
    #[serde(rename = "__tags")]
    pub tags: Vec<String>,
    #[serde(rename = "__pivot")]
    pub pivot: Point,
    pub px: Point,
    pub width: f64,
    pub height: f64,
}
