//! glTF 2 and GLB: the triangles of the default scene, in world space.

mod accessor;
mod affine;
mod buffers;
mod container;
#[cfg_attr(not(feature = "draco"), path = "no_draco.rs")]
mod draco;
mod meshopt;
mod nodes;
mod primitive;
mod schema;
mod skin;

use std::collections::BTreeMap;

use surefoot::Axes;

use crate::error::{Fault, LevelError, quote};
use crate::json::{self, Whole};
use crate::limits;
use crate::mesh::Level;
use crate::side_files::SideFiles;
use crate::source::{self, File};
use buffers::Buffers;
use nodes::Placement;
use primitive::Primitives;
use schema::{Document, Header};
use skin::Skins;

/// An extension whose name has one of these words is read here, or leaves the geometry as it is.
const HARMLESS_EXTENSIONS: &[&str] = &[
    "KHR_draco_mesh_compression",
    "_meshopt_compression",
    "KHR_mesh_quantization",
    "EXT_mesh_gpu_instancing",
    "material",
    "texture",
    "technique",
    "light",
    "animation",
    "audio",
    "physics",
    "shapes",
    "xmp",
    "KHR_node_",
];

pub(super) fn read(file: &File, side_files: &mut SideFiles) -> Result<Level, LevelError> {
    read_scene(file, side_files).map_err(|fault| file.error(fault))
}

fn read_scene(file: &File, side_files: &mut SideFiles) -> Result<Level, Fault> {
    let (text, binary) = container::split(&file.bytes)?;
    let text = source::decode(text);
    check_header(&json::parse(&text)?)?;
    let document: Document = json::parse(&text)?;
    let (placements, transforms) = nodes::placements(&document)?;
    check_claimed_triangles(&document, &placements)?;

    let mut buffers = Buffers::new(&document, &file.path, binary, side_files);
    let mut primitives = Primitives::default();
    let mut skins = Skins::new(transforms);
    let mut shapes = BTreeMap::new();
    let mut level = Level {
        axes: Some(Axes::GLTF),
        ..Level::default()
    };
    for placement in placements.iter().filter(|placement| placement.copies > 0) {
        let mesh = item(&document.meshes, placement.mesh, "mesh")?;
        let weights = placement.weights.unwrap_or(&mesh.weights);
        let own_weights = placement
            .weights
            .map(|weights| weights.iter().map(|weight| weight.to_bits()));
        let key = (
            placement.mesh.0,
            placement.skin.map(|skin| skin.0),
            own_weights.map(Vec::from_iter),
        );
        if !shapes.contains_key(&key) {
            let joints = placement.skin.map(|skin| skins.joints(&mut buffers, skin));
            let joints = joints
                .transpose()
                .map_err(|fault| placement.locate(fault))?;
            let shape = primitives.read_mesh(&mut buffers, mesh, weights, joints);
            shapes.insert(
                key.clone(),
                shape.map_err(|fault| fault.at(format_args!("mesh {}", key.0)))?,
            );
        }
        placement.add(&shapes[&key], &mut buffers, &mut level)?;
    }
    if level.triangles.is_empty() {
        return Err("its default scene has no triangles".into());
    }
    Ok(level)
}

fn check_header(header: &Header) -> Result<(), Fault> {
    let version = header.asset.version.to_string().replace('"', "");
    if version.split('.').next() != Some("2") {
        return Err(format!(
            "glTF version {} is not read; export it as glTF 2.0",
            quote(&version)
        )
        .into());
    }
    if let Some(least) = (header.asset.min_version.as_deref()).filter(|&least| least != "2.0") {
        let least = quote(least);
        return Err(format!("it needs a reader of glTF {least}; export it as glTF 2.0").into());
    }
    let is_harmless = |name: &str| HARMLESS_EXTENSIONS.iter().any(|word| name.contains(word));
    match header
        .extensions_required
        .iter()
        .find(|name| !is_harmless(name))
    {
        Some(name) => Err(format!(
            "it requires the extension {}, which is not read",
            quote(name)
        )
        .into()),
        None => Ok(()),
    }
}

/// Refuses an oversize scene by its counts alone, before anything is decoded.
fn check_claimed_triangles(document: &Document, placements: &[Placement]) -> Result<(), Fault> {
    let of_mesh = |mesh: &schema::Mesh| {
        let counts = mesh
            .primitives
            .iter()
            .map(|part| primitive::claimed_triangles(document, part));
        counts.fold(0, usize::saturating_add)
    };
    let per_mesh: Vec<usize> = document.meshes.iter().map(of_mesh).collect();
    let mut total = 0usize;
    for placement in placements {
        let each =
            *item(&per_mesh, placement.mesh, "mesh").map_err(|fault| placement.locate(fault))?;
        total = total.saturating_add(each.saturating_mul(placement.copies));
    }
    limits::TRIANGLES.check(total)
}

fn item<'a, T>(list: &'a [T], index: Whole, what: &str) -> Result<&'a T, Fault> {
    let missing = || {
        format!(
            "there is no {what} {}: the file has {}",
            index.0,
            list.len()
        )
        .into()
    };
    list.get(index.get()).ok_or_else(missing)
}
