//! Scenarios: who moves where in which level. One is read from TOML or built in code, and can be written back.
//!
//! The fields are the keys of the file. Every vector is a [`Vec3`], with z = 0 in a 2D scenario.

mod actor;
mod bearings;
mod file;
mod import;
mod keys;
pub mod limits;
mod props;
mod rules;
mod syntax;
mod table;
mod timeline;
mod value;
mod voyage;

use std::path::PathBuf;

use surefoot::{Axes, Vec3};

pub use actor::{Actor, Clip, FollowWall, Go, Motor, Move, Sight};
pub use file::ScenarioFile;
pub(crate) use import::Import;
pub use import::LevelNotes;
pub use props::{Block, Expectation, Key, Marker, Platform, Rail, Shapes, Wall, Waypoint};
pub use surefoot::steer::Side;

/// A level, who is in it, what they do and what is expected of them.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Scenario {
    /// The fixed geometry: the keys `level`, `boxes`, `walls` and `triangles`.
    pub level: Shapes,
    /// What the lengths of level and platform files are multiplied by.
    pub level_scale: f32,
    /// The axes that level and platform files are drawn in, if not their format's own.
    pub level_axes: Option<AxesName>,
    /// Whether what 3D files mark as colliders, helpers and triggers is heeded.
    pub level_marks: bool,
    /// The layers of a map, or the nodes of a 3D level, that block.
    pub solid_layers: Vec<String>,
    /// Those that only stop what comes down on them.
    pub one_way_layers: Vec<String>,
    /// 2 or 3.
    pub dimensions: usize,
    /// Whose up, forward and right these coordinates have.
    pub axes: AxesName,
    /// The direction against gravity, if not that of `axes`. Any length but zero.
    pub up: Option<Vec3>,
    /// Ticks a second.
    pub rate: f64,
    /// How long the run is.
    pub seconds: f64,
    /// Lengths a second squared. In 2D, 0 makes the view one from above.
    pub gravity: f32,
    /// Boxes in which a [check](crate::check) takes a fall as meant. A run ignores them.
    pub intended_drops: Vec<Block>,
    /// The `[[character]]` tables.
    pub characters: Vec<Actor>,
    /// The `[[platform]]` tables.
    pub platforms: Vec<Platform>,
    /// The `[[marker]]` tables.
    pub markers: Vec<Marker>,
    /// The `[[rail]]` tables.
    pub rails: Vec<Rail>,
    /// The `[[expect]]` tables.
    pub expectations: Vec<Expectation>,
}

impl Default for Scenario {
    fn default() -> Self {
        Self {
            level: Shapes::default(),
            level_scale: 1.0,
            level_axes: None,
            level_marks: true,
            solid_layers: Vec::new(),
            one_way_layers: Vec::new(),
            dimensions: 3,
            axes: AxesName::YUp,
            up: None,
            rate: 60.0,
            seconds: 10.0,
            gravity: 20.0,
            intended_drops: Vec::new(),
            characters: Vec::new(),
            platforms: Vec::new(),
            markers: Vec::new(),
            rails: Vec::new(),
            expectations: Vec::new(),
        }
    }
}

impl Scenario {
    /// The number of steps in the run.
    pub fn ticks(&self) -> u32 {
        self.tick_at(self.seconds)
    }

    /// The length of a step in seconds.
    pub fn dt(&self) -> f32 {
        self.rate.recip() as f32
    }

    /// The tick nearest to a time in seconds.
    pub fn tick_at(&self, seconds: f64) -> u32 {
        (seconds * self.rate).round() as u32
    }

    /// The time of a tick in seconds.
    pub fn time_of(&self, tick: u32) -> f64 {
        f64::from(tick) / self.rate
    }

    /// Whether this is 2D seen from above, where bodies are circles placed by their centre.
    pub fn is_top_down(&self) -> bool {
        self.dimensions == 2 && self.gravity == 0.0
    }

    /// The level and platform files that it names.
    pub fn files(&self) -> impl Iterator<Item = &PathBuf> {
        let meshes = self.platforms.iter().map(|platform| &platform.mesh);
        meshes.chain([&self.level]).flat_map(|shapes| &shapes.file)
    }

    fn files_mut(&mut self) -> impl Iterator<Item = &mut PathBuf> {
        let meshes = self.platforms.iter_mut().map(|platform| &mut platform.mesh);
        let all = meshes.chain([&mut self.level]);
        all.flat_map(|shapes| &mut shapes.file)
    }
}

/// A set of axes, by the name that a scenario gives it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum AxesName {
    /// `y-up`, `godot` or `bevy`. The only one for both 2D and 3D.
    #[default]
    YUp,
    /// `unity`.
    Unity,
    /// `unreal`.
    Unreal,
    /// `gltf`.
    Gltf,
    /// `blender`.
    Blender,
    /// `screen`: 2D with y down.
    Screen,
}

impl AxesName {
    /// The axes in 3D, where there is no `screen`.
    pub(crate) fn axes(self) -> Axes {
        match self {
            Self::YUp | Self::Screen => Axes::Y_UP,
            Self::Unity => Axes::UNITY,
            Self::Unreal => Axes::UNREAL,
            Self::Gltf => Axes::GLTF,
            Self::Blender => Axes::BLENDER,
        }
    }
}
