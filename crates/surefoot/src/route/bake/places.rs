//! Where the body can stand: on or near each point of a tile's lattice, on every floor.

use std::ops::Range;

use super::samples::{Kind, Sample, samples};
use crate::character::state::State;
use crate::math::Vec3;
use crate::math::scalar::{max, min};
use crate::route::plan::{TILE, TileKey, View, apart, level};
use crate::route::stride::{Stride, Walker};

/// A place lies within this share of the spacing from its lattice point, which is how far any point can be from all of them.
pub(super) const REACH: f32 = 0.72;
/// Positions in a tile's mesh are whole numbers, with this many to a spacing.
pub(super) const GRAIN: i32 = 256;
/// Places in one column whose heights differ by less than this share of the spacing are one.
const SAME_FLOOR: f32 = 0.2;
/// A surface this share of the body's height above a point leaves no room near it.
const HEADROOM: f32 = 0.9;
/// An edge is no crest if a surface is this share of the body's size above and beside it, for the foot would meet that first.
const BARE: f32 = 0.25;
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
    let (mut samples, mut roofs, mut tried) = (&samples[..], Vec::new(), Vec::new());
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
        let is_over =
            |sample: &&Sample| !(matches!(sample.kind, Kind::Edge | Kind::Crest) || sample.one_way);
        roofs.clear();
        roofs.extend(own.iter().filter(is_over).map(|sample| sample.offset.y));
        tried.clear();
        for sample in own {
            let at = point + sample.offset;
            if is_worth_trying(walker, sample, &roofs, &tried)
                && (sample.kind != Kind::Crest || is_bare(walker, at, sample.normal))
            {
                let stands = walker.put_down(at, sample.tread());
                tried.push((sample, stands));
                if stands {
                    note_place(walker, &mut places, column, point);
                }
            }
        }
        places.starts.push(places.all.len() as u32);
    }
    places
}

/// Not if a surface at one of the heights in `roofs` covers it, or it is a step from one that has been tried.
/// With each of those is whether the body stood.
fn is_worth_trying(
    walker: &Walker,
    sample: &Sample,
    roofs: &[f32],
    tried: &[(&Sample, bool)],
) -> bool {
    let (body, height, tread) = (&walker.probe.core().body, sample.offset.y, sample.tread());
    let least = SAME_FLOOR * walker.plan.spacing;
    let rise = level(sample.offset).length() * level(tread).length() / tread.y;
    let band = if sample.one_way {
        least
    } else {
        max(body.step, least)
    } + rise;
    let repeats = |&(other, stood): &(&Sample, bool)| {
        // A crest may hold the body where the floor just under it is too narrow.
        let is_alike = stood || sample.kind != Kind::Crest || other.kind == Kind::Crest;
        is_alike && (other.offset.y - height).abs() <= band
    };
    let covers =
        |roof: &f32| roof - height > body.slop && roof - height < HEADROOM * body.config.height;
    sample.kind != Kind::Steep && !tried.iter().any(repeats) && !roofs.iter().any(covers)
}

/// Whether nothing goes on upward from a point of the top edge of a piece with this normal.
fn is_bare(walker: &mut Walker, point: Vec3, normal: Vec3) -> bool {
    walker.probe.steps += 1;
    let body = &walker.probe.core().body;
    let (across, half) = (level(normal).normalize_or_zero(), BARE * body.size);
    let from = point + Vec3::Y * (half * min(body.gradient, 1.0)) - across * half;
    let [from, across] = [from, across].map(|vector| walker.plan.in_world(vector));
    walker.world.ray_length(from, across, 2.0 * half).is_none()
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
