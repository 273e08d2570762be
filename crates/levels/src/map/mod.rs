//! 2D maps as segments.

mod chooser;
mod ldtk;
mod outline;
mod selection;
#[cfg(feature = "tiled")]
mod tiled;
mod walls;

use surefoot::Vec2;

pub use selection::Selection;

use crate::error::{Fault, LevelError};
use crate::format::Format;
use crate::obj;
use crate::side_files::SideFiles;
use crate::source::File;
use chooser::Chooser;
use walls::Walls;

/// A map's walls, in its own pixels and axes.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Map {
    /// Segments that block from both sides.
    pub solid: Vec<[Vec2; 2]>,
    /// Segments that only stop what comes down on them.
    pub one_way: Vec<[Vec2; 2]>,
    /// Whether y grows downward: true for Tiled and LDtk. False for OBJ, which does not say.
    pub y_down: bool,
}

impl Map {
    /// The least and the greatest corner of the box around all segments; `None` if there are none.
    pub fn bounds(&self) -> Option<(Vec2, Vec2)> {
        let points = self.solid.iter().chain(&self.one_way).flatten();
        points
            .map(|&point| (point, point))
            .reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))
    }
}

pub(super) fn read(
    file: &File,
    selection: &Selection,
    side_files: &mut SideFiles,
) -> Result<Map, LevelError> {
    let read_layers = match Format::of(file)? {
        Format::Obj if selection.is_empty() => {
            return Ok(Map {
                solid: obj::read_lines(file)?,
                ..Map::default()
            });
        }
        Format::Obj => Err("an OBJ file has no layers to choose from: all its `l` lines are solid"),
        Format::Gltf => Err("this is a glTF file, which is a 3D level and not a 2D map"),
        Format::Ldtk => Ok(ldtk::read as LayerReader),
        #[cfg(feature = "tiled")]
        Format::Tiled => Ok(tiled::read as LayerReader),
        #[cfg(not(feature = "tiled"))]
        Format::Tiled => Err("this build lacks the `tiled` feature"),
    };
    let (mut chooser, mut walls) = (Chooser::new(selection), Walls::default());
    read_layers
        .map_err(Fault::from)
        .and_then(|read| read(file, side_files, &mut chooser, &mut walls))
        .and_then(|()| chooser.check_names())
        .and_then(|()| walls.into_map())
        .map_err(|fault| file.error(fault))
}

/// Offers each layer of a file to the chooser, and adds what it takes to the walls.
type LayerReader = fn(&File, &mut SideFiles, &mut Chooser, &mut Walls) -> Result<(), Fault>;
