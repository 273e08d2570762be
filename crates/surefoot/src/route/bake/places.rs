//! Where the body can stand: on or near each point of a tile's lattice, on every floor.

use std::ops::{ControlFlow, Range};

use crate::character::state::State;
use crate::math::Vec3;
use crate::math::scalar::{max, min};
use crate::route::plan::{Plan, TILE, TileKey, View, apart, cross, floor, level, nearest_in};
use crate::route::stride::{Stride, Walker};
use crate::spatial::Aabb;
use crate::spatial::lanes::{best_level, dispatch, set_lanes};

/// A place lies within this share of the spacing from its lattice point, which is how far any point can be from all of them.
const REACH: f32 = 0.72;
/// Positions in a tile's mesh are whole numbers, with this many to a spacing.
pub(super) const GRAIN: i32 = 256;
/// A surface whose normal points up by less is a wall, and neither floor nor ceiling.
const UPRIGHT: f32 = 0.1;
/// Places in one column whose heights differ by less than this share of the spacing are one.
const SAME_FLOOR: f32 = 0.2;
/// A surface this share of the body's height above a point leaves no room near it.
const HEADROOM: f32 = 0.9;
/// A walk has ended on the place that it made for if its height is off by less than this share of the spacing.
const SAME_PLACE: f32 = 0.3;

#[derive(Clone, Copy, Debug)]
pub(super) struct Place {
    pub at: Vec3,
    pub state: State,
    /// Its lattice point, counted from the tile's corner.
    pub column: [i32; 2],
    /// Where it is from that corner, in grains.
    pub grains: [i32; 2],
}

impl Place {
    /// The same column's place, where the body now stands.
    pub fn moved_to(&self, walker: &Walker) -> Self {
        let at = walker.position();
        let shift = (at - self.at) * (GRAIN as f32 / walker.plan.spacing);
        Self {
            at,
            state: *walker.probe.state(),
            column: self.column,
            grains: [
                self.grains[0] + shift.x as i32,
                self.grains[1] + shift.z as i32,
            ],
        }
    }

    /// A bit for each of the tile's sides that it is on.
    pub fn sides(&self, rows: i32) -> u8 {
        let [i, j] = self.column;
        let is_on = [i == 0, i == TILE, j == 0 && rows > 1, j == TILE];
        (0..)
            .zip(is_on)
            .fold(0, |bits, (side, is_on)| bits | u8::from(is_on) << side)
    }
}

/// The places on a tile's sides are its neighbours' too.
#[derive(Clone, Debug, Default)]
pub(super) struct Places {
    /// Row by row.
    pub all: Vec<Place>,
    starts: Vec<u32>,
    /// How many rows of `TILE + 1` columns there are.
    pub rows: i32,
    pub spacing: f32,
}

impl Places {
    #[inline]
    pub fn in_column(&self, [i, j]: [i32; 2]) -> Range<u32> {
        if !self.has_column([i, j]) {
            return 0..0;
        }
        let index = (j * (TILE + 1) + i) as usize;
        self.starts[index]..self.starts[index + 1]
    }

    #[inline]
    pub fn has_column(&self, [i, j]: [i32; 2]) -> bool {
        (0..=TILE).contains(&i) && (0..self.rows).contains(&j)
    }

    /// How the body gets from one place to another at this pace, if it does.
    #[inline]
    pub fn walk<'a>(
        &self,
        walker: &mut Walker<'a>,
        [from, to]: [u32; 2],
        pace: impl Fn(&mut Walker<'a>, Vec3) -> Stride,
    ) -> Option<Stride> {
        let (body, start, end) = (&walker.probe.core().body, self[from].at, self[to].at);
        // Stairs can be steeper than any slope.
        if (end.y - start.y).abs() > 2.0 * (body.step + apart(start, end) * body.gradient) {
            return None;
        }
        walker.probe.resume(walker.world, &self[from].state);
        let stride = pace(walker, end);
        let is_there = (walker.position().y - end.y).abs() <= SAME_PLACE * self.spacing;
        Some(stride).filter(|&stride| stride >= Stride::Bent && is_there)
    }

    /// The same there and back.
    #[inline]
    pub fn walk_both_ways<'a>(
        &self,
        walker: &mut Walker<'a>,
        [a, b]: [u32; 2],
        pace: impl Fn(&mut Walker<'a>, Vec3) -> Stride,
    ) -> [Option<Stride>; 2] {
        match self.walk(walker, [a, b], &pace) {
            plain @ Some(Stride::Plain) => [plain; 2],
            there => [there, self.walk(walker, [b, a], &pace)],
        }
    }
}

impl std::ops::Index<u32> for Places {
    type Output = Place;

    #[inline]
    fn index(&self, index: u32) -> &Place {
        &self.all[index as usize]
    }
}

/// In the order in which they are tried.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Kind {
    Floor,
    /// The nearest point of a floor that misses the lattice point.
    Edge,
    /// A steep piece near its edge, where it may make a crease.
    Bank,
    /// Only a ceiling.
    Steep,
}

/// A point of a piece, in or near a column.
#[derive(Clone, Copy)]
struct Sample {
    column: u32,
    kind: Kind,
    /// From the lattice point, but for its height.
    offset: Vec3,
    normal: Vec3,
    one_way: bool,
}

pub(super) fn find(walker: &mut Walker, key: TileKey) -> Places {
    let plan = *walker.plan;
    let rows = if plan.view == View::Side { 1 } else { TILE + 1 };
    let mut places = Places {
        all: Vec::new(),
        starts: vec![0],
        rows,
        spacing: plan.spacing,
    };
    let samples = samples(walker, key, rows);
    let (mut samples, mut tried) = (&samples[..], Vec::new());
    for index in 0..rows * (TILE + 1) {
        let column = [index % (TILE + 1), index / (TILE + 1)];
        let point = plan.lattice_point([key[0] * TILE + column[0], key[1] * TILE + column[1]]);
        let count = samples
            .iter()
            .take_while(|sample| sample.column == index as u32)
            .count();
        let own = samples.split_off(..count).unwrap_or_default();
        if plan.view == View::Above && walker.put_down(point, Vec3::Y) {
            note_place(walker, &mut places, column, point);
        }
        tried.clear();
        for sample in own {
            if is_worth_trying(walker, sample, own, &tried) {
                tried.push(sample.offset.y);

                if walker.put_down(point + sample.offset, sample.normal) {
                    note_place(walker, &mut places, column, point);
                }
            }
        }
        places.starts.push(places.all.len() as u32);
    }
    places
}

/// Not if it is a step from a height that has been tried, or is covered.
fn is_worth_trying(walker: &Walker, sample: &Sample, column: &[Sample], tried: &[f32]) -> bool {
    let (body, height) = (&walker.probe.core().body, sample.offset.y);
    let least = SAME_FLOOR * walker.plan.spacing;
    let rise = level(sample.offset).length() * level(sample.normal).length() / sample.normal.y;
    let band = if sample.one_way {
        least
    } else {
        max(body.step, least)
    } + rise;
    let covers = |other: &Sample| {
        let above = other.offset.y - height;
        other.kind != Kind::Edge
            && !other.one_way
            && above > body.slop
            && above < HEADROOM * body.config.height
    };
    sample.kind != Kind::Steep
        && tried.iter().all(|other| (other - height).abs() > band)
        && !column.iter().any(covers)
}

fn note_place(walker: &Walker, places: &mut Places, column: [i32; 2], point: Vec3) {
    let (at, spacing) = (walker.position(), places.spacing);
    let mut others = places
        .all
        .iter()
        .rev()
        .take_while(|other| other.column == column);
    if apart(at, point) > REACH * spacing
        || others.any(|other| (other.at.y - at.y).abs() < SAME_FLOOR * spacing)
    {
        return;
    }
    let shift = (at - point) * (GRAIN as f32 / spacing);
    places.all.push(Place {
        at,
        state: *walker.probe.state(),
        column,
        grains: [
            column[0] * GRAIN + shift.x as i32,
            column[1] * GRAIN + shift.z as i32,
        ],
    });
}

/// All of a tile's samples, in an order that depends on nothing but themselves.
fn samples(walker: &Walker, key: TileKey, rows: i32) -> Vec<Sample> {
    let (plan, world, mut samples) = (walker.plan, walker.world, Vec::new());
    if plan.view == View::Above || world.fixed.is_empty() {
        return samples;
    }
    let heights = plan.box_of(world.solid_bounds());
    let tile = plan.box_of_tiles(key, key, [heights.min.y, heights.max.y]);
    let region = plan.box_in_world(tile.grown(plan.spacing));
    world.visit(&world.fixed, &region, &crate::Filter::ALL, |part| {
        let _ = dispatch!(best_level(), simd => part.pieces_in(simd, &region, |pieces, _, picked| {
            for lane in set_lanes(picked) {
                let normal = crate::spatial::lanes::get_lane(&pieces.normals, lane);
                let piece = (pieces.get(lane).map(|corner| plan.of(corner)), plan.of(normal));
                sample_piece(walker, key, rows, piece, part.one_way, &mut samples);
            }
            ControlFlow::Continue(())
        }));
    });
    samples.sort_unstable_by(|a, b| {
        let rest = |Sample {
                        offset,
                        normal,
                        one_way,
                        ..
                    }: &Sample| {
            let bits = [offset.x, offset.z, normal.x, normal.y, normal.z].map(f32::to_bits);
            (bits, *one_way)
        };
        let distance = |sample: &Sample| level(sample.offset).length_squared();
        (a.column, a.kind)
            .cmp(&(b.column, b.kind))
            .then_with(|| distance(a).total_cmp(&distance(b)))
            .then_with(|| b.offset.y.total_cmp(&a.offset.y))
            .then_with(|| rest(a).cmp(&rest(b)))
    });
    samples
}

fn sample_piece(
    walker: &Walker,
    key: TileKey,
    rows: i32,
    ([a, b, c], normal): ([Vec3; 3], Vec3),
    one_way: bool,
    samples: &mut Vec<Sample>,
) {
    let (plan, normal) = (walker.plan, normal * normal.y.signum());

    if normal.y < UPRIGHT {
        return;
    }
    let (spacing, is_gentle) = (plan.spacing, normal.y >= walker.probe.core().body.gentle);
    // From the side, a segment stands for a strip of ground across the view.
    let (across, is_side) = (Vec3::Z * (4.0 * spacing), plan.view == View::Side);
    let [a, b, c] = if is_side {
        [a - across, b, a + across]
    } else {
        [a, b, c]
    };
    let corners = if cross(b - a, c - a) < 0.0 {
        [a, c, b]
    } else {
        [a, b, c]
    };
    let edges = [0, 1, 2].map(|k| {
        let along = level(corners[(k + 1) % 3] - corners[k]);
        (corners[k], along.normalize_or_zero())
    });
    let bounds = Aabb::of(corners).grown(if is_gentle { spacing / 2.0 } else { 0.0 });
    for (column, point) in columns_in(plan, key, rows, bounds) {
        let inside = if is_side {
            min(point.x - min(a.x, b.x), max(a.x, b.x) - point.x)
        } else {
            let [x, y, z] = edges.map(|(from, along)| cross(along, point - from));
            min(min(x, y), z)
        };
        let mut offset = Vec3::ZERO;
        let kind = match (inside >= 0.0, is_gentle) {
            (true, true) => Kind::Floor,
            (true, false) if inside <= spacing && !one_way => Kind::Bank,
            (true, false) => Kind::Steep,
            (false, true) if inside >= -REACH * spacing => {
                let around = corners.map(|corner| corner - point);
                offset = level(nearest_in(around.into_iter(), Vec3::ZERO));
                if offset.max_abs() > spacing / 2.0 {
                    continue;
                }
                Kind::Edge
            }
            (false, _) => continue,
        };
        let run = level(point - b) + offset;
        offset.y = b.y - normal.dot(run) / normal.y;

        samples.push(Sample {
            column,
            kind,
            offset,
            normal,
            one_way,
        });
    }
}

/// The index and the lattice point of each of a tile's columns that is in or beside a box.
fn columns_in(
    plan: &Plan,
    key: TileKey,
    rows: i32,
    bounds: Aabb,
) -> impl Iterator<Item = (u32, Vec3)> {
    let range = |low: f32, high: f32, tile: i32, last: i32| {
        let number = |along: f32| floor(along / plan.spacing).saturating_sub(tile * TILE);
        number(low).max(0)..=number(high).saturating_add(1).min(last)
    };
    let along = range(bounds.min.x, bounds.max.x, key[0], TILE);
    range(bounds.min.z, bounds.max.z, key[1], rows - 1).flat_map(move |j| {
        along.clone().map(move |i| {
            let point = plan.lattice_point([key[0] * TILE + i, key[1] * TILE + j]);
            ((j * (TILE + 1) + i) as u32, point)
        })
    })
}
