//! The parts of a glTF document that bear on geometry. The rest is skipped unread, so its faults do not matter.

use std::collections::BTreeMap;
use std::fmt;

use serde::de::{Error, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};

use super::shapes::ImplicitShape;
use crate::json::Whole;
use crate::limits;

/// What can be read of any version's document.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Header {
    pub asset: Asset,
    #[serde(default)]
    pub extensions_required: Vec<String>,
    pub extensions_used: Option<Vec<String>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Asset {
    pub version: serde_json::Value,
    pub min_version: Option<String>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Document {
    pub scene: Option<Whole>,
    pub scenes: Vec<Scene>,
    #[serde(deserialize_with = "bounded")]
    pub nodes: Vec<Node>,
    #[serde(deserialize_with = "bounded")]
    pub meshes: Vec<Mesh>,
    pub skins: Vec<Skin>,
    pub accessors: Vec<Accessor>,
    pub buffer_views: Vec<View>,
    pub buffers: Vec<Buffer>,
    pub materials: Option<Vec<Material>>,
    pub extensions: Option<Extensions>,
}

/// A list that is refused as soon as it passes its limit.
fn bounded<'de, D: Deserializer<'de>, T: Deserialize<'de>>(from: D) -> Result<Vec<T>, D::Error> {
    struct List<T>(Vec<T>);

    impl<'de, T: Deserialize<'de>> Visitor<'de> for List<T> {
        type Value = Vec<T>;

        fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
            f.write_str("a sequence")
        }

        fn visit_seq<A: SeqAccess<'de>>(mut self, mut items: A) -> Result<Vec<T>, A::Error> {
            while let Some(item) = items.next_element()? {
                self.0.push(item);
                let within = limits::GLTF_ITEMS.check(self.0.len());
                within.map_err(|fault| A::Error::custom(fault.cause))?;
            }
            Ok(self.0)
        }
    }

    from.deserialize_seq(List(Vec::new()))
}

#[derive(Deserialize)]
pub struct Material {
    pub name: Option<String>,
}

#[derive(Deserialize)]
pub struct Extensions {
    #[serde(default, rename = "KHR_implicit_shapes")]
    pub implicit: ImplicitShapes,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct ImplicitShapes {
    #[serde(deserialize_with = "bounded")]
    pub shapes: Vec<ImplicitShape>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Scene {
    pub nodes: Vec<Whole>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Node {
    pub name: Option<String>,
    pub children: Vec<Whole>,
    pub mesh: Option<Whole>,
    pub skin: Option<Whole>,
    pub weights: Option<Vec<f32>>,
    pub matrix: Option<[f64; 16]>,
    pub translation: Option<[f64; 3]>,
    pub rotation: Option<[f64; 4]>,
    pub scale: Option<[f64; 3]>,
    pub extensions: NodeExtensions,
}

impl Node {
    pub fn collider(&self) -> Option<Geometry> {
        self.extensions.physics.collider.as_ref()?.geometry
    }
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Skin {
    pub joints: Vec<Whole>,
    pub inverse_bind_matrices: Option<Whole>,
}

#[derive(Default, Deserialize)]
pub struct NodeExtensions {
    #[serde(rename = "EXT_mesh_gpu_instancing")]
    pub instancing: Option<Instancing>,
    #[serde(default, rename = "KHR_physics_rigid_bodies")]
    pub physics: Physics,
}

#[derive(Default, Deserialize)]
pub struct Physics {
    pub collider: Option<Box<Volume>>,
    pub trigger: Option<Box<Volume>>,
}

#[derive(Deserialize)]
pub struct Volume {
    /// The extension's first drafts have none, and their colliders are not read.
    pub geometry: Option<Geometry>,
}

/// Earlier drafts of the extension name a `node`, and later ones a `mesh`.
#[derive(Clone, Copy, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Geometry {
    pub shape: Option<Whole>,
    pub mesh: Option<Whole>,
    pub node: Option<Whole>,
    pub convex_hull: bool,
}

#[derive(Deserialize)]
pub struct Instancing {
    pub attributes: Attributes,
}

/// Accessors by their meaning.
#[derive(Default, Deserialize)]
#[serde(rename_all = "UPPERCASE")]
pub struct Attributes {
    pub position: Option<Whole>,
    pub translation: Option<Whole>,
    pub rotation: Option<Whole>,
    pub scale: Option<Whole>,
}

/// A primitive's accessors by their meaning.
#[derive(Default)]
pub struct VertexAttributes {
    pub position: Option<Whole>,
    /// `JOINTS_n` and `WEIGHTS_n`, by n.
    pub influences: BTreeMap<u32, [Option<Whole>; 2]>,
}

impl<'de> Deserialize<'de> for VertexAttributes {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self::default())
    }
}

impl<'de> Visitor<'de> for VertexAttributes {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an object of attributes")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some(name) = map.next_key::<String>()? {
            let (meaning, set) = name.split_once('_').unwrap_or_default();
            match (meaning, set.parse()) {
                ("JOINTS", Ok(set)) => {
                    self.influences.entry(set).or_default()[0] = map.next_value()?
                }
                ("WEIGHTS", Ok(set)) => {
                    self.influences.entry(set).or_default()[1] = map.next_value()?
                }
                _ if name == "POSITION" => self.position = map.next_value()?,
                _ => _ = map.next_value::<IgnoredAny>()?,
            }
        }
        Ok(self)
    }
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Mesh {
    pub name: Option<String>,
    pub primitives: Vec<Primitive>,
    pub weights: Vec<f32>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Primitive {
    pub attributes: VertexAttributes,
    pub indices: Option<Whole>,
    pub mode: Option<Whole>,
    pub material: Option<f64>,
    pub targets: Vec<Attributes>,
    pub extensions: PrimitiveExtensions,
}

#[derive(Default, Deserialize)]
pub struct PrimitiveExtensions {
    #[serde(rename = "KHR_draco_mesh_compression")]
    pub draco: Option<Draco>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Draco {
    pub buffer_view: Whole,
    /// Ids within the compressed data, not accessors.
    pub attributes: VertexAttributes,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Accessor {
    pub buffer_view: Option<Whole>,
    #[serde(default)]
    pub byte_offset: Whole,
    pub component_type: Whole,
    #[serde(default)]
    pub normalized: bool,
    pub count: Whole,
    #[serde(rename = "type")]
    pub shape: String,
    pub sparse: Option<Sparse>,
}

#[derive(Deserialize)]
pub struct Sparse {
    pub count: Whole,
    pub indices: SparsePart,
    pub values: SparsePart,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct SparsePart {
    pub buffer_view: Whole,
    #[serde(default)]
    pub byte_offset: Whole,
    #[serde(default)]
    pub component_type: Whole,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct View {
    pub buffer: Whole,
    #[serde(default)]
    pub byte_offset: Whole,
    pub byte_length: Whole,
    /// Zero for tightly packed.
    #[serde(default)]
    pub byte_stride: Whole,
    #[serde(default)]
    pub extensions: ViewExtensions,
}

#[derive(Default, Deserialize)]
pub struct ViewExtensions {
    #[serde(rename = "EXT_meshopt_compression", alias = "KHR_meshopt_compression")]
    pub meshopt: Option<Meshopt>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Meshopt {
    pub buffer: Whole,
    #[serde(default)]
    pub byte_offset: Whole,
    pub byte_length: Whole,
    pub byte_stride: Whole,
    pub count: Whole,
    pub mode: String,
    pub filter: Option<String>,
}

#[derive(Deserialize)]
pub struct Buffer {
    pub uri: Option<String>,
}
