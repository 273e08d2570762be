//! Bodies, contacts, view cones, rails and routes as coloured lines and points, for any engine to draw.
//!
//! ```
//! use surefoot::draw::Drawing;
//! use surefoot::{Character, Config, Mesh, Part, Wish, World};
//!
//! let mut world = World::new();
//! world.add(Part::new(Mesh::cuboid([20.0, 2.0, 20.0])?).at([0.0, -1.0, 0.0]))?;
//! let mut hero = Character::new(Config::default(), [0.0, 0.0, 0.0])?;
//! let mut drawing = Drawing::new();
//!
//! // Each frame:
//! let report = hero.step(&world, Wish::walk([2.0, 0.0, 0.0]), 1.0 / 60.0);
//! drawing.clear();
//! drawing.body(&hero).contacts(&hero, &report);
//! for line in drawing.lines() {
//!     // gizmos.line(line.from, line.to, line.color.to_array());
//! }
//! assert_eq!(drawing.points().len(), 1); // where it stands
//! # Ok::<(), surefoot::Error>(())
//! ```

mod body;
mod color;

pub use color::Color;

use crate::rail::Rail;
use crate::route::{Map, Route};
use crate::sight::{Eye, Sight};
use crate::{Character, Contact, Ground, Report, Vec2, Vec3, Vector, World};

/// The length of a drawn normal, in radii of the body.
const NORMAL_LENGTH: f32 = 2.0;

/// A straight line to draw.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Line<V: Vector = Vec3> {
    /// One end, in the world's coordinates.
    pub from: V,
    /// The other end.
    pub to: V,
    /// What it stands for.
    pub color: Color,
}

/// A [`Line`] in 2D.
pub type Line2 = Line<Vec2>;

/// A point to draw, at a size of the engine's choosing.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Point<V: Vector = Vec3> {
    /// In the world's coordinates.
    pub position: V,
    /// What it stands for.
    pub color: Color,
}

/// A [`Point`] in 2D.
pub type Point2 = Point<Vec2>;

/// A list of lines and points, all finite. Each method adds to it; [`clear`](Self::clear) it for the next frame.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Drawing<V: Vector = Vec3> {
    lines: Vec<Line<V>>,
    points: Vec<Point<V>>,
}

/// A [`Drawing`] in 2D.
pub type Drawing2 = Drawing<Vec2>;

impl<V: Vector> Drawing<V> {
    /// An empty drawing.
    pub fn new() -> Self {
        Self::default()
    }

    /// Empties it, and keeps its memory.
    pub fn clear(&mut self) {
        self.lines.clear();
        self.points.clear();
    }

    /// The lines, in the order in which they were added.
    pub fn lines(&self) -> &[Line<V>] {
        &self.lines
    }

    /// The points, in the order in which they were added.
    pub fn points(&self) -> &[Point<V>] {
        &self.points
    }

    /// Adds the outline of the shape that a character collides with, at its present height.
    pub fn body(&mut self, character: &Character<V>) -> &mut Self {
        let (position, up) = (character.position().to_vec3(), character.up().to_vec3());
        let (config, flat) = (character.config(), V::DIMENSIONS == 2);
        for ring in body::rings(&config, character.height(), up, flat) {
            let corners: Vec<V> = ring.iter().map(|&at| V::from_vec3(position + at)).collect();
            self.ring(&corners, Color::BODY);
        }
        self
    }

    /// Adds a point and its normal, two radii long, for the ground in `report` and for each of the
    /// character's [bumps](Character::bumps).
    pub fn contacts(&mut self, character: &Character<V>, report: &Report<V>) -> &mut Self {
        let length = NORMAL_LENGTH * character.radius();
        match report.ground {
            Ground::Walkable(contact) => self.contact(contact, length, Color::WALKABLE),
            Ground::Wedged(contact) | Ground::Steep(contact) => {
                self.contact(contact, length, Color::STEEP);
            }
            Ground::Air => {}
        }
        for bump in character.bumps() {
            self.contact(bump.contact, length, Color::BUMP);
        }
        self
    }

    /// Adds the eye, and the [outline](Sight::outline) of what it sees, cut by walls.
    pub fn cone(&mut self, sight: &Sight, world: &World<V>, eye: Eye<V>) -> &mut Self {
        let outline = sight.outline(world, eye);
        if !outline.is_empty() {
            self.point(eye.position, Color::SIGHT);
            self.ring(&outline, Color::SIGHT);
        }
        self
    }

    /// Adds a rail, with a point at each end that it has. Corners are exact, and curves are cut into
    /// chords that turn by a few degrees each.
    pub fn rail(&mut self, rail: &Rail<V>) -> &mut Self {
        for [from, to] in rail.chords() {
            self.line(from, to, Color::RAIL);
        }
        if !rail.is_closed() {
            self.point(rail.at(0.0).position, Color::RAIL);
            self.point(rail.at(f32::INFINITY).position, Color::RAIL);
        }
        self
    }

    /// Adds the outlines of a map's cells, and a line for each jump, drop and link with a point at its end.
    pub fn map(&mut self, map: &Map<V>) -> &mut Self {
        map.visit_cells(|outline| self.ring(outline, Color::MAP));
        map.visit_hops(|from, to, _| {
            self.line(from, to, Color::HOP);
            self.point(to, Color::HOP);
        });
        self
    }

    /// Adds a route's legs, and a point at its end.
    pub fn route(&mut self, route: &Route<V>) -> &mut Self {
        for leg in route.points().windows(2) {
            self.line(leg[0].0, leg[1].0, Color::ROUTE);
        }
        self.point(route.end(), Color::ROUTE);
        self
    }

    fn contact(&mut self, contact: Contact<V>, length: f32, color: Color) {
        let Contact { point, normal, .. } = contact;
        self.point(point, color);
        self.line(point, point + normal * length, color);
    }

    fn ring(&mut self, corners: &[V], color: Color) {
        for (&from, &to) in corners.iter().zip(corners.iter().cycle().skip(1)) {
            self.line(from, to, color);
        }
    }

    fn line(&mut self, from: V, to: V, color: Color) {
        if from != to && from.to_vec3().is_finite() && to.to_vec3().is_finite() {
            self.lines.push(Line { from, to, color });
        }
    }

    fn point(&mut self, position: V, color: Color) {
        if position.to_vec3().is_finite() {
            self.points.push(Point { position, color });
        }
    }
}
