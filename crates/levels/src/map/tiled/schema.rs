//! The parts of Tiled's JSON that bear on walls. XML is brought into the same shape first.

use std::collections::BTreeMap;
use std::fmt;

use serde::de::{DeserializeOwned, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};
use serde_json::Value;

use super::xml;
use crate::error::{LevelError, quote};
use crate::json::{self, Whole};
use crate::source::File;

/// Parses a file in either syntax that should hold a `kind`: a map, a tileset or a template.
pub fn parse<T: DeserializeOwned>(file: &File, kind: &str) -> Result<T, LevelError> {
    let text = file.text();
    if !text.trim_start().starts_with('<') {
        return json::parse(&text).map_err(|fault| file.error(fault));
    }
    let (root, value) = xml::to_json(&text).map_err(|fault| file.error(fault))?;
    if root != kind {
        return Err(file.error(format!(
            "this is no Tiled {kind}: its root element is {}",
            quote(&root)
        )));
    }
    T::deserialize(value).map_err(|error| file.error(format!("bad {kind}: {error}")))
}

#[derive(Deserialize)]
pub struct Map {
    pub orientation: Option<String>,
    pub tilewidth: f64,
    pub tileheight: f64,
    #[serde(default)]
    pub tilesets: Vec<Tileset>,
    #[serde(default)]
    pub layers: Vec<Layer>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Layer {
    pub name: String,
    #[serde(rename = "type")]
    pub kind: String,
    pub class: String,
    pub properties: Value,
    /// In cells. Only old versions of Tiled and other tools write anything but 0.
    pub x: f64,
    pub y: f64,
    pub offsetx: f64,
    pub offsety: f64,
    pub width: Whole,
    pub height: Whole,
    pub encoding: String,
    pub compression: String,
    pub data: Data,
    pub chunks: Vec<Chunk>,
    pub objects: Vec<Object>,
    pub layers: Vec<Layer>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Chunk {
    pub x: f64,
    pub y: f64,
    pub width: Whole,
    pub height: Whole,
    pub data: Data,
}

/// What is `None` here may come from a template.
#[derive(Clone, Default, Deserialize)]
#[serde(default)]
pub struct Object {
    pub id: Whole,
    pub name: Option<String>,
    /// Tiled 1.9 wrote `class` where the versions before and after write `type`.
    #[serde(rename = "type")]
    pub kind: String,
    pub class: String,
    pub properties: Value,
    pub template: Option<String>,
    pub x: f64,
    pub y: f64,
    pub width: Option<f64>,
    pub height: Option<f64>,
    pub rotation: Option<f64>,
    pub gid: Option<Whole>,
    pub polygon: Option<Vec<Corner>>,
    pub polyline: Option<Vec<Corner>>,
    pub ellipse: bool,
    pub capsule: bool,
    pub point: bool,
    pub text: Option<Value>,
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(default)]
pub struct Corner {
    pub x: f64,
    pub y: f64,
}

#[derive(Deserialize)]
pub struct Template {
    pub tileset: Option<Tileset>,
    pub object: Object,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Tileset {
    pub firstgid: Whole,
    pub source: Option<String>,
    pub class: String,
    pub properties: Value,
    pub tilewidth: Option<f64>,
    pub tileheight: Option<f64>,
    pub tileoffset: Corner,
    pub grid: Grid,
    pub objectalignment: String,
    pub tilerendersize: String,
    pub fillmode: String,
    pub tiles: Tiles,
    /// Where JSON kept the tiles' properties before Tiled 1.2, by id.
    pub tileproperties: BTreeMap<u32, Value>,
}

/// The space in which the collision shapes of a tileset are drawn.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Grid {
    pub orientation: String,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Tile {
    pub id: Whole,
    #[serde(rename = "type")]
    pub kind: String,
    pub class: String,
    pub properties: Value,
    pub width: Option<f64>,
    pub height: Option<f64>,
    pub imagewidth: Option<f64>,
    pub imageheight: Option<f64>,
    pub objectgroup: Layer,
}

/// By id. The file has a list, or before Tiled 1.2 a table.
#[derive(Default)]
pub struct Tiles(pub BTreeMap<u32, Tile>);

/// A layer's global tile ids, as a list or encoded as text.
pub enum Data {
    List(Vec<u32>),
    Text(String),
}

impl Default for Data {
    fn default() -> Self {
        Self::List(Vec::new())
    }
}

// Not `untagged`, which would hide the place and cause of an error and copy every cell.
impl<'de> Deserialize<'de> for Data {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Self::default())
    }
}

impl<'de> Visitor<'de> for Data {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a list of tile ids, or a string")
    }

    fn visit_str<E>(self, text: &str) -> Result<Self, E> {
        Ok(Self::Text(text.to_owned()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Self, A::Error> {
        let mut ids = Vec::new();
        while let Some(Whole(id)) = items.next_element()? {
            ids.push(id);
        }
        Ok(Self::List(ids))
    }
}

impl<'de> Deserialize<'de> for Tiles {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Self::default())
    }
}

impl<'de> Visitor<'de> for Tiles {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a list of tiles")
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut items: A) -> Result<Self, A::Error> {
        while let Some(tile) = items.next_element::<Tile>()? {
            self.0.insert(tile.id.0, tile);
        }
        Ok(self)
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut entries: A) -> Result<Self, A::Error> {
        while let Some((id, tile)) = entries.next_entry()? {
            self.0.insert(id, tile);
        }
        Ok(self)
    }
}
