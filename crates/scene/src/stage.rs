//! A scenario's geometry, read from its files and brought into its unit and axes.

use surefoot::Vec3;

use crate::error::{each, require};
use crate::faces::{self, Face};
use crate::level::MOST_TRIANGLES;
use crate::referee::{Point, Triangle};
use crate::scenario::{Import, Key, LevelNotes, Shapes};
use crate::{Error, Scenario};

/// The share of a closed shape that may be missing: the same allowance for rounding as the library makes.
const LEAK: f64 = 1e-4;

/// All the geometry of a scenario: what is walked on, and what a viewer draws.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Stage {
    /// The fixed level.
    pub level: Piece,
    /// Each platform about its own origin, in the scenario's order.
    pub platforms: Vec<Piece>,
    /// What else the level's file says.
    pub notes: LevelNotes,
}

/// The level, or one platform.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Piece {
    /// What blocks from every side.
    pub solid: Vec<Face>,
    /// What only stops a body that comes down on it.
    pub one_way: Vec<Face>,
    /// What blocks nothing, and bounds the space in which bodies are carried.
    pub carrier: Vec<Face>,
}

impl Piece {
    /// The solid faces, then the one-way ones.
    pub fn faces(&self) -> impl Iterator<Item = &Face> {
        self.solid.iter().chain(&self.one_way)
    }
}

impl Stage {
    /// Validates the scenario and reads its files.
    pub fn load(scenario: &Scenario) -> Result<Self, Error> {
        scenario.validate()?;
        check_names(
            &scenario.level,
            "level",
            [&scenario.solid_layers, &scenario.one_way_layers],
        )?;
        let mut import = scenario.import_level()?;
        let notes = std::mem::take(&mut import.notes);
        let level = piece(scenario, import, &scenario.level);
        let mut total = level.faces().count();
        let platforms = each("platform", &scenario.platforms, |platform| {
            check_names(
                &platform.mesh,
                "mesh",
                [&platform.solid_layers, &platform.one_way_layers],
            )?;
            let import = scenario.import_platform(platform);
            let mut piece = piece(
                scenario,
                import.map_err(|error| error.under("mesh"))?,
                &platform.mesh,
            );
            total += piece.faces().count();
            let message = format_args!(
                "with this, the scenario has {total} triangles or segments, and the most is {MOST_TRIANGLES}"
            );
            require(total <= MOST_TRIANGLES, "mesh", message)?;
            if platform.one_way {
                piece.one_way.append(&mut piece.solid);
            }
            if platform.carrier {
                require(
                    platform.one_way_layers.is_empty(),
                    "one_way_layers",
                    "a carrier blocks nothing",
                )?;
                let message =
                    "needs a closed shape, such as a box, with all its faces wound the same way";
                require(
                    is_closed(&piece.solid, scenario.dimensions == 2),
                    "carrier",
                    message,
                )?;
                piece.carrier.append(&mut piece.solid);
            }
            Ok(piece)
        })?;
        Ok(Self {
            level,
            platforms,
            notes,
        })
    }

    /// Every face where it is at tick 0, and whether it is one-way. The platforms' keys must be in order.
    pub fn faces_at_start(&self, scenario: &Scenario) -> impl Iterator<Item = (Face, bool)> {
        let places = scenario
            .platforms
            .iter()
            .map(|platform| platform.place_at(0.0));
        let pieces = [(&self.level, Key::default())].into_iter();
        pieces
            .chain(self.platforms.iter().zip(places))
            .flat_map(|(piece, key)| {
                let (origin, turn) = (key.position, key.rotation(scenario.turning_axes()));
                piece.faces().enumerate().map(move |(index, face)| {
                    (
                        face.map(|corner| origin + turn * corner),
                        index >= piece.solid.len(),
                    )
                })
            })
    }

    /// A height along up that is below the level, and below the platforms wherever their keys put them.
    /// `None` if there is nothing to fall out of, or nothing falls.
    pub fn bottom(&self, scenario: &Scenario) -> Option<f32> {
        let up = scenario.up_direction();
        let platforms = self.platforms.iter().zip(&scenario.platforms);
        let platforms = platforms.filter_map(|(piece, platform)| {
            // Only in 2D does yaw change a corner's height.
            let tilts = platform.keys.iter().any(|key| {
                key.pitch != 0.0 || key.roll != 0.0 || (scenario.dimensions == 2 && key.yaw != 0.0)
            });
            let height = |corner: &Vec3| {
                if tilts {
                    -corner.length()
                } else {
                    corner.dot(up)
                }
            };
            let origins = platform.keys.iter().map(|key| key.position.dot(up));
            let lowest = piece.faces().flatten().map(height).reduce(f32::min)?;
            Some(lowest + origins.reduce(f32::min).unwrap_or(0.0))
        });
        let level = self.level.faces().flatten().map(|corner| corner.dot(up));
        let lowest = level.chain(platforms).reduce(f32::min);
        lowest.filter(|_| scenario.gravity > 0.0)
    }

    /// The number of triangles, or in 2D of segments, with those of the platforms.
    pub fn face_count(&self) -> usize {
        let pieces = self.platforms.iter().chain([&self.level]);
        pieces
            .map(|piece| piece.solid.len() + piece.one_way.len() + piece.carrier.len())
            .sum()
    }
}

/// Refuses solid and one-way names that have no file to choose from.
fn check_names(shapes: &Shapes, file_key: &str, lists: [&[String]; 2]) -> Result<(), Error> {
    for (key, names) in ["solid_layers", "one_way_layers"].into_iter().zip(lists) {
        let message = format_args!("needs a file for `{file_key}`");
        require(shapes.file.is_some() || names.is_empty(), key, message)?;
    }
    Ok(())
}

/// Whether the faces' area vectors cancel, and leave a volume between them.
fn is_closed(faces: &[Face], flat: bool) -> bool {
    let (mut sum, mut size, mut volume, mut cones) = (Point::default(), 0.0, 0.0, 0.0);
    for face in faces.iter().map(|face| Triangle::new(face, flat)) {
        let area = face.normal * face.size;
        let cone = area.dot(face.corners[0] - faces[0][0].into());
        (sum, size) = (sum + area, size + face.size);
        (volume, cones) = (volume + cone, cones + cone.abs());
    }
    sum.length() < LEAK * size && f64::abs(volume) > LEAK * cones
}

/// The faces of a file, and those that the scenario adds.
fn piece(scenario: &Scenario, import: Import, shapes: &Shapes) -> Piece {
    let flat = scenario.dimensions == 2;
    let mut piece = Piece {
        solid: import.solid,
        one_way: import.one_way,
        carrier: Vec::new(),
    };
    for block in &shapes.boxes {
        let sides = if flat {
            faces::rectangle
        } else {
            faces::cuboid
        };
        piece.solid.extend(sides(block.min, block.max));
    }
    for wall in &shapes.walls {
        let rise = scenario.up_direction() * wall.height.unwrap_or(0.0);
        for (from, to) in faces::edges(&wall.points, wall.closed) {
            match flat {
                true => piece.solid.push(faces::segment(from, to)),
                false => piece
                    .solid
                    .extend(faces::quad([from, to, to + rise, from + rise])),
            }
        }
    }
    piece.solid.extend(&shapes.triangles);
    piece
}
