//! Drawing the level in few bytes: floors as outlines shaded by height, and walls as lines.

use std::collections::{BTreeMap, BTreeSet};

use surefoot::Vec3;

use super::drawing::{Dot, Drawing, INK};
use crate::{Face, Scenario, Stage};

/// Floors come in this many shades, lighter as they rise.
const SHADES: usize = 12;
/// A face whose normal rises by less is a wall: about 70 degrees.
const WALL: f32 = 0.35;
/// A wall is judged in no more stretches than this.
const MOST_STRETCHES: f32 = 500.0;

pub(super) struct Level {
    /// Each with whether it is one-way.
    faces: Vec<(Face, bool)>,
    /// `None` in 2D.
    up: Option<Vec3>,
}

impl Level {
    pub fn new(scenario: &Scenario, stage: &Stage) -> Self {
        Self {
            faces: stage.faces_at_start(scenario).collect(),
            up: (scenario.dimensions == 3).then(|| scenario.up_direction()),
        }
    }

    pub fn corners(&self) -> impl Iterator<Item = Vec3> {
        self.faces.iter().flat_map(|(face, _)| *face)
    }

    fn is_wall(&self, &[a, b, c]: &Face) -> bool {
        let rise =
            |up: Vec3| Vec3::plane_normal(a, b, c).map_or(1.0, |normal| normal.dot(up).abs());
        self.up.is_none_or(|up| rise(up) < WALL)
    }

    pub fn draw_floors(&self, drawing: &mut Drawing) {
        let Some(up) = self.up else { return };
        let floors = self.faces.iter().filter(|(face, _)| !self.is_wall(face));
        let floors = floors
            .map(|([a, b, c], _)| ((*a + *b + *c).dot(up), [a, b, c].map(|at| drawing.dot(*at))));
        let floors: Vec<_> = floors.filter(|(_, dots)| drawing.shows(dots)).collect();
        for (shade, faces) in by_height(floors, SHADES).iter().enumerate() {
            let grey = 196 + 4 * shade;
            drawing.lines(
                outlines(faces),
                &format!(r#"fill="rgb({grey},{},{})""#, grey + 2, grey + 6),
            );
        }
    }

    /// Each wall that is on the page, as its longest edge there, and whether it is one-way.
    fn walls(&self, drawing: &Drawing) -> Vec<(&Face, [Vec3; 2], bool)> {
        let walls = self.faces.iter().filter(|(face, _)| self.is_wall(face));
        let lines = walls.filter_map(|(face, one_way)| {
            let [a, b, c] = *face;
            let square = |line: &[Vec3; 2]| {
                let [from, to] = line.map(|end| drawing.dot(end));
                (0..2)
                    .map(|k| i64::from(to[k] - from[k]).pow(2))
                    .sum::<i64>()
            };
            let longest = [[a, b], [b, c], [c, a]].into_iter().max_by_key(square)?;
            let shows = drawing.shows(&longest.map(|end| drawing.dot(end)));
            shows.then_some((face, longest, *one_way))
        });
        lines.collect()
    }

    pub fn draw_walls(&self, drawing: &mut Drawing, colour: &str) {
        let walls = self.walls(drawing);
        for (one_way, dashes) in [(false, ""), (true, r#" stroke-dasharray="4 9""#)] {
            let lines = walls.iter().filter(|wall| wall.2 == one_way);
            stroke(drawing, lines.map(|wall| wall.1), colour, dashes);
        }
    }

    /// Draws over the stretches of wall that `matters` says so of, asked about every `step` along them.
    pub fn stress_walls(
        &self,
        drawing: &mut Drawing,
        step: f32,
        matters: impl Fn(&Face, Vec3) -> bool,
    ) {
        let mut stretches = Vec::new();
        for (face, [from, to], _) in self.walls(drawing) {
            let count = (from.distance(to) / step).ceil().clamp(1.0, MOST_STRETCHES);
            let at = |index: f32| from.lerp(to, index / count);
            let verdicts: Vec<_> = (0..count as u16)
                .map(|index| matters(face, at(f32::from(index) + 0.5)))
                .collect();
            let mut start = 0.0;
            for run in verdicts.chunk_by(|a, b| a == b) {
                let end = start + run.len() as f32;
                stretches.extend(run[0].then(|| [at(start), at(end)]));
                start = end;
            }
        }
        stroke(drawing, stretches.into_iter(), INK, "");
    }
}

/// Draws each line once, and thinly if there are many.
fn stroke(
    drawing: &mut Drawing,
    lines: impl Iterator<Item = [Vec3; 2]>,
    colour: &str,
    dashes: &str,
) {
    let lines = lines
        .map(|line| line.map(|end| drawing.dot(end)))
        .filter(|[from, to]| from != to);
    let lines: BTreeSet<_> = lines
        .map(|[from, to]| [from.min(to), from.max(to)])
        .collect();
    let width = if lines.len() < 2000 { 3.0 } else { 1.5 };
    drawing.lines(
        lines,
        &format!(r#"fill="none" stroke="{colour}" stroke-width="{width}"{dashes}"#),
    );
}

/// Things in so many equal bands of their height, lowest first.
pub(super) fn by_height<T>(things: Vec<(f32, T)>, count: usize) -> Vec<Vec<T>> {
    let heights = things.iter().map(|(height, _)| *height);
    let (low, high) = (
        heights.clone().fold(f32::MAX, f32::min),
        heights.fold(f32::MIN, f32::max),
    );
    let mut bands: Vec<_> = (0..count).map(|_| Vec::new()).collect();
    for (height, thing) in things {
        let band = ((height - low) / (high - low) * count as f32) as usize;
        bands[band.min(count - 1)].push(thing);
    }
    bands
}

/// Loops that fill what the convex shapes do. Wound alike, the edges that two shapes share cancel.
pub(super) fn outlines<const N: usize>(shapes: &[[Dot; N]]) -> Vec<Vec<Dot>> {
    let mut counts = BTreeMap::<_, i32>::new();
    for shape in shapes {
        let winding = turn(shape[0], shape[1], shape[2]).signum() as i32;
        for (from, to) in crate::faces::edges(shape, true) {
            *counts.entry((from.min(to), from.max(to))).or_default() +=
                if from < to { winding } else { -winding };
        }
    }
    let mut onward = BTreeMap::<Dot, Vec<Dot>>::new();
    for ((a, b), count) in counts.into_iter().filter(|(_, count)| *count != 0) {
        let (from, to) = if count > 0 { (a, b) } else { (b, a) };
        onward
            .entry(from)
            .or_default()
            .extend((0..count.abs()).map(|_| to));
    }
    let mut loops = Vec::new();
    for start in onward.keys().copied().collect::<Vec<_>>() {
        // As many edges leave each dot as reach it, so this ends where it began.
        let (mut outline, mut at) = (vec![start], start);
        while let Some(next) = onward.get_mut(&at).and_then(Vec::pop) {
            if matches!(outline[..], [.., a, b] if turn(a, b, next) == 0) {
                outline.pop();
            }
            outline.push(next);
            at = next;
        }
        outline.pop();
        loops.extend((outline.len() > 2).then_some(outline));
    }
    loops
}

/// Twice a triangle's area, with the sign of its winding.
fn turn(a: Dot, b: Dot, c: Dot) -> i64 {
    let [ab, ac] = [b, c].map(|to| [0, 1].map(|k| i64::from(to[k] - a[k])));
    ab[0] * ac[1] - ab[1] * ac[0]
}
