//! Gathers the shapes and points of a map, in pixels with y down.

use surefoot::Vec2;

use super::Map;
use super::outline::{GridPoint, Keep, Outline};
use crate::contents::{Item, Role};
use crate::error::Fault;
use crate::limits::{self, Budget};
use crate::points::NamedPoint;

/// Points are rounded to this many steps a pixel, so that whether two edges share a line has an exact answer.
const STEPS: f64 = 1000.0;

pub type Point = [f64; 2];

pub struct Walls {
    solid: Outline,
    one_way: Outline,
    pub cells: Budget,
    corners: Budget,
    rounded: Vec<GridPoint>,
    points: Vec<NamedPoint<Vec2>>,
    point_bytes: Budget,
    tile_size: Option<f32>,
}

impl Default for Walls {
    fn default() -> Self {
        Self {
            solid: Outline::default(),
            one_way: Outline::default(),
            cells: Budget::new(limits::CELLS),
            corners: Budget::new(limits::CORNERS),
            rounded: Vec::new(),
            points: Vec::new(),
            point_bytes: Budget::new(limits::POINT_BYTES),
            tile_size: None,
        }
    }
}

pub fn rectangle([x, y]: Point, [width, height]: Point) -> [Point; 4] {
    [
        [x, y],
        [x + width, y],
        [x + width, y + height],
        [x, y + height],
    ]
}

impl Walls {
    /// Adds a polygon if `closed`, else a polyline.
    pub fn add(
        &mut self,
        role: Role,
        points: impl IntoIterator<Item = Point>,
        closed: bool,
    ) -> Result<(), Fault> {
        self.rounded.clear();
        for point @ [x, y] in points {
            if !point.iter().all(|value| value.abs() <= limits::PIXELS) {
                let most = limits::PIXELS;
                return Err(format!(
                    "the point {x:?}, {y:?} is over the limit of {most} pixels from the origin"
                )
                .into());
            }
            self.rounded
                .push(point.map(|value| (value * STEPS).round() as i64));
        }
        self.corners.spend(self.rounded.len())?;
        match role {
            Role::Solid => self.solid.add(&self.rounded, closed),
            Role::OneWay => self.one_way.add(&self.rounded, closed),
        }
        limits::SEGMENTS.check(self.solid.edges() + self.one_way.edges())
    }

    /// A point with no name, or beyond the map's limits, is of no use and is passed over.
    pub fn add_point(&mut self, name: &str, parent: &str, point: Point) -> Result<(), Fault> {
        self.point_bytes.spend(name.len() + parent.len())?;
        if !name.is_empty() && point.iter().all(|value| value.abs() <= limits::PIXELS) {
            let position = point.map(|value| value as f32).into();
            self.points.push(NamedPoint {
                name: name.into(),
                parent: parent.into(),
                position,
            });
        }
        Ok(())
    }

    /// Takes note of a cell's side. The least is the map's tile size.
    pub fn add_grid(&mut self, side: f64) {
        if (1.0 / STEPS..=limits::PIXELS).contains(&side) {
            self.tile_size = Some(self.tile_size.unwrap_or(f32::MAX).min(side as f32));
        }
    }

    pub fn into_map(self, contents: Vec<Item>) -> Result<Map, Fault> {
        let in_pixels = |outline: Outline, keep| -> Vec<[Vec2; 2]> {
            let point =
                |point: GridPoint| Vec2::from(point.map(|value| (value as f64 / STEPS) as f32));
            let segments = outline
                .into_segments(keep)
                .into_iter()
                .map(|segment| segment.map(point));
            segments.filter(|[a, b]| a != b).collect()
        };
        let (solid, one_way) = (
            in_pixels(self.solid, Keep::All),
            in_pixels(self.one_way, Keep::Tops),
        );
        if solid.is_empty() && one_way.is_empty() {
            return Err("the chosen layers hold no walls".into());
        }
        Ok(Map {
            solid,
            one_way,
            y_down: true,
            tile_size: self.tile_size,
            points: self.points,
            contents,
        })
    }
}
