//! 2D maps as segments.

mod selection;

use surefoot::Vec2;

pub use selection::Selection;

use super::error::LevelError;
use super::format::Format;
use super::obj;
use super::source::{File, Resolver};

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
    _resolve: Resolver,
) -> Result<Map, LevelError> {
    match Format::of(file)? {
        Format::Obj if selection.is_empty() => Ok(Map {
            solid: obj::read_lines(file)?,
            ..Map::default()
        }),
        Format::Obj => {
            Err(file.error("an OBJ file has no layers to choose from: all its `l` lines are solid"))
        }
        format => Err(file.error(format!("this is {format}, which is not read as a 2D map"))),
    }
}
