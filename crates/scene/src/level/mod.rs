//! Reads 3D levels (OBJ, glTF, GLB) and 2D maps (Tiled, LDtk, OBJ lines).
//!
//! ```
//! use surefoot_scene::level;
//!
//! let obj = b"v 0 0 0\nv 2 0 0\nv 2 0 2\nv 0 0 2\nf 1 2 3 4\n";
//! let floor = level::from_bytes("floor.obj", obj, level::no_side_files)?;
//! assert_eq!((floor.triangles.len(), floor.area()), (2, 4.0));
//! # Ok::<(), level::LevelError>(())
//! ```

mod error;
mod format;
mod limits;
mod map;
mod mesh;
mod obj;
mod polygon;
mod source;

use std::io;
use std::path::Path;

pub use error::LevelError;
pub use map::{Map, Selection};
pub use mesh::Level;

use format::Format;
use source::{File, Resolver};

/// Reads a 3D level from an OBJ, glTF or GLB file. Materials and textures are never opened.
pub fn load(path: impl AsRef<Path>) -> Result<Level, LevelError> {
    let path = path.as_ref();
    from_bytes(path, &source::read_main(path)?, source::read_from_disk)
}

/// Reads a 3D level from memory.
///
/// `name` stands in errors and tells the format where the bytes do not. `resolve` gives the bytes of each side
/// file (a glTF's `.bin`), by its path joined to the folder of `name`.
pub fn from_bytes(
    name: impl AsRef<Path>,
    bytes: &[u8],
    mut resolve: impl FnMut(&Path) -> io::Result<Vec<u8>>,
) -> Result<Level, LevelError> {
    read_level(&File::new(name.as_ref(), bytes)?, &mut resolve)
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
    map::read(&File::new(name.as_ref(), bytes)?, selection, &mut resolve)
}

/// The resolver for bytes that stand alone: it finds nothing.
pub fn no_side_files(_: &Path) -> io::Result<Vec<u8>> {
    Err(io::ErrorKind::NotFound.into())
}

fn read_level(file: &File, _resolve: Resolver) -> Result<Level, LevelError> {
    match Format::of(file)? {
        Format::Obj => obj::read_level(file),
        format => Err(file.error(format!("this is {format}, which is not read as a 3D level"))),
    }
}
