//! The plot of a run.

use surefoot::{Vec2, Vec3};

use super::drawing::{Drawing, INK, View};
use super::level::Level;
use crate::{Runner, Space};

/// Told apart by the colour-blind too.
const COLOURS: [&str; 6] = [
    "#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9",
];
/// Only so many paths are drawn, and only with this few are they named.
const MOST_PATHS: usize = 500;
const MOST_NAMES: usize = 24;
/// Past this many points in all, every other one is dropped.
const MOST_POINTS: usize = 100_000;
/// A path that leaves the level is shown this far, as a share of the level's size.
const BEYOND: f32 = 0.5;

/// Where the characters and markers of a run went, in bounded memory.
#[derive(Clone, Debug, Default)]
pub struct Paths {
    tracks: Vec<Vec<Vec3>>,
    /// How often the points have been halved.
    halvings: u32,
}

fn positions<V: Space>(runner: &Runner<V>) -> impl Iterator<Item = Vec3> {
    let characters = runner
        .characters()
        .iter()
        .map(|character| character.position());
    characters
        .chain(runner.markers().iter().copied())
        .map(V::to_vec3)
        .take(MOST_PATHS)
}

impl Paths {
    /// Notes where everyone is. Call it at every tick, from 0 on.
    pub fn record<V: Space>(&mut self, runner: &Runner<V>) {
        if runner.tick().trailing_zeros() < self.halvings {
            return;
        }
        self.tracks.resize(positions(runner).count(), Vec::new());
        for (track, position) in self.tracks.iter_mut().zip(positions(runner)) {
            track.push(position);
        }
        if self.tracks.iter().map(Vec::len).sum::<usize>() > MOST_POINTS {
            self.halvings += 1;
            for track in &mut self.tracks {
                *track = track.iter().copied().step_by(2).collect();
            }
        }
    }

    /// The level, with its platforms where they start, and the paths up to now.
    pub fn to_svg<V: Space>(&self, runner: &Runner<V>) -> String {
        let scenario = runner.scenario();
        let (view, level) = (View::of(scenario), Level::new(scenario, runner.stage()));
        let starts = self
            .tracks
            .iter()
            .filter_map(|track| track.first().copied());
        let (low, high) = view.extent(level.corners().chain(starts));
        let all = self
            .tracks
            .iter()
            .flatten()
            .copied()
            .chain(positions(runner));
        let (mut from, mut to) = view.extent(level.corners().chain(all));
        if level.corners().next().is_some() {
            let beyond = Vec2::splat(BEYOND * low.distance(high));
            (from, to) = (from.max(low - beyond), to.min(high + beyond));
        }
        let padding = scenario
            .characters
            .first()
            .map_or(0.0, |actor| actor.radius);
        let mut drawing = Drawing::new(view, (from, to), padding);
        level.draw_floors(&mut drawing);
        level.draw_walls(&mut drawing, INK);

        let few = self.tracks.len() <= MOST_NAMES;
        let (width, radius) = if few { (5, 11) } else { (2, 6) };
        let ends: Vec<_> = positions(runner).map(|end| drawing.dot(end)).collect();
        for ((track, &end), colour) in self.tracks.iter().zip(&ends).zip(COLOURS.iter().cycle()) {
            let mut dots: Vec<_> = track
                .iter()
                .map(|&point| drawing.dot(point))
                .chain([end])
                .collect();
            dots.dedup_by(|a, b| (0..2).all(|k| (a[k] - b[k]).abs() < width));
            drawing.lines(
                [dots],
                &format!(r#"fill="none" stroke="{colour}" stroke-width="{width}""#),
            );
            drawing.disc(end, radius, colour);
        }
        let names = scenario.characters.iter().map(|actor| &actor.name);
        let names = names.chain(scenario.markers.iter().map(|marker| &marker.name));
        for (name, &end) in names.clone().zip(&ends).filter(|_| few) {
            drawing.label(end, name);
        }
        let seconds = scenario.time_of(runner.tick());
        drawing.note(
            None,
            format!("{seconds:.1} seconds; each path ends at its dot"),
        );
        if let all @ MOST_PATHS.. = names.count() {
            drawing.note(None, format!("the first {MOST_PATHS} paths of {all}"));
        }
        drawing.finish()
    }
}
