//! glTF 2 and GLB: what collides in the default scene, in world space.

mod accessor;
mod affine;
mod buffers;
mod container;
#[cfg_attr(not(feature = "draco"), path = "no_draco.rs")]
mod draco;
mod meshopt;
mod nodes;
mod placement;
mod primitive;
mod scene;
mod schema;
mod shapes;
mod skin;

use surefoot::Axes;

use crate::contents::{Item, Reason};
use crate::error::{Fault, LevelError, quote};
use crate::json::{self, Whole};
use crate::mesh::Level;
use crate::selection::Selection;
use crate::side_files::SideFiles;
use crate::source::{self, File};
use buffers::Buffers;
use placement::Placer;
use schema::{Document, Header, Node};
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

/// An extension whose name has one of these words may say what collides.
const PHYSICS_WORDS: [&str; 4] = ["physics", "rigid", "collider", "collision"];

pub(super) fn read(
    file: &File,
    selection: &Selection,
    side_files: &mut SideFiles,
) -> Result<Level, LevelError> {
    read_scene(file, selection, side_files).map_err(|fault| file.error(fault))
}

fn read_scene(
    file: &File,
    selection: &Selection,
    side_files: &mut SideFiles,
) -> Result<Level, Fault> {
    let (text, binary) = container::split(&file.bytes)?;
    let text = source::decode(text);
    let header = json::parse(&text)?;
    check_header(&header)?;
    let document: Document = json::parse(&text)?;
    let tree = nodes::tree(&document)?;
    let (pieces, mut level) = scene::plan(&document, &tree, selection)?;

    let buffers = Buffers::new(&document, &file.path, binary, side_files);
    let mut placer = Placer::new(buffers, Skins::new(tree.transforms));
    for piece in &pieces {
        placer.add(piece, &mut level)?;
    }
    level.axes = Some(Axes::GLTF);
    level.contents.extend(unread_physics(header, &document));
    Ok(level)
}

fn unread_physics(header: Header, document: &Document) -> impl Iterator<Item = Item> {
    let is_unread = |name: &String| {
        name != scene::PHYSICS && PHYSICS_WORDS.iter().any(|word| name.contains(word))
    };
    let names = header.extensions_used.into_iter().flatten();
    let is_draft =
        |node: &Node| node.extensions.physics.collider.is_some() && node.collider().is_none();
    let draft = (document.nodes.iter().any(is_draft))
        .then(|| format!("{} without `geometry`", scene::PHYSICS));
    names.filter(is_unread).chain(draft).map(|name| Item {
        name,
        role: None,
        reason: Reason::UnreadExtension,
    })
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
