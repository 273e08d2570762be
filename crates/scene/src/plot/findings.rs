//! The plot of a check.

use std::collections::{BTreeSet, HashMap};

use surefoot::{Vec2, Vec3};

use super::drawing::{Drawing, INK, View, shortened};
use super::level::{Level, by_height, outlines};
use crate::Stage;
use crate::check::{Kind, Survey};

/// Reachable ground, from low to high.
const GREENS: [&str; 6] = [
    "#6dbf8b", "#82cb9b", "#97d6ab", "#ace0bb", "#c0e9cb", "#d4f2dc",
];
const TRAP_FLOOR: &str = "#f6c56f";
/// For walls that the body cannot meet: buried, overhead or out of reach.
const FAINT: &str = "#b4c2bc";
/// The key lists this many findings; the map numbers them all.
const LISTED: usize = 12;

fn colour(kind: Kind) -> &'static str {
    match kind {
        Kind::Hole => "#c9252d",
        Kind::Trap => "#b36200",
        Kind::Unreachable => "#6f42c1",
    }
}

impl Survey {
    /// A map of the reachable ground and the numbered findings. `stage` is the one that was checked.
    pub fn to_svg(&self, stage: &Stage) -> String {
        let (scene, start) = (self.scene(), self.scene().characters[0].position);
        let (view, level) = (View::of(scene), Level::new(scene, stage));
        let faults = self.findings.iter().map(|finding| finding.position);
        let (low, high) = view.extent(self.places.iter().copied().chain(faults).chain([start]));
        // Scenery far from anything reachable is left out.
        let (around, whole) = (
            Vec2::splat(low.distance(high) / 4.0),
            view.extent(level.corners()),
        );
        let shown = (
            low.min(whole.0.max(low - around)),
            high.max(whole.1.min(high + around)),
        );
        let mut drawing = Drawing::new(view, shown, self.resolution);

        level.draw_floors(&mut drawing);
        let up = if scene.dimensions == 3 {
            scene.up_direction()
        } else {
            Vec3::ZERO
        };
        let ground = self
            .places
            .iter()
            .map(|&place| (place.dot(up), place))
            .collect();
        for (places, green) in by_height(ground, GREENS.len()).iter().zip(GREENS) {
            self.shade(&mut drawing, view, places, green);
        }
        for (kind, fill) in [(Kind::Trap, TRAP_FLOOR), (Kind::Hole, colour(Kind::Hole))] {
            let of_kind = self.findings.iter().filter(|finding| finding.kind == kind);
            let places: Vec<_> = of_kind
                .flat_map(|finding| finding.places.iter().copied())
                .collect();
            self.shade(&mut drawing, view, &places, fill);
        }
        if scene.dimensions == 3 {
            level.draw_walls(&mut drawing, FAINT);
            self.stress_walls_met(&mut drawing, view, &level);
        } else {
            level.draw_walls(&mut drawing, INK);
        }

        drawing.disc(drawing.dot(start), 12, INK);
        drawing.label(drawing.dot(start), "start");
        for (index, finding) in self.findings.iter().enumerate().rev() {
            drawing.pin(
                drawing.dot(finding.position),
                index + 1,
                colour(finding.kind),
            );
        }
        self.explain(&mut drawing);
        drawing.finish()
    }

    fn cell(&self, view: View, point: Vec3) -> [i32; 2] {
        let from_start = view.flatten(point - self.scene().characters[0].position);
        (from_start / self.resolution)
            .to_array()
            .map(|at| at.round() as i32)
    }

    /// A wall is met if some of it is between the body's ankles and its head, at a place beside it.
    fn stress_walls_met(&self, drawing: &mut Drawing, view: View, level: &Level) {
        let (up, body) = (self.scene().up_direction(), &self.scene().characters[0]);
        let mut feet = HashMap::<_, Vec<f32>>::new();
        for &place in &self.places {
            feet.entry(self.cell(view, place))
                .or_default()
                .push(place.dot(up));
        }
        level.stress_walls(drawing, self.resolution, |face, point| {
            let [a, b, c] = face.map(|corner| corner.dot(up));
            let meeting = a.min(b).min(c) - body.height..a.max(b).max(c) - body.radius / 2.0;
            let [x, y] = self.cell(view, point);
            let around = (-2..=2)
                .flat_map(|i| (-2..=2).map(move |j| [x.wrapping_add(i), y.wrapping_add(j)]));
            let mut heights = around.filter_map(|cell| feet.get(&cell)).flatten();
            heights.any(|height| meeting.contains(height))
        });
    }

    /// Fills the cell of each place.
    fn shade(&self, drawing: &mut Drawing, view: View, places: &[Vec3], fill: &str) {
        let (origin, width) = (
            drawing.dot(self.scene().characters[0].position),
            self.resolution,
        );
        let cells: BTreeSet<_> = places.iter().map(|&place| self.cell(view, place)).collect();
        let square = |cell: &[i32; 2]| {
            [[-0.5, -0.5], [0.5, -0.5], [0.5, 0.5], [-0.5, 0.5]].map(|corner: [f32; 2]| {
                [0, 1].map(|k| {
                    origin[k]
                        + ((cell[k] as f32 + corner[k]) * width * drawing.scale).round() as i32
                })
            })
        };
        let squares: Vec<_> = cells.iter().map(square).collect();
        drawing.lines(outlines(&squares), &format!(r#"fill="{fill}""#));
    }

    fn explain(&self, drawing: &mut Drawing) {
        let (resolution, speed, jump) = (self.resolution, self.speed, self.jump);
        let ground = format!(
            "reachable, in cells {resolution} wide, at speed {speed:.1} and jump {jump:.1}"
        );
        drawing.note(Some(GREENS[0]), ground);
        for (index, finding) in self.findings.iter().enumerate().take(LISTED) {
            let name = finding
                .marker
                .as_deref()
                .map_or(String::new(), |name| format!(" {}", shortened(name)));
            let place = &finding.position.to_array()[..self.scene().dimensions];
            let text = format!(
                "{}. {}{name} at {place:.1?}",
                index + 1,
                finding.kind.name()
            );
            drawing.note(Some(colour(finding.kind)), text);
        }
        match self.findings.len() {
            0 => drawing.note(None, "no findings"),
            count if count > LISTED => drawing.note(None, format!("and {} more", count - LISTED)),
            _ => {}
        }
    }
}
