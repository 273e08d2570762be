//! The outline of what a viewer sees.

use std::cell::Cell;
use std::ops::ControlFlow;

use super::envelope::{Wall, nearest_edges};
use super::look::View;
use super::{Eye, Sight};
use crate::math::scalar;
use crate::math::wide::Wide;
use crate::spatial::lanes::best_level;
use crate::world::Geometry;
use crate::world::query::{Among, Piece, Probe, in_bounds};
use crate::{Vec3, Vector, World};

/// The most degrees that one chord of the range's arc spans. It falls short by 0.1% of the range.
const CHORD: f32 = 5.0;

/// Corners that are within this many slacks of each other are one corner.
const SAME_CORNER: f64 = 4.0;

impl Sight {
    /// The polygon of what is seen, cut by walls, for drawing. Fill it as a fan about the eye.
    ///
    /// In 2D this is the visibility polygon; in 3D, its like in the plane through the eye that
    /// holds the facing and the head's right. Walls and the edges of shadows are exact, and arcs
    /// are chords of at most 5 degrees. The eye is the first corner, unless a zone goes all round.
    #[doc(alias = "visibility polygon")]
    pub fn outline<V: Vector>(&self, world: &World<V>, eye: Eye<V>) -> Vec<V> {
        let corners = View::new(self, eye.lift()).outline(&world.geometry);
        corners.into_iter().map(Wide::narrow).collect()
    }
}

impl View<'_> {
    fn outline(&self, geometry: &Geometry) -> Vec<Wide> {
        if !in_bounds(self.position) {
            return Vec::new();
        }
        let (walls, slacks) = self.walls(geometry);
        let mut corners = Vec::new();
        if !self
            .sight
            .zones
            .iter()
            .any(|zone| zone.fov.width() == 360.0 && zone.range > 0.0)
        {
            corners.push((Wide::ZERO, 0.0));
        }
        let (mut first_wall, mut last_wall) = (None, None);
        for wedge in self.wedges() {
            for (wall, [start, end]) in nearest_edges(wedge, &walls) {
                let slack = wall.map_or(0.0, |wall| slacks[wall]);
                if corners.is_empty() {
                    first_wall = wall;
                }
                if wall.is_some() && wall == last_wall {
                    corners.pop();
                } else {
                    corners.push((start, slack));
                }
                corners.push((end, slack));
                last_wall = wall;
            }
        }
        let same = |a: &(Wide, f64), b: &(Wide, f64)| {
            (a.0 - b.0).length()
                <= SAME_CORNER * (a.1 + b.1) + f64::from(f32::EPSILON) * a.0.length()
        };
        corners.dedup_by(|a, b| same(a, b));
        if matches!(&corners[..], [first, .., last] if same(first, last)) {
            corners.pop();
            if first_wall.is_some() && first_wall == last_wall {
                corners.remove(0);
            }
        }
        let [ahead, side, _] = self.cone.frame();
        let place = |(at, _): (Wide, f64)| Wide::from(self.position) + ahead * at.x + side * at.y;
        corners.into_iter().map(place).collect()
    }

    /// The far corners of thin triangles that fill the zones, with x ahead and y to the side.
    fn wedges(&self) -> Vec<[Wide; 2]> {
        let zones = &self.sight.zones;
        let edges = zones
            .iter()
            .flat_map(|zone| [-0.5, 0.5].map(|side| side * zone.fov.width()));
        let mut edges: Vec<f32> = edges.collect();
        edges.sort_by(f32::total_cmp);
        let mut wedges = Vec::new();
        for (&from, &to) in edges.iter().zip(&edges[1..]) {
            let holding = zones
                .iter()
                .filter(|zone| zone.fov.width() > (from + to).abs());
            let range = holding.map(|zone| zone.range).fold(0.0, scalar::max);
            let chords = if range > 0.0 {
                ((to - from) / CHORD).ceil() as u32
            } else {
                0
            };
            let corner = |step: u32| {
                let share = step as f32 / chords as f32;
                let (sin, cos) = scalar::sin_cos(from * (1.0 - share) + to * share);
                Wide::new(cos.into(), sin.into(), 0.0) * f64::from(range)
            };
            wedges.extend((0..chords).map(|step| [corner(step), corner(step + 1)]));
        }
        wedges
    }

    /// Where the world cuts the view's plane, in an order that no tree changes, and each wall's slack.
    fn walls(&self, geometry: &Geometry) -> (Vec<Wall>, Vec<f64>) {
        let [ahead, side, _] = self.cone.frame().map(Wide::narrow::<Vec3>);
        let probe = Probe {
            origin: self.position,
            travel: Vec3::ZERO,
            half: (ahead.abs() + side.abs()) * self.sight.reach(),
            until: Cell::new(0.0),
        };
        let mut found = Vec::new();
        let _ =
            Among::Solid(geometry, self.sight.filter).search(best_level(), &probe, &mut |piece| {
                let order = (piece.part.key, piece.index);
                found.extend(self.wall(&piece).map(|wall| (order, (wall, piece.slack()))));
                ControlFlow::Continue(())
            });
        found.sort_unstable_by_key(|&(order, _)| order);
        found.into_iter().map(|(_, wall)| wall).unzip()
    }

    fn wall(&self, piece: &Piece) -> Option<Wall> {
        let (frame, slack) = (self.cone.frame(), piece.slack());
        let corners = piece.wide().map(|corner| {
            let [x, y, z] = frame.map(|axis| (corner - self.position.into()).dot(axis));
            Wide::new(x, y, z)
        });
        let [p, q] = if piece.part.flat {
            [corners[0], corners[1]]
        } else {
            cut(corners, slack)?
        };
        // Like a line of sight, this passes a wall that the eye is on, and no seam.
        let along = (q - p).unit()?;
        let (passing, overhang) = (p.cross(along).z, along * slack);
        let (p, q) = (p - overhang, q + overhang);
        (passing.abs() > slack).then_some(if passing > 0.0 { [p, q] } else { [q, p] })
    }
}

/// Where a triangle meets the plane z = 0, if that is a segment.
fn cut([a, b, c]: [Wide; 3], slack: f64) -> Option<[Wide; 2]> {
    let mut points = [[a, b], [b, c], [c, a]]
        .into_iter()
        .filter_map(|[from, to]| {
            if from.z.abs() <= slack {
                return Some(from);
            }
            (to.z.abs() > slack && from.z * to.z < 0.0)
                .then(|| from + (to - from) * (from.z / (from.z - to.z)))
        });
    let ends = [points.next()?, points.next()?];
    points.next().is_none().then_some(ends)
}
