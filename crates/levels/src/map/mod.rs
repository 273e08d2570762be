//! 2D maps as segments.

mod layers;
mod ldtk;
mod outline;
#[cfg(feature = "tiled")]
mod tiled;
mod walls;

use surefoot::Vec2;

use crate::contents::Item;
use crate::error::{Fault, LevelError};
use crate::format::Format;
use crate::obj;
use crate::points::{NamedPoint, PointError};
use crate::selection::Selection;
use crate::side_files::SideFiles;
use crate::source::File;
use layers::Layers;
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
    /// The shorter side of a tile in pixels, above 0. In LDtk it is the finest grid among the named layers; OBJ has none.
    pub tile_size: Option<f32>,
    /// Tiled's point objects and LDtk's entities, from every layer.
    pub points: Vec<NamedPoint<Vec2>>,
    /// What became of each layer, by name.
    pub contents: Vec<Item>,
}

impl Map {
    /// Where the one of the [`points`](Self::points) that is called `name`, or `Parent/name`, is.
    ///
    /// # Errors
    /// If there is none, or more than one.
    pub fn point(&self, name: &str) -> Result<Vec2, PointError> {
        NamedPoint::find(&self.points, name)
    }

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
        _ if !selection.tags.is_empty() => Err("tags can only be given to a 3D level"),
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
    let (mut layers, mut walls) = (Layers::new(selection), Walls::default());
    read_layers
        .map_err(Fault::from)
        .and_then(|read| read(file, side_files, &mut layers, &mut walls))
        .and_then(|()| walls.into_map(layers.finish()?))
        .map_err(|fault| file.error(fault))
}

/// Offers each layer of a file to the selection, and adds what that takes to the walls.
type LayerReader = fn(&File, &mut SideFiles, &mut Layers, &mut Walls) -> Result<(), Fault>;
