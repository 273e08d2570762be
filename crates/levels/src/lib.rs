//! Reads 3D levels (OBJ, glTF, GLB) and 2D maps (Tiled, LDtk, OBJ lines).
//!
//! ```
//! use surefoot_levels as level;
//!
//! let obj = b"v 0 0 0\nv 2 0 0\nv 2 0 2\nv 0 0 2\nf 1 2 3 4\n";
//! let floor = level::from_bytes("floor.obj", obj, level::no_side_files)?;
//! assert_eq!((floor.triangles.len(), floor.area()), (2, 4.0));
//! # Ok::<(), level::LevelError>(())
//! ```

// The shared parts serve every format, so a build with fewer formats leaves some unused.
#![cfg_attr(
    not(all(feature = "draco", feature = "tiled")),
    allow(dead_code, unused_variables)
)]

mod error;
mod format;
#[cfg(feature = "gltf")]
mod gltf;
mod json;
mod limits;
mod map;
mod mesh;
mod obj;
mod polygon;
mod side_files;
mod source;

use std::io;
use std::path::Path;

pub use error::LevelError;
pub use map::{Map, Selection};
pub use mesh::Level;

pub use limits::MOST_TRIANGLES;
#[doc(hidden)]
pub use source::{LFS_ADVICE, is_lfs_pointer};

use format::Format;
use side_files::SideFiles;
use source::File;

/// Reads a 3D level from an OBJ, glTF or GLB file. Materials and textures are never opened.
pub fn load(path: impl AsRef<Path>) -> Result<Level, LevelError> {
    let path = path.as_ref();
    from_bytes(path, &source::read_main(path)?, source::read_from_disk)
}

/// Reads a 3D level from memory.
///
/// `name` stands in errors and tells the format where the bytes do not. `resolve` gives the bytes of each side
/// file (a glTF's `.bin`), by its path joined to the folder of `name`, with `.` and `..` worked off.
/// A file may name any path, so a resolver for untrusted levels should keep to one folder.
pub fn from_bytes(
    name: impl AsRef<Path>,
    bytes: &[u8],
    mut resolve: impl FnMut(&Path) -> io::Result<Vec<u8>>,
) -> Result<Level, LevelError> {
    read_level(
        &File::new(name.as_ref(), bytes)?,
        &mut SideFiles::new(&mut resolve),
    )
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
        Format::Obj => obj::has(&file, "l") && !obj::has(&file, "f"),
        Format::Gltf => false,
        Format::Tiled | Format::Ldtk => true,
    })
}

/// The resolver for bytes that stand alone: it finds nothing.
pub fn no_side_files(_: &Path) -> io::Result<Vec<u8>> {
    Err(io::ErrorKind::NotFound.into())
}

fn read_level(file: &File, side_files: &mut SideFiles) -> Result<Level, LevelError> {
    match Format::of(file)? {
        Format::Obj => obj::read_level(file),
        #[cfg(feature = "gltf")]
        Format::Gltf => gltf::read(file, side_files),
        #[cfg(not(feature = "gltf"))]
        Format::Gltf => Err(file.error("this build lacks the `gltf` feature")),
        format => Err(file.error(format!(
            "this is {format}, which is a 2D map and not a 3D level"
        ))),
    }
}
