//! Level and platform files, brought into a scenario's unit and axes.

use std::path::Path;

use surefoot::{Vec2, Vec3};
use surefoot_levels::{self as level, NamedPoint, Reason, Selection};

use super::{AxesName, Platform, Scenario};
use crate::Error;
use crate::faces::{self, Face};

/// What a file gives.
#[derive(Default)]
pub(crate) struct Import {
    pub solid: Vec<Face>,
    pub one_way: Vec<Face>,
    pub notes: LevelNotes,
}

/// What a level's file says besides its faces, in the scenario's unit and axes.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct LevelNotes {
    /// Its empty nodes, point objects or entities.
    pub points: Vec<NamedPoint<Vec3>>,
    /// The side of a tile, if it is a Tiled or LDtk map.
    pub tile_size: Option<f32>,
    /// How many nodes were left out because others are marked as colliders.
    pub unmarked: usize,
}

impl Scenario {
    /// Reads the file `level`, if there is one.
    pub(crate) fn import_level(&self) -> Result<Import, Error> {
        let (solid, one_way) = (&self.solid_layers, &self.one_way_layers);
        let import = self.import(self.level.file.as_deref(), solid, one_way);
        import.map_err(|error| error.under("level"))
    }

    /// Reads a platform's `mesh`, if it has one.
    pub(crate) fn import_platform(&self, platform: &Platform) -> Result<Import, Error> {
        let mut solid = platform.solid_layers.clone();
        if self.dimensions == 2 {
            solid.extend_from_slice(&platform.layers);
        }
        self.import(
            platform.mesh.file.as_deref(),
            &solid,
            &platform.one_way_layers,
        )
    }

    fn import(
        &self,
        path: Option<&Path>,
        solid: &[String],
        one_way: &[String],
    ) -> Result<Import, Error> {
        let selection = Selection::default()
            .solid(solid)
            .one_way(one_way)
            .ignore_marks(!self.level_marks);
        match path {
            Some(path) if self.dimensions == 2 => self.import_map(path, &selection),
            Some(path) => self.import_mesh(path, &selection),
            None => Ok(Import::default()),
        }
    }

    fn import_mesh(&self, path: &Path, selection: &Selection) -> Result<Import, Error> {
        let (mut level, axes) = (
            level::load_with(path, selection).map_err(Error::new)?,
            self.axes.axes(),
        );
        let own = self.level_axes.map_or(level.axes_in(axes), AxesName::axes);
        level.convert(self.level_scale, own, axes);
        let mut solid = Vec::from_iter(level.corners());
        let unmarked = level
            .contents
            .iter()
            .filter(|item| item.reason == Reason::Unmarked);
        Ok(Import {
            one_way: solid.split_off(level.triangles.len()),
            solid,
            notes: LevelNotes {
                unmarked: unmarked.count(),
                points: level.points,
                tile_size: None,
            },
        })
    }

    fn import_map(&self, path: &Path, selection: &Selection) -> Result<Import, Error> {
        let map = level::load_map(path, selection).map_err(Error::new)?;
        let own = if map.y_down {
            AxesName::Screen
        } else {
            self.axes
        };
        let same_way_up = self.level_axes.unwrap_or(own) == self.axes;
        let place = |point: Vec2| {
            let y = if same_way_up { point.y } else { 0.0 - point.y };
            Vec3::new(point.x, y, 0.0) * self.level_scale
        };
        let convert = |segments: &[[Vec2; 2]]| {
            let segments = segments.iter();
            segments
                .map(|&[from, to]| faces::segment(place(from), place(to)))
                .collect()
        };
        Ok(Import {
            solid: convert(&map.solid),
            one_way: convert(&map.one_way),
            notes: LevelNotes {
                points: map
                    .points
                    .into_iter()
                    .map(|point| point.map(place))
                    .collect(),
                tile_size: map.tile_size.map(|size| size * self.level_scale),
                unmarked: 0,
            },
        })
    }
}
