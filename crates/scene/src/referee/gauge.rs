//! Measures a scenario's bodies against its level and its platforms.

use super::{Body, Point, Surface, Triangle};
use crate::scenario::Actor;
use crate::{Piece, Scenario, Stage};

/// A body's size, with the lengths that it is judged by.
#[derive(Clone, Copy)]
pub(crate) struct Build {
    /// What is a metre to a body of this size: 1 at a radius of 0.4.
    pub metre: f64,
    /// Zero in a view from above.
    pub up: Point,
    pub radius: f64,
    pub height: f64,
    rounding: f64,
}

impl Build {
    pub fn new(scenario: &Scenario, actor: &Actor, height: f32) -> Self {
        let (radius, above) = (f64::from(actor.radius), scenario.is_top_down());
        // A sharp box is measured as slightly rounded, since a core cannot tell how deep something is in it.
        let rounding = actor
            .corner_radius
            .filter(|_| !above)
            .map_or(radius, f64::from)
            .max(radius / 20.0);
        Self {
            metre: radius / f64::from(Actor::default().radius),
            up: scenario.body_up().into(),
            radius,
            height: height.into(),
            rounding,
        }
    }

    pub fn at(&self, feet: Point) -> Body {
        let top = (self.height - self.rounding).max(self.rounding);
        Body {
            axis: [feet + self.up * self.rounding, feet + self.up * top],
            half_width: self
                .up
                .cross(Point([0.0, 0.0, self.radius - self.rounding])),
            rounding: self.rounding,
        }
    }

    pub fn centre(&self, feet: Point) -> Point {
        feet + self.up * (self.height / 2.0)
    }
}

/// The gaps from a body to what is around it.
#[derive(Clone, Copy)]
pub(super) struct Gaps {
    /// To what is solid and fixed.
    pub fixed: f64,
    /// To what is solid.
    pub solid: f64,
    /// To what moves.
    pub moving: f64,
    /// To anything, one-way faces too.
    pub any: f64,
}

struct Placed {
    solid: Surface,
    one_way: Surface,
    moves: bool,
    position: Point,
    yaw: f64,
}

/// The level, then the platforms.
pub(super) struct Gauge {
    pieces: Vec<Placed>,
    yaw_axis: Point,
}

impl Gauge {
    pub fn new(scenario: &Scenario, stage: &Stage) -> Self {
        let place = |piece: &Piece, moves| Placed {
            solid: Surface::new(&piece.solid, scenario.dimensions == 2),
            one_way: Surface::new(&piece.one_way, scenario.dimensions == 2),
            moves,
            position: Point::default(),
            yaw: 0.0,
        };
        let platforms = stage.platforms.iter().zip(&scenario.platforms);
        let platforms = platforms.map(|(piece, platform)| place(piece, platform.moves()));
        Self {
            pieces: [place(&stage.level, false)]
                .into_iter()
                .chain(platforms)
                .collect(),
            yaw_axis: scenario.yaw_axis().into(),
        }
    }

    pub fn go_to(&mut self, scenario: &Scenario, tick: u32) {
        for (piece, platform) in self.pieces[1..].iter_mut().zip(&scenario.platforms) {
            let (position, yaw) = platform.place_at(scenario.time_of(tick));
            (piece.position, piece.yaw) = (position.into(), yaw.into());
        }
    }

    /// Each gap is at most `reach`.
    pub fn gaps(&self, body: Body, reach: f64, counts: impl Fn(&Triangle) -> bool) -> Gaps {
        let [mut fixed, mut solid, mut moving, mut any] = [reach; 4];
        for piece in &self.pieces {
            let local = body.map(|point| self.local(piece, point));
            let to_solid = piece.solid.clearance(local, reach, &counts);
            let to_any = to_solid.min(piece.one_way.clearance(local, reach, &counts));
            (solid, any) = (solid.min(to_solid), any.min(to_any));
            match piece.moves {
                true => moving = moving.min(to_any),
                false => fixed = fixed.min(to_solid),
            }
        }
        Gaps {
            fixed,
            solid,
            moving,
            any,
        }
    }

    /// Whether a level sole at `feet`, as wide as the body, is within `hover` of a face.
    pub fn is_under_sole(&self, build: Build, feet: Point, hover: f64) -> bool {
        self.pieces.iter().any(|piece| {
            let (centre, up) = (
                self.local(piece, feet),
                build.up.turned(self.yaw_axis, -piece.yaw),
            );
            let around = Body {
                axis: [centre; 2],
                half_width: Point::default(),
                rounding: build.radius,
            };
            let at_sole_height = |triangle: &Triangle| {
                let rim = build.radius * triangle.normal.across(up).length();
                (centre - triangle.corners[0]).dot(triangle.normal).abs() <= rim + hover
            };
            let is_near =
                |surface: &Surface| surface.clearance(around, hover, at_sole_height) < hover;
            is_near(&piece.one_way) || is_near(&piece.solid)
        })
    }

    fn local(&self, piece: &Placed, point: Point) -> Point {
        (point - piece.position).turned(self.yaw_axis, -piece.yaw)
    }

    pub fn crosses_level(&self, from: Point, to: Point) -> bool {
        !self.pieces[0].solid.crossings([from, to]).is_empty()
    }
}
