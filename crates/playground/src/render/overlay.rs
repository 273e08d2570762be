//! Arrows, dots and labels, drawn over the scene at one size however far away they are.

use kiss3d::egui::emath::Rot2;
use kiss3d::egui::{FontId, Painter, Pos2, Rect, Shape, Stroke, Vec2, vec2};

use crate::lens::Lens;
use crate::palette::{self, Color};
use crate::sketch::{Label, Mark, Sketch};

/// The length of an arrow's head, in points.
const HEAD: f32 = 16.0;
/// Dashes that would reach further than this many points are not drawn.
const LONGEST_DASHES: f32 = 20_000.0;

pub fn paint(painter: &Painter, lens: &Lens, sketch: &Sketch, panels: &[Rect]) {
    let mut taken = panels.to_vec();
    for mark in &sketch.marks {
        taken.extend(paint_mark(painter, lens, mark));
    }
    for label in &sketch.labels {
        taken.extend(paint_label(painter, lens, label, &taken));
    }
}

/// Gives the place that labels should leave free, if there is one.
fn paint_mark(painter: &Painter, lens: &Lens, mark: &Mark) -> Option<Rect> {
    match *mark {
        Mark::Line(ends, width, color) => {
            painter.line_segment(lens.project_segment(ends)?, (width, color));
        }
        Mark::Dashes(ends, color) => {
            let ends = lens
                .project_segment(ends)
                .filter(|[a, b]| a.distance(*b) < LONGEST_DASHES)?;
            painter.extend(Shape::dashed_line(&ends, (1.8, color), 7.0, 5.0));
        }
        Mark::Arrow(ends, color) => {
            let [from, to] = lens
                .project_segment(ends)
                .filter(|[a, b]| a.distance(*b) > 1.0)?;
            let head = (to - from).normalized() * HEAD.min(from.distance(to));
            let barbs = vec![
                to,
                to - head - head.rot90() * 0.42,
                to - head + head.rot90() * 0.42,
            ];
            painter.line_segment([from, to - head], (6.5, Color::WHITE));
            painter.add(Shape::convex_polygon(
                barbs.clone(),
                Color::WHITE,
                (2.5, Color::WHITE),
            ));
            painter.line_segment([from, to - head * 0.8], (4.0, color));
            painter.add(Shape::convex_polygon(barbs, color, Stroke::NONE));
            return Some(Rect::from_two_pos(to, to - head));
        }
        Mark::Dot(at, radius, color) => {
            painter.circle(lens.project(at)?, radius, color, (1.5, Color::WHITE));
        }
        Mark::Area(ref corners, color) => {
            let mut corners: Vec<Pos2> = corners
                .iter()
                .map(|&at| lens.project(at))
                .collect::<Option<_>>()?;
            corners.dedup_by(|a, b| a.distance(*b) < 0.05);
            painter.add(Shape::convex_polygon(corners, color, Stroke::NONE));
        }
        Mark::Meter(at, level, color) => {
            let frame = Rect::from_center_size(lens.project(at)?, vec2(56.0, 12.0));
            let mut bar = frame.shrink(2.0);
            bar.set_width(bar.width() * level);
            painter.rect_filled(frame, 6.0, palette::INK);
            painter.rect_filled(bar, 4.0, color);
            return Some(frame);
        }
    }
    None
}

/// Puts a label beyond its point, or as little round from there as keeps it off what is `taken`.
fn paint_label(painter: &Painter, lens: &Lens, label: &Label, taken: &[Rect]) -> Option<Rect> {
    let screen = Rect::from_min_size(Pos2::ZERO, lens.screen);
    let at = lens.project(label.at).filter(|&at| screen.contains(at))?;
    let outward = (at - lens.project(label.away_from)?).normalized();
    let text = painter.layout_no_wrap(label.text.clone(), FontId::proportional(15.0), Color::WHITE);
    let (padding, size) = (vec2(7.0, 3.0), text.size() + vec2(14.0, 6.0));
    let beside = |way: Vec2| {
        let reach = way / way.abs().max_elem() * (size / 2.0 + Vec2::splat(7.0));
        Rect::from_center_size(at + reach, size)
    };
    let first = if outward == Vec2::ZERO {
        Vec2::UP
    } else {
        outward
    };
    let turns = [0.0, 0.8, -0.8, 1.6, -1.6, 2.4, -2.4, 3.1];
    let places = turns.map(|turn| beside(Rot2::from_angle(turn) * first));
    let is_free = |place: &Rect| {
        screen.contains_rect(*place) && !taken.iter().any(|other| other.intersects(*place))
    };
    let place = places.into_iter().find(is_free).unwrap_or(places[0]);
    painter.rect_filled(place, 6.0, label.color);
    painter.galley(place.min + padding, text, Color::WHITE);
    Some(place)
}
