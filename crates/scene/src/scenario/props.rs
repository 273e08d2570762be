//! What a scenario holds besides characters: geometry, platforms, markers, rails and expectations.

use std::path::PathBuf;

use surefoot::Vec3;

/// Geometry from a file, written in place, or both.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Shapes {
    /// A level or map file.
    pub file: Option<PathBuf>,
    /// Boxes; in 2D, rectangles.
    pub boxes: Vec<Block>,
    /// Upright walls; in 2D, lines.
    pub walls: Vec<Wall>,
    /// Loose triangles, in 3D only.
    pub triangles: Vec<[Vec3; 3]>,
}

/// A box along the axes.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Block {
    /// The corner with the least coordinates.
    pub min: Vec3,
    /// The corner with the greatest.
    pub max: Vec3,
}

impl Block {
    /// Whether the point is in the box or on it.
    pub fn contains(&self, point: Vec3) -> bool {
        point.max(self.min).min(self.max) == point
    }
}

/// A wall through points.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Wall {
    /// Along its foot; at least two.
    pub points: Vec<Vec3>,
    /// How far it rises from them; needed in 3D, and without effect in 2D.
    pub height: Option<f32>,
    /// Whether the last point joins the first.
    pub closed: bool,
}

/// A `[[platform]]`: geometry that is placed, and may move.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Platform {
    /// What reports call it.
    pub name: String,
    /// Its shape about its own origin: the keys `mesh`, `boxes`, `walls` and `triangles`.
    pub mesh: Shapes,
    /// The layers or the nodes of its file that block.
    pub solid_layers: Vec<String>,
    /// Those that only stop what comes down on them.
    pub one_way_layers: Vec<String>,
    /// In 2D, more `solid_layers`. Without effect in 3D.
    pub layers: Vec<String>,
    /// Whether it only stops what comes down on it.
    pub one_way: bool,
    /// Whether it blocks nothing, and takes along the top-down and free bodies inside it. It must be closed.
    pub carrier: bool,
    /// How its surface moves on it, in lengths a second along its own axes.
    pub surface_velocity: Vec3,
    /// Where it is when, in any order. With none it stays at the origin.
    pub keys: Vec<Key>,
}

/// Where a platform is at a time.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Key {
    /// In seconds.
    pub at: f64,
    /// Of the platform's origin.
    pub position: Vec3,
    /// Degrees counter-clockwise, seen from above; in 2D, as the scene is drawn.
    pub yaw: f32,
    /// Degrees that its forward end is raised, in 3D only.
    pub pitch: f32,
    /// Degrees that its right side is lowered, in 3D only.
    pub roll: f32,
    /// Whether it waits at the key before, and jumps here without sweeping or carrying anybody.
    pub teleport: bool,
}

impl Key {
    /// At `position` and not turned, `at` seconds into the run.
    pub fn new(at: f64, position: impl Into<Vec3>) -> Self {
        let position = position.into();
        Self {
            at,
            position,
            ..Self::default()
        }
    }

    /// Yaw, pitch and roll, in degrees.
    pub(crate) fn angles(&self) -> [f32; 3] {
        [self.yaw, self.pitch, self.roll]
    }
}

/// Where a marker is at a time.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Waypoint {
    /// In seconds.
    pub at: f64,
    /// Of the marker.
    pub position: Vec3,
}

/// A `[[marker]]`: a point without a body. It has either keys, or a rail and a target.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Marker {
    /// Unlike that of any other character or marker.
    pub name: String,
    /// Where it is when, in any order.
    pub keys: Vec<Waypoint>,
    /// The name of the rail that it keeps to.
    pub rail: Option<String>,
    /// The name of the character or marker that it keeps near.
    pub target: Option<String>,
    /// Its top speed along the rail, in lengths a second.
    pub speed: Option<f32>,
}

/// A `[[rail]]`.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Rail {
    /// Unlike that of any other rail.
    pub name: String,
    /// At least one.
    pub points: Vec<Vec3>,
    /// Whether the last point joins the first.
    pub closed: bool,
    /// Whether it curves through the points.
    pub smooth: bool,
}

/// An `[[expect]]`: what must hold for a character, or the run fails.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Expectation {
    /// The character's name.
    pub character: String,
    /// When it starts to hold, in seconds; never before the first step.
    pub from: f64,
    /// When it ends, in seconds, if before the run does.
    pub until: Option<f64>,
    /// Where the character is when it ends.
    pub ends_near: Option<Vec3>,
    /// How near that is, if not within the character's radius.
    pub within: Option<f32>,
    /// A box that the character's position never leaves.
    pub stays_in: Option<Block>,
    /// Whether it must be grounded on every tick.
    pub stays_grounded: bool,
    /// Whether no other character may see it.
    pub never_seen: bool,
    /// Whether it may never be crushed.
    pub never_crushed: bool,
    /// Whether it may never be wholly inside a closed level or platform.
    pub never_enclosed: bool,
}
