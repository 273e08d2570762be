//! Reads 3D levels (OBJ, glTF, GLB) and 2D maps (Tiled, LDtk, OBJ lines) for the `surefoot` library.
//!
//! [`load_world`] and [`load_world2`] go from a file to a world. The other loaders give a [`Level`] or a [`Map`],
//! which also has the file's named points and a list of what was taken from it.
//!
//! ```
//! let obj = b"v 0 0 0\nv 2 0 0\nv 2 0 2\nv 0 0 2\nf 1 2 3 4\n";
//! let floor = surefoot_levels::from_bytes("floor.obj", obj, surefoot_levels::no_side_files)?;
//! assert_eq!((floor.triangles.len(), floor.area()), (2, 4.0));
//! let world = floor.to_world()?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The API follows semantic versioning, as the library's does. The wording of messages is not part of it.

// The shared parts serve every format, so a build with fewer formats leaves some unused.
#![cfg_attr(
    not(all(feature = "draco", feature = "tiled")),
    allow(dead_code, unused_variables)
)]

mod chooser;
mod contents;
mod error;
mod format;
#[cfg(feature = "gltf")]
mod gltf;
mod hull;
mod json;
mod limits;
mod map;
mod marks;
mod mesh;
mod obj;
mod picker;
mod points;
mod selection;
mod side_files;
mod source;
mod world;

use std::io;
use std::path::Path;

use surefoot::{Axes, World, World2};

pub use contents::{Item, Reason, Role};
pub use error::LevelError;
pub use map::Map;
pub use mesh::Level;
pub use points::{NamedPoint, PointError};
pub use selection::Selection;

pub use limits::MOST_TRIANGLES;
#[doc(hidden)]
pub use source::{LFS_ADVICE, is_lfs_pointer};

use format::Format;
use side_files::SideFiles;
use source::File;

/// Reads a 3D level into a world, in the file's own unit, placed as an engine with these `axes` imports it.
/// See [`Level::axes_in`] and [`Level::to_world`].
pub fn load_world(
    path: impl AsRef<Path>,
    selection: &Selection,
    axes: Axes,
) -> Result<World, LevelError> {
    let mut level = load_with(&path, selection)?;
    level.convert(1.0, level.axes_in(axes), axes);
    level
        .to_world()
        .map_err(|error| LevelError::new(path.as_ref(), error.to_string()))
}

/// Reads a 2D map into a world, in the map's own pixels and axes. See [`Map::to_world`].
pub fn load_world2(path: impl AsRef<Path>, selection: &Selection) -> Result<World2, LevelError> {
    let world = load_map(&path, selection)?.to_world();
    world.map_err(|error| LevelError::new(path.as_ref(), error.to_string()))
}

/// Reads a 3D level from an OBJ, glTF or GLB file: the colliders that it marks, or if it marks none all its meshes.
/// Material files and textures are never opened.
pub fn load(path: impl AsRef<Path>) -> Result<Level, LevelError> {
    load_with(path, &Selection::default())
}

/// As [`load`], with a say in what collides.
pub fn load_with(path: impl AsRef<Path>, selection: &Selection) -> Result<Level, LevelError> {
    let path = path.as_ref();
    from_bytes_with(
        path,
        &source::read_main(path)?,
        selection,
        source::read_from_disk,
    )
}

/// Reads a 3D level from memory.
///
/// `name` stands in errors, and tells the format where the bytes do not. `resolve` gives the bytes of each side
/// file (a glTF's `.bin`), by its path joined to the folder of `name`, with `.` and `..` worked off.
/// A file may name any path, so a resolver for untrusted levels should keep to one folder.
pub fn from_bytes(
    name: impl AsRef<Path>,
    bytes: &[u8],
    resolve: impl FnMut(&Path) -> io::Result<Vec<u8>>,
) -> Result<Level, LevelError> {
    from_bytes_with(name, bytes, &Selection::default(), resolve)
}

/// As [`from_bytes`], with a say in what collides.
pub fn from_bytes_with(
    name: impl AsRef<Path>,
    bytes: &[u8],
    selection: &Selection,
    mut resolve: impl FnMut(&Path) -> io::Result<Vec<u8>>,
) -> Result<Level, LevelError> {
    let file = File::new(name.as_ref(), bytes)?;
    let level = read_level(&file, selection, &mut SideFiles::new(&mut resolve))?;
    if level.triangle_count() > 0 {
        return Ok(level);
    }
    Err(file.error(
        match level.contents.iter().find(|item| item.role.is_none()) {
            Some(item) => format!(
                "no triangles are left to collide: {} is {}",
                error::quote(&item.name),
                item.reason
            ),
            None => "its default scene has no triangles".into(),
        },
    ))
}

/// Reads the walls of a 2D map from a Tiled, LDtk or OBJ file. Images are never opened.
pub fn load_map(path: impl AsRef<Path>, selection: &Selection) -> Result<Map, LevelError> {
    let path = path.as_ref();
    let bytes = source::read_main(path)?;
    map_from_bytes(path, &bytes, selection, source::read_from_disk)
}

/// Reads a 2D map from memory. `name` and `resolve` are as in [`from_bytes`]; the side files are tilesets,
/// templates and LDtk's separate levels.
pub fn map_from_bytes(
    name: impl AsRef<Path>,
    bytes: &[u8],
    selection: &Selection,
    mut resolve: impl FnMut(&Path) -> io::Result<Vec<u8>>,
) -> Result<Map, LevelError> {
    map::read(
        &File::new(name.as_ref(), bytes)?,
        selection,
        &mut SideFiles::new(&mut resolve),
    )
}

/// Whether a file is for [`load_map`] and not for [`load`]. An OBJ file is if it has lines and no faces.
pub fn is_map(path: impl AsRef<Path>) -> Result<bool, LevelError> {
    let path = path.as_ref();
    let file = File::new(path, source::read_main(path)?)?;
    Ok(match Format::of(&file)? {
        Format::Obj => {
            let text = file.text();
            !obj::has(&text, b'f') && obj::has(&text, b'l')
        }
        Format::Gltf => false,
        Format::Tiled | Format::Ldtk => true,
    })
}

/// The resolver for bytes that stand alone: it finds nothing.
pub fn no_side_files(_: &Path) -> io::Result<Vec<u8>> {
    Err(io::ErrorKind::NotFound.into())
}

fn read_level(
    file: &File,
    selection: &Selection,
    side_files: &mut SideFiles,
) -> Result<Level, LevelError> {
    match Format::of(file)? {
        Format::Obj => obj::read_level(file, selection),
        #[cfg(feature = "gltf")]
        Format::Gltf => gltf::read(file, selection, side_files),
        #[cfg(not(feature = "gltf"))]
        Format::Gltf => Err(file.error("this build lacks the `gltf` feature")),
        format => Err(file.error(format!(
            "this is {format}, which is a 2D map and not a 3D level"
        ))),
    }
}
