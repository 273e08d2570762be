//! The first thing that a ray or a capsule meets, and what is nearest to a point.

use std::cell::Cell;
use std::ops::ControlFlow;

use super::gap::{PARALLEL, sweep};
use super::{Capsule, Gap, Hit, Piece, Probe, Wide, in_bounds};
use crate::math::{Vec3, scalar};
use crate::spatial::lanes::{Level, dispatch};
use crate::world::pose::SEAM;
use crate::world::{Filter, Geometry, MAX_COORDINATE, Placed};

/// No two points of a world are further apart.
const FURTHEST: f32 = 4.0 * MAX_COORDINATE;

/// The parts that a query looks at.
#[derive(Clone, Copy)]
pub(crate) enum Among<'a> {
    Solid(&'a Geometry, Filter),
    /// Even a trigger.
    Only(&'a Placed),
}

impl<'a> Among<'a> {
    /// Visits each piece that the probe may meet.
    pub fn search(
        self,
        level: Level,
        probe: &Probe,
        visit: &mut dyn FnMut(Piece<'a>) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        match self {
            Self::Only(part) => dispatch!(level, simd => probe.pieces(simd, part, visit)),
            Self::Solid(geometry, filter) => {
                let each = |part| Self::Only(part).search(level, probe, visit);
                dispatch!(level, simd => probe.parts(simd, geometry, filter, each))
            }
        }
    }

    /// Whether any piece is in the capsule, by more than rounding.
    pub fn overlaps(self, level: Level, capsule: Capsule) -> bool {
        let mut test = |piece: Piece| {
            let apart = Gap::new(capsule.axis(), piece.wide()).offset().length();
            let slack = capsule.slack(&piece);
            if apart < f64::from(capsule.radius) - slack || apart < slack {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        };
        self.search(level, &capsule.probe(Vec3::ZERO, 0.0), &mut test)
            .is_break()
    }

    /// The first piece that a capsule meets. One without size is a ray.
    pub fn cast(self, level: Level, capsule: Capsule, direction: Vec3, reach: f32) -> Option<Hit> {
        let direction = Wide::of(direction).unit()?;
        let reach = (capsule.is_valid() && reach >= 0.0).then(|| scalar::min(reach, FURTHEST))?;
        let probe = capsule.probe(direction.narrow(), reach);
        let is_ray = capsule.radius == 0.0 && capsule.ends[0] == capsule.ends[1];
        let (axis, radius, reach) = (capsule.axis(), capsule.radius.into(), reach.into());
        let mut best = Best::default();
        let _ = self.search(level, &probe, &mut |piece| {
            let found = if is_ray {
                ray(axis[0], direction, reach, &piece)
            } else {
                sweep(
                    axis,
                    radius,
                    direction,
                    reach,
                    piece.wide(),
                    capsule.slack(&piece),
                )
            };
            if let Some((distance, gap)) = found {
                probe.until.set(best.offer(distance as f32, gap, piece));
            }
            ControlFlow::Continue(())
        });
        best.into_hit(direction.narrow())
    }
}

fn ray(origin: Wide, direction: Wide, reach: f64, piece: &Piece) -> Option<(f64, Gap)> {
    if Wide::from(piece.normal()).dot(direction).abs() <= PARALLEL {
        return None;
    }
    let (corners, slack) = (piece.wide(), piece.slack());
    // An end far beyond the piece would only cost precision.
    let beyond = 2.0
        * corners
            .iter()
            .map(|&corner| (corner - origin).length())
            .sum::<f64>();
    let end = origin + direction * if beyond < reach { beyond } else { reach };
    let gap = Gap::new([origin, end], corners);
    (gap.offset().length() <= slack).then(|| {
        let on_axis = gap.on_piece;
        ((gap.on_axis - origin).length(), Gap { on_axis, ..gap })
    })
}

impl Capsule {
    pub(crate) fn is_valid(&self) -> bool {
        self.ends.into_iter().all(in_bounds) && (0.0..=MAX_COORDINATE).contains(&self.radius)
    }

    fn axis(&self) -> [Wide; 2] {
        self.ends.map(Wide::from)
    }

    /// The piece's slack, and the rounding of the capsule's own place.
    fn slack(&self, piece: &Piece) -> f64 {
        let largest = self.ends[0].abs().max(self.ends[1].abs()).max_abs();
        piece.slack() + f64::from(SEAM * largest)
    }

    fn probe(&self, travel: Vec3, until: f32) -> Probe {
        let [a, b] = self.ends;
        Probe {
            origin: (a + b) * 0.5,
            travel,
            half: (b - a).abs() * 0.5 + Vec3::splat(self.radius),
            until: Cell::new(until),
        }
    }
}

/// The nearest find so far. Ties go to the lower key, then the lower piece.
#[derive(Default)]
pub(super) struct Best<'a>(Option<(f32, Gap, Piece<'a>)>);

impl<'a> Best<'a> {
    /// Returns the least distance so far.
    pub fn offer(&mut self, distance: f32, gap: Gap, piece: Piece<'a>) -> f32 {
        match &self.0 {
            Some((least, _, old))
                if (*least, old.part.key, old.index) < (distance, piece.part.key, piece.index) =>
            {
                *least
            }
            _ => self.0.insert((distance, gap, piece)).0,
        }
    }

    /// Where the gap has no direction, the normal is the face's, turned against `heading`.
    pub fn into_hit(self, heading: Vec3) -> Option<Hit> {
        let (distance, gap, piece) = self.0?;
        let face = piece
            .normal()
            .normalize_or((-heading).normalize_or(Vec3::Y));
        let normal = match gap.offset().unit() {
            Some(normal) if gap.offset().length() > 2.0 * piece.slack() => normal.narrow(),
            _ if face.dot(heading) > 0.0 => Vec3::ZERO - face,
            _ => face,
        };
        Some(Hit {
            distance,
            point: gap.on_piece.narrow(),
            normal,
            part: piece.part.id,
            piece: piece.index,
            tag: piece.part.tags.get(piece.index),
        })
    }
}

/// Each search for the nearest point that finds nothing widens its box by this factor.
const WIDENING: f32 = 4.0;

/// The first box of that search, as a share of the widest.
const FIRST_SHARE: f32 = 1.0 / 1024.0;

pub(crate) fn nearest(
    level: Level,
    geometry: &Geometry,
    point: Vec3,
    reach: f32,
    filter: Filter,
) -> Option<Hit> {
    if !(in_bounds(point) && reach >= 0.0) {
        return None;
    }
    let all = geometry.solid_bounds();
    let widest = scalar::min(
        reach,
        scalar::min(
            FURTHEST,
            (all.max - point)
                .abs()
                .max((all.min - point).abs())
                .length(),
        ),
    );
    let mut radius = scalar::max(widest * FIRST_SHARE, f32::MIN_POSITIVE);
    loop {
        radius = scalar::min(radius, widest);
        let ball = Capsule::ball(point, radius);
        let mut best = Best::default();
        let _ = Among::Solid(geometry, filter).search(
            level,
            &ball.probe(Vec3::ZERO, 0.0),
            &mut |piece| {
                let gap = Gap::new(ball.axis(), piece.wide());
                let distance = gap.offset().length() as f32;
                if distance <= radius {
                    best.offer(distance, gap, piece);
                }
                ControlFlow::Continue(())
            },
        );
        if best.0.is_some() || radius == widest {
            return best.into_hit(Vec3::ZERO);
        }
        radius *= WIDENING;
    }
}
