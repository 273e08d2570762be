//! Measures a scenario's bodies against its level and its platforms.

use super::place::{Motion, Place};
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
    pub(super) rounding: f64,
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
    /// To anything, one-way faces too.
    pub any: f64,
}

/// The pieces that may have had a hand in a body's step.
#[derive(Clone, Copy)]
pub(super) struct Company {
    pub count: usize,
    /// The furthest that the body has moved past any of them.
    pub passed: f64,
    /// How they moved, if all moved as one; with none, how the scenery did.
    pub motion: Option<Motion>,
}

/// What takes a free or top-down body along, apart from what it stands on.
#[derive(Clone, Copy, Default)]
pub(super) struct Tow {
    pub by_carriers: bool,
    /// A platform's index.
    pub held: Option<usize>,
}

/// The furthest that a way round a corner bends from the straight line, as a share of the line's length.
const DETOUR: f64 = 0.5;

struct Placed {
    solid: Surface,
    one_way: Surface,
    carrier: Surface,
    moves: bool,
    /// Whether it jumped in the last tick, and so did not pass the places between.
    jumped: bool,
    /// In the last tick.
    motion: Motion,
}

/// The level, then the platforms.
pub(super) struct Gauge {
    pieces: Vec<Placed>,
    /// The level; if that is empty, the platform with the most faces. Seen from above, always the level.
    scenery: usize,
    flat: bool,
}

impl Gauge {
    /// With the platforms at rest where they are at `tick`.
    pub fn new(scenario: &Scenario, stage: &Stage, tick: u32) -> Self {
        let flat = scenario.dimensions == 2;
        let place = |piece: &Piece, moves| Placed {
            solid: Surface::new(&piece.solid, flat),
            one_way: Surface::new(&piece.one_way, flat),
            carrier: Surface::new(&piece.carrier, flat),
            moves,
            jumped: false,
            motion: Motion::default(),
        };
        let platforms = stage.platforms.iter().zip(&scenario.platforms);
        let platforms = platforms.map(|(piece, platform)| place(piece, platform.moves()));
        let pieces = [place(&stage.level, false)].into_iter().chain(platforms);
        let largest = (1..)
            .zip(&stage.platforms)
            .max_by_key(|(_, piece)| piece.faces().count());
        let scenery =
            largest.filter(|_| stage.level.faces().next().is_none() && !scenario.is_top_down());
        let mut gauge = Self {
            scenery: scenery.map_or(0, |(index, _)| index),
            pieces: pieces.collect(),
            flat,
        };
        gauge.move_platforms(scenario, [tick; 2]);
        gauge
    }

    /// Takes the platforms through the step that ends at `tick`.
    pub fn go_to(&mut self, scenario: &Scenario, tick: u32) {
        self.move_platforms(scenario, [tick.saturating_sub(1), tick]);
    }

    fn move_platforms(&mut self, scenario: &Scenario, ticks: [u32; 2]) {
        let axes = scenario.turning_axes();
        for (piece, platform) in self.pieces[1..].iter_mut().zip(&scenario.platforms) {
            let times = ticks.map(|tick| scenario.time_of(tick));
            let [from, to] = times.map(|time| Place::new(&platform.place_at(time), axes));
            piece.jumped = platform.teleports(times);
            piece.motion = Motion {
                from: if piece.jumped { to } else { from },
                to,
                flow: to.turn(platform.surface_velocity.into()) * (times[1] - times[0]),
            };
        }
    }

    /// Each gap is at most `reach`.
    pub fn gaps(&self, body: Body, reach: f64) -> Gaps {
        let [mut fixed, mut solid, mut any] = [reach; 3];
        for piece in &self.pieces {
            let [to_solid, to_one_way] = piece.gaps(body, reach);
            (solid, any) = (solid.min(to_solid), any.min(to_solid).min(to_one_way));
            if !piece.moves {
                fixed = fixed.min(to_solid);
            }
        }
        Gaps { fixed, solid, any }
    }

    /// The solid faces that are nearer than `reach`, where they are in the world, each with its gap.
    pub fn faces_near(&self, body: Body, reach: f64) -> Vec<(Triangle, f64)> {
        let mut faces = Vec::new();
        for piece in &self.pieces {
            let place = piece.motion.to;
            let local = body.map(|point| place.local(point));
            piece.solid.each_near(local, reach, |triangle, gap| {
                let placed = Triangle {
                    corners: triangle.corners.map(|corner| place.world(corner)),
                    normal: place.turn(triangle.normal),
                    ..*triangle
                };
                faces.push((placed, gap));
            });
        }
        faces
    }

    /// The pieces that can have come within `near` of a body whose feet went `from` one place `to` another.
    /// Two move as one if they carry the body to places less than `alike` apart.
    pub fn company(
        &self,
        build: Build,
        [from, to]: [Point; 2],
        tow: Tow,
        [near, alike]: [f64; 2],
    ) -> Company {
        let (mut company, body) = (
            Company {
                count: 0,
                passed: 0.0,
                motion: Some(self.pieces[self.scenery].motion),
            },
            build.at(to),
        );
        let ends = build.at(from).axis;
        let agree = |a: &Motion, b: &Motion| {
            let is_alike = |&end: &Point| (a.carry(end) - b.carry(end)).length() < alike;
            ends.iter().all(is_alike) && (a.flow - b.flow).length() < alike
        };
        // Seen from above, a body that nothing tows is on a floor that no face shows.
        let mut is_ashore = build.up == Point::default();
        for (index, piece) in self.pieces.iter().enumerate() {
            // On a carrier's very boundary, a body may be taken as inside or not.
            let (is_towed, is_in_doubt) = match tow.held {
                Some(held) => (index == held + 1, false),
                None if tow.by_carriers => piece.contains(build.centre(from), alike),
                None => (false, false),
            };
            let passed =
                (0..2).map(|end| (body.axis[end] - piece.motion.carry(ends[end])).length());
            let passed = passed.fold(0.0, f64::max);
            let reach = near + passed;
            let is_near = piece.gaps(body, reach).iter().any(|&gap| gap < reach);
            if !(is_near || is_towed || is_in_doubt) {
                continue;
            }
            company.motion = match company.count {
                _ if piece.jumped || is_in_doubt => None,
                0 => Some(piece.motion),
                _ => company.motion.filter(|other| agree(other, &piece.motion)),
            };
            company.count += 1;
            company.passed = company.passed.max(passed);
            is_ashore &= !is_towed;
        }
        if is_ashore {
            company.motion = company
                .motion
                .filter(|motion| agree(motion, &Motion::default()));
        }
        company
    }

    /// Whether a level sole at `feet`, as wide as the body, is within `hover` of a face.
    pub fn is_under_sole(&self, build: Build, feet: Point, hover: f64) -> bool {
        self.pieces.iter().any(|piece| {
            let centre = piece.motion.to.local(feet);
            let up = piece.motion.to.local(feet + build.up) - centre;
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

    /// Whether a body's centre went through a solid piece, as that piece saw it. `wished` is the length of the
    /// move that it asked for. A crushed body may go through what moves.
    pub fn is_passed_through(
        &self,
        [from, to]: [Point; 2],
        radius: f64,
        wished: f64,
        crushed: bool,
    ) -> bool {
        // However fast a piece comes, a body gets out of its way only by as much as it moves itself.
        let own = wished + (to - self.pieces[self.scenery].motion.carry(from)).length();
        let mut pieces = self
            .pieces
            .iter()
            .filter(|piece| !(piece.jumped || crushed && piece.moves));
        pieces.any(|piece| {
            let (from, to) = (piece.motion.from.local(from), piece.motion.to.local(to));
            let crosses = |from, to| !piece.solid.crossings([from, to]).is_empty();
            let length = (to - from).length();
            // As a turning piece sees it, a straight path is an arc.
            let stray = (own + length * piece.motion.turn()).min(DETOUR * length);
            // A step longer than the body is wide may have gone round a corner that the line cuts.
            crosses(from, to)
                && (length < 2.0 * radius
                    || self
                        .bends(from, to, stray)
                        .all(|bend| crosses(from, bend) || crosses(bend, to)))
        })
    }

    /// Points up to `stray` beside a line, by which a body may have gone from one of its ends to the other.
    fn bends(&self, from: Point, to: Point, stray: f64) -> impl Iterator<Item = Point> {
        let (line, along) = (to - from, (to - from).unit());
        let sides = [[0.0, 0.0, 1.0], [1.0, 0.0, 0.0]].map(|axis| Point(axis).cross(along));
        let side = sides[usize::from(sides[0].length() < sides[1].length())].unit();
        let ways = if self.flat { 2 } else { 12 };
        (0..ways).flat_map(move |way| {
            let out = side.turned(along, 360.0 * f64::from(way) / f64::from(ways)) * stray;
            let beside = move |share: f64| [0.5, 1.0].map(|far| from + line * share + out * far);
            [0.0, 0.5, 1.0].into_iter().flat_map(beside)
        })
    }
}

impl Placed {
    /// Whether a point was in its carrier before it moved, and whether within `doubt` of the boundary.
    fn contains(&self, point: Point, doubt: f64) -> (bool, bool) {
        let local = self.motion.from.local(point);
        let dot = Body {
            axis: [local; 2],
            half_width: Point::default(),
            rounding: 0.0,
        };
        (
            self.carrier.surrounds(local),
            self.carrier.clearance(dot, doubt, |_| true) < doubt,
        )
    }

    /// To its solid faces and to its one-way ones, each at most `reach`.
    fn gaps(&self, body: Body, reach: f64) -> [f64; 2] {
        let local = body.map(|point| self.motion.to.local(point));
        [&self.solid, &self.one_way].map(|surface| surface.clearance(local, reach, |_| true))
    }
}
